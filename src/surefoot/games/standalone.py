"""A game as one HTML text, for a frame that can load nothing. See `phaser/standalone`."""

import json
from base64 import b64encode
from pathlib import Path

from surefoot.games.files import require_game
from surefoot.games.host import PAGE, built_files
from surefoot.games.sources import sources

SCRIPTS = ("acorn.js", "files.js", "module_loader.js")


def standalone(folder: Path) -> str:
    require_game(folder)
    host = built_files("host")
    files = {path: b64encode(data).decode() for path, data in (sources(folder) | host).items()}
    # A file's name must not be able to end the script.
    listing = json.dumps(files).replace("<", r"\u003c")
    code = "\n".join(built_files("standalone")[name].decode() for name in SCRIPTS)
    head = host[PAGE].decode().partition("<script")[0]
    return f'{head}<body><div id="game"></div><script>(FILES => {{{code}}})({listing})</script>'
