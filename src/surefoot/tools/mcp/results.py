"""What a server's result is to a model: text, and at most one picture."""

import base64
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcp.types import CallToolResult

_PNG = b"\x89PNG\r\n\x1a\n"
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
MAX_SIDE = 1568
"""In pixels. Providers scale a larger picture down, or refuse it."""


def rendered(result: "CallToolResult") -> tuple[str, bytes | None]:
    parts: list[str] = []
    png = None
    for block in result.content:
        match block.type:
            case "text":
                parts.append(block.text)
            case "image" if not png and (png := _png(block.data)):
                parts.append("[A picture comes with this result.]")
            case "image" | "audio":
                parts.append(f"[Left out: {block.mime_type}]")
            case "resource_link":
                parts.append(f"[{block.name}]({block.uri}) {block.description or ''}".strip())
            case "resource":
                text = getattr(block.resource, "text", f"[Left out: {block.resource.mime_type}]")
                parts.append(f"{block.resource.uri}:\n{text}")
    if result.structured_content is not None and not _repeats(result.structured_content, parts):
        parts.append(json.dumps(result.structured_content, ensure_ascii=False))
    return "\n".join(parts) or "[Done, with no output.]", png


def _repeats(structured: object, texts: Sequence[str]) -> bool:
    """Most servers send their data twice, and some wrap the text in an object to do so."""
    values: list[object] = [*texts]
    for index, text in enumerate(texts):
        with suppress(ValueError, RecursionError):
            values[index] = json.loads(text)
    forms = [*texts, *values, texts, values]
    wrapped = [*structured.values()] if isinstance(structured, dict) else []
    return bool(texts) and (structured in forms or (len(wrapped) == 1 and wrapped[0] in forms))


def _png(data: str) -> bytes | None:
    from PIL import Image

    try:
        if (content := base64.b64decode(data)).startswith(_PNG):
            content = b"".join([_PNG, *_pixel_chunks(content)])
        with Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            picture.thumbnail((MAX_SIDE, MAX_SIDE))
            picture.convert("RGBA").save(png := io.BytesIO(), "PNG")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return png.getvalue()


def _pixel_chunks(png: bytes) -> Iterator[bytes]:
    """Pillow refuses a picture for damaged metadata, which the reference server's has."""
    start = len(_PNG)
    while start < len(png):
        end = start + 12 + int.from_bytes(png[start : start + 4])
        if png[start + 4 : start + 8] in (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"):
            yield png[start:end]
        start = end
