"""`game.json`, which names the rest of a game's folder."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from surefoot.games.files import read
from surefoot.games.inputs import MAX_FRAMES, Key, Play, Player, Wait, points
from surefoot.games.json_files import WHOLE_NUMBER, StrictModel, read_model
from surefoot.games.sources import require_source, source_paths
from surefoot.games.spec import SpecFile, read_spec
from surefoot.games.tables import Table, read_table
from surefoot.kernel.errors import BadInput
from surefoot.text.user_files import text_of

Text = Annotated[str, Field(min_length=1)]
Pixels = Annotated[int, Field(ge=16, le=4096), WHOLE_NUMBER]


class Plays(StrictModel):
    model_config = ConfigDict(extra="ignore")

    win: Play
    lose: Play


class Coupling(StrictModel):
    """A claim that one value of a data table moves one number of the state."""

    name: Text
    table: Text
    row: Text
    to: float
    """The value to try in place of the table's own."""
    state: Text
    """A dotted path, such as `shop.coins`."""
    goes: Literal["up", "down"]
    play: Play
    """Played with each of the two values. The states at its end are compared."""


class Invariant(StrictModel):
    name: Text
    holds: Text
    """A JavaScript expression over the fields of the state, such as `stock >= 0`."""


class Project(StrictModel):
    """The file `game.json`."""

    model_config = ConfigDict(extra="ignore")

    title: Text
    entry: Text
    """An ES module whose default export is a scene class, or an array of them."""
    width: Pixels
    height: Pixels
    plays: Plays
    tables: dict[str, Text] = Field(default_factory=dict)
    """The path of each data table, by name."""
    couplings: list[Coupling] = Field(default_factory=list, max_length=20)
    invariants: list[Invariant] = Field(default_factory=list, max_length=20)

    @property
    def every_play(self) -> list[Play]:
        return [self.plays.win, self.plays.lose, *(each.play for each in self.couplings)]

    @model_validator(mode="after")
    def _plays_can_be_played(self) -> Self:
        for play in self.every_play:
            self.validate_play(play)
        return self

    def validate_play(self, play: Play) -> None:
        steps = play if isinstance(play, list) else []
        for x, y in (point for step in steps for point in points(step)):
            if not (0 <= x <= self.width and 0 <= y <= self.height):
                raise ValueError(f"[{x:g}, {y:g}] is outside the {self.width}×{self.height} game")
        waited = sum(step.wait for step in steps if isinstance(step, Wait))
        if waited + sum(step.hold for step in steps if isinstance(step, Key)) > MAX_FRAMES:
            raise ValueError(f"a play may last {MAX_FRAMES} frames at most")


@dataclass(frozen=True)
class Game:
    """A folder whose `game.json`, data tables and spec are valid."""

    folder: Path
    project: Project
    tables: dict[str, Table]
    spec: SpecFile | None

    def source_of(self, player: Player) -> str:
        return text_of(read(self.folder, player.player), player.player)

    def altered(self, coupling: Coupling) -> "Game":
        """The same game with the coupling's other value. Nothing is written."""
        if coupling.table not in self.tables:
            listed = ", ".join(self.tables) or "none"
            raise BadInput(f"game.json lists no table {coupling.table!r}. It lists {listed}.")
        table = self.tables[coupling.table].with_values({coupling.row: coupling.to}, coupling.name)
        if table == self.tables[coupling.table]:
            raise BadInput(f"{coupling.name}: {coupling.row} is {coupling.to:g} already.")
        return replace(self, tables=self.tables | {coupling.table: table})


def read_game(folder: Path) -> Game:
    """Raises `BadInput` with what is wrong, in words for whoever must fix it."""
    project = read_model(Project, folder, "game.json")
    tables = {name: read_table(folder, path) for name, path in project.tables.items()}
    game = Game(folder, project, tables, read_spec(folder))
    paths = source_paths(folder)
    for path in ("game.json", *project.tables.values()):
        require_source(path, paths)
    for play in project.every_play:
        if isinstance(play, Player):
            game.source_of(play)
            require_source(play.player, paths)
    for coupling in project.couplings:
        game.altered(coupling)
    return game
