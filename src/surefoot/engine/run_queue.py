"""This worker's share of the queue that all workers on one Postgres take runs from."""

import asyncio
from contextlib import suppress

from surefoot.engine.active_runs import ActiveRuns
from surefoot.engine.jobs import Jobs
from surefoot.engine.lease import POLL_SECONDS, RETRY_SECONDS, Transact
from surefoot.kernel.errors import NotFound
from surefoot.store import records
from surefoot.store.database import Database, StoreError


class RunQueue:
    def __init__(
        self, database: Database, jobs: Jobs, active: ActiveRuns, transact: Transact
    ) -> None:
        self._database, self._jobs = database, jobs
        self._active, self._transact = active, transact
        self._limit = 0
        self._claiming = 0
        self._seen: dict[str, str] = {}
        """What was in the queue at the last look, unless it has given us a run since."""

    async def open(self, limit: int) -> None:
        """Take runs, so many at once."""
        if limit != self._limit:
            await self._jobs.call(lambda dbos: dbos.limit(limit))
            self._limit = limit

    async def take(self, run: str) -> None:
        """A job from DBOS. It lasts as long as the lease, so DBOS hands out no more than fit."""
        self._seen = {}
        while not self._active.leaving:
            try:
                conversation = await self._database.read(lambda sql: records.locate(sql, run))
                # DBOS has not counted the runs that we took without it.
                while not (self._has_room() or self._active.task(run, conversation)):  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
                if self._active.leaving:
                    break
                await self._claim(run, conversation)
            except NotFound:
                return
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if task := self._active.task(run, conversation):
                    await asyncio.wait([task])
                return
        await asyncio.Event().wait()  # Left pending, for another worker to recover.

    async def take_overdue(self) -> None:
        """Claim what DBOS is not handing out, oldest first. An outage makes it sleep 90 s."""
        queued = await self._database.read(records.unclaimed)
        overdue = {run: queued[run] for run in self._seen if run in queued}
        self._seen = overdue | queued
        for run, conversation in overdue.items():
            if not self._has_room():
                break
            with suppress(NotFound):
                await self._claim(run, conversation)

    def _has_room(self) -> bool:
        return len(self._active.all()) + self._claiming < self._limit

    async def _claim(self, run: str, conversation: str) -> None:
        self._claiming += 1
        try:
            await self._transact(conversation, lambda t: t.claim(run))
        finally:
            self._claiming -= 1
