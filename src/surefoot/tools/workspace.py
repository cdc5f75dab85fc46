"""The folder that a conversation's tools may touch."""

import asyncio
import hashlib
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from surefoot.kernel.errors import ToolError
from surefoot.kernel.events import Wrote
from surefoot.kernel.run import Run
from surefoot.tools.replacement import Replacement

MAX_FILE_BYTES = 50 * 2**20
UNSEARCHED = {".git", ".venv", "node_modules", "__pycache__"}


def inside(run: Run, path: str) -> Path:
    """The real path, with every symlink followed."""
    try:
        real = (run.workspace / Path(path).expanduser()).resolve()
        str(real).encode()
    except (ValueError, RuntimeError, OSError):
        raise ToolError(f"{path!r} is not a usable path.") from None
    if not real.is_relative_to(run.workspace):
        raise ToolError(f"Refused: {path} is outside the workspace. Use a relative path.")
    if real.is_relative_to(run.home) and not run.workspace.is_relative_to(run.home):
        raise ToolError(f"Refused: {path} is in surefoot's own data folder.")
    return real


def relative(run: Run, path: Path) -> str:
    return path.relative_to(run.workspace).as_posix()


def walk(root: Path, hidden: Path | None = None) -> Iterator[Path]:
    """Follows no symlink, and does not enter `hidden`."""
    if root.is_file():
        yield root
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(f for f in set(folders) - UNSEARCHED if Path(folder, f) != hidden)
        files = (Path(folder, name) for name in sorted(names))
        yield from (file for file in files if not os.path.islink(file))  # noqa: PTH114


def is_users(run: Run, path: Path) -> bool:
    """Whether something is there that this conversation did not write, or that has changed."""
    name = relative(run, path)
    ours = {wrote.sha256 for wrote in run.state.written if wrote.path == name}
    if ours and path.is_file():
        return hashlib.sha256(path.read_bytes()).hexdigest() not in ours
    return path.exists() or path.is_symlink()


def unclaimed(run: Run, path: Path, *, new: bool = False) -> Path:
    """The first of `name`, `name-2`, `name-3`… that holds no file of the user's, or none at all."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(p for p in numbered if not is_users(run, p) and not (new and p.exists()))


def read_bytes(file: Path, shown: str) -> bytes:
    if not file.is_file():
        raise ToolError(f"There is no file {shown}.")
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ToolError(f"{shown} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
    return file.read_bytes()


def changed_since_read(name: str) -> ToolError:
    return ToolError(
        f"Refused: {name} has changed since you last read or wrote it, and that change would be "
        "lost. Read it again, and then make yours."
    )


async def save(
    run: Run,
    path: Path,
    content: bytes,
    *,
    replaces: bytes | None = None,
    version_of: str | None = None,
    record: str | None = None,
) -> None:
    """Write the whole file or none of it, and log it as an artifact.

    `replaces` is what the file must still hold.
    """
    assert run.calling
    name, sha256 = relative(run, path), hashlib.sha256(content).hexdigest()
    if path.is_dir():
        raise ToolError(f"{name} is a folder. Give the path of a file.")
    # Root may write any file, and anyone may rename over one.
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise ToolError(f"Refused: {name} is read-only. Ask the user, or write another file.")
    replacement = Replacement(path, content, f".{run.calling.id}.tmp")
    try:
        await asyncio.to_thread(replacement.prepare)
        await run.blobs.share(run.workspace, content)
        # Logged first: a file that appeared unlogged would look like the user's after a crash.
        run.journal.record(Wrote(name, sha256, version_of, record, run.in_draft))
        await run.journal.commit()
        # The commit may have had to wait for the database.
        if replaces is not None and path.read_bytes() not in (replaces, content):
            raise changed_since_read(name)
        replacement.apply()
    except OSError as error:
        raise ToolError(f"Could not write {name}: {error.strerror}.") from None
    finally:
        replacement.discard()
    run.seen[name] = sha256
