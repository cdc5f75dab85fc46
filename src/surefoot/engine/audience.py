"""Whoever in this process is watching a conversation."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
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
    type: Literal["live"] = "live"


class Audience:
    """Hands out signals, and None to say that the log has grown."""

    def __init__(self) -> None:
        self._queues: defaultdict[str, set[asyncio.Queue[Live | None]]] = defaultdict(set)

    @contextmanager
    def join(self, conversation: str) -> Iterator[asyncio.Queue[Live | None]]:
        queue: asyncio.Queue[Live | None] = asyncio.Queue()
        self._queues[conversation].add(queue)
        try:
            yield queue
        finally:
            self._queues[conversation].remove(queue)
            if not self._queues[conversation]:
                del self._queues[conversation]

    def tell(self, conversation: str, news: Live | None = None) -> None:
        for queue in self._queues.get(conversation, ()):
            if queue.qsize() < BACKLOG:
                queue.put_nowait(news)
