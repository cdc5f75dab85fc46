from typing import Annotated, ClassVar, Literal

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals


class Catch(Kit):
    """Things fall from the top. The player moves left and right to catch, dodge or shoot them."""

    name = "catch"
    parts = ("steering",)
    usuals: ClassVar[Usuals] = {
        "catch": ("meadow", {"player": "basket", "falling": "apple"}),
        "dodge": ("space", {"player": "ship", "falling": "meteor"}),
        "shoot": ("space", {"player": "ship", "falling": "alien"}),
    }

    mode: Literal["catch", "dodge", "shoot"]
    player: Piece
    """What the player moves."""
    falling: Piece
    """What is caught, dodged or shot."""
    hazard: Piece | None = None
    """A second falling thing, to avoid."""
    bonus: Piece | None = None
    """A second falling thing, for extra points."""
    bullet: Name = "bullet"
    target: Annotated[int, Field(ge=3, le=5000)] = 20
    """The score that wins."""
    points: Annotated[int, Field(ge=1, le=100)] = 1
    seconds: Annotated[int, Field(ge=0, le=180)] = 0
    """The time to survive, or the time limit. 0: none."""
    lives: Annotated[int, Field(ge=1, le=10)] = 3
    miss_costs_life: bool = False
