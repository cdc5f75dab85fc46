"""The copy of a game in which the writer works, so that the game itself stays playable."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from surefoot.games.files import inside, is_export, read, write
from surefoot.games.host import PAGE, built_files
from surefoot.games.json_files import as_json, read_model
from surefoot.games.screenshots import SHOTS
from surefoot.games.sources import code_version, hashes_of, links, scaffold, sources
from surefoot.games.standalone import loaded_files
from surefoot.games.verdict import VERDICT, Verdict
from surefoot.kernel.errors import BadInput
from surefoot.kernel.run import Run
from surefoot.tools.protected import holds_secrets

DRAFT = "surefoot/draft"
OLD_DRAFTS = "surefoot/old-drafts"
OLD_VERSIONS = "surefoot/old-versions"
_BASIS = "surefoot/draft.json"

Files = Mapping[str, bytes]


class _Basis(BaseModel):
    """It lies in the folder and not in a log, since another conversation may take the draft up."""

    hashes: dict[str, str] = {}
    """Of the game's files when the draft last had them all. Any other is an edit by hand."""
    brief: str | None = None
    has_published: bool = False
    """A change to what the game loads, since the last message."""


class Draft:
    def __init__(self, game: Path) -> None:
        self.game, self.folder = game, game / DRAFT
        for path in (DRAFT, OLD_DRAFTS, OLD_VERSIONS):
            if inside(game, path) != game / path:
                raise BadInput(f"{game / path} leads through a link. Remove the link.")

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(run.workspace.parents[1])

    @property
    def brief(self) -> str | None:
        """That of a new game, until a version of it has passed."""
        return self._basis().brief

    def open(self) -> None:
        if not (self.folder.is_dir() and (self.game / _BASIS).exists()):
            self.restart(self.brief)

    def start_game(self, origin: Path | None, brief: str) -> None:
        """Gives a folder with no game a copy of the origin, or else the scaffold."""
        if not origin and sources(self.game).items() <= scaffold().items():
            self._save(_Basis(brief=brief))
        files = sources(origin) if origin else scaffold()
        # game.json comes last, and so marks a whole copy.
        for path in sorted(files, key=lambda path: path == "game.json"):
            if not (self.game / path).exists():
                write(self.game, path, files[path])

    def restart(self, brief: str | None = None) -> None:
        """Makes it a copy of the game."""
        self.replace(files := sources(self.game))
        (self.folder / VERDICT).unlink(missing_ok=True)
        shutil.rmtree(self.folder / SHOTS, ignore_errors=True)
        self._save(_Basis(hashes=hashes_of(files), brief=brief))

    def replace(self, files: Files) -> str | None:
        """Work that the draft held is set aside first. Returns where."""
        old, place = sources(self.folder), None
        spared = files, {}, scaffold(), sources(self.game) if self.brief is None else {}
        if code_version(old) not in map(code_version, spared):
            _put(self.game / (place := _place_for(old)), old)
        self._fill(files)
        return place

    def put_back(self, files: Files) -> None:
        """Undoes `replace`."""
        self._fill(files)
        shutil.rmtree(self.game / _place_for(files), ignore_errors=True)

    def take_hand_edits(self) -> list[str]:
        """Returns the paths at which they replaced the writer's changes."""
        basis, game, draft = self._basis(), sources(self.game), sources(self.folder)
        now, drafted = hashes_of(game), hashes_of(draft)
        edited = {x for x in now.keys() | basis.hashes if now.get(x) != basis.hashes.get(x)}
        if not edited:
            return []
        clashes = [x for x in edited if drafted.get(x) not in (now.get(x), basis.hashes.get(x))]
        merged = {x: draft[x] for x in draft.keys() - edited}
        merged |= {x: game[x] for x in game.keys() & edited}
        if clashes:
            self.replace(merged)
        else:
            self._fill(merged)
        self._save(basis.model_copy(update={"hashes": now}))
        return sorted(clashes)

    def begin_change(self) -> None:
        self._save(self._basis().model_copy(update={"has_published": False}))

    def has_change(self, files: Files) -> bool:
        """Whether the writer has changed what the game loads: in these files, or in the game."""
        differs = loaded_files(files) != loaded_files(sources(self.game))
        return differs or self._basis().has_published

    def require_writable(self, path: str) -> None:
        """Refuses a path at which the game could not take a file."""
        file = self.game / path
        try:
            if os.path.realpath(file) != os.path.normpath(self.game.resolve() / path):
                raise BadInput(f"{path} leads through a link. Use the real path, or another.")
            folder = next(each for each in file.parents if each.exists())
            is_other = not file.is_file() or is_export(file) or holds_secrets(file)
            if (file.exists() and is_other) or not (folder.is_dir() and os.access(folder, os.W_OK)):
                raise BadInput(f"The game's folder cannot take a file at {path}. Use another path.")
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None

    def publish(self, files: Files, verdict: Verdict) -> bool:
        """Makes the checked files the game. Refuses if it has been edited by hand meanwhile."""
        basis, old, linked = self._basis(), sources(self.game), links(self.game)
        if hashes_of(old) != basis.hashes:
            return False
        for path in sorted(old.keys() | files.keys()):
            real = _real_path(path, linked)
            if files.get(path) != (old.get(path) if real == path else files.get(real)):
                self.require_writable(path)
        has_change = self.has_change(files)
        if code_version(old) not in (code_version(files), code_version(scaffold())):
            kept = (x.name for x in (self.game / OLD_VERSIONS).glob("*"))
            number = max(map(int, filter(str.isdecimal, kept)), default=0) + 1
            _put(self.game / OLD_VERSIONS / str(number), old)
        _put(self.game, files, linked)
        write(self.game, VERDICT, as_json(verdict.model_dump()))
        if (self.folder / VERDICT).exists():
            shots = {x.name: x.read_bytes() for x in (self.folder / SHOTS).glob("*.png")}
            if (self.game / SHOTS).is_symlink():
                (self.game / SHOTS).unlink()
            _put(self.game / SHOTS, shots)
        brief = None if verdict.passed else basis.brief
        self._save(_Basis(hashes=hashes_of(files), brief=brief, has_published=has_change))
        return True

    def install_host(self) -> None:
        """A page of the user's own stays."""
        for path, content in built_files("host").items():
            is_there = (self.game / path).exists()
            if not is_there or (path != PAGE and read(self.game, path) != content):
                write(self.game, path, content)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        (self.game / _BASIS).unlink(missing_ok=True)

    def _fill(self, files: Files) -> None:
        """With the game's links, so that a change to a file shows at each of its paths."""
        for path in links(self.folder):
            (self.folder / path).unlink()
        linked = links(self.game)
        _put(self.folder, {x: its for x, its in files.items() if _real_path(x, linked) == x})
        for path, target in linked.items():
            (link := self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                link.symlink_to(os.path.relpath(self.folder / target, link.parent))

    def _basis(self) -> _Basis:
        return read_model(_Basis, self.game, _BASIS) if (self.game / _BASIS).exists() else _Basis()

    def _save(self, basis: _Basis) -> None:
        """All or nothing."""
        write(self.game, f"{_BASIS}.tmp", as_json(basis.model_dump())).replace(self.game / _BASIS)


def _place_for(files: Files) -> str:
    return f"{OLD_DRAFTS}/{code_version(files)[:8]}"


def _real_path(path: str, linked: Mapping[str, str]) -> str:
    link = next((link for link in linked if Path(path).is_relative_to(link)), None)
    return linked[link] + path.removeprefix(link) if link else path


def _put(folder: Path, files: Files, linked: Mapping[str, str] = {}) -> None:
    """Makes these the folder's sources. It touches only those that differ, and none by a link."""
    files = {x: its for x, its in files.items() if _real_path(x, linked) == x}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = {x: its for x, its in sources(folder).items() if _real_path(x, linked) == x}
        for path in present.keys() - files:
            (folder / path).unlink()
            for parent in Path(path).parents[:-1]:
                with suppress(OSError):  # Only an empty one goes.
                    (folder / parent).rmdir()
    except OSError as error:
        raise BadInput(f"Cannot change {error.filename}: {error.strerror}.") from None
    for path, content in files.items():
        if present.get(path) != content:
            write(folder, path, content)
