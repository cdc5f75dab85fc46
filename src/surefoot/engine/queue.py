"""What a `serve` or `worker` process has DBOS for: the runs that all share, and the schedules."""

import asyncio
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from surefoot.engine.presence import Presence
from surefoot.engine.schedules import Fire, Schedule
from surefoot.store.database import Database, StoreError

if TYPE_CHECKING:
    from surefoot.engine.jobs import Advance, Jobs

T = TypeVar("T")


class Queue:
    """Starts DBOS at first need: on one machine, with no schedule, that is never."""

    fire: Fire
    """Set by whoever makes schedules, before the queue opens."""

    def __init__(self, database: Database, presence: Presence, advance: "Advance") -> None:
        self._database, self._presence, self._advance = database, presence, advance
        self._jobs: Jobs | None = None
        self.limit = 0
        self._stopped = False

    async def open(self, limit: int) -> None:
        """Take runs from the queue, so many at once."""
        if limit != self.limit:
            await self._do(lambda jobs: jobs.limit(limit))
            self.limit = limit

    def put(self, sql: sa.Connection, run: str) -> None:
        assert self._jobs
        self._jobs.enqueue(sql, run)

    def poll(self) -> None:
        if self._jobs and not self._stopped:
            self._jobs.poll()

    async def schedule(self, schedules: Sequence[Schedule]) -> None:
        if schedules or self._jobs:
            await self._do(lambda jobs: jobs.schedule(schedules))

    async def recover(self) -> None:
        """A worker may die after it has taken a job, and before it has claimed the run."""
        if self._jobs:
            executors = await self._do(lambda jobs: jobs.executors())
            dead = await self._presence.dead_among(executors)
            await self._do(lambda jobs: jobs.recover(dead))

    async def stop(self) -> None:
        if self._jobs and not self._stopped:
            self._stopped = True
            await asyncio.to_thread(self._jobs.stop)

    async def _do(self, work: Callable[["Jobs"], T]) -> T:
        loop = asyncio.get_running_loop()

        def do() -> T:
            if not self._jobs:
                jobs = import_module("surefoot.engine.jobs")
                self._jobs = jobs.Jobs(self._database, loop, self._advance, self.fire)
            assert self._jobs
            return work(self._jobs)

        try:
            return await asyncio.to_thread(do)
        except Exception as error:
            cause = str(error).partition("\n")[0]
            fix = " Grant the role CREATE on the database." if "permission denied" in cause else ""
            raise StoreError(f"The queue failed: {cause}.{fix}") from error
