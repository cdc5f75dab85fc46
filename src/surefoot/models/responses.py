"""A request, as OpenAI Responses. The provider stores nothing, so each holds the whole history."""

from collections.abc import Iterator, Sequence

from surefoot.kernel.model import Call, Message, Outcome, Prompt, Reply, Request, ToolSpec
from surefoot.models.endpoint import Endpoint
from surefoot.models.history_cache import HistoryCache
from surefoot.models.responses_stream import ResponsesReader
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

MIN_OUTPUT_TOKENS = 16


class ResponsesDialect:
    path = "/responses"

    def __init__(self, endpoint: Endpoint) -> None:
        self._model = endpoint.model
        self.origin = f"{endpoint.origin}{self.path}"
        self._history = HistoryCache(self._encode_all)

    def settings(self, request: Request) -> Json:
        limit = request.max_tokens
        settings = {
            "model": self._model,
            "instructions": non_blank(request.system, "") or None,
            "stream": True,
            "store": False,
            "include": ["reasoning.encrypted_content"],
            "temperature": request.temperature,
            "max_output_tokens": None if limit is None else max(limit, MIN_OUTPUT_TOKENS),
            "tool_choice": _tool_choice(request),
        }
        return {name: value for name, value in settings.items() if value is not None}

    def tools(self, request: Request, settings: Json) -> Sequence[ToolSpec]:
        return (request.declared if "tool_choice" in settings else ()) or request.tools

    def body(self, request: Request, settings: Json) -> Body:
        history = self._history(request.messages, request.images)
        return assemble(settings, tools=map(_encode_tool, request.tools), input=history)

    def reader(self) -> ResponsesReader:
        return ResponsesReader(self.origin)

    def _encode_all(self, history: Sequence[Message], images: Images) -> Iterator[bytes]:
        for message in history:
            match message:
                case Prompt():
                    yield encode({"role": "user", "content": _content(message, images)})
                case Outcome(call):
                    head = {"type": "function_call_output", "call_id": call.id}
                    yield encode(head | {"output": _content(message, images)})
                case Reply():
                    yield from map(encode, self._items(message))

    def _items(self, reply: Reply) -> Iterator[Json]:
        """The reader kept the order of the items, and whatever of each is not in the reply."""
        calls = map(_call, reply.calls)
        text = non_blank(reply.text, "" if reply.calls else NO_REPLY)
        for item in reply.opaque.get(self.origin) or [{"type": "message"}]:
            if item["type"] == "reasoning":
                yield item
            elif item["type"] == "function_call":
                yield next(calls)
            elif content := item.get("content", text):
                yield item | {"role": "assistant", "content": content}
        yield from calls


def _tool_choice(request: Request) -> str | Json | None:
    allowed = [{"type": "function", "name": tool.name} for tool in request.tools]
    if request.force and allowed:
        return allowed[0]
    if len(request.declared) <= len(allowed):
        return None
    return {"type": "allowed_tools", "mode": "auto", "tools": allowed} if allowed else "none"


def _content(message: Prompt | Outcome, images: Images) -> str | list[Json]:
    text, picture = shown(message, images)
    if not picture:
        return text
    image = {"type": "input_image", "image_url": data_url(picture), "detail": "auto"}
    return [{"type": "input_text", "text": text}, image]


def _call(call: Call) -> Json:
    name, arguments = sendable(call)
    head = {"type": "function_call", "call_id": call.id}
    return head | {"name": name, "arguments": encode(arguments).decode()}


@WeakCache
def _encode_tool(tool: ToolSpec) -> bytes:
    head = {"type": "function", "name": tool.name, "description": tool.description}
    # Unless `strict` is turned off, optional parameters may become required.
    parameters = sendable_schema(tool.parameters, any_names=True)
    return encode(head | {"parameters": parameters, "strict": False})
