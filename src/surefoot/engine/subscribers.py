"""Whoever in this process is watching a conversation."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from surefoot.kernel.model import Signal

BACKLOG = 10_000
"""Past this a slow watcher misses signals. It misses no event: those are read from the log."""


@dataclass(frozen=True)
class Live:
    run: str
    signal: Annotated[Signal, Field(discriminator="type")]
    seq: int
    """It came before the run's event with this `seq`."""
    type: Literal["live"] = "live"


class Subscribers:
    """Hands out signals, and None to say that the log has grown."""

    def __init__(self) -> None:
        self.forward: Callable[[str, Live | None], None] | None = None
        """To the subscribers in other processes."""
        self._queues: dict[str, dict[asyncio.Queue[Live | None], bool]] = {}

    @contextmanager
    def subscribe(
        self, conversation: str, *, signals: bool = True
    ) -> Iterator[asyncio.Queue[Live | None]]:
        queue: asyncio.Queue[Live | None] = asyncio.Queue()
        self._queues.setdefault(conversation, {})[queue] = signals
        try:
            yield queue
        finally:
            del self._queues[conversation][queue]
            if not self._queues[conversation]:
                del self._queues[conversation]

    def publish(self, conversation: str, live: Live | None = None) -> None:
        self.deliver(conversation, live)
        if self.forward:
            self.forward(conversation, live)

    def deliver(self, conversation: str, live: Live | None) -> None:
        for queue, signals in self._queues.get(conversation, {}).items():
            if (signals and queue.qsize() < BACKLOG) or (live is None and queue.empty()):
                queue.put_nowait(live)
