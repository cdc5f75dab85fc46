from typing import Annotated, ClassVar, Literal

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Spec


class Flyer(Kit):
    """One button, as the world scrolls by: flap between pipes, or run and jump over obstacles."""

    name = "flyer"
    usuals: ClassVar[Usuals] = {
        "flap": ("meadow", {"player": "bird", "obstacle": "pipe"}),
        "run": ("desert", {"player": "dinosaur", "obstacle": "cactus"}),
    }

    mode: Literal["flap", "run"]
    player: Piece
    """The creature or vehicle that the player steers."""
    obstacle: Piece
    """What is in its way."""
    ground: Name = "ground"
    target: Annotated[int, Field(ge=3, le=5000)] = 10
    """The score that wins."""
    points: Annotated[int, Field(ge=1, le=100)] = 1
    seconds: Annotated[int, Field(ge=0, le=180)] = 0
    """The time to survive, in place of a target. 0: none."""
    lives: Annotated[int, Field(ge=1, le=10)] = 1

    def spec(self) -> Spec:
        say, player, obstacle = Lines(self), self.player, self.obstacle
        win = say.ending("points", "number", n=self.target)
        return say.spec(
            things=[
                say.thing("steered", player, moves=True),
                say.thing("nears", obstacle, moves=True),
            ],
            controls=[
                say.control("flap" if self.mode == "flap" else "jump", player, "Space", "tap")
            ],
            rules=[say.rule("passes", "none", player, obstacle)],
            win=say.ending("survives", "time", n=self.seconds) if self.seconds else win,
            lose=say.lives(self.lives, "touch", "touch", player, obstacle),
        )

    def project(self) -> dict[str, object]:
        # A runner needs to see far ahead, and has no use for height.
        return super().project() | ({"width": 800, "height": 480} if self.mode == "run" else {})
