from math import inf
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Spec


class Merge(Kit):
    """As in 2048: slide all the tiles, and equal ones merge into a larger number."""

    name = "merge"
    parts = ("grid", "meter", "variants")
    usuals: ClassVar[Usuals] = {None: ("desert", {"tile": "tile"})}

    tile: Piece
    """What slides and merges. The look `brick` gives plain numbers."""
    rows: Annotated[int, Field(ge=3, le=5)] = 4
    target: Literal[64, 128, 256, 512, 1024, 2048] = 256
    """The tile that wins."""
    seconds: Annotated[int, Field(ge=0, le=300)] = 0
    """The time limit. 0: none."""

    def spec(self) -> Spec:
        say, tile = Lines(self), self.tile
        return say.spec(
            things=[say.thing("slides", tile, 2, moves=True)],
            controls=[say.control("slide", tile, "ArrowLeft", "drag")],
            rules=[say.rule("merges", "removes", tile, tile)],
            win=say.ending("makes", "number", n=self.target),
            lose=say.ending("full", "none"),
            lost_after=inf,
            time_limit=self.seconds,
        )
