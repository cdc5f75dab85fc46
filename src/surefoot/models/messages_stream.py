"""A reply, from the events of Anthropic Messages."""

import json

from surefoot.kernel.model import Call, Opaque, Reply
from surefoot.models.endings import UNFINISHED, is_cut_off
from surefoot.models.failures import Failure
from surefoot.models.prices import Tokens
from surefoot.models.thinking import ThinkingSplitter
from surefoot.models.wire import Json, join_surrogates


class MessagesReader:
    def __init__(self, origin: str) -> None:
        self.tokens = Tokens()
        self.ended = False
        self._origin = origin
        self._content = ThinkingSplitter()
        self._blocks: dict[int, Json] = {}
        self._counts: dict[str, int] = {}
        self._stop_reason: str | None = None

    def feed(self, event: Json) -> str:
        match event:
            case {"type": "message_start", "message": message}:
                self._count(message)
            case {"type": "content_block_start", "index": index, "content_block": block}:
                return self._open(index, block)
            case {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}}:
                return self._content.add(text)
            case {"type": "content_block_delta", "index": index, "delta": delta}:
                block = self._blocks[index]
                for name in ("thinking", "signature", "partial_json"):
                    if name in delta:
                        block[name] = (block.get(name) or "") + delta[name]
            case {"type": "message_delta", "delta": delta}:
                self._count(event)
                self._stop_reason = delta.get("stop_reason") or self._stop_reason
            case {"type": "message_stop"}:
                self.ended = True
            case {"type": "message", "content": blocks}:  # The server ignored `stream`.
                self._count(event)
                self.ended, self._stop_reason = True, event.get("stop_reason")
                return "".join(self._open(index, block) for index, block in enumerate(blocks))
            case _:
                pass
        return ""

    def finish(self) -> Reply:
        if not (self._stop_reason or self.ended):
            raise Failure(UNFINISHED)
        cut_off = is_cut_off(self._stop_reason)

        # Thinking must go back in its place, so what comes midway is kept with the next call.
        opening, midway, calls, begun = list[Json](), list[Json](), list[Call](), False
        for block in self._blocks.values():
            if block["type"] not in ("thinking", "redacted_thinking"):
                begun = True
            elif block.get("signature") or block.get("data") or not cut_off:
                (midway if begun else opening).append(block)
            if block["type"] == "tool_use":
                arguments = _arguments(block, cut_off)
                calls.append(Call(block.get("name", ""), arguments, opaque=self._by_origin(midway)))
                midway = []
        text = join_surrogates(self._content.split()[1])
        return Reply(text, tuple(calls), cut_off, opaque=self._by_origin(opening + midway))

    def _open(self, index: int, block: Json) -> str:
        self._blocks[index] = block
        return self._content.add(block.get("text") or "") if block["type"] == "text" else ""

    def _by_origin(self, thinking: list[Json]) -> Opaque:
        return {self._origin: thinking} if thinking else {}

    def _count(self, holder: Json) -> None:
        # Counts are running totals, and each event may leave some out.
        self._counts |= {name: n for name, n in (holder.get("usage") or {}).items() if n}
        count = self._counts.get
        read, written = count("cache_read_input_tokens", 0), count("cache_creation_input_tokens", 0)
        prompt = count("input_tokens", 0) + read + written
        self.tokens = Tokens(prompt, count("output_tokens", 0), read, written)


def _arguments(block: Json, cut_off: bool) -> str:
    if streamed := block.get("partial_json"):
        return join_surrogates(streamed)
    whole = block.get("input") or {}
    return "" if cut_off and not whole else json.dumps(whole, ensure_ascii=False)
