"""Reading, searching and writing files, inside the workspace only."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

import regex
from pydantic import Field

from surefoot.attachments.extract.images import is_image
from surefoot.attachments.pictures import picture_of
from surefoot.kernel.errors import SurefootError, ToolError
from surefoot.kernel.events import Attachment
from surefoot.kernel.model import PICTURE_FOLLOWS
from surefoot.kernel.run import Run
from surefoot.kernel.spill import page
from surefoot.kernel.tool import Tool, tool
from surefoot.tools.workspace import inside, relative, save, walk

MAX_FILE_BYTES = 50 * 2**20
MAX_ENTRIES = 500
MAX_MATCHES = 200
SEARCH_SECONDS = 20
NOT_TEXT = {".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx", ".pdf"}


def read_tool(extract: Callable[[str, bytes], Awaitable[str]]) -> Tool:
    """`extract` gives the text of a file that is not UTF-8 text."""

    async def read(run: Run, path: str) -> tuple[str, bytes | None]:
        """Its text and, if it is an image, its picture."""
        attached = run.state.materials.get(path.removeprefix("attachments/"))
        if attached and not inside(run, path).exists():
            return await _attached(run, attached)
        content = await asyncio.to_thread(_read, inside(run, path), path)
        if is_image(path, content) and (picture := await picture_of(content)):
            with suppress(SurefootError):  # It need not hold any text.
                return await extract(path, content), picture
            return "", picture
        if Path(path).suffix.lower() not in NOT_TEXT and b"\0" not in content:
            with suppress(UnicodeDecodeError):
                return content.decode(), None
        return await extract(path, content), None

    @tool(effect="read")
    async def fs_read_file(
        run: Run,
        path: str,
        offset: Annotated[int, Field(ge=0)] = 0,
        limit: Annotated[int, Field(ge=1)] = 2000,
    ) -> str:
        """Read a file, an image or an attachment: skip `offset` lines, then give up to `limit`."""
        text, picture = await read(run, path)
        if picture:
            text, run.image = f"{PICTURE_FOLLOWS}\n{text}".strip(), None if offset else picture
        lines = text.splitlines(keepends=True)
        if offset >= len(lines):
            return f"[{path} has {len(lines)} lines.]"
        wanted = "".join(lines[offset : offset + limit])
        fitting = page(run, wanted)
        shown = limit if fitting == wanted else max(len(fitting.splitlines()) - 1, 1)
        text, end = "".join(lines[offset : offset + shown]), offset + shown
        return f"{text}\n[Go on with offset={end} of {len(lines)}.]" if end < len(lines) else text

    return fs_read_file


@tool(effect="read")
def fs_list_dir(run: Run, path: str = ".") -> str:
    """List a folder of the workspace."""
    folder = inside(run, path)
    if folder == run.workspace / "attachments" and not folder.exists() and run.state.materials:
        return "\n".join(run.state.materials)
    if not folder.is_dir():
        raise ToolError(f"{path} is not a folder.")
    names = sorted(entry.name + "/" * entry.is_dir() for entry in os.scandir(folder))
    if len(names) > MAX_ENTRIES:
        names[MAX_ENTRIES:] = [f"[and {len(names) - MAX_ENTRIES} more]"]
    if folder == run.workspace:
        names += [f"attachments/{name}" for name in run.state.materials]
    return "\n".join(names) or "[The folder is empty.]"


@tool(effect="read")
def fs_search(run: Run, pattern: str, path: str = ".") -> str:
    """Find the lines that match a regular expression, in the workspace's text files."""
    try:
        matches = list(islice(_matches(run, pattern, inside(run, path)), MAX_MATCHES + 1))
    except regex.error as error:
        raise ToolError(f"The pattern is not a valid regular expression: {error}.") from None
    except TimeoutError:
        raise ToolError(f"The search took over {SEARCH_SECONDS} s. Narrow it.") from None
    if len(matches) > MAX_MATCHES:
        matches[MAX_MATCHES] = "[There are more. Narrow the search.]"
    return "\n".join(matches) or "[No match.]"


@tool(effect="write", idempotent=True)
async def fs_write_file(run: Run, path: str, content: str) -> str:
    """Create or replace a text file."""
    file = inside(run, path)
    if file.suffix.lower() in NOT_TEXT:
        raise ToolError(f"{path} would not open: it is not a text format. Use write_document.")
    await save(run, file, content.encode(errors="replace"))
    return f"Wrote {relative(run, file)}."


@tool(effect="write")
async def fs_edit_file(
    run: Run, path: str, old: Annotated[str, Field(min_length=1)], new: str
) -> str:
    """Replace the one place where `old` stands in a text file."""
    file = inside(run, path)
    try:
        text = (await asyncio.to_thread(_read, file, path)).decode()
    except UnicodeDecodeError:
        raise ToolError(f"{path} is not UTF-8 text, so it cannot be edited.") from None
    if old not in text and "\r\n" in text:
        old, new = old.replace("\n", "\r\n"), new.replace("\n", "\r\n")
    if (found := text.count(old)) != 1:
        raise ToolError(f"`old` stands {found} times in {path}. It must match exactly once.")
    await save(run, file, text.replace(old, new).encode(errors="replace"))
    return f"Edited {relative(run, file)}."


async def _attached(run: Run, file: Attachment) -> tuple[str, bytes | None]:
    picture = None
    if file.original and (file.pictures or file.scan):
        content = await run.blobs.get(file.original)
        picture = await picture_of(content) if is_image(file.name, content) else None
    if file.problem and not picture:
        raise ToolError(file.problem)
    return (await run.blobs.get(file.text)).decode() if file.text else "", picture


def _read(file: Path, shown: str) -> bytes:
    if not file.is_file():
        raise ToolError(f"There is no file {shown}.")
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ToolError(f"{shown} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
    return file.read_bytes()


def _matches(run: Run, pattern: str, root: Path) -> Iterator[str]:
    # Unlike `re`, `regex` can time out, and lets the event loop run meanwhile.
    compiled, deadline = regex.compile(pattern), time.monotonic() + SEARCH_SECONDS
    if not root.exists():
        raise ToolError(f"There is no file or folder {relative(run, root)}.")
    for file in walk(root, run.home):
        try:
            lines = _read(file, file.name).decode().splitlines()
        except (ToolError, OSError, UnicodeDecodeError):
            continue
        for number, line in enumerate(lines, 1):
            if compiled.search(line, timeout=max(deadline - time.monotonic(), 0)):
                yield f"{relative(run, file)}:{number}: {line.strip()[:300]}"
