"""What a server's result is to a model: text and pictures."""

import asyncio
import base64
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from surefoot.attachments.extract.images import is_image
from surefoot.attachments.pictures import MAX_PICTURES, picture_of
from surefoot.kernel.events import Told
from surefoot.kernel.model import PICTURE_FOLLOWS
from surefoot.kernel.run import Run

if TYPE_CHECKING:
    from mcp.types import CallToolResult, ContentBlock


async def rendered(run: Run, result: "CallToolResult") -> str:
    """A result carries one picture, so each further one follows it as a notice."""
    assert run.calling
    images = await asyncio.to_thread(_images, result.content)
    marks: dict[int, str] = {}
    for at, content in [*images.items()][:MAX_PICTURES]:
        if not (picture := await picture_of(content)):
            continue
        if not marks:
            marks[at], run.image = PICTURE_FOLLOWS, picture
        else:
            marks[at] = f"[Picture {len(marks) + 1} follows this result.]"
            caption = f"Picture {len(marks)} from {run.calling.name} comes with this."
            run.journal.record(Told(caption, await run.blobs.put(picture)))
    return await asyncio.to_thread(_text, result, marks)


def _images(blocks: Sequence["ContentBlock"]) -> dict[int, bytes]:
    """By their place. Their bytes tell, since a resource need not state its type."""
    images: dict[int, bytes] = {}
    for at, block in enumerate(blocks):
        data = block.data if block.type == "image" else ""
        if block.type == "resource":
            data = getattr(block.resource, "blob", "")
        with suppress(ValueError):
            if is_image("", content := base64.b64decode(data)):
                images[at] = content
    return images


def _text(result: "CallToolResult", marks: Mapping[int, str]) -> str:
    parts: list[str] = []
    for at, block in enumerate(result.content):
        match block.type:
            case "text":
                parts.append(block.text)
            case "image" | "audio":
                parts.append(marks.get(at, f"[Left out: {block.mime_type}]"))
            case "resource_link":
                parts.append(f"[{block.name}]({block.uri}) {block.description or ''}".strip())
            case "resource":
                mark = marks.get(at, f"[Left out: {block.resource.mime_type or 'binary data'}]")
                parts.append(f"{block.resource.uri}:\n{getattr(block.resource, 'text', mark)}")
    if result.structured_content is not None and not _repeats(result.structured_content, parts):
        parts.append(json.dumps(result.structured_content, ensure_ascii=False))
    return "\n".join(parts) or "[Done, with no output.]"


def _repeats(structured: object, texts: Sequence[str]) -> bool:
    """Most servers send their data twice, and some wrap the text in an object to do so."""
    values: list[object] = [*texts]
    for index, text in enumerate(texts):
        with suppress(ValueError, RecursionError):
            values[index] = json.loads(text)
    forms = [*texts, *values, texts, values]
    wrapped = [*structured.values()] if isinstance(structured, dict) else []
    return bool(texts) and (structured in forms or (len(wrapped) == 1 and wrapped[0] in forms))
