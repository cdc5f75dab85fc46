"""The page that boots a game, with Phaser. It is built from `phaser/host`."""

from functools import cache
from pathlib import Path

from surefoot.games.files import read, require_game, write
from surefoot.kernel.errors import BadInput, SurefootError

PAGE = "index.html"


@cache
def built_files(part: str) -> dict[str, bytes]:
    """The files of the `host`, the `probe`, the `standalone` page or Phaser's `guides`, by path."""
    root = Path(__file__).parent / "built" / part
    if not root.is_dir():
        raise SurefootError("This checkout has not built Phaser yet. Run `make install`.")
    files = (file for file in root.rglob("*") if file.is_file())
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def install_host(folder: Path) -> None:
    """Writes `index.html` and `surefoot/`, after which any static server can serve the game."""
    require_game(folder)
    if (folder / PAGE).exists() and b"surefoot/host.js" not in read(folder, PAGE):
        raise BadInput(f"{folder / PAGE} is a page of your own. Move it away first.")
    for path, content in built_files("host").items():
        write(folder, path, content)
