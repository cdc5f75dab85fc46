"""Changing a text file without losing what anyone else has put in it."""

import asyncio
import hashlib
from collections.abc import Callable
from pathlib import Path

from filelock import AsyncFileLock, Timeout

from surefoot.attachments.extract.formats import stated_encoding
from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.text.text_file import TextFile, Unencodable
from surefoot.tools.workspace import changed_since_read, read_bytes, relative, save

LOCK_SECONDS = 60


def text_of(file: Path, content: bytes) -> TextFile | None:
    return TextFile.of(content, stated_encoding(file.name))


async def change_text(run: Run, file: Path, change: Callable[[TextFile | None], bytes]) -> None:
    """`change` gets None if no text is there. Of two runs that read one version, one succeeds."""
    name = relative(run, file)

    def changed() -> tuple[bytes | None, bytes]:
        if not file.is_file():
            return None, change(None)
        before = read_bytes(file, name)
        now = hashlib.sha256(before).hexdigest()
        is_stale = run.state.seen.get(name, now) != now
        try:
            after = change(text_of(file, before))
        except (ToolError, Unencodable):
            if is_stale:
                raise changed_since_read(name) from None
            raise
        # A write that a crash cut short is made again, and may find its own work.
        if is_stale and after != before:
            raise changed_since_read(name)
        return before, after

    try:
        async with _lock(run, file):
            before, after = await asyncio.to_thread(changed)
            await save(run, file, after, replaces=before)
    except Unencodable as why:
        raise ToolError(
            f"{name} was not changed: {why}. Do without that, or convert the file first."
        ) from None
    except Timeout:
        raise ToolError(f"Another run is still writing {name}. Try again.") from None


def _lock(run: Run, file: Path) -> AsyncFileLock:
    """Between processes too. Files share 256 locks, so that these do not pile up."""
    name = hashlib.sha256(bytes(file)).hexdigest()[:2]
    return AsyncFileLock(run.home / "locks" / name, timeout=LOCK_SECONDS, run_in_executor=False)
