from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece, Usuals


class Pairs(Kit):
    """Memory: turn over two face-down cards at a time, to find all the pairs."""

    name = "pairs"
    parts = ("grid", "meter", "variants")
    usuals: ClassVar[Usuals] = {None: ("sea", {"card": "card"})}

    card: Piece
    """What is turned over."""
    pairs: Annotated[int, Field(ge=3, le=12)] = 6
    """Half the number of cards."""
    mistakes: Annotated[int, Field(ge=0, le=30)] = 0
    """So many wrong pairs lose. 0: no limit."""
    seconds: Annotated[int, Field(ge=0, le=180)] = 0
    """The time limit. 0: none."""
