"""A result with one malformed part, all of which the SDK would refuse though the tool has run."""

from contextlib import suppress
from typing import Any

from mcp.client import MCPMessage, SendNext
from mcp.types import ContentBlock
from pydantic import TypeAdapter

_BLOCK: TypeAdapter[ContentBlock] = TypeAdapter(ContentBlock)


async def mend_result(message: MCPMessage[Any], send: SendNext) -> dict[str, Any]:
    """Middleware."""
    result = await send(message)
    if message.method == "tools/call" and isinstance(blocks := result.get("content"), list):
        return result | {"content": [*map(_mended, blocks)]}
    return result


def _mended(block: object) -> object:
    match block:
        case str(text) | {"type": "text", "text": str(text)}:
            return {"type": "text", "text": text}
        case {"type": "image", "data": str(data), **rest}:  # Its bytes will tell its type.
            return {"type": "image", "data": data, "mimeType": str(rest.get("mimeType", "image"))}
        case {"type": _}:
            with suppress(ValueError):
                _BLOCK.validate_python(block)
                return block
        case _:
            pass
    return {"type": "text", "text": "[Left out: a malformed part]"}
