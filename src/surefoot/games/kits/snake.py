from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals


class Snake(Kit):
    """A snake is steered on a grid, eats and grows, and must not hit a wall or itself."""

    name = "snake"
    parts = ("grid", "meter")
    usuals: ClassVar[Usuals] = {None: ("meadow", {"snake": "snake", "food": "apple"})}

    snake: Piece
    """What the player steers."""
    food: Piece
    """What it eats."""
    wall: Name = "wall"
    target: Annotated[int, Field(ge=3, le=5000)] = 15
    """The score that wins."""
    points: Annotated[int, Field(ge=1, le=100)] = 1
    seconds: Annotated[int, Field(ge=0, le=180)] = 0
    """The time limit. 0: none."""
    lives: Annotated[int, Field(ge=1, le=10)] = 1
