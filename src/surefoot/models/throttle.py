"""How many calls one provider gets at once: as many as it turns out to take.

Each process finds that out alone, as TCP does, so workers that share a key need no coordination.
"""

import asyncio
import heapq
import itertools
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

FIRST_LIMIT = 32


@dataclass
class Permit:
    halvings: int
    """How often the limit had been halved when the call went out."""
    accepted: bool = False


class Throttle:
    def __init__(self) -> None:
        self.cap: int | None = None
        """The user's own limit, which no success lifts."""
        self.calls = 0
        self.served = 0
        self._limit = float(FIRST_LIMIT)
        self._refused_at = 0.0
        self._halvings = 0
        self._places = itertools.count()
        self._queue: list[tuple[int, int, asyncio.Future[Permit]]] = []
        self._pause: asyncio.TimerHandle | None = None

    def place(self) -> int:
        """A place in the queue. A call keeps it through its retries, so none is starved."""
        return next(self._places)

    @asynccontextmanager
    async def permit(self, place: int) -> AsyncIterator[Permit]:
        granted: asyncio.Future[Permit] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (place, self.place(), granted))
        self._admit()
        try:
            yield await granted
            self.served += 1
        finally:
            if not granted.cancelled():  # A call may be cancelled just after it was let in.
                self.calls -= 1
                self._admit()

    def accept(self, permit: Permit) -> None:
        """A reply has begun. The limit grows slowly near the last refusal, and fast far from it."""
        if permit.accepted:
            return
        permit.accepted = True
        if permit.halvings == self._halvings and self.calls >= int(self._limit):
            self._limit += min(1, max(1, abs(self._limit - self._refused_at)) / self._limit)
            self._admit()

    def refuse(self, permit: Permit, pause: float | None) -> None:
        """The provider is busy. Calls that went out together count as one refusal."""
        if permit.halvings == self._halvings:
            self._halvings += 1
            self._refused_at = min(self._limit, self.calls)
            self._limit = max(1, self._refused_at / 2)
        loop = asyncio.get_running_loop()
        if pause and not (self._pause and self._pause.when() >= loop.time() + pause):
            if self._pause:
                self._pause.cancel()
            self._pause = loop.call_later(pause, self._resume)

    def _resume(self) -> None:
        self._pause = None
        self._admit()

    def _admit(self) -> None:
        room = min(int(self._limit), self.cap or math.inf)
        while self._queue and not self._pause and self.calls < room:
            *_, granted = heapq.heappop(self._queue)
            if not granted.cancelled():
                self.calls += 1
                granted.set_result(Permit(self._halvings))
