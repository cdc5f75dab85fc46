from typing import Annotated

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece


class Breakout(Kit):
    """A paddle bounces a ball into a wall of bricks, until none is left."""

    name = "breakout"
    parts = ("steering",)

    paddle: Piece
    ball: Piece
    brick: Piece
    rows: Annotated[int, Field(ge=2, le=8)] = 4
    columns: Annotated[int, Field(ge=4, le=12)] = 7
    rainbow: bool = True
    """Each row has its own colour."""
    points: Annotated[int, Field(ge=1, le=100)] = 10
    lives: Annotated[int, Field(ge=1, le=10)] = 3
