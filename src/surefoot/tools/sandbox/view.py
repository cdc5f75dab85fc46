"""The file system as a sandbox sees it: rules by real path, of which the deepest wins."""

import os
import pwd
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from surefoot.kernel.errors import SurefootError

Access = Literal["hidden", "read", "write"]

# Other programs' sockets are here, and a read-only mount would not stop a connection.
_SHARED = ("/tmp", "/var/tmp", "/run")
_MAX_LINKS = 40


class View:
    """At first all is read-only, the workspace too, and what is private is hidden.

    A hidden folder is an empty one. It takes writes, which end with the command.
    """

    def __init__(self, workspace: Path, data_folder: Path, environment: Mapping[str, str]) -> None:
        self.workspace = workspace.resolve()
        if self.workspace == data_folder.resolve():
            raise SurefootError(
                f"The workspace {workspace} is the data folder, which commands may not see. "
                "Work in another folder, or move SUREFOOT_HOME."
            )
        self.homes = [home.resolve() for home in _homes(environment)]
        self._rules: dict[Path, Access] = {Path("/"): "read"}
        self._links: set[Path] = set()
        temporary = _folders(environment.get("TMPDIR"), environment.get("XDG_RUNTIME_DIR"))
        temporary = [folder for folder in temporary if not self.in_workspace(folder.resolve())]
        private = [*_homes(environment), *_folders(*_SHARED), *temporary, data_folder]
        self.private = {self._follow(folder) for folder in private}
        """The folders that are hidden as a whole."""
        self._rules |= dict.fromkeys(self.private, "hidden")
        self._rules[self._follow(workspace)] = "read"
        for home in filter(self.in_workspace, self.homes):  # Keys and settings are still hidden.
            dotted = [entry for entry in home.glob(".*") if not entry.is_symlink()]
            self._rules |= dict.fromkeys(dotted, "hidden")

    def access(self, real: Path) -> Access:
        return next(self._rules[path] for path in (real, *real.parents) if path in self._rules)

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

    def mounts(self, *after_root: str) -> Iterator[str]:
        """As bubblewrap's arguments, for a root that is already there, read-only."""
        rules = self._mounted_parents() | self._rules
        if rules.pop(Path("/")) == "write":
            yield from ("--bind", "/", "/")
        yield from after_root
        for path, access in sorted(rules.items()):
            if access != "hidden":
                yield from ("--bind" if access == "write" else "--ro-bind", str(path), str(path))
            elif path.is_dir():
                yield from ("--tmpfs", str(path))
            else:
                yield from ("--dev-bind", os.devnull, str(path))
        for link in sorted(self._links):
            if self.access(link) == "hidden":
                yield from ("--symlink", str(link.readlink()), str(link))

    def _mounted_parents(self) -> dict[Path, Access]:
        """A mount cannot be renamed, so no command moves a hidden folder into the next's sight."""
        hidden = [path for path, access in self._rules.items() if access == "hidden"]
        return {up: "write" for path in hidden for up in path.parents if self.access(up) == "write"}

    def _follow(self, path: Path) -> Path:
        self._links.update(links_to(path))
        return _real(path)


def links_to(path: Path) -> list[Path]:
    """Each symbolic link on the way, at its own real place."""
    links, here, ahead = list[Path](), Path("/"), list(path.absolute().parts)
    while ahead and len(links) < _MAX_LINKS:
        step = Path(os.path.normpath(here / ahead.pop(0)))
        try:
            ahead[:0] = step.readlink().parts
            links.append(step)
        except OSError:
            here = step
    return links


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises at a loop of links.


def _homes(environment: Mapping[str, str]) -> list[Path]:
    homes = [environment.get("HOME"), os.environ.get("HOME")]
    with suppress(KeyError):  # A container may run as a user that has no entry.
        homes.append(pwd.getpwuid(os.getuid()).pw_dir)
    return _folders(*dict.fromkeys(homes))


def _folders(*paths: str | None) -> list[Path]:
    return [Path(path) for path in paths if path and path != "/" and os.path.isdir(path)]  # noqa: PTH112
