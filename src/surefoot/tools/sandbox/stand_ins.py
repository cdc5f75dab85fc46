"""What a command finds in place of a file with secrets: a comment, which git never records.

A program that loads `.env` then sets nothing, where an unreadable file would crash it.
"""

import ctypes
import os
import re
import struct
import tempfile
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from io import FileIO
from pathlib import Path

from surefoot.tools import protected
from surefoot.tools.report import Report, listed
from surefoot.tools.repository import git, top_of
from surefoot.tools.sandbox.view import View

_COMMENT = b"# Hidden by the sandbox. To ask the user for it, name it in `allow` of `shell`.\n"
_INDEXED = re.compile(r"([^\0]+)\0.*\n +mtime: (\d+):.*\n.*\n.*\n +size: (\d+).*\n")
# A stand-in is read-only. Git gets what it has already, and fails if it has nothing.
_CLEAN = "if test -w %f || ! test -e %f; then cat; else git cat-file blob :./%f; fi"
_IN_OPEN_ONCE = 0x20 | 0x8000_0000
_EVENT = struct.Struct("iIII")


class StandIns:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._hidden = list[Path]()
        self._events: FileIO | None = None
        self._watched = dict[int, Path]()

    def hide(self, view: View, secrets: Collection[Path]) -> dict[str, str]:
        """Gives the settings that git needs, to take each stand-in for the unchanged file."""
        repositories = defaultdict[Path | None, list[Path]](list)
        for file in secrets:
            repositories[top_of(file.parent)].append(file)
        settings = dict[str, str]()
        for top, files in repositories.items():
            indexed = _indexed(top, files) if top else {}
            filtered = _with_own_filter(top, files) if top else set[Path]()
            for file in files:
                if file in indexed and protected.is_for_tests(file, view.workspace):
                    continue  # Such as a committed `.env.test`.
                mode = 0 if file in filtered else file.stat().st_mode & 0o777
                stand_in = _stand_in(self._scratch, mode, *indexed.get(file, (0, len(_COMMENT))))
                view.cover(file, stand_in)
                self._watch(file, stand_in)
            if indexed:  # Or `git reset --hard` would try to write it.
                settings |= {"core.checkStat": "minimal", "core.trustctime": "false"}
        return settings | self._filter(view) if self._hidden else {}

    def report(self, report: Report, files: Collection[Path], since_ns: int, top: Path) -> None:
        """Says which were read, and which of the `files` are new copies of one."""
        if not (read := self._read()):
            return
        report.notes.append(
            f"The sandbox hid {listed(read, top)}: the command read a comment in its place, so a "
            "copy or an archive does not have it. To ask the user, name it in `allow` of `shell`. "
            "For checks and steps, the user names it in SUREFOOT_SANDBOX_READABLE."
        )
        if copies := [file for file in files if _is_a_new_copy(file, since_ns)]:
            said = f"{listed(copies, top)} is no true copy: the sandbox hid the original's content."
            report.warn(copies[0], said)

    def _filter(self, view: View) -> dict[str, str]:
        patterns = {_pattern(file, top_of(file.parent) or view.workspace) for file in self._hidden}
        settings = dict[str, str]()
        for key, line in {"excludesFile": "{}\n", "attributesFile": "{} filter=hidden\n"}.items():
            (listing := self._scratch / key).write_bytes(
                os.fsencode("".join(map(line.format, patterns)))
            )
            view.show(listing)
            settings[f"core.{key}"] = str(listing)
        hiding = {"clean": _CLEAN, "smudge": "cat", "required": "true"}
        return settings | {f"filter.hidden.{key}": value for key, value in hiding.items()}

    def _watch(self, file: Path, stand_in: Path) -> None:
        """With inotify, since a read-only mount keeps no time of access."""
        libc = ctypes.CDLL(None)
        if not self._hidden and (opened := libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)) >= 0:
            self._events = FileIO(opened)
        self._hidden.append(file)
        if self._events:
            mask = ctypes.c_uint32(_IN_OPEN_ONCE)
            if (watch := libc.inotify_add_watch(self._events.fileno(), bytes(stand_in), mask)) >= 0:
                self._watched[watch] = file

    def _read(self) -> set[Path]:
        """One that could not be watched may have been."""
        read = {*self._hidden} - {*self._watched.values()}
        if self._events:
            with self._events as events:
                watches = (event[0] for event in _EVENT.iter_unpack(events.read() or b""))
                read |= {self._watched[watch] for watch in watches if watch in self._watched}
        return read


def _pattern(file: Path, top: Path) -> str:
    """`.kube/config` is a secret, but git must go on adding other files of that name."""
    in_a_dot_folder = file.parent != top and file.parent.name.startswith(".")
    name = f"{file.parent.name}/{file.name}" if in_a_dot_folder else file.name
    return "**/" + re.sub(r"[^\w./-]", lambda c: "?" * len(os.fsencode(c[0])), name)


def _is_a_new_copy(file: Path, since_ns: int) -> bool:
    with suppress(OSError):
        if file.is_file() and file.stat().st_ctime_ns >= since_ns:
            with file.open("rb") as opened:
                start = opened.read(len(_COMMENT))
            return len(start) > 2 and _COMMENT.startswith(start)
    return False


def _stand_in(scratch: Path, mode: int, modified: int, size: int) -> Path:
    descriptor, name = tempfile.mkstemp(dir=scratch)
    with os.fdopen(descriptor, "wb") as file:
        file.write(_COMMENT[:size].ljust(size, b"\n"))
    os.utime(name, (modified, modified))
    Path(name).chmod(mode)
    return Path(name)


def _indexed(top: Path, files: list[Path]) -> dict[Path, tuple[int, int]]:
    """The time and the size that git expects of each file that it tracks."""
    listing = git(top, "ls-files", "-z", "--debug", "--", *map(str, files)) or ""
    return {top / name: (int(time), int(size)) for name, time, size in _INDEXED.findall(listing)}


def _with_own_filter(top: Path, files: list[Path]) -> set[Path]:
    """git-crypt's, say, which would win over ours. Only an unreadable file is safe from it."""
    fields = (git(top, "check-attr", "-z", "filter", "--", *map(str, files)) or "").split("\0")
    pairs = zip(fields[::3], fields[2::3], strict=False)
    return {top / name for name, value in pairs if value != "unspecified"}
