"""The files that make a game, as against those that surefoot puts beside them."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from surefoot.games.files import is_export, read, require_game
from surefoot.games.host import PAGE
from surefoot.games.screenshots import SHOTS
from surefoot.games.spec import SPEC
from surefoot.games.verdict import VERDICT
from surefoot.kernel.errors import BadInput
from surefoot.tools.protected import holds_secrets
from surefoot.tools.workspace import UNSEARCHED, walk

MAKING = "making.json"
TRACE = "trace.jsonl"
MAX_BYTES = 50 * 2**20

_OURS = {PAGE, "surefoot", VERDICT, SHOTS, MAKING, TRACE, "best-so-far", "last-draft"}


class NotASource(BadInput):
    """It is in the folder, but in a place such as node_modules/."""


def is_source(path: str) -> bool:
    parts = path.split("/")
    hidden = any(part.startswith(".") or part in UNSEARCHED for part in parts)
    return not hidden and parts[0].casefold() not in _OURS


def source_paths(folder: Path) -> list[str]:
    """A link to a source, or to a folder of them, gives it a second path."""
    found = {file.relative_to(folder).as_posix(): file for file in walk(folder) if file.is_file()}
    paths = [path for path in found if is_source(path) and not holds_secrets(found[path])]
    paths = [path for path in paths if not is_export(found[path])]
    for link, target in sorted(links(folder).items(), key=lambda x: (folder / x[1]).is_dir()):
        paths += [link + x.removeprefix(target) for x in paths if Path(x).is_relative_to(target)]
    return paths


def links(folder: Path) -> dict[str, str]:
    """Where each leads, of those that stay among the sources."""
    found, root = dict[str, str](), Path(os.path.realpath(folder))
    for parent, folders, names in os.walk(root):
        entries = {x: Path(parent, x).relative_to(root).as_posix() for x in [*folders, *names]}
        folders[:] = [name for name in folders if is_source(entries[name])]
        for path in filter(is_source, entries.values()):
            target = os.path.relpath(os.path.realpath(root / path), root)
            if target != path and is_source(target):
                found[path] = target
    return found


def require_source(path: str, paths: Collection[str]) -> None:
    """What is played must be what the version and the export hold."""
    if os.path.normpath(path) not in paths:
        raise NotASource(
            f"{path} is not one of the game's own files, so no verdict or export would cover it. "
            "Copy it into a folder such as lib/, and load it from there."
        )


def sources(folder: Path) -> dict[str, bytes]:
    paths = source_paths(folder)
    if sum((folder / path).stat().st_size for path in paths) > MAX_BYTES:
        raise BadInput(f"The game in {folder} is larger than the limit of {MAX_BYTES >> 20} MB.")
    return {path: read(folder, path) for path in paths}


def hashes_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}


def version_of(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(json.dumps(hashes_of(files), sort_keys=True).encode()).hexdigest()


def code_version(files: Mapping[str, bytes]) -> str:
    """Of the game without its spec: a new spec alone is no change to it."""
    return version_of({path: content for path, content in files.items() if path != SPEC})


def scaffold() -> dict[str, bytes]:
    return sources(Path(__file__).with_name("scaffold"))


def create_folder(folder: Path, origin: Path | None) -> None:
    """Makes the folder for a new game. One that holds anything is refused."""
    if origin:
        require_game(origin)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(
                f"{folder} is not empty. Name a new folder, or use `surefoot game change`."
            )
    except (OSError, ValueError) as error:
        raise BadInput(f"{folder} cannot be the game's folder: {error}.") from None
