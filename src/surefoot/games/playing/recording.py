"""The records of a check's plays."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from surefoot.games.inputs import Input
from surefoot.games.playing.devices import DeviceEvent
from surefoot.games.playing.probe import Report
from surefoot.games.playing.sightings import Finding, SeenThing, Sightings
from surefoot.games.project import Coupling
from surefoot.games.screenshots import Shot


@dataclass(frozen=True)
class Restart:
    by: Input
    faults: list[str]


@dataclass
class Recording:
    name: str = ""
    """Empty if it was not played."""
    report: Report = field(default_factory=Report)
    """As it was at the end, before any restart."""
    inputs: list[tuple[int, Input]] = field(default_factory=list)
    """Each with the frame at which it was given. Waits are left out."""
    events: list[DeviceEvent] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    hung: str | None = None
    bad_input: Finding | None = None
    """One that the player or the policy gave."""
    sightings: Sightings = field(default_factory=Sightings)
    news: list[str] = field(default_factory=list)
    """The words and pictures that came with the ending."""
    restart: Restart | None = None

    @property
    def errors(self) -> list[str]:
        found = filter(None, [*self.report.errors, self.report.player_fault, self.bad_input])
        thrown = [f"{self.place(error.frame)}: {error.what}" for error in found]
        return thrown + [f"In the {self.name} play: {refusal}" for refusal in self.refusals]

    @property
    def ran_to_end(self) -> bool:
        """Whether the game ran to the end of it, with a state that can be read."""
        report = self.report
        return report.booted and not (self.hung or report.stalled_since or report.malformed)

    @property
    def was_cut_short(self) -> bool:
        """By a fault of the player's, for which the game is not to blame."""
        return bool(self.report.player_fault or self.bad_input)

    @property
    def outcome(self) -> str | None:
        return self.report.ending and self.report.ending.what

    @property
    def last_frame(self) -> int:
        """That of the ending, if there was one."""
        return (self.report.ending or self.report).frame

    def thing(self, name: str) -> SeenThing:
        return self.sightings.things.get(name, SeenThing())

    def place(self, frame: int) -> str:
        where = f"In the {self.name} play at frame {frame}"
        if given := [step for at, step in self.inputs if at <= frame]:
            return f"{where}, after the input {written(given[-1])}"
        return where


@dataclass(frozen=True)
class CouplingTrial:
    """A coupling's play, with the table's own value and with the other."""

    coupling: Coupling
    usual: Recording
    altered: Recording


@dataclass(frozen=True)
class ControlTrial:
    """Two plays that differ only in one input."""

    control: str
    thing: str
    usual: Recording
    varied: Recording

    @property
    def difference(self) -> int | None:
        """The frame by which the thing's place or look was not the same in both."""
        usual = {frame: mark for frame, mark, *_ in self.usual.thing(self.thing).trace}
        varied = self.varied.thing(self.thing).trace
        return next((frame for frame, mark, *_ in varied if usual.get(frame, mark) != mark), None)


@dataclass
class Recordings:
    win: Recording = field(default_factory=Recording)
    lose: Recording = field(default_factory=Recording)
    idle: Recording = field(default_factory=Recording)
    trials: list[CouplingTrial] = field(default_factory=list)
    random: list[Recording] = field(default_factory=list)
    arbitrary: list[Recording] = field(default_factory=list)
    shortcuts: list[Recording] = field(default_factory=list)
    """These two are tried again only while they win."""
    controls: list[ControlTrial] = field(default_factory=list)

    def __iter__(self) -> Iterator[Recording]:
        tried = (play for trial in self.trials for play in (trial.usual, trial.altered))
        varied = (*self.arbitrary, *self.shortcuts, *(trial.varied for trial in self.controls))
        every = (self.win, self.lose, self.idle, *tried, *self.random, *varied)
        # Trials may share a play.
        return iter({id(play): play for play in every if play.name}.values())


def written(step: Input) -> str:
    return step.model_dump_json(exclude_defaults=True).replace("{}", '{"keys":[]}')
