"""Keeps DBOS's schedules the same as the features', and fires the one whose time has come."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from surefoot.engine.jobs import Jobs
from surefoot.engine.lease import RETRY_SECONDS
from surefoot.engine.schedule import Schedule
from surefoot.store.database import StoreError

BACKFILL_SECONDS = 5

Schedules = Callable[[], Awaitable[list[Schedule]]]

_logger = logging.getLogger("surefoot")


class Scheduler:
    def __init__(self, jobs: Jobs, schedules: Schedules) -> None:
        self._jobs, self._schedules = jobs, schedules
        self._queued_until: dict[Schedule, float] = {}
        self._applied = False
        self._one_at_a_time = asyncio.Lock()
        """Else the firings that piled up in an outage would not see each other's work."""

    async def update(self) -> None:
        schedules, now, known = await self._schedules(), time.time(), self._queued_until
        if {*schedules} != known.keys() or (self._jobs.started and not self._applied):
            await self._jobs.call(lambda dbos: dbos.schedule(schedules))
            self._queued_until = {each: known.get(each, now) for each in schedules}
            self._applied = True
        # DBOS drops, with no word, a time at which it could not store its job.
        for each, since in self._queued_until.items():
            if now - since >= BACKFILL_SECONDS:
                await self._jobs.call(lambda dbos, s=each, t=since: dbos.backfill(s.name, t, now))
                self._queued_until[each] = now

    async def fire(self, name: str, due: float) -> None:
        """DBOS forgets a job that returns, so this waits out a database that fails."""
        while True:
            try:
                return await self._fire(name, due)
            except StoreError as error:
                _logger.warning("%s is due, and will be tried again. %s", name, error)
            await asyncio.sleep(RETRY_SECONDS)

    async def _fire(self, name: str, due: float) -> None:
        async with self._one_at_a_time:
            # Read afresh: another worker may have applied it, or it may have gone since.
            for schedule in await self._schedules():
                if schedule.name == name:
                    await schedule.fire(due)
