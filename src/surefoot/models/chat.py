"""A request, as Chat Completions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from surefoot.kernel.model import (
    Call,
    Message,
    Opaque,
    Outcome,
    Prompt,
    Reply,
    Request,
    ToolSpec,
)
from surefoot.models.chat_stream import INLINE_THINKING, ChatReader
from surefoot.models.endpoint import Endpoint
from surefoot.models.history_cache import HistoryCache
from surefoot.models.wire import (
    NO_REPLY,
    Body,
    Images,
    Json,
    WeakCache,
    assemble,
    data_url,
    encode,
    non_blank,
    sendable,
    shown,
)
from surefoot.text.schemas import sendable_schema


class ChatDialect:
    path = "/chat/completions"

    def __init__(self, endpoint: Endpoint) -> None:
        self._model, self._preset, self.origin = endpoint.model, endpoint.preset, endpoint.origin
        self._for_claude = endpoint.preset.for_claude if endpoint.is_claude else {}
        self._history = HistoryCache(self._encode_all)
        self._tool = WeakCache(partial(_encode_tool, any_names=not endpoint.is_claude))

    def settings(self, request: Request) -> Json:
        settings = {
            "model": self._model,
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": request.temperature,
            "max_tokens": request.max_tokens,
            **self._for_claude,
            **(self._forcing(request.tools[0]) if request.force and request.tools else {}),
        }
        return {name: value for name, value in settings.items() if value is not None}

    def tools(self, request: Request, settings: Json) -> Sequence[ToolSpec]:
        """Many servers ignore `tool_choice`, so only leaving a tool out is sure to withhold it."""
        return request.tools

    def body(self, request: Request, settings: Json) -> Body:
        messages = self._history(request.messages, request.images)
        if request.system.strip():
            messages = [encode({"role": "system", "content": request.system}), *messages]
        return assemble(settings, tools=map(self._tool, request.tools), messages=messages)

    def reader(self) -> ChatReader:
        return ChatReader(self.origin)

    def _forcing(self, tool: ToolSpec) -> Json:
        # With one tool on offer "required" is enough, and more servers honour it than a name.
        fields: Json = {"tool_choice": "required", **self._preset.when_forced}
        if self._preset.force_by == "name":
            fields["tool_choice"] = {"type": "function", "function": {"name": tool.name}}
        if self._preset.force_by == "schema":
            fields["response_format"] = _call_as_text(tool)
        return fields

    def _encode_all(self, history: Sequence[Message], images: Images) -> Iterator[bytes]:
        # A tool's message holds only text, so its picture goes in the user's next one.
        pictures: list[bytes] = []
        for kind, group in groupby(history, type):
            messages = [*group]
            if kind is Prompt:  # Some chat templates insist that roles alternate.
                pictures += _pictures(messages, images)
                yield _user(pictures, rb"\n\n".join(self._encode(m, images) for m in messages))
                pictures = []
                continue
            if pictures:
                yield _user(pictures)
            yield from (self._encode(message, images) for message in messages)
            pictures = [*_pictures(messages, images)]
        if pictures:
            yield _user(pictures)

    def _encode(self, message: Message, images: Images) -> bytes:
        match message:
            case Prompt():
                return encode(shown(message, images)[0])[1:-1]
            case Outcome(call):
                text = shown(message, images)[0]
                return encode({"role": "tool", "tool_call_id": call.id, "content": text})
            case Reply():
                return encode(self._assistant(message))

    def _assistant(self, reply: Reply) -> Json:
        own = dict(reply.opaque.get(self.origin, {}))
        thinking = own.pop(INLINE_THINKING, "")
        message = {"role": "assistant", **self._preset.reply_stand_in, **own}
        if not reply.calls:
            return message | {"content": thinking + non_blank(reply.text, NO_REPLY)}
        first, *rest = reply.calls
        calls = [self._call(first, self._preset.call_stand_in), *(self._call(c, {}) for c in rest)]
        return message | {
            "content": non_blank(thinking + reply.text, "") or None,
            "tool_calls": calls,
        }

    def _call(self, call: Call, stand_in: Opaque) -> Json:
        name, arguments = sendable(call)
        function = {"name": name, "arguments": encode(arguments).decode()}
        own = call.opaque.get(self.origin, stand_in)
        return {"id": call.id, "type": "function", "function": function, **own}


def _user(pictures: list[bytes], text: bytes = b"") -> bytes:
    if not pictures:
        return b'{"role":"user","content":"%b"}' % text
    words = [b'{"type":"text","text":"%b"}' % text] if text else []
    return b'{"role":"user","content":[%b]}' % b",".join([*pictures, *words])


def _pictures(messages: Sequence[Message], images: Images) -> Iterator[bytes]:
    for message in messages:
        if not isinstance(message, Reply) and (picture := images.get(message.image or "")):
            parts: list[Json] = [{"type": "image_url", "image_url": {"url": data_url(picture)}}]
            if isinstance(message, Outcome):
                parts.insert(0, {"type": "text", "text": f"The picture from {message.call.id}:"})
            yield encode(parts)[1:-1]


def _encode_tool(tool: ToolSpec, *, any_names: bool) -> bytes:
    parameters = sendable_schema(tool.parameters, any_names=any_names)
    function = {"name": tool.name, "description": tool.description, "parameters": parameters}
    return encode({"type": "function", "function": function})


def _call_as_text(tool: ToolSpec) -> Json:
    """A response format that allows only the text of a call, which is then parsed."""
    arguments = sendable_schema(tool.parameters, any_names=True)
    schema = {
        "type": "object",
        "properties": {"name": {"enum": [tool.name]}, "arguments": arguments},
        "required": ["name", "arguments"],
    }
    return {"type": "json_schema", "json_schema": {"name": tool.name, "schema": schema}}
