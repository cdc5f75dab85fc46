"""What a command finds in place of a file with secrets: a comment, which git never records.

A program that loads `.env` then sets nothing, where an unreadable file would crash it.
"""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from surefoot.tools import protected
from surefoot.tools.repository import git, top_of
from surefoot.tools.sandbox.view import View

_COMMENT = b"# Hidden by the sandbox. To ask the user for it, name it in `allow` of `shell`.\n"
_INDEXED = re.compile(r"([^\0]+)\0.*\n +mtime: (\d+):.*\n.*\n.*\n +size: (\d+).*\n")
# A stand-in is read-only. Git gets what it has already, and fails if it has nothing.
_CLEAN = "if test -w %f || ! test -e %f; then cat; else git cat-file blob :./%f; fi"


def hide(view: View, secrets: Collection[Path], scratch: Path) -> dict[str, str]:
    """Gives the settings that git needs, to take each stand-in for the unchanged file."""
    repositories = defaultdict[Path | None, list[Path]](list)
    for file in secrets:
        repositories[top_of(file.parent)].append(file)
    settings, hidden = dict[str, str](), list[Path]()
    for top, files in repositories.items():
        indexed = _indexed(top, files) if top else {}
        filtered = _with_own_filter(top, files) if top else set[Path]()
        for file in files:
            if file in indexed and protected.is_for_tests(file, view.workspace):
                continue  # Such as a committed `.env.test`.
            mode = 0 if file in filtered else file.stat().st_mode & 0o777
            stand_in = _stand_in(scratch, mode, *indexed.get(file, (0, len(_COMMENT))))
            view.cover(file, stand_in)
            hidden.append(file)
        if indexed:  # Or `git reset --hard` would try to write it.
            settings |= {"core.checkStat": "minimal", "core.trustctime": "false"}
    if not hidden:
        return {}
    patterns = {re.sub(r"[^\w.-]", lambda c: "?" * len(os.fsencode(c[0])), f.name) for f in hidden}
    for key, line in {"excludesFile": "{}\n", "attributesFile": "{} filter=hidden\n"}.items():
        (scratch / key).write_text("".join(map(line.format, patterns)), encoding="utf-8")
        view.show(scratch / key)
        settings[f"core.{key}"] = str(scratch / key)
    hiding = {"clean": _CLEAN, "smudge": "cat", "required": "true"}
    return settings | {f"filter.hidden.{key}": value for key, value in hiding.items()}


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
