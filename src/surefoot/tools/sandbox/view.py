"""The file system as a sandbox sees it: rules by real path, of which the deepest wins."""

import os
import pwd
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from surefoot.kernel.errors import SurefootError

Access = Literal["hidden", "read", "write"]

TEMPORARY = ("/tmp", "/var/tmp", "/dev/shm")
_MAX_LINKS = 40
_MAX_MOUNTS = 2000
"""Bubblewrap takes 9,000 arguments."""


class View:
    """At first all is read-only, the workspace too, and what is private is hidden.

    What is hidden is empty and read-only, unless something else is put in its place.
    """

    def __init__(self, workspace: Path, data_folder: Path, environment: Mapping[str, str]) -> None:
        self.workspace = workspace.resolve()
        if self.workspace == data_folder.resolve():
            raise SurefootError(
                f"The workspace {workspace} is the data folder, which commands may not see. "
                "Work in another folder, or move SUREFOOT_HOME."
            )
        self.homes = list(dict.fromkeys(home.resolve() for home in _homes(environment)))
        self._rules: dict[Path, Access] = {Path("/"): "read"}
        self._links: set[Path] = set()
        self._pinned: set[Path] = set()
        self._replaced: dict[Path, tuple[Path | None, tuple[str, ...]]] = {}
        self._empty = data_folder.resolve() / "sandbox" / "empty"
        temporary = [*_folders(*TEMPORARY), *self._outside(environment.get("TMPDIR"))]
        self.temporary = [self._follow(folder) for folder in temporary]
        # Other programs' sockets are here, and a read-only mount would not stop a connection.
        sockets = [*_folders("/run"), *self._outside(os.environ.get("XDG_RUNTIME_DIR"))]
        private = [*_homes(environment), *temporary, *sockets, data_folder]
        self.private = {self._follow(folder) for folder in private}
        """The folders that are hidden as a whole."""
        self._rules |= dict.fromkeys(self.private, "hidden")
        self._rules[self._follow(workspace)] = "read"

    def _outside(self, path: str | None) -> list[Path]:
        return [folder for folder in _folders(path) if not self.in_workspace(folder.resolve())]

    def access(self, real: Path) -> Access:
        return next(self._rules[path] for path in _upwards(real) if path in self._rules)

    def in_workspace(self, real: Path) -> bool:
        return real.is_relative_to(self.workspace)

    def may_be_planted(self, path: Path) -> bool:
        """Whether the way to it has a link that an earlier command could have made."""
        places = {link: self.access(link) for link in links_to(path)}.items()
        return any(a == "write" or (a == "read" and self.in_workspace(at)) for at, a in places)

    def grant(self, path: Path, access: Access) -> None:
        """What the user or the harness has named."""
        if self.may_be_planted(path) and not self.in_workspace(real := _real(path)):
            raise SurefootError(f"{path} is a link out of the workspace. Name {real} itself.")
        if os.access(path, os.F_OK):
            self._rules[self._follow(path)] = access

    def show(self, path: Path) -> None:
        """What a program is found to need. It never uncovers a private folder as a whole."""
        real = self._follow(path)
        if os.access(real, os.F_OK) and self.access(real) == "hidden" and real not in self.private:
            self._rules[real] = "read"

    def hide(self, real: Path, *, whole: bool = True) -> None:
        """Unless it has a rule already. `show` never uncovers what is hidden as a `whole`."""
        if whole and real not in self._rules:
            self.private.add(real)
        if real not in self._rules and self.access(real) != "hidden":
            self._rules[real] = "hidden"

    def hidden(self) -> set[str]:
        return {str(path) for path, access in self._rules.items() if access == "hidden"}

    def pin(self, real: Path) -> None:
        """Makes it a mount, which cannot be renamed."""
        self._pinned.add(real)

    def can_replace(self, path: Path) -> bool:
        return self.access(path) == "hidden" and self._links.isdisjoint(_upwards(path))

    def replace(self, folder: Path, writes_to: Path | None, *option: str) -> None:
        """Mounts something else at a hidden folder, with this option of bubblewrap's."""
        self._rules[folder] = "hidden"
        self._replaced[folder] = writes_to, option

    def cover(self, file: Path, stand_in: Path) -> None:
        self._rules[file] = "read"
        self._replaced[file] = None, ("--ro-bind", str(stand_in))

    def mounts(self, *after_root: str) -> Iterator[str]:
        """As bubblewrap's arguments, for a root that is already there, read-only."""
        rules, empty = self._mounted(), list[Path]()
        if len(rules) > _MAX_MOUNTS:
            raise SurefootError(
                f"{self.workspace} has more than {_MAX_MOUNTS:,} protected files and folders, "
                "which is more than the sandbox can mount. Work in a folder further down."
            )
        if self._rules[Path("/")] == "write":
            yield from ("--bind", "/", "/")
        yield from after_root
        for path, access in sorted(rules.items()):
            if path in self._replaced:
                yield from (*self._replaced[path][1], str(path))
            elif access != "hidden":
                option = (
                    "--bind" if access == "write" else "--ro-bind-try"
                )  # It may just have gone.
                yield from (option, str(path), str(path))
            elif path.is_dir():
                empty.append(path)
                yield from ("--tmpfs", str(path))
            else:
                yield from ("--ro-bind", str(self._empty_file()), str(path))
        for link in sorted(self._links):
            if self.access(link) == "hidden" and not self._written_at(link):
                yield from ("--symlink", str(link.readlink()), str(link))
        for path in (*empty, "/dev"):  # Or a file that is moved there would vanish.
            yield from ("--remount-ro", str(path))

    def kept_folders(self) -> dict[Path, Path]:
        """Each with its real path."""
        return {path: real for path, (real, _) in self._replaced.items() if real}

    def prepare_mount_points(self) -> list[Path]:
        """Makes those in kept folders, where bubblewrap would follow an earlier command's link."""
        folders, made = self.kept_folders(), list[Path]()
        for path in sorted({*self._mounted(), *self._links}):
            if not (kept := self._written_at(path)):
                continue
            for step in reversed(_upwards(path)[1 : _upwards(path).index(kept)]):
                folders[step] = _made(folders[step.parent] / step.name, "folder")
                made.append(folders[step])
            place = folders[path.parent] / path.name
            if path in self._links:
                _made(place, path.readlink())
            else:
                made.append(_made(place, "folder" if self._is_folder(path) else "file"))
        return made

    def _is_folder(self, path: Path) -> bool:
        return path.is_dir() or not path.exists()  # A cache need not exist outside.

    def _written_at(self, path: Path) -> Path | None:
        """The kept folder that it lies in."""
        above = next((up for up in _upwards(path)[1:] if up in self._rules), None)
        return above if above in self._replaced and self._replaced[above][0] else None

    def _mounted(self) -> dict[Path, Access]:
        """A mount cannot be renamed, so no command moves a hidden folder into the next's sight."""
        hidden = [path for path, access in self._rules.items() if access == "hidden"]
        pinned = {*self._pinned, *(up for path in hidden for up in _upwards(path)[1:])}
        rules: dict[Path, Access] = {up: "write" for up in pinned if self.access(up) == "write"}
        for path, access in self._rules.items():
            if access != "write" or self.access(path.parent) != "write":
                rules[path] = access
        rules.pop(Path("/"), None)
        return rules

    def _empty_file(self) -> Path:
        self._empty.parent.mkdir(parents=True, exist_ok=True)
        self._empty.touch()
        return self._empty

    def _follow(self, path: Path) -> Path:
        self._links.update(links := links_to(path))
        return _real(path) if links or ".." in path.parts else path.absolute()


