from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece, Usuals


class Breakout(Kit):
    """A paddle bounces a ball into a wall of bricks, until none is left."""

    name = "breakout"
    parts = ("steering",)
    usuals: ClassVar[Usuals] = {
        None: ("night", {"paddle": "paddle", "ball": "ball", "brick": "brick"})
    }

    paddle: Piece
    """What the player moves."""
    ball: Piece
    """What bounces."""
    brick: Piece
    """What is knocked out."""
    rows: Annotated[int, Field(ge=2, le=8)] = 4
    columns: Annotated[int, Field(ge=4, le=12)] = 7
    rainbow: bool = True
    """Each row has its own colour."""
    points: Annotated[int, Field(ge=1, le=100)] = 10
    lives: Annotated[int, Field(ge=1, le=10)] = 3
