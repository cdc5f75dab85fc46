"""What real providers demand of a request, in any protocol."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from surefoot.kernel.model import Outcome, Prompt, Reply, Request, ToolSpec

MAX_PICTURE_BYTES = 5 * 2**20
"""In base64."""


class BadRequest(Exception):
    """The reason for a 400."""


class Unsupported(BadRequest):
    """What a client can learn only by asking, and so no fault of its own."""


class Overflow(BadRequest):
    def __init__(self, size: int, window: int) -> None:
        super().__init__(f"prompt is too long: {size} tokens > {window} maximum")
        self.size, self.window = size, window


def require(condition: object, reason: str) -> None:
    if not condition:
        raise BadRequest(reason)


def supports(condition: object, reason: str) -> None:
    if not condition:
        raise Unsupported(reason)


def anthropic_tool(name: str, description: str, schema: dict[str, Any]) -> ToolSpec:
    require(re.fullmatch(r"[\w-]{1,64}", name, re.ASCII), f"The tool's name {name!r} is not valid.")
    require(schema.get("type") == "object", f"{name}: a schema's root must have the type object.")
    _refuse_at_root(name, schema, "oneOf", "allOf", "anyOf")
    return ToolSpec(name, description, schema)


def openai_tool(function: dict[str, Any]) -> ToolSpec:
    """OpenAI refuses all that Anthropic does, and more."""
    name, schema = function["name"], function["parameters"]
    _refuse_at_root(name, schema, "enum", "not")
    for part in _subschemas(schema):
        is_array = "array" in (kind if isinstance(kind := part.get("type"), list) else [kind])
        require(not is_array or "items" in part, f"{name}: array schema missing items.")
    return anthropic_tool(name, function.get("description", ""), schema)


def _refuse_at_root(name: str, schema: dict[str, Any], *keywords: str) -> None:
    for keyword in keywords:
        require(keyword not in schema, f"{name}: a schema cannot have {keyword} at its root.")


def _subschemas(schema: object) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        yield schema
        inner = [schema.get("items"), schema.get("additionalProperties")]
        inner += [x for key in ("properties", "$defs") for x in schema.get(key, {}).values()]
        inner += [x for key in ("anyOf", "oneOf", "allOf") for x in schema.get(key, ())]
        for each in inner:
            yield from _subschemas(each)


def picture(media_type: str, data: str) -> bytes:
    require(len(data) <= MAX_PICTURE_BYTES, "The image exceeds the maximum of 5 MB.")
    content = b64decode(data, validate=True)
    actual = "image/jpeg" if content.startswith(b"\xff\xd8") else "image/png"
    require(media_type == actual, f"The image is said to be {media_type}, but is {actual}.")
    return content


def picture_at(url: str) -> bytes:
    media_type, data = url.removeprefix("data:").split(";base64,")
    return picture(media_type, data)


def check(request: Request) -> None:
    names = [tool.name for tool in request.tools]
    require(len(set(names)) == len(names), "Tool names must be unique.")
    require(not request.force or len(names) == 1, "A forced tool must be the only one on offer.")
    messages = request.messages
    require(messages and isinstance(messages[0], Prompt), "The first message must be the user's.")

    seen: set[str] = set()
    awaited: set[str] = set()
    for message in messages:
        if isinstance(message, Outcome):
            require(message.call.id in awaited, f"The result {message.call.id} follows no call.")
            awaited.remove(message.call.id)
            continue
        require(not awaited, f"The calls {sorted(awaited)} have no result.")
        for call in message.calls if isinstance(message, Reply) else ():
            require(call.id not in seen, f"The call id {call.id} is used twice.")
            seen.add(call.id)
            awaited.add(call.id)
    require(not awaited, f"The calls {sorted(awaited)} have no result.")
    require(not isinstance(messages[-1], Reply), "The last message must not be the model's.")


def tokens(request: Request) -> int:
    """Four bytes to a token."""
    texts = [request.system]
    for tool in request.tools:
        texts += [tool.name, tool.description, json.dumps(dict(tool.parameters))]
    for message in request.messages:
        texts.append(message.text)
        if isinstance(message, Reply):
            texts += [call.name + call.arguments for call in message.calls]
    return len("".join(texts).encode(errors="replace")) // 4 + 1
