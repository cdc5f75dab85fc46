"""Paths in a game's folder. A game is a stranger's work, so none may lead out of it."""

import os
from contextlib import suppress
from pathlib import Path

from surefoot.kernel.errors import BadInput, NotFound
from surefoot.tools.protected import holds_secrets

EXPORT_START = "<!doctype html><!-- Exported by surefoot. -->"


def inside(folder: Path, path: str) -> Path:
    try:
        file = (folder / path).resolve()
        parts = file.relative_to(folder.resolve()).parts
    except (ValueError, OSError, RuntimeError):
        raise BadInput(f"{path} is outside the game's folder.") from None
    if any(part.startswith(".") for part in parts):
        raise BadInput(f"{path} is hidden. Use a name that does not begin with a dot.")
    return file


def read(folder: Path, path: str) -> bytes:
    if holds_secrets(file := inside(folder, path)):
        raise BadInput(f"{path} may hold secrets, so it cannot be part of a game.")
    try:
        # Reading a named pipe would never end.
        if file.is_file():
            return file.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    raise BadInput(f"{path} is not in the folder.")


def write(folder: Path, path: str, content: bytes) -> Path:
    """A link in the file's place is replaced, not followed."""
    file = inside(folder, str(Path(path).parent)) / Path(path).name
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None
    return file


def is_export(file: Path) -> bool:
    """One that was saved beside the game's files is not one of them."""
    with suppress(OSError), file.open("rb") as content:
        return content.read(len(EXPORT_START)) == EXPORT_START.encode()
    return False


def require_folder(folder: Path) -> None:
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for a name too long
        raise NotFound(f"{folder} is not a folder. Name the one that holds game.json.")


def require_game(folder: Path) -> None:
    require_folder(folder)
    if not inside(folder, "game.json").is_file():
        raise BadInput(f"{folder} has no game.json. Name the folder that holds it.")
