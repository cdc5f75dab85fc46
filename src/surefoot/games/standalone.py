"""A game as one HTML text that loads nothing, for a file or a frame. See `phaser/standalone`."""

import html
import json
import mimetypes
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from surefoot.games.files import EXPORT_START, require_game
from surefoot.games.host import PAGE, built_files
from surefoot.games.sources import sources
from surefoot.games.spec import SPEC
from surefoot.kernel.errors import BadInput
from surefoot.text.user_files import text_of

SCRIPTS = ("acorn.js", "errors.js", "storage.js", "files.js", "elements.js", "module_loader.js")
# A file on disk could otherwise load its neighbours, and reach the network.
POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'"

_FOR_THE_GATES = ("plays", "couplings", "invariants")
_MEDIA = re.compile(r"\.(png|jpe?g|gif|webp|avif|bmp|svg|wav|mp3|ogg|opus|m4a|mp4|webm)$", re.I)
_FIRST_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[^\W\d_]")
# Python's own table, not the system's, which may not know modules.
_TYPES = mimetypes.MimeTypes()


def standalone(folder: Path) -> str:
    """Also of a broken game, whose page then says what is wrong."""
    require_game(folder)
    files, host = sources(folder), built_files("host")
    project = _project(files.get("game.json", b""))
    files = loaded_files(files)
    files |= {path: content for path, content in host.items() if path.endswith(".js")}

    urls = {path: _data_url(path, content) for path, content in files.items()}
    # A file's name must not be able to end the script.
    listing = json.dumps(urls).replace("<", r"\u003c")
    code = "\n".join(built_files("standalone")[name].decode() for name in SCRIPTS)
    title = f"<title>{html.escape(str(project.get('title', 'Game')))}</title>"
    head = host[PAGE].decode().removeprefix("<!doctype html>").partition("<script")[0]
    return (
        f"{EXPORT_START}{head.replace('<title>Game</title>', title)}"
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f"<!-- Phaser\n{host['surefoot/phaser.LICENSE.md'].decode()}-->\n"
        f"<!-- Acorn\n{built_files('probe')['acorn.LICENSE'].decode()}-->\n"
        f'<body><div id="game"></div><script>(FILES => {{{code}}})({listing})</script>'
    )


def loaded_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What the game may load of its sources, without what is there for the gates."""
    if project := _project(files.get("game.json", b"")):
        played = {key: value for key, value in project.items() if key not in _FOR_THE_GATES}
        text = json.dumps(played, ensure_ascii=False)
        files = {**files, "game.json": text.encode(errors="replace")}
    return _needed(files, _players(project.get("plays")))


def _project(content: bytes) -> dict[str, Any]:
    try:
        project = json.loads(text_of(content, "game.json"))
    except (BadInput, ValueError, RecursionError):
        return {}
    return project if isinstance(project, dict) else {}


def _players(plays: object) -> set[str]:
    each = plays.values() if isinstance(plays, dict) else ()
    return {posixpath.normpath(str(play.get("player"))) for play in each if isinstance(play, dict)}


def _needed(files: Mapping[str, bytes], players: set[str]) -> dict[str, bytes]:
    """Pictures and sounds, and what game.json leads to.

    Code may put a path together, so the first word of a file's name counts as naming it. A file
    that is there for the gates must be named in full.
    """

    def mention(path: str) -> bytes:
        name = posixpath.basename(path)
        if path == SPEC or path in players or name.endswith(".golden.json"):
            return name.encode(errors="replace")
        if word := _FIRST_WORD.match(name):
            return word[0].encode()
        stem, folder = Path(path).stem, Path(path).parent.name
        # Code names levels/1.json by its folder.
        return (stem if _FIRST_WORD.search(stem) else folder or name).encode(errors="replace")

    needed = {path: content for path, content in files.items() if _MEDIA.search(path)}
    mentions = {path: mention(path) for path in files if path not in needed}
    reached = ["game.json"] if mentions.pop("game.json", None) else []
    for path in reached:
        needed[path] = files[path]
        named = [other for other, word in mentions.items() if word in files[path]]
        reached += named
        mentions = {other: word for other, word in mentions.items() if other not in named}
    return needed


def _data_url(path: str, content: bytes) -> str:
    kind = _TYPES.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{b64encode(content).decode()}"
