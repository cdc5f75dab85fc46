"""DBOS, started at first need: on one machine, with no schedule, that is never."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from surefoot.engine.liveness import Liveness
from surefoot.store.database import Database, StoreError

if TYPE_CHECKING:
    from surefoot.engine.dbos_jobs import Advance, DbosJobs, Fire

T = TypeVar("T")


class Jobs:
    def __init__(
        self, database: Database, liveness: Liveness, advance: "Advance", fire: "Fire"
    ) -> None:
        self._database, self._liveness = database, liveness
        self._advance, self._fire = advance, fire
        self._dbos: DbosJobs | None = None
        self._stopped = False

    @property
    def started(self) -> bool:
        return self._dbos is not None

    def enqueue(self, sql: sa.Connection, run: str) -> None:
        assert self._dbos
        self._dbos.enqueue(sql, run)

    def poll(self) -> None:
        if self._dbos and not self._stopped:
            self._dbos.poll()

    async def recover(self) -> None:
        """A worker may die after it has taken a job, and before it has claimed the run."""
        if self._dbos:
            dead = await self._liveness.dead_among(await self.call(lambda dbos: dbos.executors()))
            await self.call(lambda dbos: dbos.recover(dead))

    async def stop(self) -> None:
        if self._dbos and not self._stopped:
            self._stopped = True
            await asyncio.to_thread(self._dbos.stop)

    async def call(self, work: Callable[["DbosJobs"], T]) -> T:
        """On a thread, as DBOS blocks."""
        loop = asyncio.get_running_loop()

        def call() -> T:
            if not self._dbos:
                from surefoot.engine.dbos_jobs import DbosJobs

                self._dbos = DbosJobs(self._database, loop, self._advance, self._fire)
            return work(self._dbos)

        try:
            return await asyncio.to_thread(call)
        except Exception as error:
            cause = str(error).partition("\n")[0]
            fix = " Grant the role CREATE on the database." if "permission denied" in cause else ""
            raise StoreError(f"The queue failed: {cause}.{fix}") from error
