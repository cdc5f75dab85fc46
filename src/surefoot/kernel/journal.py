"""A run's state, kept in step with its stored log."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from surefoot.kernel.events import Event, Input
from surefoot.kernel.fold import State


class Fenced(BaseException):
    """The run is no longer this worker's to advance, so it must stop. No tool may catch it."""


class Log(Protocol):
    leaving: bool
    """The worker is shutting down, and wants the run to stop between two steps."""

    async def append(self, events: Sequence[Event], *, park: bool) -> Sequence[Input]:
        """Store the events and then any waiting input, all or nothing. Returns that input.

        With `park` and no input, the run is left waiting, to be woken by the next.
        """
        ...


class Blobs(Protocol):
    async def put(self, content: bytes) -> str: ...

    async def get(self, blob: str) -> bytes: ...

    async def share(self, workspace: Path, content: bytes) -> None:
        """Keep a file that is about to be logged as written, if other machines will need it."""
        ...


class Journal:
    """Events count at once and are stored at the next commit, which precedes every effect."""

    def __init__(self, log: Log, events: Iterable[Event]) -> None:
        self.state = State(events)
        self._log = log
        self._unstored: list[Event] = []

    @property
    def leaving(self) -> bool:
        return self._log.leaving

    def record(self, event: Event) -> None:
        self.state.apply(event)
        self._unstored.append(event)

    async def commit(self, *, park: bool = False) -> bool:
        """Returns whether input has arrived."""
        events, self._unstored = self._unstored, []
        arrived = await self._log.append(events, park=park)
        for event in arrived:
            self.state.apply(event)
        return bool(arrived)
