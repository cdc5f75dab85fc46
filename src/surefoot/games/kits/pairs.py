from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import FINGER, Spec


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

    def spec(self) -> Spec:
        say, mistakes = Lines(self), self.mistakes or (0 if self.seconds else 2 * self.pairs)
        return say.spec(
            things=[say.thing("paired", self.card, 2 * self.pairs)],
            controls=[say.control("turn", self.card, "Space", "tap")],
            rules=[say.rule("matches", "removes", FINGER, self.card)],
            win=say.ending("finds", "none_left", self.card),
            lose=say.ending("mistakes", "number", n=mistakes) if mistakes else None,
            lost_after=1 + mistakes / self.pace,
            time_limit=self.seconds,
        )
