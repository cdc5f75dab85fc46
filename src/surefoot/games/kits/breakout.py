from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Spec


class Breakout(Kit):
    """A paddle bounces a ball into a wall of bricks, until none is left."""

    name = "breakout"
    parts = ("steering",)
    usuals: ClassVar[Usuals] = {
        None: ("night", {"paddle": "paddle", "ball": "ball", "brick": "brick"})
    }

    paddle: Piece
    """What the player moves."""
    ball: Piece
    """What bounces."""
    brick: Piece
    """What is knocked out."""
    rows: Annotated[int, Field(ge=2, le=8)] = 4
    columns: Annotated[int, Field(ge=4, le=12)] = 7
    rainbow: bool = True
    """Each row has its own colour."""
    points: Annotated[int, Field(ge=1, le=100)] = 10
    lives: Annotated[int, Field(ge=1, le=10)] = 3

    def spec(self) -> Spec:
        say, paddle, ball, brick = Lines(self), self.paddle, self.ball, self.brick
        bricks = self.rows * self.columns
        # A ball or paddle of the same name is never cleared.
        is_namesake = brick.name.lower() in (paddle.name.lower(), ball.name.lower())
        return say.spec(
            things=[
                say.thing("steered", paddle, moves=True),
                say.thing("flies", ball, moves=True),
                say.thing("grid", brick, bricks),
            ],
            controls=[
                say.control("steer", paddle, "ArrowLeft", "drag"),
                say.control("launch", ball, "Space"),
            ],
            rules=[
                say.rule("bounces", "bounces", ball, paddle),
                say.rule("destroys", "removes", ball, brick),
            ],
            win=say.ending("clears", "number" if is_namesake else "none_left", brick, n=bricks),
            lose=say.lives(self.lives, "miss", "leaves", ball),
        )
