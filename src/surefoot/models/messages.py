"""A request, as Anthropic Messages."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from surefoot.kernel.model import (
    ASSUMED_WINDOW,
    Message,
    Outcome,
    Prompt,
    Reply,
    Request,
    ToolSpec,
)
from surefoot.models.endpoint import Endpoint
from surefoot.models.history_cache import HistoryCache
from surefoot.models.messages_stream import MessagesReader
from surefoot.models.wire import (
    NO_REPLY,
    Body,
    Images,
    Json,
    WeakCache,
    assemble,
    base64,
    encode,
    media_type,
    non_blank,
    sendable,
    shown,
)
from surefoot.text.schemas import sendable_schema

MAX_TOKENS = 128_000
_CACHE = {"type": "ephemeral"}


def default_max_tokens(window: int | None) -> int:
    """The protocol requires a number, and thinking counts towards it."""
    return min(MAX_TOKENS, (window or ASSUMED_WINDOW) // 4)


class MessagesDialect:
    path = "/v1/messages"

    def __init__(self, endpoint: Endpoint) -> None:
        self._model, self.origin = endpoint.model, endpoint.origin
        self._history = HistoryCache(self._encode_all)

    def settings(self, request: Request) -> Json:
        settings: Json = {
            "model": self._model,
            "stream": True,
            "max_tokens": request.max_tokens,
            # The server puts this marker on the last block, so no earlier byte ever changes.
            "cache_control": _CACHE,
        }
        if request.temperature is not None:
            settings["temperature"] = request.temperature
        if request.force and request.tools:
            settings["tool_choice"] = {"type": "tool", "name": request.tools[0].name}
        elif not request.tools and self.tools(request, settings):
            settings["tool_choice"] = {"type": "none"}
        return settings

    def tools(self, request: Request, settings: Json) -> Sequence[ToolSpec]:
        """`tool_choice` can name one tool or none. Any other part must be sent by itself."""
        if request.tools and not request.force:
            return request.tools
        # Some servers refuse calls in a history unless a tool is defined.
        return request.declared or request.tools or _last_tool_used(request.messages)

    def body(self, request: Request, settings: Json) -> Body:
        # Its own marker lets other conversations share the tools and the system prompt.
        system = _text(request.system) | {"cache_control": _CACHE}
        return assemble(
            settings,
            tools=map(_encode_tool, request.tools),
            system=[encode(system)] if request.system.strip() else [],
            messages=self._history(request.messages, request.images),
        )

    def reader(self) -> MessagesReader:
        return MessagesReader(self.origin)

    def _encode_all(self, history: Sequence[Message], images: Images) -> Iterator[bytes]:
        for role, group in groupby(history, _role):
            blocks = [block for message in group for block in self._blocks(message, images)]
            yield encode({"role": role, "content": blocks})

    def _blocks(self, message: Message, images: Images) -> Iterator[Json]:
        match message:
            case Prompt():
                yield from _content(*shown(message, images))
            case Outcome(call, error=error):
                text, picture = shown(message, images)
                content = _content(text, picture) if picture else text
                result = {"type": "tool_result", "tool_use_id": call.id, "content": content}
                yield result | {"is_error": error}
            case Reply(text, calls):
                yield from message.opaque.get(self.origin, ())
                if text.strip() or not calls:
                    yield _text(non_blank(text, NO_REPLY))
                for call in calls:
                    name, arguments = sendable(call)
                    yield from call.opaque.get(self.origin, ())
                    yield {"type": "tool_use", "id": call.id, "name": name, "input": arguments}


def _role(message: Message) -> str:
    return "assistant" if isinstance(message, Reply) else "user"


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _content(text: str, picture: bytes | None) -> list[Json]:
    if not picture:
        return [_text(text)]
    source = {"type": "base64", "media_type": media_type(picture), "data": base64(picture)}
    return [_text(text), {"type": "image", "source": source}]


@WeakCache
def _encode_tool(tool: ToolSpec) -> bytes:
    schema = sendable_schema(tool.parameters)
    return encode({"name": tool.name, "description": tool.description, "input_schema": schema})


def _last_tool_used(messages: Sequence[Message]) -> list[ToolSpec]:
    for message in reversed(messages):
        if isinstance(message, Outcome):
            return [ToolSpec(sendable(message.call)[0], "Not available now.", {"type": "object"})]
    return []
