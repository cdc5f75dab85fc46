from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Spec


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

    def spec(self) -> Spec:
        say, snake = Lines(self), self.snake
        return say.spec(
            things=[
                say.thing("steered", snake, moves=True),
                say.thing("appears", self.food),
                say.thing("surrounds", self.wall),
            ],
            controls=[say.control("steer", snake, "ArrowUp", "drag")],
            rules=[say.rule("eats", "scores", snake, self.food)],
            win=say.ending("points", "number", n=self.target),
            lose=say.lives(self.lives, "touch", "touch", snake, self.wall),
            lost_after=1.4 * self.lives / self.pace,
            time_limit=self.seconds,
        )
