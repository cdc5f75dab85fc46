"""What is hidden beside the home: other people's files from root, and a home's dot files."""

import os
import pwd
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from surefoot.tools.sandbox.view import View

_FIRST_PERSON = 1000
"""Lower ids are services', whose homes are such as /bin."""


def hide_dot_files(view: View, allowed: Sequence[Path]) -> None:
    """Keys and settings stay hidden where the workspace contains the home."""
    for home in filter(view.in_workspace, view.homes):
        for entry in home.glob(".*"):
            opened = any(p.is_relative_to(entry) or entry.is_relative_to(p) for p in allowed)
            if not (opened or entry.is_symlink()):
                view.hide(entry, whole=False)


def hide_from_root(view: View) -> None:
    """Root owns these or can read them, even with no capabilities."""
    if os.geteuid():
        return
    homes = [Path(user.pw_dir) for user in pwd.getpwall() if user.pw_uid >= _FIRST_PERSON]
    homes += [Path("/home"), Path("/root"), *Path("/home").glob("*")]
    for home in sorted({home.resolve() for home in homes if home.is_dir()}):
        is_system = home.is_relative_to("/usr") or home in (Path("/"), Path("/dev"), Path("/var"))
        if not is_system:
            view.hide(home)
    for path in (*_not_for_all("/etc"), *_not_for_all("/var/backups")):
        view.hide(path)


def _not_for_all(folder: str) -> Iterator[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():
                continue
            with suppress(OSError):
                if not entry.stat().st_mode & stat.S_IROTH:
                    yield Path(entry)
                elif entry.is_dir():
                    yield from _not_for_all(entry.path)
