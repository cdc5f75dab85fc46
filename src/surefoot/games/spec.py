"""`spec.json`: what the game must be, in lines that a person can read and a check can look for."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from surefoot.games.files import inside
from surefoot.games.json_files import read_model

SPEC = "spec.json"
FINGER = "finger"
"""Stands for the player's touch where a line names a thing."""

Part = Literal["things", "controls", "rules", "win", "lose"]
Name = Annotated[str, Field(max_length=30)]
ControlInput = Annotated[
    str, Field(pattern=r"^(tap|drag|Arrow(Left|Right|Up|Down)|Space|Enter|[a-z0-9])$")
]


class Line(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, use_attribute_docstrings=True
    )

    says: Annotated[str, Field(min_length=1, max_length=200)]
    """One short sentence, in the brief's language."""

    @property
    def names(self) -> list[str]:
        """Those of the things that its check needs, in lower case."""
        return [name.lower() for name in self._needs() if name.lower() != FINGER]

    @property
    def is_checkable(self) -> bool:
        needs = self._needs()
        return all(needs) and (not needs or bool(self.names))

    def _needs(self) -> list[str]:
        raise NotImplementedError


class Thing(Line):
    name: Annotated[Name, Field(min_length=1)]
    """One noun, in the singular. The game's objects carry it as their name."""
    count: Annotated[int, Field(ge=1, le=400)] = 1
    """At least so many are on screen at one time."""
    moves: bool = False

    def _needs(self) -> list[str]:
        return [self.name]


class Control(Line):
    inputs: Annotated[list[ControlInput], Field(min_length=1, max_length=4)]
    thing: Name
    """The thing that each of the inputs moves, makes or changes."""

    def _needs(self) -> list[str]:
        return [self.thing]


class Rule(Line):
    check: Literal["removes", "bounces", "scores", "economy", "couplings", "none"]
    """When `thing` touches `other`, it `removes` the other, `bounces` off it, or `scores`: a
    number on screen changes. `economy`: goods are bought, made and sold. `couplings`: one
    quantity drives another. `none`: any other rule."""
    thing: Name = ""
    """A thing's name, or `finger` for a tap."""
    other: Name = ""

    @property
    def is_checkable(self) -> bool:
        return self.check != "none" and super().is_checkable

    def _needs(self) -> list[str]:
        return [self.thing, self.other] if self.check in ("removes", "bounces", "scores") else []


class Ending(Line):
    check: Literal["none_left", "touch", "leaves", "number", "time", "none"]
    """It comes when of `thing` there is `none_left`, at its `touch` of `other`, when it `leaves`
    the screen or meets its edge, when a count on screen reaches `number` or runs down from it, or
    after a `time` of `number` seconds. `none`: in any other way."""
    thing: Name = ""
    other: Name = ""
    number: Annotated[int, Field(ge=0, le=1_000_000)] = 0

    @property
    def is_checkable(self) -> bool:
        lacks_time = self.check == "time" and not self.number
        return self.check != "none" and not lacks_time and super().is_checkable

    def _needs(self) -> list[str]:
        count = {"touch": 2, "none_left": 1, "leaves": 1}.get(self.check, 0)
        return [self.thing, self.other][:count]


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    things: Annotated[list[Thing], Field(min_length=1, max_length=8)]
    """What is on screen to play with."""
    controls: Annotated[list[Control], Field(min_length=1, max_length=4)]
    rules: Annotated[list[Rule], Field(max_length=8)]
    win: Ending
    lose: Ending

    def lines(self) -> Iterator[tuple[Part, Line]]:
        """Each with the field that holds it."""
        for part in ("things", "controls", "rules"):
            for line in getattr(self, part):
                yield part, line
        yield "win", self.win
        yield "lose", self.lose

    def counts(self) -> dict[str, int]:
        """How many should be seen of each thing that any line names. Names are in lower case."""
        counts = {name: 1 for _, line in self.lines() for name in line.names}
        for thing in self.things:
            counts |= {name: max(counts[name], thing.count) for name in thing.names}
        return counts

    def self_touching(self) -> list[str]:
        pairs = [line.names for _, line in self.lines() if len(line.names) == 2]
        return [thing for thing, other in pairs if thing == other]


class SpecFile(Spec):
    """The file `spec.json`. The writer cannot change it."""

    rules: Annotated[list[Rule], Field(max_length=40)]
    kit: str | None = None
    """The kit that the game is, unedited, whether the writer chose it or it stood in."""
    left_out: list[str] = []
    """What the lines say that the kit does not show. They fail, but the game does not."""


def read_spec(folder: Path) -> SpecFile | None:
    return read_model(SpecFile, folder, SPEC) if inside(folder, SPEC).exists() else None
