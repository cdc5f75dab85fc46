"""Finding the protected files that exist, in one pass over a workspace's folders."""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from surefoot.tools import protected, repository


@dataclass
class Scan:
    places: set[Path] = field(default_factory=set)
    """Their content runs outside. One may be a link."""
    git_folders: set[Path] = field(default_factory=set)
    repositories: list[Path] = field(default_factory=list)
    secret_names: dict[Path, bool] = field(default_factory=dict)
    """Files named like secrets, and whether each is the project's own and not a dependency's."""


def scan(roots: Iterable[Path], skipped: Collection[str], homes: Collection[str]) -> Scan:
    """It follows no link. Paths are strings here, since making a `Path` costs more than a read."""
    found = Scan()
    ahead = [(str(root), True) for root in roots]
    tops = {folder for folder, _ in ahead}
    while ahead:
        folder, own = ahead.pop()
        names, folders = _entries(folder)
        own = own and not folder.endswith("/.git")
        if repository.is_git_folder(folder, names):
            found.git_folders.add(Path(folder))
            found.places.update(Path(folder, name) for name in names & repository.IN_A_GIT_FOLDER)
        if ".git" in names:
            found.repositories.append(Path(folder))
            if ".git" not in folders:
                found.places.add(Path(folder, ".git"))
        if own and folder not in tops and protected.is_virtualenv(folder, names):
            found.places.add(Path(folder))
            continue
        if own:
            found.places.update(Path(folder, n) for n in protected.names_in(folder, names, homes))
        for name in filter(protected.SECRET_NAME.fullmatch, names):
            found.secret_names[Path(folder, name)] = own
        for name in folders:
            if (path := f"{folder.rstrip('/')}/{name}") not in skipped:
                ahead.append((path, own and name not in protected.DEPENDENCIES))
    return found


def _entries(folder: str) -> tuple[set[str], list[str]]:
    """All names, and those of folders."""
    with suppress(OSError):
        if not os.access(folder, os.R_OK | os.X_OK):  # Or `chmod` would put a file out of sight.
            Path(folder).chmod(Path(folder).stat().st_mode | 0o500)
        with os.scandir(folder) as listing:
            entries = list(listing)
        folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
        return {entry.name for entry in entries}, folders
    return set(), []
