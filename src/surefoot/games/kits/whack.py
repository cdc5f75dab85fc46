from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import FINGER, Spec


class Whack(Kit):
    """Whack-a-mole: things pop up on a grid, and the player taps them before they go."""

    name = "whack"
    parts = ("grid", "meter")
    usuals: ClassVar[Usuals] = {None: ("meadow", {"mole": "mole"})}

    mole: Piece
    """What pops up to be hit."""
    hazard: Piece | None = None
    """A second thing, which must not be hit."""
    hole: Name = "hole"
    hammer: Name = "hammer"
    rows: Annotated[int, Field(ge=2, le=5)] = 3
    columns: Annotated[int, Field(ge=2, le=5)] = 3
    target: Annotated[int, Field(ge=3, le=5000)] = 20
    """The score that wins."""
    points: Annotated[int, Field(ge=1, le=100)] = 1
    seconds: Annotated[int, Field(ge=0, le=180)] = 0
    """The time limit. 0: none."""
    lives: Annotated[int, Field(ge=0, le=10)] = 0
    """Lost to the hazard or, without one, to each miss. 0: no limit."""

    def spec(self) -> Spec:
        say, mole, hazard, lives = Lines(self), self.mole, self.hazard, self.lives
        lose = say.lives(lives, "miss", "number", mole)
        if hazard:
            lose = say.lives(lives, "touch", "touch", FINGER, hazard)
        return say.spec(
            things=[
                say.thing("grid", self.hole, self.rows * self.columns),
                say.thing("appears", mole),
                say.thing("hazard", hazard),
            ],
            controls=[say.control("swing", self.hammer, "Space", "tap")],
            rules=[say.rule("hits", "scores", FINGER, mole)],
            win=say.ending("points", "number", n=self.target),
            lose=lose if lives else None,
            lost_after=(2 * lives if hazard else 1 + lives) / self.pace,
            time_limit=self.seconds or (0 if lives else 30),
        )
