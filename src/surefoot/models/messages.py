"""A request, as Anthropic Messages."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import groupby

from surefoot.kernel.model import (
    ASSUMED_WINDOW,
    Call,
    Message,
    Outcome,
    Prompt,
    Reply,
    Request,
    ToolSpec,
)
from surefoot.models.endpoint import Endpoint
from surefoot.models.history_cache import HistoryCache, Images
from surefoot.models.messages_stream import MessagesReader
from surefoot.models.wire import (
    NO_REPLY,
    Body,
    Encodings,
    Json,
    assemble,
    encode,
    non_blank,
    sendable,
)

MAX_TOKENS = 16_384
_CACHE = {"type": "ephemeral"}


class MessagesDialect:
    def __init__(self, endpoint: Endpoint, window: int | None) -> None:
        self._model, self._origin = endpoint.model, endpoint.origin
        # The protocol requires a number.
        self._max_tokens = min(MAX_TOKENS, (window or ASSUMED_WINDOW) // 4)
        self._takes_images = endpoint.preset.takes_images
        self._history = HistoryCache(self._encode_all)
        self._tool = Encodings(_encode_tool)

    def settings(self, request: Request) -> Json:
        settings: Json = {
            "model": self._model,
            "stream": True,
            "max_tokens": self._max_tokens if request.max_tokens is None else request.max_tokens,
            # The server puts this marker on the last block, so no earlier byte ever changes.
            "cache_control": _CACHE,
        }
        if request.temperature is not None:
            settings["temperature"] = request.temperature
        if request.force and request.tools:
            settings["tool_choice"] = {"type": "tool", "name": request.tools[0].name}
        return settings

    def body(self, request: Request, settings: Json) -> Body:
        tools = request.tools
        if not tools and (tools := _last_tool_used(request.messages)):
            # Some servers refuse calls in a history unless a tool is defined.
            settings = {**settings, "tool_choice": {"type": "none"}}
        # Its own marker lets other conversations share the tools and the system prompt.
        system = _text(request.system) | {"cache_control": _CACHE}
        return assemble(
            settings,
            tools=map(self._tool, tools),
            system=[encode(system)] if request.system.strip() else [],
            messages=self._history(request.messages, request.images if self._takes_images else {}),
        )

    def reader(self) -> MessagesReader:
        return MessagesReader(self._origin)

    def _encode_all(self, history: Sequence[Message], images: Images) -> Iterator[bytes]:
        def blocks(message: Message) -> bytes:
            if not isinstance(message, Reply) and message.image and message.image in images:
                return _encode_pictured(message, images[message.image])
            return self._encode(message)

        for role, group in groupby(history, _role):
            yield b'{"role":"%b","content":[%b]}' % (role, b",".join(map(blocks, group)))

    def _encode(self, message: Message) -> bytes:
        match message:
            case Prompt(text):
                blocks = [_text(non_blank(text))]
            case Outcome(text=text):
                blocks = [_result(message, non_blank(text))]
            case Reply(text, calls):
                blocks = self._thinking(message)
                if text.strip() or not calls:
                    blocks.append(_text(non_blank(text, NO_REPLY)))
                for call in calls:
                    name, arguments = sendable(call)
                    use = {"type": "tool_use", "id": call.id, "name": name, "input": arguments}
                    blocks += [*self._thinking(call), use]
        return encode(blocks)[1:-1]

    def _thinking(self, before: Reply | Call) -> list[Json]:
        return list(before.opaque.get(self._origin, ()))


def _role(message: Message) -> bytes:
    return b"assistant" if isinstance(message, Reply) else b"user"


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _result(outcome: Outcome, content: str | list[Json]) -> Json:
    result = {"type": "tool_result", "tool_use_id": outcome.call.id, "content": content}
    return result | {"is_error": outcome.error}


def _encode_pictured(message: Prompt | Outcome, png: bytes) -> bytes:
    source = {"type": "base64", "media_type": "image/png", "data": b64encode(png).decode()}
    blocks = [_text(non_blank(message.text)), {"type": "image", "source": source}]
    return (
        encode(_result(message, blocks)) if isinstance(message, Outcome) else encode(blocks)[1:-1]
    )


def _encode_tool(tool: ToolSpec) -> bytes:
    schema = dict(tool.parameters)
    return encode({"name": tool.name, "description": tool.description, "input_schema": schema})


def _last_tool_used(messages: Sequence[Message]) -> list[ToolSpec]:
    for message in reversed(messages):
        if isinstance(message, Outcome):
            return [ToolSpec(sendable(message.call)[0], "Not available now.", {"type": "object"})]
    return []
