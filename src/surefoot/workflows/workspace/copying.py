"""A copy of a workspace, with links to what is too large to copy or has to be shared."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from surefoot.workflows.workspace import files
from surefoot.workflows.workspace.git import ignored_in

MAX_IGNORED_BYTES = 32 * 2**20
"""An ignored file or folder that is larger is shared, and not copied."""

_MIN_FILE_BYTES = 4096


def copy_workspace(
    source: Path, copy: Path, logs: Collection[Path], stays_behind: Callable[[Path], bool]
) -> list[Path]:
    """Returns the names that it links to instead."""
    ignored, shared = ignored_in(source), list[Path]()

    def is_copied(name: Path) -> bool:
        path = source / name
        if name in logs or stays_behind(name) or files.is_cache(path):
            return False
        if files.kind(path) == "folder" and not os.access(path, os.R_OK | os.X_OK):
            return False
        installed = name.name == "node_modules" or files.is_virtualenv(path)
        if not path.is_symlink() and (installed or (name in ignored and _is_large(path))):
            shared.append(name)
            return False
        return True

    for name in files.walk(source, is_copied):
        with suppress(FileNotFoundError, PermissionError):
            _copy(source, name, copy)
    # A link for each entry: a rule such as `node_modules/` ignores no link of that name.
    for name in shared:
        is_folder = (source / name).is_dir()
        for entry in (source / name).iterdir() if is_folder else [source / name]:
            _link(source, entry.relative_to(source), copy)
    for name in logs:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        if (copy / name).resolve() == copy / name:  # Else it is shared already.
            _link(source, name, copy)
    return [*shared, *logs]


def _copy(source: Path, name: Path, copy: Path) -> None:
    """A relative link out of the folder goes on leading where it did."""
    if files.kind(path := source / name) == "link":
        target = Path(os.path.normpath(path.parent / path.readlink()))
        if not target.is_relative_to(source):
            return (copy / name).symlink_to(target)
    return files.copy(path, copy / name)


def _link(source: Path, name: Path, copy: Path) -> None:
    (copy / name).parent.mkdir(parents=True, exist_ok=True)
    if (source / name).is_symlink():  # Such as npm's to a package of the project's own.
        return _copy(source, name, copy)
    return (copy / name).symlink_to(source / name)


def _is_large(path: Path) -> bool:
    inner = (path / name for name in files.walk(path)) if path.is_dir() else [path]
    with suppress(OSError):
        sizes = (max(each.lstat().st_size, _MIN_FILE_BYTES) for each in inner)
        return any(total > MAX_IGNORED_BYTES for total in accumulate(sizes))
    return True  # It is changing, or cannot all be read.
