"""What happens once a sandboxed command has ended, however it ended.

A mount protects only what exists. So protected files that the command created are moved out of
the workspace here. This runs in a process of its own, and so needs only the standard library.
"""

import os
import pickle
import select
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from surefoot.tools import protected, repository
from surefoot.tools.scan import Scan, scan

SET_ASIDE = "The sandbox took back what may not be written unasked"
KEPT_DAYS = 30

_PROGRAM = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from surefoot.tools.sweep import main; main(sys.argv[2])"
)

Identity = tuple[int, str, str | None]


def identity(place: Path) -> Identity | None:
    """The same when a parent is renamed or an editor saves the file. None if it is absent."""
    with suppress(OSError):
        target = str(place.readlink()) if stat.S_ISLNK(place.lstat().st_mode) else None
        return place.parent.stat().st_ino, place.name, target
    return None


@dataclass
class Sweep:
    workspace: Path
    temporary: Path
    """The folder that commands see as /tmp."""
    roots: list[Path] = field(default_factory=list)
    skipped: set[str] = field(default_factory=set)
    homes: set[str] = field(default_factory=set)
    named: list[Path] = field(default_factory=list)
    """Protected, though no scan would find them."""
    known: set[Identity | None] = field(default_factory=set)
    opened: list[Path] = field(default_factory=list)
    """Whatever is protected in these may change."""
    writable: list[Path] = field(default_factory=list)
    """These may change, but not the protected places further down."""
    watched: dict[Path, tuple[Path, set[str]]] = field(default_factory=dict)
    """Kept folders as the command sees them, each with its real path and what was in it."""

    @property
    def generated_keys(self) -> Path:
        return self.temporary.parent / "generated-keys"

    def scan(self) -> Scan:
        return scan(self.roots, self.skipped, self.homes)

    def is_open(self, place: Path) -> bool:
        within = any(path.is_relative_to(place) for path in (*self.opened, *self.writable))
        return within or any(map(place.is_relative_to, self.opened))

    def command(self, folder: Path) -> list[str]:
        """What carries it out, and then deletes `folder`."""
        (record := folder / "sweep").write_bytes(pickle.dumps(self))
        packages = str(Path(__file__).parents[2])
        return [sys.executable, "-I", "-S", "-c", _PROGRAM, packages, str(record)]

    def record_keys(self, found: Scan, since_ns: int) -> None:
        """A key that a command made is no secret from the next, and tests often make theirs."""
        before, generated = read_words(self.generated_keys), list[str]()
        for path in found.secret_names:
            with suppress(OSError):
                is_new = path.stat().st_ctime_ns >= since_ns and not protected.holds_variables(path)
                if is_new or version(path) in before:
                    generated.append(version(path))
        write_words(self.generated_keys, generated)

    def planted(self, found: Scan) -> list[Path]:
        places = found.places | set(map(_first_link, self.named))
        new = [place for place in places if (now := identity(place)) and now not in self.known]
        return sorted(
            place
            for place in new
            if any(map(place.is_relative_to, self.writable))
            and not self.is_open(place)
            and not repository.runs_nothing(place, found.git_folders, self.workspace)
        )

    def set_aside(self, places: Iterable[Path]) -> Iterator[str]:
        aside = Path(tempfile.mkdtemp(prefix="set-aside-", dir=self.temporary))
        moved = list[Path]()
        for place in filter(os.path.lexists, places):  # One may have gone with its parent.
            inside = place.is_relative_to(self.workspace)
            name = place.relative_to(self.workspace if inside else "/")
            try:
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                _move(place, aside / name)
                moved.append(name if inside else place)
            except OSError as error:
                yield f"{place} was written unasked and could not be moved ({error}). Delete it."
        yield (
            f"{SET_ASIDE}, since it would run outside: {_listed(moved)}. It is now in "
            f"/tmp/{aside.name} (for the user, {aside}). To ask the user, name those paths in "
            "`allow` of `shell`. A workflow step needs them in its profile's `writable_paths`."
        )

    def left_behind(self) -> Iterator[str]:
        new = {
            real / name: seen / name
            for seen, (real, before) in reversed(self.watched.items())
            for name in names_of(real) - before
        }
        if paths := [*reversed(new.values())]:
            yield (
                f"Kept for later commands, but not at that path for the user: {_listed(paths)}. "
                f"See {self.temporary.parent}, which is deleted after {KEPT_DAYS} days unused."
            )


def main(record: str) -> None:
    sweep: Sweep = pickle.loads(Path(record).read_bytes())
    found = sweep.scan()
    notes = list(sweep.left_behind())
    if planted := sweep.planted(found):
        notes += sweep.set_aside(planted)
    sweep.record_keys(found, Path(record).stat().st_ctime_ns)
    remove(Path(record).parent)
    with suppress(OSError):  # After a timeout or a crash, nobody reads.
        for note in notes:
            if select.select([], [2], [], 1)[1]:
                os.write(2, os.fsencode(f"\n[{note}]\n")[-select.PIPE_BUF :])


def version(file: Path) -> str:
    return f"{file.stat().st_ino}:{file.stat().st_ctime_ns}"


def read_words(record: Path) -> set[str]:
    return set(record.read_text().split()) if record.exists() else set()


def write_words(record: Path, words: Iterable[str]) -> None:
    (draft := record.with_suffix(f".{os.urandom(4).hex()}")).write_text(" ".join(words))
    draft.replace(record)


def names_of(folder: Path) -> set[str]:
    with suppress(OSError):
        return {entry.name for entry in folder.iterdir()}
    return set()


def remove(folder: Path) -> None:
    """Also what its owner may not write to, as Go's modules and an overlay's work folder."""
    if folder.is_symlink() or not folder.is_dir():
        folder.unlink(missing_ok=True)
        return
    for parent, folders, _ in os.walk(folder):
        for path in (Path(parent, name) for name in folders):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def _move(place: Path, target: Path) -> None:
    for folder in (place.parent, place):
        if not folder.is_symlink() and not os.access(folder, os.W_OK):
            folder.chmod(folder.stat().st_mode | 0o200)
    shutil.move(place, target)


def _first_link(path: Path) -> Path:
    """It was a real path, so a link on the way to it is new."""
    return next((up for up in reversed(path.parents) if os.path.islink(up)), path)  # noqa: PTH114


def _listed(paths: list[Path]) -> str:
    more = f" and {len(paths) - 5} more" if len(paths) > 5 else ""
    return ", ".join(map(str, paths[:5])) + more
