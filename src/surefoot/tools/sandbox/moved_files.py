"""Finding a workspace's files that a command left only in a kept folder."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from surefoot.tools.report import Report, listed

Sizes = dict[str, tuple[int, int]]
"""Each file's size and time of change. `mv` keeps both."""

_ARCHIVES = tuple(end for _, ends, _ in shutil.get_unpack_formats() for end in ends)
_MAX_WARNINGS = 5
_SEARCHED_DEPTH = 2
"""Further down, only folders that the command changed or names."""


def sizes(files: Iterable[os.DirEntry[str]]) -> Sizes:
    found = Sizes()
    for file in files:
        try:
            status = file.stat(follow_symlinks=False)
        except OSError:
            continue
        found[file.path] = status.st_size, status.st_mtime_ns
    return found


def gone(before: Sizes, files: list[os.DirEntry[str]]) -> Sizes:
    """Without those that were only renamed."""
    if not (missing := before.keys() - (file.path for file in files)):
        return {}
    new = {*sizes(file for file in files if file.path not in before).values()}
    return {path: before[path] for path in missing if before[path] not in new}


def found_in(kept: Path, lost: Sizes, since_ns: int, line: str) -> dict[Path, Path]:
    """Where each lost file now is: moved, copied under its name, or in an archive."""
    by_name, by_size = dict[tuple[str, int], str](), defaultdict[tuple[int, int], list[str]](list)
    for path, (size, changed) in lost.items():
        by_name[Path(path).name, size] = path
        by_size[size, changed].append(path)
    found = dict[str, str]()
    for entry in _files(str(kept), since_ns, line, 0):
        with suppress(OSError):
            status = entry.stat(follow_symlinks=False)
            paths = by_size.get((status.st_size, status.st_mtime_ns), [])
            namesake = by_name.get((entry.name, status.st_size))
            if namesake and (status.st_size or namesake in paths):
                found[namesake] = entry.path
            elif status.st_ctime_ns >= since_ns:
                is_archive = entry.name.endswith(_ARCHIVES) and entry.name in line
                for path in lost if is_archive else paths:
                    found.setdefault(path, entry.path)
    return {Path(old): Path(new) for old, new in found.items()}


def warn(report: Report, moved: dict[Path, Path], workspace: Path, seen: Path) -> None:
    groups = [moved] if len(moved) > _MAX_WARNINGS else [{k: moved[k]} for k in sorted(moved)]
    for group in groups:
        place = Path(os.path.commonpath(list(group.values())))
        report.warn(
            place,
            f"{listed(group, workspace)} left the workspace for {seen}, which in the sandbox is a "
            f"folder of its own. It is really at {place}.",
        )


def was_written(kept: Path, since_ns: int, line: str) -> bool:
    with suppress(OSError):
        files = (file for file in _files(str(kept), since_ns, line, 0) if not file.is_symlink())
        return any(file.stat().st_ctime_ns >= since_ns for file in files)
    return False


def _files(folder: str, since_ns: int, line: str, depth: int) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield entry
            elif depth < _SEARCHED_DEPTH or (
                depth < 100 and (entry.name in line or entry.stat().st_ctime_ns >= since_ns)
            ):
                yield from _files(entry.path, since_ns, line, depth + 1)
