"""A reply, from the events of OpenAI Responses."""

from surefoot.kernel.model import Call, Reply
from surefoot.models.endings import UNFINISHED, is_cut_off
from surefoot.models.failures import Failure, raise_if_error
from surefoot.models.prices import Tokens
from surefoot.models.wire import Json, join_surrogates


class ResponsesReader:
    def __init__(self, origin: str) -> None:
        self.tokens = Tokens()
        self.ended = False
        self._origin = origin
        self._items: list[Json] = []
        self._begun: list[Json] = []
        """The call that is still being written."""
        self._reason: str | None = None

    def feed(self, event: Json) -> str:
        match event:
            case {"type": "response.output_text.delta" | "response.refusal.delta", "delta": text}:
                return text
            case {"type": "response.output_item.added", "item": {"type": "function_call"} as item}:
                self._begun = [item]
            case {"type": "response.output_item.done", "item": item}:
                self._items.append(item)  # Only now is its encrypted reasoning whole.
                self._begun = []
            case {"type": "response.completed" | "response.incomplete" | "response.failed"}:
                self._end(event["response"], event["type"].removeprefix("response."))
            case {"object": "response"}:  # The server ignored `stream`.
                self._end(event, "completed")
                return "".join(map(_text, self._items))
            case _:
                pass
        return ""

    def finish(self) -> Reply:
        if not self.ended:
            raise Failure(UNFINISHED)
        cut_off = is_cut_off(self._reason)
        if self._begun and not cut_off:
            raise Failure(UNFINISHED)
        items = [item for item in (*self._items, *self._begun) if _is_sendable(item)]
        while items and items[-1]["type"] == "reasoning":  # Refused unless something follows it.
            items.pop()
        calls = tuple(
            Call(item["name"], join_surrogates(item.get("arguments") or ("" if cut_off else "{}")))
            for item in items
            if item["type"] == "function_call"
        )
        # Commentary is said along the way, so it cannot end a run.
        said = [item for item in items if calls or item.get("phase") != "commentary"]
        text = "\n\n".join(filter(None, map(_text, said)))
        worth_keeping = any(item["type"] == "reasoning" or item.get("phase") for item in items)
        opaque = {self._origin: [_kept(item, text) for item in items]} if worth_keeping else {}
        return Reply(text, calls, cut_off, opaque=opaque)

    def _end(self, response: Json, status: str) -> None:
        raise_if_error(response)
        details = response.get("incomplete_details") or {}
        self._reason = details.get("reason") or response.get("status") or status
        done = len(self._items)  # Some servers list them only here, and some only before.
        self._items = max(self._items, response.get("output") or [], key=len)
        self._begun = self._begun if len(self._items) == done else []
        usage = response.get("usage") or {}
        cache = usage.get("input_tokens_details") or {}
        self.tokens = Tokens(
            int(usage.get("input_tokens") or 0),
            int(usage.get("output_tokens") or 0),
            cache.get("cached_tokens") or 0,
            cache.get("cache_write_tokens") or 0,
        )
        self.ended = True


def _text(item: Json) -> str:
    parts = (item.get("content") or ()) if item["type"] == "message" else ()
    return join_surrogates("".join(part.get("text") or part.get("refusal") or "" for part in parts))


def _is_sendable(item: Json) -> bool:
    if item["type"] == "reasoning":  # A bare id would name something that was never stored.
        return bool(item.get("encrypted_content") or item.get("content"))
    return item["type"] == "function_call" or bool(_text(item).strip())


def _kept(item: Json, reply_text: str) -> Json:
    if item["type"] == "reasoning":
        return {name: value for name, value in item.items() if value is not None}
    own_text = _text(item) != reply_text and _text(item)
    fields = {"type": item["type"], "phase": item.get("phase"), "content": own_text}
    return {name: value for name, value in fields.items() if value}
