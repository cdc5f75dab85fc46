"""Finding the protected files that exist, in one pass over a workspace's folders."""

import os
import stat
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from surefoot.tools import protected, repository

KERNEL_FOLDERS = frozenset({"/proc", "/sys", "/dev"})

_BULK_OF_A_GIT_FOLDER = frozenset({"objects", "refs", "logs", "lfs"})


@dataclass
class Scan:
    """A folder that its owner closed stays open until this is left, as a context manager."""

    places: set[Path] = field(default_factory=set)
    """Their content runs outside. One may be a link."""
    git_folders: set[Path] = field(default_factory=set)
    repositories: list[Path] = field(default_factory=list)
    maybe_secret: set[Path] = field(default_factory=set)
    """By their names alone."""
    files: list[os.DirEntry[str]] = field(default_factory=list)
    """All but folders, and but what is in a git folder."""
    _modes: list[tuple[Path, int]] = field(default_factory=list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._modes:
            folder, mode = self._modes.pop()
            with suppress(OSError):
                folder.chmod(mode)

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        with suppress(OSError):
            if os.geteuid() == 0 and _closed_to_commands(os.stat(folder)):  # noqa: PTH116
                return []
            # Or `chmod` would put a file out of sight.
            if not os.access(folder, os.R_OK | os.X_OK):
                Path(folder).chmod((mode := Path(folder).stat().st_mode) | 0o500)
                self._modes.append((Path(folder), mode))
            with os.scandir(folder) as listing:
                return list(listing)
        return []


def _closed_to_commands(status: os.stat_result) -> bool:
    """In the sandbox root has no rights to other users' folders, nor can it mount in them."""
    may_enter = stat.S_IXGRP if status.st_gid in (os.getegid(), *os.getgroups()) else stat.S_IXOTH
    return status.st_uid != 0 and not status.st_mode & may_enter


def scan(
    roots: Iterable[Path], skipped: Collection[str], homes: Collection[str], *, whole: bool = False
) -> Scan:
    """It follows no link, and enters dependencies and git's objects only for the `whole`.

    Paths are strings here, since making a `Path` costs more than a read.
    """
    found = Scan()
    ahead = [(str(root), True) for root in roots]
    tops = {folder for folder, _ in ahead}
    while ahead:
        folder, own = ahead.pop()
        entries = found.entries(folder)
        names = {entry.name for entry in entries}
        folders = {entry.name for entry in entries if entry.is_dir(follow_symlinks=False)}
        own, bulk = own and not folder.endswith("/.git"), protected.DEPENDENCIES
        if repository.is_git_folder(folder, names):
            found.git_folders.add(Path(folder))
            found.places.update(Path(folder, name) for name in names & repository.IN_A_GIT_FOLDER)
            bulk = bulk if own else _BULK_OF_A_GIT_FOLDER
        if ".git" in names:
            found.repositories.append(Path(folder))
            if ".git" not in folders:
                found.places.add(Path(folder, ".git"))
        if own and folder not in tops and protected.is_virtualenv(folder, names):
            found.places.add(Path(folder))
            if not whole:
                continue
        if own:
            found.places.update(Path(folder, n) for n in protected.names_in(folder, names, homes))
            found.files += (entry for entry in entries if entry.name not in folders)
        if own or whole:
            maybe = protected.maybe_secret(folder, names - folders)
            found.maybe_secret.update(Path(folder, name) for name in maybe)
        for name in folders if whole else folders - bulk:
            if (path := f"{folder.rstrip('/')}/{name}") not in skipped:
                ahead.append((path, own))
    return found
