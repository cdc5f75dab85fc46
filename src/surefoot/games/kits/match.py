from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import FINGER, Spec


class Match(Kit):
    """Match three: swap neighbouring tiles to line up three of a kind, for a target score."""

    name = "match"
    parts = ("grid", "meter", "variants")
    usuals: ClassVar[Usuals] = {None: ("candy", {"tile": "gem"})}

    tile: Piece
    """What is swapped and lined up."""
    rows: Annotated[int, Field(ge=5, le=9)] = 7
    columns: Annotated[int, Field(ge=5, le=8)] = 7
    kinds: Annotated[int, Field(ge=4, le=6)] = 5
    target: Annotated[int, Field(ge=50, le=20000)] = 1000
    """The score that wins."""
    moves: Annotated[int, Field(ge=0, le=50)] = 0
    """The move limit. 0: none."""
    seconds: Annotated[int, Field(ge=0, le=180)] = 0
    """The time limit. 0: none."""

    def spec(self) -> Spec:
        say, moves = Lines(self), self.moves or (0 if self.seconds else 20)
        return say.spec(
            things=[say.thing("grid", self.tile, self.rows * self.columns)],
            controls=[say.control("pick", self.tile, "Space", "tap")],
            rules=[say.rule("lines_up", "scores", FINGER, self.tile)],
            win=say.ending("points", "number", n=self.target),
            lose=say.ending("moves", "number", n=moves) if moves else None,
            lost_after=moves * (0.25 + 0.35 / self.pace),
            time_limit=self.seconds,
        )
