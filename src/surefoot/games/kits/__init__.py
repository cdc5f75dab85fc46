"""Genre kits: whole games that a model makes by filling in a form."""

import json
from pathlib import Path

from pydantic import BaseModel

from surefoot.games.files import inside
from surefoot.games.json_files import parse, read_model
from surefoot.games.kits.breakout import Breakout
from surefoot.games.kits.catch import Catch
from surefoot.games.kits.flyer import Flyer
from surefoot.games.kits.kit import FORM, Kit, Piece
from surefoot.games.kits.match import Match
from surefoot.games.kits.merge import Merge
from surefoot.games.kits.pairs import Pairs
from surefoot.games.kits.platformer import Platformer
from surefoot.games.kits.shop import Shop
from surefoot.games.kits.snake import Snake
from surefoot.games.kits.whack import Whack
from surefoot.kernel.errors import BadInput

__all__ = ["KITS", "Kit", "Piece", "read_kit"]

KITS: dict[str, type[Kit]] = {
    kit.name: kit
    for kit in (Catch, Breakout, Platformer, Flyer, Snake, Match, Merge, Pairs, Whack, Shop)
}


class _KitFile(BaseModel, extra="allow"):
    kit: str


def read_kit(folder: Path) -> Kit | None:
    """The form that the game was made from, if it came from a kit."""
    if not inside(folder, FORM).exists():
        return None
    saved = read_model(_KitFile, folder, FORM)
    if saved.kit not in KITS:
        raise BadInput(f"{FORM}: no kit is named {saved.kit}. Use {', '.join(KITS)}.")
    return parse(KITS[saved.kit], json.dumps(saved.model_extra), FORM)
