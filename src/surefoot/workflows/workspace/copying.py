"""A copy of a workspace, with links to what is too large to copy or has to be shared."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from surefoot.kernel.errors import SurefootError
from surefoot.workflows.workspace import files
from surefoot.workflows.workspace.git import ignored_in

MAX_IGNORED_BYTES = 32 * 2**20
"""So much of an ignored folder is copied, from its smallest file up. The rest is hard-linked."""
MAX_UNLINKABLE_BYTES = 2**30
"""So much of that rest is copied where no hard link can be made."""

_MIN_FILE_BYTES = 4096


@dataclass(frozen=True)
class Links:
    shared: list[Path]
    """Logs and installed packages, which symbolic links lead to."""
    hard: list[Path]


def copy_workspace(
    source: Path, copy: Path, logs: Collection[Path], stays_behind: Callable[[Path], bool]
) -> Links:
    installed = list[Path]()

    def is_copied(name: Path) -> bool:
        path = source / name
        if name in logs or stays_behind(name) or files.is_cache(path):
            return False
        if files.kind(path) == "folder" and not os.access(path, os.R_OK | os.X_OK):
            return False
        if not path.is_symlink() and (name.name == "node_modules" or files.is_virtualenv(path)):
            installed.append(name)
            return False
        return True

    names = [*files.walk(source, is_copied)]
    large = dict(_large_files(source, names))
    for name in (name for name in names if name not in large):
        with suppress(FileNotFoundError, PermissionError):
            _copy(source, name, copy)
    hard = [*_hard_link(source, large, copy)]
    # A link for each entry: a rule such as `node_modules/` ignores no link of that name.
    for name in installed:
        is_folder = (source / name).is_dir()
        for entry in (source / name).iterdir() if is_folder else [source / name]:
            _link(source, entry.relative_to(source), copy)
    for name in logs:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        if (copy / name).resolve() == copy / name:  # Else it is shared already.
            _link(source, name, copy)
    return Links([*installed, *logs], hard)


def _large_files(source: Path, names: list[Path]) -> Iterator[tuple[Path, int]]:
    """With their sizes."""
    tops = {name: name for name in ignored_in(source)}
    sizes = defaultdict[Path, list[tuple[int, Path]]](list)
    for name in names:
        if top := tops.get(name.parent) or tops.get(name):
            tops[name] = top
            with suppress(FileNotFoundError):
                if files.kind(source / name) == "file":
                    sizes[top].append(((source / name).stat().st_size, name))
    for inside in sizes.values():
        total = 0
        for size, name in sorted(inside):
            if (total := total + max(size, _MIN_FILE_BYTES)) > MAX_IGNORED_BYTES:
                yield name, size


def _hard_link(source: Path, sizes: dict[Path, int], copy: Path) -> Iterator[Path]:
    """No symbolic link would do: `mv`, `cp -r` and `tar` would take it in the file's place."""
    room = MAX_UNLINKABLE_BYTES
    for name, size in sizes.items():
        try:
            (copy / name).hardlink_to(source / name)
        except OSError as error:
            if (room := room - size) < 0:
                raise SurefootError(
                    f"{source / name} cannot be linked into the item's worktree "
                    f"({error.strerror}), and the ignored files are too large to copy. Put the "
                    "data folder on the workspace's file system, or give the workflow "
                    "`item_isolation: {strategy: none}`."
                ) from None
            with suppress(FileNotFoundError, PermissionError):
                _copy(source, name, copy)
        else:
            yield name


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
