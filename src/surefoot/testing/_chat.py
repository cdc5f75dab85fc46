"""The server's side of Chat Completions."""

import json
from collections.abc import Iterator
from typing import Any

from surefoot.kernel.model import Call, Message, Outcome, Prompt, Reply, Request
from surefoot.testing import _models
from surefoot.testing._rules import BadRequest, Overflow, openai_tool, picture_at, require, supports
from surefoot.testing._script import pieces

Json = dict[str, Any]


def parse(body: Json) -> Request:
    require(body.get("tools") != [], "tools must not be empty.")
    tools, model = [openai_tool(tool["function"]) for tool in body.get("tools", ())], body["model"]
    supports(
        not (tools and _models.needs_responses(model)),
        f"Function tools with reasoning_effort are not supported for {model} in "
        "/v1/chat/completions. To use function tools, use /v1/responses.",
    )
    choice = body.get("tool_choice", "auto")
    if isinstance(choice, dict):
        tools = [tool for tool in tools if tool.name == choice["function"]["name"]]
    force = choice not in ("auto", "none")
    require(tools or not force, "tool_choice asks for a tool that is not on offer.")

    system, messages, calls, last_role = "", list[Message](), dict[str, Call](), None
    images: dict[str, bytes] = {}
    for message in body["messages"]:
        role, text = message["role"], _text(message.get("content"))
        for picture in _pictures(message.get("content")):
            supports(
                not _models.is_text_only(model), "unknown variant `image_url`, expected `text`"
            )
            require(role == "user", "Only a user message may hold an image.")
            images[str(len(images))] = picture
        require(text or "tool_calls" in message, f"A {role} message must have content.")
        require(role != last_role or role == "tool", "Roles must alternate.")
        last_role = role
        if role in ("system", "developer"):
            system = text
        elif role == "user":
            messages.append(Prompt(text))
        elif role == "tool":
            id = message["tool_call_id"]
            messages.append(Outcome(calls.get(id) or Call("", "", id), text))
        else:
            require(message.get("tool_calls") != [], "tool_calls must not be empty.")
            made = tuple(map(_call, message.get("tool_calls") or ()))
            calls |= {call.id: call for call in made}
            opaque = _other_than(message, "role", "content", "tool_calls")
            messages.append(Reply(text, made, opaque=opaque))
    limit = body.get("max_completion_tokens", body.get("max_tokens"))
    return Request(system, messages, tools, force, body.get("temperature"), limit, images)


def carried(reply: Reply) -> Reply:
    """What of a reply this protocol can carry."""
    return reply


def stream(reply: Reply, body: Json) -> Iterator[str]:
    def event(**fields: object) -> str:
        head = {"id": "chatcmpl-0", "object": "chat.completion.chunk", "model": body["model"]}
        return f"data: {json.dumps({**head, 'created': 0, **fields})}\n\n"

    def chunk(delta: Json, finish_reason: str | None = None) -> str:
        return event(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    yield chunk({"role": "assistant", **reply.opaque})
    for piece in pieces(reply.text):
        yield chunk({"content": piece})
    for index, call in enumerate(reply.calls):
        head = {"index": index, "id": f"call_{call.id}", "type": "function", **call.opaque}
        yield chunk({"tool_calls": [{**head, "function": {"name": call.name, "arguments": ""}}]})
        for piece in pieces(call.arguments):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    yield chunk({}, "length" if reply.cut_off else "tool_calls" if reply.calls else "stop")
    if body.get("stream_options", {}).get("include_usage"):
        read, written = reply.usage.input_tokens, reply.usage.output_tokens
        usage = {"prompt_tokens": read, "completion_tokens": written}
        yield event(choices=[], usage=usage | {"total_tokens": read + written})
    yield "data: [DONE]\n\n"


def error(status: int, reason: str | BadRequest) -> Json:
    kind, code = "invalid_request_error" if status < 500 else "server_error", None
    if isinstance(reason, Overflow):
        code = "context_length_exceeded"
        reason = (
            f"This model's maximum context length is {reason.window} tokens. "
            f"However, your messages resulted in {reason.size} tokens."
        )
    return {"error": {"message": str(reason), "type": kind, "code": code}}


def _text(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] != "image_url")
    return content or ""


def _pictures(content: str | list[Json] | None) -> Iterator[bytes]:
    for part in content if isinstance(content, list) else ():
        if part["type"] == "image_url":
            yield picture_at(part["image_url"]["url"])


def _call(call: Json) -> Call:
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    try:
        require(isinstance(json.loads(arguments), dict), f"{name}: arguments must be an object.")
    except ValueError:
        raise BadRequest(f"{name}: arguments must be JSON.") from None
    return Call(name, arguments, call["id"], _other_than(call, "id", "type", "function"))


def _other_than(fields: Json, *names: str) -> Json:
    return {name: value for name, value in fields.items() if name not in names}
