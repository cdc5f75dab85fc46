"""What the writer's run keeps in its log. These are stored: add fields with defaults."""

from collections.abc import Iterable
from typing import ClassVar, Self

from pydantic import BaseModel

from surefoot.games.spec import SpecFile
from surefoot.games.verdict import Verdict
from surefoot.kernel import events as e
from surefoot.kernel.run import Run


class Note(BaseModel):
    topic: ClassVar[str]

    def record(self, run: Run) -> None:
        run.journal.record(e.Noted(self.topic, self.model_dump(mode="json")))

    @classmethod
    def among(cls, events: Iterable[e.Event]) -> list[Self]:
        noted = (x for x in events if isinstance(x, e.Noted) and x.topic == cls.topic)
        return [cls.model_validate(each.data) for each in noted]

    @classmethod
    def last(cls, events: Iterable[e.Event]) -> Self | None:
        return next(reversed(cls.among(events)), None)


class Round(Note):
    """One version of the game, checked."""

    topic = "game.round"
    version: str
    verdict: Verdict


class Specified(Note):
    """The spec from here on."""

    topic = "game.spec"
    spec: SpecFile
    in_folder: SpecFile | None = None
    """The game's own at that time, by which a later edit by hand is known."""
    dropped: list[str] = []
    """What the lines said that a message dropped or changed."""


class Before(Note):
    """The game as it was when a message came, from which it must come to differ."""

    topic = "game.before"
    code_version: str


class StandIn(Note):
    """The harness tried a kit in the writer's place."""

    topic = "game.kit"
    refusal: str | None = None
    """Why none stood in."""


def since_request(run: Run) -> list[e.Event]:
    events = run.state.events
    return events[max(at for at, x in enumerate(events) if isinstance(x, e.Requested)) :]
