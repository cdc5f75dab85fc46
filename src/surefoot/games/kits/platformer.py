from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.kits.kit import Kit, Name, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Spec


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

    def spec(self) -> Spec:
        say, hero, enemy = Lines(self), self.hero, self.enemy
        lose = say.lives(self.lives, "fall", "leaves", hero)
        if enemy and self.lives == 1:
            lose = say.lives(1, "touch", "touch", hero, enemy)
        return say.spec(
            things=[
                say.thing("steered", hero, moves=True),
                say.thing("scattered", self.item),
                say.thing("goal", self.goal),
                say.thing("hazard", enemy, moves=True),
            ],
            controls=[
                say.control("run", hero, "ArrowRight"),
                say.control("jump", hero, "Space", "tap"),
            ],
            rules=[say.rule("collects", "removes", hero, self.item)],
            win=say.ending("unlocks" if self.collect_all else "reaches", "touch", hero, self.goal),
            lose=lose,
            time_limit=self.seconds,
        )
