"""Reading, searching and writing files, inside the workspace only."""

import asyncio
import hashlib
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import cache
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
from surefoot.text.text_file import TextFile, lines_of, with_newlines
from surefoot.tools.file_risks import (
    edit_risk,
    inode,
    is_secret,
    linked_secrets,
    read_risk,
    write_risk,
)
from surefoot.tools.text_writes import change_text, text_of
from surefoot.tools.workspace import inside, read_bytes, relative, walk

MAX_ENTRIES = 500
MAX_MATCHES = 200
MAX_NAMED = 10
SEARCH_SECONDS = 20
NOT_TEXT = {".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx", ".pdf"}


def read_tool(extract: Callable[[str, bytes], Awaitable[str]]) -> Tool:
    """`extract` gives the text of a file that is not plain text."""

    async def read(run: Run, path: str) -> tuple[str, bytes | None]:
        """Its text and, if it is an image, its picture."""
        attached = run.state.materials.get(path.removeprefix("attachments/"))
        if attached and not inside(run, path).exists():
            return await _attached(run, attached)
        content = await asyncio.to_thread(read_bytes, file := inside(run, path), path)
        run.seen[relative(run, file)] = hashlib.sha256(content).hexdigest()
        if is_image(path, content) and (picture := await picture_of(content)):
            with suppress(SurefootError):  # It need not hold any text.
                return await extract(path, content), picture
            return "", picture
        is_document = Path(path).suffix.lower() in NOT_TEXT
        if not is_document and (found := await asyncio.to_thread(text_of, file, content)):
            return found.text, None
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
        lines = lines_of(text)
        if offset >= len(lines):
            return f"[{path} has {len(lines)} lines.]"
        wanted = "".join(lines[offset : offset + limit])
        fitting = page(run, wanted)
        shown = limit if fitting == wanted else max(len(lines_of(fitting)) - 1, 1)
        text, end = "".join(lines[offset : offset + shown]), offset + shown
        return f"{text}\n[Go on with offset={end} of {len(lines)}.]" if end < len(lines) else text

    fs_read_file.risk = read_risk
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
    left_out: list[str] = []
    try:
        files = _searched(run, inside(run, path), left_out)
        matches = list(islice(_matches(run, pattern, files), MAX_MATCHES + 1))
    except regex.error as error:
        raise ToolError(f"The pattern is not a valid regular expression: {error}.") from None
    except TimeoutError:
        raise ToolError(f"The search took over {SEARCH_SECONDS} s. Narrow it.") from None
    if len(matches) > MAX_MATCHES:
        matches[MAX_MATCHES] = "[There are more. Narrow the search.]"
    found = "\n".join(matches) or "[No match.]"
    if left_out:
        names = ", ".join(left_out[:MAX_NAMED]) + ", …" * (len(left_out) > MAX_NAMED)
        found += f"\n[Left out, as they may hold secrets: {names}. Reading one needs approval.]"
    return found


@tool(effect="write", idempotent=True)
async def fs_write_file(run: Run, path: str, content: str) -> str:
    """Create or replace a text file."""
    file = inside(run, path)
    if file.suffix.lower() in NOT_TEXT:
        raise ToolError(f"{path} would not open: it is not a text format. Use write_document.")
    await change_text(run, file, lambda before: (before or TextFile()).rewritten(content))
    return f"Wrote {relative(run, file)}."


@tool(effect="write")
async def fs_edit_file(
    run: Run, path: str, old: Annotated[str, Field(min_length=1)], new: str
) -> str:
    """Replace the one place where `old` stands in a text file."""
    file = inside(run, path)

    def edit(before: TextFile | None) -> bytes:
        if not before:
            raise ToolError(
                f"{path} is not text." if file.exists() else f"There is no file {path}."
            )
        if (found := before.plain.count(wanted := with_newlines(old))) != 1:
            raise ToolError(f"`old` stands {found} times in {path}. It must match exactly once.")
        after = before.replaced(start := before.plain.index(wanted), start + len(wanted), new)
        if after == before.content and new != old:
            raise ToolError(f"Nothing was changed: an edit keeps the line endings of {path}.")
        return after

    await change_text(run, file, edit)
    return f"Edited {relative(run, file)}."


fs_search.risk, fs_write_file.risk, fs_edit_file.risk = read_risk, write_risk, edit_risk


async def _attached(run: Run, file: Attachment) -> tuple[str, bytes | None]:
    picture = None
    if file.original and (file.pictures or file.scan):
        content = await run.blobs.get(file.original)
        picture = await picture_of(content) if is_image(file.name, content) else None
    if file.problem and not picture:
        raise ToolError(file.problem)
    return (await run.blobs.get(file.text)).decode() if file.text else "", picture


def _searched(run: Run, root: Path, left_out: list[str]) -> Iterator[Path]:
    """Adds the names of those with secrets to `left_out`. One that is named was approved."""
    if not root.exists():
        raise ToolError(f"There is no file or folder {relative(run, root)}.")
    secrets = cache(lambda: linked_secrets(run))
    for file in filter(os.path.isfile, walk(root, run.home)):
        is_linked = file.stat().st_nlink > 1 and inode(file) in secrets()
        if file != root and (is_linked or is_secret(run, file)):
            left_out.append(relative(run, file))
        else:
            yield file


def _matches(run: Run, pattern: str, files: Iterator[Path]) -> Iterator[str]:
    # Unlike `re`, `regex` can time out, and lets the event loop run meanwhile.
    compiled, deadline = regex.compile(pattern), time.monotonic() + SEARCH_SECONDS
    for file in files:
        try:
            found = text_of(file, content := read_bytes(file, file.name))
        except (ToolError, OSError):
            continue
        for number, line in enumerate(lines_of(found.text) if found else (), 1):
            if compiled.search(line.rstrip("\r\n"), timeout=max(deadline - time.monotonic(), 0)):
                # A first sight of the file counts as a read. A line of a changed one does not.
                name = relative(run, file)
                if name not in run.state.seen and name not in run.seen:
                    run.seen[name] = hashlib.sha256(content).hexdigest()
                yield f"{name}:{number}: {line.strip()[:300]}"
