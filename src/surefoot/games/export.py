"""Saving a game as one file."""

import os
import shlex
from pathlib import Path

from surefoot.games.files import is_export, require_game
from surefoot.games.sources import is_source
from surefoot.games.standalone import standalone
from surefoot.games.status import GameStatus, status_of
from surefoot.kernel.errors import BadInput


def export_game(folder: Path, out: Path) -> list[str]:
    """Returns what the user should know before passing the file on."""
    require_game(folder)
    file = Path(os.path.realpath(out))
    try:
        _require_free(file, out, folder.resolve())
        page, status = standalone(folder), status_of(folder)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)  # It may be a hard link to a file of the game's.
        file.write_bytes(page.encode(errors="replace"))
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}. Name another --out.") from None
    return _warnings(status, f"surefoot game check {shlex.quote(str(folder))}")


def _require_free(file: Path, shown: Path, folder: Path) -> None:
    """In the game's folder, only an earlier export may be replaced."""
    if file.exists() and not file.is_file():
        raise BadInput(f"{shown} is not a file. Name one, such as --out game.html.")
    # By identity, as a file system may ignore letter case.
    root = next((each for each in file.parents if each.exists() and each.samefile(folder)), None)
    if not root:
        return
    taken = file.exists() and not is_export(file)
    if taken or not is_source(file.relative_to(root).as_posix()):
        raise BadInput(f"{shown} belongs to the game's folder. Name another --out.")


def _warnings(status: GameStatus, check: str) -> list[str]:
    if not (verdict := status.verdict):
        why = {
            "changed": "The game has changed since its last check: the verdict is of other files.",
            "unversioned": "The verdict is an old one, which does not say what files it checked.",
            "unchecked": "The game has no verdict, so it may not work.",
        }
        return [f"{why[status.outcome]} Check it with: {check}"]
    if verdict.passed:
        return []
    failed = ", ".join(gate.name for gate in verdict.gates if gate.status == "fail")
    why = f"Failed gates: {failed}." if failed else verdict.reason
    return [f"The game does not pass its check. {why} See its verdict.json."]
