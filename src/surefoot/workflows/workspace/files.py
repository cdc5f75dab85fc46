"""Walking, comparing and copying folders, with links taken as they are."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

Kind = Literal["file", "link", "folder"]

_KINDS: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFLNK: "link", stat.S_IFDIR: "folder"}
_CHUNK_BYTES = 2**16
_CACHE_SIGNATURE = b"Signature: 8a477f597d28d172789f06886806bc55"


def kind(path: Path | None) -> Kind | None:
    """None if it is absent, or a socket or the like."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return _KINDS.get(stat.S_IFMT(path.lstat().st_mode)) if path else None
    return None


def mode(path: Path) -> int:
    return path.lstat().st_mode & 0o777


def walk(root: Path, enters: Callable[[Path], bool] = lambda name: True) -> Iterator[Path]:
    """Names under the root, each folder before its content. `enters` can leave one out whole."""
    ahead = [Path()]
    while ahead:
        folder = ahead.pop()
        with suppress(FileNotFoundError):  # But what cannot be read must not pass for deleted.
            for name in (folder / path.name for path in sorted((root / folder).iterdir())):
                if (found := kind(root / name)) and enters(name):
                    yield name
                    ahead += [name] if found == "folder" else []


def tree(path: Path) -> Iterator[Path]:
    """The path, if it is there, and all under it."""
    if found := kind(path):
        yield path
        yield from (path / name for name in walk(path)) if found == "folder" else ()


def same(one: Path | None, other: Path | None) -> bool:
    """Any two folders are, since what they hold is compared by itself."""
    if not (one and other):
        return one is other
    if (found := kind(one)) != kind(other):
        return False
    if found == "file":
        return one.samefile(other) or (mode(one) == mode(other) and same_content(one, other))
    return found == "folder" or one.readlink() == other.readlink()


def same_content(one: Path, other: Path) -> bool:
    """Not `filecmp`, which remembers its answers by size and time."""
    with one.open("rb") as first, other.open("rb") as second:
        while (chunk := first.read(_CHUNK_BYTES)) == second.read(_CHUNK_BYTES):
            if not chunk:
                return True
    return False


def copy(source: Path, target: Path) -> None:
    """Of a folder, none of its content."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if kind(source) == "folder":
        target.mkdir(mode(source) | 0o700, exist_ok=True)
    else:
        shutil.copy2(source, target, follow_symlinks=False)


def link_or_copy(source: Path, target: Path) -> None:
    """Of something that is about to be removed. A target that is there already is left alone."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        if kind(source) == "file" and source.stat().st_nlink == 1:
            target.hardlink_to(source)
    if not kind(target):
        copy(source, target)


def remove(folder: Path) -> None:
    """Also where a step has made folders read-only, as Go does."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        for name in walk(folder, lambda name: kind(folder / name) == "folder"):
            with suppress(OSError):
                (folder / name).chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


def is_virtualenv(path: Path) -> bool:
    return os.access(path / "pyvenv.cfg", os.F_OK)


def is_cache(path: Path) -> bool:
    """The tag is a folder's own word that it can be made again: https://bford.info/cachedir/."""
    if os.access(tag := path / "CACHEDIR.TAG", os.R_OK) and kind(tag) == "file":
        with tag.open("rb") as file:
            return file.read(len(_CACHE_SIGNATURE)) == _CACHE_SIGNATURE and not is_virtualenv(path)
    return path.name == "__pycache__"
