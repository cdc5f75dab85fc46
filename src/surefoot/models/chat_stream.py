"""A reply, from the chunks of Chat Completions as many different servers send them."""

import json
from dataclasses import dataclass, field

from surefoot.kernel.model import Call, Opaque, Reply
from surefoot.models.endings import UNFINISHED, is_cut_off
from surefoot.models.failures import Failure, raise_if_error
from surefoot.models.prices import Tokens
from surefoot.models.thinking import ThinkingSplitter
from surefoot.models.wire import DONE, Json, join_surrogates

INLINE_THINKING = "<think>"
"""The opaque field for thinking that came in the content, and goes back there."""

_REASONING_TEXTS = ("reasoning_content", "reasoning")
_REASONING_BLOCKS = ("reasoning_details", "thinking_blocks")
_SIGNATURES = ("extra_content", "thought_signature", "provider_specific_fields")


@dataclass
class _PartialCall:
    name: str = ""
    id: str | None = None
    arguments: str = ""
    opaque: Opaque = field(default_factory=dict)

    def is_complete(self) -> bool:
        try:
            return self.arguments.rstrip().endswith("}") and json.loads(self.arguments) is not None
        except ValueError:
            return False


class ChatReader:
    def __init__(self, origin: str) -> None:
        self.tokens = Tokens()
        self.ended = False
        self._origin = origin
        self._content = ThinkingSplitter()
        self._opaque: Opaque = {}
        self._calls: list[_PartialCall] = []
        self._by_index: dict[int | None, _PartialCall] = {}
        self._finish_reason: str | None = None
        self._answered = False

    def feed(self, event: Json) -> str:
        self.ended |= event is DONE
        self._answered |= bool(event.get("choices"))
        choice = (event.get("choices") or [{}])[0]
        raise_if_error(choice)
        if usage := event.get("usage") or choice.get("usage"):
            self.tokens = _tokens(usage)
        self._finish_reason = choice.get("finish_reason") or self._finish_reason

        delta = choice.get("delta")
        if delta is None:  # The server ignored `stream`, so the calls are whole.
            delta = choice.get("message") or {}
            calls = [{**c, "index": i} for i, c in enumerate(delta.get("tool_calls") or ())]
            delta = {**delta, "tool_calls": calls}
        self._keep_reasoning(delta)
        for fragment in delta.get("tool_calls") or ():
            self._extend_calls(fragment)
        content = delta.get("content") or delta.get("refusal") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return self._content.add(content)

    def finish(self) -> Reply:
        if not (self._finish_reason or (self.ended and self._answered)):
            raise Failure(UNFINISHED)
        cut_off = is_cut_off(self._finish_reason)
        thinking, text = self._content.split()
        no_arguments = "" if cut_off else "{}"
        calls = tuple(
            Call(
                c.name,
                join_surrogates(c.arguments) or no_arguments,
                opaque=self._by_origin(c.opaque),
            )
            for c in self._calls
            if c.name or c.arguments
        )
        opaque = self._opaque | ({INLINE_THINKING: thinking} if thinking else {})
        return Reply(join_surrogates(text), calls, cut_off, opaque=self._by_origin(opaque))

    def _by_origin(self, opaque: Opaque) -> Opaque:
        return {self._origin: opaque} if opaque else {}

    def _keep_reasoning(self, delta: Json) -> None:
        for name in _REASONING_TEXTS:
            if isinstance(piece := delta.get(name), str):
                self._opaque[name] = self._opaque.get(name, "") + piece
        for name in _REASONING_BLOCKS:
            for block in delta.get(name) or ():
                _extend_blocks(self._opaque.setdefault(name, []), block)
        if signature := delta.get("extra_content"):
            self._opaque["extra_content"] = signature

    def _extend_calls(self, fragment: Json) -> None:
        """Servers omit or repeat the index and the id, so neither alone tells calls apart."""
        function = fragment.get("function") or {}
        index, id, name = fragment.get("index"), fragment.get("id"), function.get("name")
        piece = function.get("arguments")
        if not isinstance(piece, str):
            piece = "" if piece is None else json.dumps(piece, ensure_ascii=False)

        call = self._by_index.get(index)
        if index is None and self._calls:
            call = next((c for c in reversed(self._calls) if id and c.id == id), self._calls[-1])
        if call is None or (
            name and call.name and (name != call.name or (id and call.id and id != call.id))
        ):
            self._calls.append(call := _PartialCall())
        elif piece.startswith("{") and call.is_complete():
            if call.arguments in ("{}", piece):  # A placeholder, or the same again.
                call.arguments = ""
            else:
                self._calls.append(call := _PartialCall(call.name))

        self._by_index[index] = call
        call.name, call.id = name or call.name, call.id or id
        call.arguments += piece
        call.opaque |= {key: fragment[key] for key in _SIGNATURES if fragment.get(key)}


def _extend_blocks(blocks: list[Json], piece: Json) -> None:
    """Joins the pieces of a block of reasoning, whose signature covers its whole text."""
    last = blocks[-1] if blocks else {}
    text = next((key for key in ("text", "summary", "thinking") if key in last), None)
    same = all(last.get(key) == piece.get(key) for key in ("type", "index"))
    if not text or not same or last.get("signature"):
        blocks.append(dict(piece))
        return
    whole = (last[text] or "") + (piece.get(text) or "")
    last |= {key: value for key, value in piece.items() if value} | {text: whole}


def _tokens(usage: Json) -> Tokens:
    details = usage.get("prompt_tokens_details") or {}
    prompt = int(usage.get("prompt_tokens") or 0)
    # Gemini counts its thinking in the total alone.
    output = max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - prompt)
    return Tokens(
        prompt,
        int(output),
        details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or 0,
        details.get("cache_write_tokens") or usage.get("cache_creation_input_tokens") or 0,
        _charge(usage),
    )


def _charge(usage: Json) -> float | None:
    match usage:
        # With the user's own key at OpenRouter's upstream, `cost` is only OpenRouter's fee.
        case {
            "cost": int(fee) | float(fee),
            "is_byok": True,
            "cost_details": {"upstream_inference_cost": int(rest) | float(rest)},
        }:
            return fee + rest
        case {"cost": int(cost) | float(cost)}:
            return cost
        case _:
            return None
