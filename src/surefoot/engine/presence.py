"""Which workers are alive: on one machine by their lock files, and across machines by heartbeat."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa
from filelock import FileLock, Timeout

from surefoot.store.database import Database, StoreError
from surefoot.store.tables import runs, workers

BEAT_SECONDS = 2
LEASE_SECONDS = 10
"""A worker that has been silent for this long is taken for dead."""


class Presence:
    """A worker is alive while it holds its lock file, which the system frees the moment it dies."""

    def __init__(self, database: Database) -> None:
        self.id = database.client
        self._folder = database.home / "workers"
        self._lock = FileLock(self._folder / self.id, thread_local=False)

    async def enter(self) -> None:
        self._lock.acquire()

    async def leave(self) -> None:
        self._lock.release()
        (self._folder / self.id).unlink(missing_ok=True)

    async def look(self) -> None:
        """Bring `alive` up to date."""

    async def dead_among(self, known: Collection[str]) -> list[str]:
        return [worker for worker in known if not self.alive(worker)]

    def alive(self, worker: str | None) -> bool:
        """None stands for whoever takes runs from the queue."""
        if worker is None or worker == self.id:
            return worker is not None
        try:
            with FileLock(self._folder / worker, blocking=False):
                (self._folder / worker).unlink(missing_ok=True)
        except Timeout:
            return True
        return False

    def unbroken_since(self, moment: float) -> bool:
        """Whether nobody can have taken this worker for dead since then."""
        return True


class Heartbeat(Presence):
    """A lock file says nothing to another machine, and a frozen process keeps its own."""

    def __init__(self, line: Database, *, shares: bool) -> None:
        """`line` is not the runs' own, so that no beat waits behind their work."""
        super().__init__(line)
        self._line, self._shares = line, shares
        self._dead: set[str | None] = set()
        self._since = self._until = 0.0
        self._beating: asyncio.Task[None] | None = None

    async def enter(self) -> None:
        await super().enter()
        await self._beat()
        await self.look()
        self._beating = asyncio.create_task(self._keep_beating())

    async def leave(self) -> None:
        if self._beating:
            self._beating.cancel()
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._line.write(lambda sql: _strike_off(sql, [self.id]))
        await super().leave()

    async def look(self) -> None:
        def look(sql: sa.Connection) -> set[str | None]:
            # Holders first: a worker is in the table before it holds anything.
            holders = sa.select(runs.c.worker).where(runs.c.worker.is_not(None)).distinct()
            known, living = {None, *sql.scalars(holders)}, self._living(sql)
            return known - {*living, *([None] if any(living.values()) else [])}

        self._dead = await self._line.write(look)

    async def dead_among(self, known: Collection[str]) -> list[str]:
        return [*set(known).difference(await self._line.write(self._living))]

    def alive(self, worker: str | None) -> bool:
        return worker not in self._dead

    def unbroken_since(self, moment: float) -> bool:
        return self._since <= moment and time.time() < self._until

    def _living(self, sql: sa.Connection) -> dict[str, bool]:
        """With whether each shares the queue. The rest are struck off."""
        # Nobody could beat while Postgres was down, so its start counts as everyone's beat.
        heard = sa.func.greatest(workers.c.seen_at, sa.func.pg_postmaster_start_time())
        recent = heard > sa.func.now() - timedelta(seconds=LEASE_SECONDS)
        query = sa.select(workers.c.id, workers.c.shares, recent).where(workers.c.id != self.id)
        rows = sql.execute(query).all()
        living = {id: shares for id, shares, recent in rows if recent and not self._died_here(id)}
        if dead := [row.id for row in rows if row.id not in living]:
            # A worker that froze inside a transaction would hold its locks for ever.
            sql.execute(_HANG_UP, {"dead": dead})
            _strike_off(sql, dead)
        return living | {self.id: self._shares}

    def _died_here(self, worker: str) -> bool:
        return (self._folder / worker).exists() and not super().alive(worker)

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(StoreError):
                await self._beat()
                await self.look()

    async def _beat(self) -> None:
        row = self._line.insert(workers).values(
            id=self.id, shares=self._shares, seen_at=sa.func.now()
        )
        beat = row.on_conflict_do_update(index_elements=["id"], set_={"seen_at": sa.func.now()})
        # By the wall clock, which unlike the monotonic one runs on while a machine sleeps.
        sent = time.time()
        await self._line.write(lambda sql: sql.execute(beat))
        if (now := time.time()) >= self._until:
            self._since = now
        self._until = sent + LEASE_SECONDS


def _strike_off(sql: sa.Connection, dead: Collection[str]) -> None:
    free = sa.select(workers.c.id).where(workers.c.id.in_(dead)).with_for_update(skip_locked=True)
    sql.execute(workers.delete().where(workers.c.id.in_(free)))


_HANG_UP = sa.text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE application_name = ANY(:dead) AND usename = current_user"
)
