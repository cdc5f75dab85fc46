from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals


class Platformer(Kit):
    """A hero runs and jumps over pits and enemies, collects things and reaches a goal."""

    name = "platformer"
    size = (800, 480)
    usuals: ClassVar[Usuals] = {None: ("meadow", {"hero": "hero", "item": "coin", "goal": "flag"})}

    hero: Piece
    """Who runs and jumps."""
    item: Piece
    """What is collected."""
    goal: Piece
    """What is reached to win."""
    enemy: Piece | None = None
    """What walks about and hurts."""
    platform: Name = "platform"
    pit: Name = "pit"
    items: Annotated[int, Field(ge=1, le=30)] = 10
    collect_all: bool = False
    """The goal opens only when every item is collected."""
    seconds: Annotated[int, Field(ge=0, le=300)] = 0
    """The time limit. 0: none."""
    lives: Annotated[int, Field(ge=1, le=10)] = 3
