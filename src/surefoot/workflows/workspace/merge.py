"""A three-way merge of one folder's changes into another, which touches nothing of git's."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from surefoot.workflows.workspace import files
from surefoot.workflows.workspace.git import GitFailed, git


class Merge:
    """Making one changes nothing. `apply` does."""

    def __init__(
        self, original: Path, changed: Path, target: Path, counts: Callable[[Path], bool]
    ) -> None:
        """`counts`: whether a name, with all under it, takes part."""
        self._changed, self._target = changed, target
        self._before = {name: original / name for name in files.walk(original, counts)}
        self._after = {name: changed / name for name in files.walk(changed, counts)}
        self.changes = [
            name
            for name in sorted({*self._before, *self._after})
            if not files.same(self._before.get(name), self._after.get(name))
        ]
        self._steps: dict[Path, bytes | None] = {}
        """What is to be done, with the merged content where both sides changed a file."""
        self.conflicts = [name for name in self.changes if not self._plan(name)]

    def apply(self) -> None:
        """All that is in no conflict. To do it again, as after a crash, changes nothing more."""
        for name in reversed(self._steps):
            there, wanted = self._current(name), files.kind(self._after.get(name))
            if there and files.kind(there) == "folder":
                with suppress(OSError):  # Someone else has put a file in it.
                    there.rmdir()
            elif there and wanted in (None, "folder"):
                there.unlink()
        for name, merged in self._steps.items():
            if source := self._after.get(name):
                self._write(name, source, merged)

    def _plan(self, name: Path) -> bool:
        before, after, current = self._before.get(name), self._after.get(name), self._current(name)
        if files.same(current, after):
            return True
        if not self._has_room(name):
            return False
        if files.same(current, before):
            self._steps[name] = None
        elif before and after and current and _are_files(before, after, current):
            with suppress(GitFailed):
                self._steps[name] = _merged(current, before, after)
        return name in self._steps

    def _current(self, name: Path) -> Path | None:
        """What the target has under that name, by way of no link."""
        reached = all(files.kind(self._target / up) == "folder" for up in name.parents)
        return self._target / name if reached and files.kind(self._target / name) else None

    def _has_room(self, name: Path) -> bool:
        """Whether no file stands where a folder must be, and no full folder where a file must."""
        for up in name.parents:
            if files.kind(self._current(up)) in ("file", "link") and up not in self._steps:
                return False
        current, wanted = self._current(name), files.kind(self._after.get(name))
        if current and files.kind(current) == "folder" and wanted in ("file", "link"):
            return all(name / inner in self._before for inner in files.walk(current))
        return True

    def _write(self, name: Path, source: Path, merged: bytes | None) -> None:
        target, before = self._target / name, self._before.get(name)
        if files.kind(source) == "folder":
            files.copy(source, target)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".surefoot-") as scratch:
            draft = Path(scratch, "draft")
            if files.kind(source) == "link":
                draft.symlink_to(self._moved(source.readlink()))
            elif merged is None or not before:
                shutil.copyfile(source, draft)
                draft.chmod(files.mode(source))
            else:
                draft.write_bytes(merged)
                mode_changed = files.mode(source) != files.mode(before)
                draft.chmod(files.mode(source if mode_changed else target))
            with suppress(OSError):
                owner = target.lstat()
                os.lchown(draft, owner.st_uid, owner.st_gid)
            draft.replace(target)

    def _moved(self, path: Path) -> Path:
        inside = path.is_relative_to(self._changed)
        return self._target / path.relative_to(self._changed) if inside else path


def _are_files(*paths: Path) -> bool:
    return all(files.kind(path) == "file" for path in paths)


def _merged(current: Path, before: Path, after: Path) -> bytes:
    """Raises GitFailed if the changes overlap, or the file is binary."""
    if files.same_content(before, after) or files.same_content(current, after):
        return current.read_bytes()
    if files.same_content(before, current):
        return after.read_bytes()
    return git(Path("/"), "merge-file", "--stdout", *map(str, (current, before, after)))
