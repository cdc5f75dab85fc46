"""Moving the protected files that a command created out of the workspace.

A mount protects only what exists. If surefoot dies first, this runs in a process of its own, and
so needs only the standard library.
"""

import json
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from surefoot.tools import protected, repository
from surefoot.tools.report import Report, listed
from surefoot.tools.scan import Scan, scan

_PROGRAM = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from surefoot.tools.sweep import main; main(sys.argv[2])"
)


def identity(place: Path) -> str | None:
    """The same when a parent is renamed or an editor saves the file. None if it is absent."""
    with suppress(OSError):
        target = place.readlink() if stat.S_ISLNK(place.lstat().st_mode) else ""
        return f"{place.parent.stat().st_ino}/{place.name}/{target}"
    return None


@dataclass
class Sweep:
    workspace: Path
    store: Path
    """Takes what is moved. No command may write there."""
    roots: list[Path] = field(default_factory=list)
    skipped: set[str] = field(default_factory=set)
    homes: set[str] = field(default_factory=set)
    named: list[Path] = field(default_factory=list)
    """Protected, though no scan would find them."""
    known: set[str | None] = field(default_factory=set)
    opened: list[Path] = field(default_factory=list)
    """Whatever is protected in these may change."""
    absent: list[Path] = field(default_factory=list)
    """Those of the opened that are new, as a clone is. They bring no git settings or hooks."""
    writable: list[Path] = field(default_factory=list)
    """These may change, but not the protected places further down."""
    keeps_virtualenvs: bool = False
    """Whether later commands have the same store, and get them back."""
    lent: list[Path] = field(default_factory=list)
    """Virtualenvs that earlier commands made. They are in the workspace only while one runs."""

    record: Path = field(init=False)

    def __post_init__(self) -> None:
        self.record = self.store / f"sweep-{os.urandom(8).hex()}.json"

    def scan(self) -> Scan:
        return scan(self.roots, self.skipped, self.homes)

    def is_open(self, place: Path) -> bool:
        within = any(path.is_relative_to(place) for path in (*self.opened, *self.writable))
        return within or any(map(place.is_relative_to, self.opened))

    def if_we_die(self) -> list[str]:
        """The command that does the work of `after`."""
        fields = json.dumps(vars(self), default=lambda x: [*x] if isinstance(x, set) else str(x))
        self.record.write_text(fields)
        packages = str(Path(__file__).parents[2])
        return [sys.executable, "-I", "-S", "-c", _PROGRAM, packages, str(self.record)]

    def kept_virtualenvs(self) -> list[Path]:
        """The free places in the workspace for which there is one."""
        places = (self.workspace / unquote(kept.name) for kept in self.store.glob("virtualenvs/*"))
        return [p for p in places if _first_link(p) == p and _is_free(p)]

    def before(self) -> None:
        for place in filter(_is_free, self.lent):
            with suppress(OSError):  # Another command has just taken it.
                _move(self._kept(place), place)

    def after(self, found: Scan | None = None) -> Report:
        if found is None:
            with self.scan() as found:
                return self.after(found)
        report, aside = Report(), list[Path]()
        for unreported in self.store.glob("unreported-*"):
            with suppress(OSError, ValueError):
                report.warnings |= json.loads(unreported.read_text())
                unreported.unlink()
        for place in self._planted(found):
            if not (self.keeps_virtualenvs and self._keep_virtualenv(place, report)):
                aside.append(place)
        if aside:
            self._set_aside(aside, report)
        self.record.unlink(missing_ok=True)
        return report

    def _planted(self, found: Scan) -> list[Path]:
        places = found.places | set(map(_first_link, self.named))
        new = [place for place in places if (now := identity(place)) and now not in self.known]
        of_git = {p for p in new if p.name == ".git" or p.parent in found.git_folders}
        cloned = {place for place in of_git if not set(place.parents).isdisjoint(self.absent)}
        return sorted(
            place
            for place in new
            if (place in self.lent or any(map(place.is_relative_to, self.writable)))
            and (place in cloned or not self.is_open(place))
            and not repository.runs_nothing(place, found.git_folders, self.workspace)
        )

    def _kept(self, place: Path) -> Path:
        return self.store / "virtualenvs" / quote(str(place.relative_to(self.workspace)), safe="")

    def _keep_virtualenv(self, place: Path, report: Report) -> bool:
        """A Makefile or a check would only build it again."""
        with suppress(OSError, ValueError):
            names = {entry.name for entry in place.iterdir()}
            if "pyvenv.cfg" not in names or not protected.is_virtualenv(str(place), names):
                return False
            if place.is_symlink() or os.path.lexists(kept := self._kept(place)):
                return False
            _move(place, kept)
            if place not in self.lent:
                report.warn(
                    kept,
                    f"The virtualenv {self._name(place)} was made while a command ran, and nobody "
                    f"approved it. It was moved to {kept}. Sandboxed commands still find it in "
                    "its place. Move it back to use it yourself.",
                )
            return True
        return False

    def _set_aside(self, places: Iterable[Path], report: Report) -> None:
        aside, moved = Path(tempfile.mkdtemp(prefix="set-aside-", dir=self.store)), list[Path]()
        for place in filter(os.path.lexists, places):  # One may have gone with its parent.
            try:
                _move(place, aside / str(self._name(place)).lstrip("/"))
                moved.append(place)
            except OSError as error:
                said = f"{place} was written unasked and could not be moved ({error}). Delete it."
                report.fail(place, said)
        if moved:
            report.fail(
                aside,
                f"{listed(moved, self.workspace)} appeared while a command ran, and would run "
                f"outside the sandbox unasked. It was moved to {aside}. Move back what you want. "
                "If git tracks it, restore it before a commit records it as deleted.",
            )

    def _name(self, place: Path) -> Path:
        return place.relative_to(self.workspace) if place.is_relative_to(self.workspace) else place


def main(record: str) -> None:
    """The next command reports what was moved."""
    fields = json.loads(Path(record).read_text())
    paths = ("roots", "named", "opened", "absent", "writable", "lent")
    fields |= {name: [*map(Path, fields[name])] for name in paths}
    fields |= {name: set(fields[name]) for name in ("skipped", "homes", "known")}
    fields |= {name: Path(fields[name]) for name in ("workspace", "store")}
    del fields["record"]
    sweep = Sweep(**fields)
    sweep.record = Path(record)
    if warnings := sweep.after().warnings:
        (sweep.store / f"unreported-{os.urandom(4).hex()}").write_text(json.dumps(warnings))


def _is_free(place: Path) -> bool:
    return os.access(place.parent, os.X_OK) and not os.path.lexists(place)


def _move(place: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if not place.is_symlink() and not os.access(place, os.W_OK):
        place.chmod(place.stat().st_mode | 0o200)
    if os.access(place.parent, os.W_OK):
        shutil.move(place, target)
        return
    place.parent.chmod((mode := place.parent.stat().st_mode) | 0o200)
    try:
        shutil.move(place, target)
    finally:
        place.parent.chmod(mode)


def _first_link(path: Path) -> Path:
    """It was a real path, so a link on the way to it is new."""
    return next((up for up in reversed(path.parents) if os.path.islink(up)), path)  # noqa: PTH114
