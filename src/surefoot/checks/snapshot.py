"""The tests and the check's configuration, as they stand on disk."""

import hashlib
import os
import re
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

MAX_PATHS = 200_000
"""In a larger workspace, the rest is not looked at."""
MAX_FILE_BYTES = 2 * 2**20
MAX_BYTES = 64 * 2**20
"""Past either, a change to a file is noticed but cannot be put back."""

_TEST_FOLDERS = {"test", "tests", "testdata", "__tests__", "__snapshots__", "__mocks__"}
_TEST_FILE = re.compile(
    r"(test_.*|.*[._]test|tests?|conftest)\.(py|[cm]?[jt]sx?|go|rs|rb|exs|sh|c|cc|cpp)"
    r"|.*\.spec\.[cm]?[jt]sx?|.*_spec\.rb|.*\.snap"
)
_INSTALLED = {"node_modules", "site-packages", "__pycache__"}
_BUILT = {"build", "dist", "target", "venv"}


@dataclass(frozen=True)
class File:
    sha256: str
    mode: int
    content: bytes | None
    """Of a link, its target."""


Files = dict[str, File]


def digests(files: Files) -> dict[str, str]:
    return {path: file.sha256 for path, file in files.items()}


def is_test(path: str) -> bool:
    *folders, name = path.lower().split("/")
    return bool(_TEST_FOLDERS.intersection(folders) or _TEST_FILE.fullmatch(name))


def take(
    workspace: Path, wanted: Callable[[str], bool], globs: Collection[str], also: Collection[str]
) -> tuple[Files, bool]:
    """The files that are `wanted` or named in `also`, and whether the whole folder was seen."""
    paths = [*islice(_paths(workspace, globs), MAX_PATHS + 1)]
    files: Files = {}
    room = MAX_BYTES
    for path in dict.fromkeys([*also, *filter(wanted, paths[:MAX_PATHS])]):
        if file := read(workspace, path, min(room, MAX_FILE_BYTES)):
            files[path] = file
            room -= len(file.content or b"")
    return files, len(paths) <= MAX_PATHS


def _paths(workspace: Path, globs: Collection[str]) -> Iterator[str]:
    named = {part for glob in globs for part in glob.split("/")} | {".cargo"}
    for folder, folders, names in os.walk(workspace):
        here = Path(folder).relative_to(workspace)
        left_out = _INSTALLED if _TEST_FOLDERS.intersection(here.parts) else _INSTALLED | _BUILT
        folders[:] = sorted(x for x in folders if x in named or not (x in left_out or x[0] == "."))
        paths = ((here / name).as_posix() for name in sorted(names))
        yield from filter(str.isprintable, paths)


def read(workspace: Path, path: str, limit: int = MAX_FILE_BYTES) -> File | None:
    """Nothing outside the workspace, wherever a link leads."""
    file = workspace / path
    with suppress(OSError, RuntimeError, ValueError):
        status = file.lstat()
        if not file.parent.resolve().is_relative_to(workspace.resolve()):
            return None
        if stat.S_ISLNK(status.st_mode):
            content = os.fsencode(file.readlink())
        elif not stat.S_ISREG(status.st_mode):
            return None
        elif status.st_size > limit:
            with file.open("rb") as opened:
                return File(hashlib.file_digest(opened, "sha256").hexdigest(), status.st_mode, None)
        else:
            content = file.read_bytes()
        return File(hashlib.sha256(content).hexdigest(), status.st_mode, content)
    return None


def put_back(workspace: Path, path: str, original: File | None) -> bool:
    """With no original, the file is removed. Returns whether it could be done."""
    file = workspace / path
    with suppress(OSError, RuntimeError):
        if not file.parent.resolve().is_relative_to(workspace.resolve()):
            return False
        if original is None:
            file.unlink()
            return True
        if original.content is None:
            return False
        file.parent.mkdir(parents=True, exist_ok=True)
        is_link = stat.S_ISLNK(original.mode)
        if is_link or (os.path.lexists(file) and not _is_plain(file.lstat())):
            file.unlink(missing_ok=True)  # A write through a link would change another file.
        if is_link:
            file.symlink_to(os.fsdecode(original.content))
        else:
            file.write_bytes(original.content)
            file.chmod(stat.S_IMODE(original.mode))
        return True
    return False


def _is_plain(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode) and status.st_nlink == 1 and bool(status.st_mode & 0o200)
