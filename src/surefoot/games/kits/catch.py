from math import inf
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Ending, Spec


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

    def spec(self) -> Spec:
        say, player, falling, hazard = Lines(self), self.player, self.falling, self.hazard
        controls = [say.control("steer", player, "ArrowLeft", "drag")]
        rules = [say.rule("catches", "scores", player, falling)]
        win = say.ending("points", "number", n=self.target)
        if self.mode == "shoot":
            controls.append(say.control("launch", self.bullet, "Space"))
            rules = [say.rule("destroys", "removes", self.bullet, falling)]
        if self.mode == "dodge":
            rules = [say.rule("breaks", "removes", player, falling)]
            win = say.ending("survives", "time", n=self.seconds or 30)
        if self.bonus:
            rules.append(say.rule("catches", "scores", player, self.bonus))
        lose, lost_after = self._loss(say)
        return say.spec(
            things=[
                say.thing("steered", player, moves=True),
                say.thing("falls", falling, moves=True),
                say.thing("hazard", hazard, moves=True),
            ],
            controls=controls,
            rules=rules,
            win=win,
            lose=lose,
            lost_after=lost_after,
            time_limit=0 if self.mode == "dodge" else self.seconds,
        )

    def _loss(self, say: Lines) -> tuple[Ending | None, float]:
        """How the lives of a player who stands still run out, and after how many seconds."""
        lives, hazard = self.lives, self.hazard
        hit = say.lives(lives, "touch", "touch", self.player, self.falling)
        if self.mode == "dodge":
            return hit, 0
        misses = self.miss_costs_life or not (hazard or self.seconds)
        if misses and (lives > 1 or not hazard):
            return say.lives(lives, "miss", "leaves", self.falling), (3 + lives) / self.pace
        if hazard:
            hit = say.lives(lives, "touch", "touch", self.player, hazard)
            return hit, (1 + 2 * lives) / self.pace
        return (hit if self.mode == "shoot" else None), inf
