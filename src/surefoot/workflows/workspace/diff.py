"""`{diff}`: how the workspace differs from the commit at which the task began."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from surefoot.tools.protected import holds_secrets
from surefoot.tools.sandbox import Sandbox, unavailable
from surefoot.tools.workspace import UNSEARCHED
from surefoot.workflows.workspace.git import (
    git,
    head,
    names,
    repository_of,
    untracked,
    without_filters,
)

MAX_FILE_CHARS = 100_000
MAX_CHARS = 300_000
"""A file that passes either is only named."""
MAX_NAMED = 500

_MAX_READ_BYTES = 4 * MAX_FILE_CHARS
_PLAIN = ("--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--relative")


@dataclass(frozen=True)
class Diff:
    start: Path
    """A file with the first commit, or with none. Its time is the task's start."""
    data_folder: Path

    def mark_start(self, workspace: Path) -> None:
        if not self.start.exists():
            self.start.write_text(head(workspace) or "")

    def of(self, folder: Path, hide: Callable[[str], str]) -> str:
        """`hide` takes secrets' values out of a text."""
        self.mark_start(folder)
        top = repository_of(folder)
        tracked = self._tracked(folder, top) if top else []
        since = 0 if top else self.start.stat().st_mtime_ns
        shown, named, room = list[str](), list[str](), MAX_CHARS
        for patch in map(hide, chain(tracked, self._new(folder, since))):
            if len(patch) <= min(room, MAX_FILE_CHARS):
                shown.append(patch)
                room -= len(patch)
            else:
                named.append(patch.partition("\n")[0] + "\n[too long to show]\n")
            if len(named) == MAX_NAMED:
                named.append("[further files are left out]")
                break
        return "".join([*shown, *named]).removesuffix("\n")

    def _tracked(self, folder: Path, top: Path) -> list[str]:
        """Unlike `git diff`, `diff-index` never writes to the index."""
        empty = ("hash-object", "-t", "tree", "--stdin")
        base = self.start.read_text() or git(folder, *empty).decode().strip()
        settings = without_filters(folder) | {"core.bigFileThreshold": "8m"}
        confined = Sandbox(folder, self.data_folder, [], network=False, disposable=True)
        sandbox = None if unavailable() else confined

        def compared(*options: str) -> bytes:
            words = (f"--work-tree={top}", "diff-index", *_PLAIN, base, *options)
            return git(folder, *words, settings=settings, sandbox=sandbox)

        secret = [x for x in names(compared("--name-only", "-z")) if self._is_secret(folder, x)]
        patch = compared("-p", "-M", "--", ".", *(f":(exclude,literal){name}" for name in secret))
        return re.split(r"(?<=\n)(?=diff --git )", patch.decode(errors="replace"))

    def _new(self, folder: Path, since: int) -> Iterator[str]:
        for name in untracked(folder, *(f"--exclude={each}" for each in UNSEARCHED)):
            with suppress(OSError):
                status = (folder / name).lstat()
                if status.st_mtime_ns >= since and not self._is_secret(folder, name):
                    yield _as_new(name, folder / name, status)

    def _is_secret(self, folder: Path, name: str) -> bool:
        file, ours = folder / name, self.data_folder
        in_ours = file.is_relative_to(ours) and not folder.is_relative_to(ours)
        return in_ours or holds_secrets(file, folder)


def _as_new(name: str, file: Path, status: os.stat_result) -> str:
    name = os.fsencode(name).decode(errors="replace").replace("\n", "\\n")
    is_link, runs = stat.S_ISLNK(status.st_mode), status.st_mode & stat.S_IXUSR
    mode = "120000" if is_link else "100755" if runs else "100644"
    header = f"diff --git a/{name} b/{name}\nnew file mode {mode}\n"
    if not (is_link or stat.S_ISREG(status.st_mode)):
        return f"diff --git a/{name} b/{name}\n[a repository of its own]\n"
    if status.st_size > _MAX_READ_BYTES:
        return f"{header}[{status.st_size:,} bytes, too long to show]\n"
    content = os.fsencode(file.readlink()) if is_link else file.read_bytes()
    if b"\0" in content:
        return f"{header}Binary files /dev/null and b/{name} differ\n"
    if not content:
        return header
    lines = content.decode(errors="replace").removesuffix("\n").split("\n")
    added = "".join(f"+{line}\n" for line in lines)
    end = "" if content.endswith(b"\n") else "\\ No newline at end of file\n"
    return f"{header}--- /dev/null\n+++ b/{name}\n@@ -0,0 +1,{len(lines)} @@\n{added}{end}"
