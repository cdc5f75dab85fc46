"""Keeps DBOS's schedules the same as the features', and fires the one whose time has come."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from surefoot.engine.jobs import Jobs
from surefoot.engine.lease import RETRY_SECONDS
from surefoot.engine.schedule import Schedule
from surefoot.kernel.errors import SurefootError
from surefoot.store.database import StoreError

Schedules = Callable[[], Awaitable[list[Schedule]]]

_logger = logging.getLogger("surefoot")


class Scheduler:
    def __init__(self, jobs: Jobs, schedules: Schedules) -> None:
        self._jobs, self._schedules = jobs, schedules
        self._applied: list[Schedule] | None = None
        self._one_at_a_time = asyncio.Lock()
        """Else the firings that piled up in an outage would not see each other's work."""

    async def update(self) -> None:
        if (schedules := await self._schedules()) != self._applied:
            if schedules or self._jobs.started:
                await self._jobs.call(lambda dbos: dbos.schedule(schedules))
            self._applied = schedules

    async def fire(self, name: str, due: float) -> None:
        """DBOS forgets a job that returns, so this waits out a database that fails."""
        while True:
            try:
                return await self._fire(name, due)
            except StoreError as error:
                _logger.warning("%s is due, and will be tried again. %s", name, error)
            except SurefootError as error:
                return _logger.warning("%s was due, and did nothing. %s", name, error)
            await asyncio.sleep(RETRY_SECONDS)

    async def _fire(self, name: str, due: float) -> None:
        async with self._one_at_a_time:
            # Read afresh: another worker may have applied it, or it may have gone since.
            for schedule in await self._schedules():
                if schedule.name == name:
                    await schedule.fire(due)
