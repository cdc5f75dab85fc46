"""Finding the workspace's files that a step has moved into what a merge leaves behind."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from surefoot.workflows.workspace import files


class MovedFiles:
    def __init__(self, original: Path, changed: Path, changes: Collection[Path]) -> None:
        earlier = {x: _stamp(original / x) for x in changes if files.kind(original / x) == "file"}
        merged = Counter(_stamp(changed / x) for x in changes if files.kind(changed / x) == "file")
        self._stamps = Counter(earlier.values()) - merged  # So without those that were renamed.
        gone = [name for name, stamp in earlier.items() if stamp in self._stamps]
        self._deleted = defaultdict[int, list[Path]](list)
        for name in (name for name in gone if not files.kind(changed / name)):
            self._deleted[(original / name).stat().st_size].append(original / name)

    @property
    def any_deleted(self) -> bool:
        """Packed or converted, such a file may be anywhere, and cannot be recognised."""
        return bool(self._deleted)

    def are_in(self, place: Path) -> bool:
        return bool(self._stamps) and any(map(self._was_moved, _files_in(place)))

    def _was_moved(self, file: Path) -> bool:
        size, _ = stamp = _stamp(file)
        alike = self._deleted.get(size, ()) if size else ()
        return stamp in self._stamps or any(files.same_content(file, each) for each in alike)


def _stamp(file: Path) -> tuple[int, int]:
    """`mv` keeps both."""
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def _files_in(place: Path) -> Iterator[Path]:
    return (path for path in files.tree(place) if files.kind(path) == "file")
