"""The copy of a game in which the writer works, so that the game itself stays playable."""

import hashlib
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from surefoot.games.files import inside, read, write
from surefoot.games.host import PAGE, built_files
from surefoot.games.json_files import as_json, read_model
from surefoot.games.screenshots import SHOTS
from surefoot.games.sources import code_version, scaffold, sources
from surefoot.games.verdict import VERDICT, Verdict
from surefoot.kernel.errors import BadInput
from surefoot.kernel.run import Run

DRAFT = "surefoot/draft"
OLD_DRAFTS = "surefoot/old-drafts"
_BASIS = "surefoot/draft.json"

Files = Mapping[str, bytes]


class _Basis(BaseModel):
    """It lies in the folder and not in a log, since another conversation may take the draft up."""

    hashes: dict[str, str] = {}
    """Of the game's files when the draft last had them all. Any other is an edit by hand."""
    brief: str | None = None


class Draft:
    def __init__(self, game: Path) -> None:
        self.game, self.folder = game, game / DRAFT
        for path in (DRAFT, OLD_DRAFTS):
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
        self._save(_Basis(hashes=_hashes(files), brief=brief))

    def replace(self, files: Files) -> str | None:
        """Work that the draft held is set aside first. Returns where."""
        old, place = sources(self.folder), None
        spared = files, {}, scaffold(), sources(self.game) if self.brief is None else {}
        if code_version(old) not in map(code_version, spared):
            _put(self.game / (place := _place_for(old)), old)
        _put(self.folder, files)
        return place

    def put_back(self, files: Files) -> None:
        """Undoes `replace`."""
        _put(self.folder, files)
        shutil.rmtree(self.game / _place_for(files), ignore_errors=True)

    def take_hand_edits(self) -> list[str]:
        """Returns the paths at which they replaced the writer's changes."""
        basis, game, draft = self._basis(), sources(self.game), sources(self.folder)
        now, drafted = _hashes(game), _hashes(draft)
        edited = {x for x in now.keys() | basis.hashes if now.get(x) != basis.hashes.get(x)}
        if not edited:
            return []
        clashes = [x for x in edited if drafted.get(x) not in (now.get(x), basis.hashes.get(x))]
        merged = {x: draft[x] for x in draft.keys() - edited}
        merged |= {x: game[x] for x in game.keys() & edited}
        if clashes:
            self.replace(merged)
        else:
            _put(self.folder, merged)
        self._save(_Basis(hashes=now, brief=basis.brief))
        return sorted(clashes)

    def publish(self, files: Files, verdict: Verdict) -> bool:
        """Makes the checked files the game. Refuses if it has been edited by hand meanwhile."""
        basis = self._basis()
        if _hashes(sources(self.game)) != basis.hashes:
            return False
        _put(self.game, files)
        write(self.game, VERDICT, as_json(verdict.model_dump()))
        if (self.folder / VERDICT).exists():
            shots = {x.name: x.read_bytes() for x in (self.folder / SHOTS).glob("*.png")}
            if (self.game / SHOTS).is_symlink():
                (self.game / SHOTS).unlink()
            _put(self.game / SHOTS, shots)
        self._save(_Basis(hashes=_hashes(files), brief=None if verdict.passed else basis.brief))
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

    def _basis(self) -> _Basis:
        return read_model(_Basis, self.game, _BASIS) if (self.game / _BASIS).exists() else _Basis()

    def _save(self, basis: _Basis) -> None:
        """All or nothing."""
        write(self.game, f"{_BASIS}.tmp", as_json(basis.model_dump())).replace(self.game / _BASIS)


def _place_for(files: Files) -> str:
    return f"{OLD_DRAFTS}/{code_version(files)[:8]}"


def _hashes(files: Files) -> dict[str, str]:
    return {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}


def _put(folder: Path, files: Files) -> None:
    """Makes these the folder's sources, and touches only those that differ."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = sources(folder)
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