def _made(place: Path, kind: Literal["file", "folder"] | Path) -> Path:
    """A path as the `kind` is a link's target. What else is there gets another name."""
    if os.path.lexists(place):
        now = place.readlink() if place.is_symlink() else "folder" if place.is_dir() else "file"
        if now == kind:
            return place
        place.rename(place.with_name(f"{place.name}.{os.urandom(4).hex()}"))
    with suppress(FileExistsError):  # Another command is starting too.
        if isinstance(kind, Path):
            place.symlink_to(kind)
        elif kind == "folder":
            place.mkdir()
        else:
            place.touch(exist_ok=False)
    return place


def links_to(path: Path) -> list[Path]:
    """Each symbolic link on the way, at its own real place."""
    links, here, ahead = list[Path](), "/", list(path.absolute().parts)
    while ahead and len(links) < _MAX_LINKS:
        step = os.path.normpath(os.path.join(here, ahead.pop(0)))  # noqa: PTH118 (for speed)
        try:
            ahead[:0] = Path(os.readlink(step)).parts  # noqa: PTH115
            links.append(Path(step))
        except OSError:
            here = step
    return links


@lru_cache(maxsize=4096)
def _upwards(path: Path) -> tuple[Path, ...]:
    """The path and its parents, which are slow to make and to hash."""
    return (path,) if path == path.parent else (path, *_upwards(path.parent))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises at a loop of links.


def _homes(environment: Mapping[str, str]) -> list[Path]:
    homes = [environment.get("HOME"), os.environ.get("HOME")]
    with suppress(KeyError):  # A container may run as a user that has no entry.
        homes.append(pwd.getpwuid(os.getuid()).pw_dir)
    return _folders(*dict.fromkeys(homes))


def _folders(*paths: str | None) -> list[Path]:
    return [Path(path) for path in paths if path and path != "/" and os.path.isdir(path)]  # noqa: PTH112
