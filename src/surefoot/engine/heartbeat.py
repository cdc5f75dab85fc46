"""Which workers are alive, across machines.

A lock file says nothing to another machine, and a frozen process keeps its own. So each worker also
beats in a table, and any of them removes those that have fallen silent.
"""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa

from surefoot.engine.liveness import Liveness
from surefoot.engine.periodic import periodic
from surefoot.store.database import Database, StoreError
from surefoot.store.tables import runs, workers
from surefoot.store.transaction import NOBODY

BEAT_SECONDS = 1.5
LEASE_SECONDS = 8
"""A worker that has been silent for this long is taken for dead."""
REFRESH_SECONDS = 1
"""However many ask, the table is read no more often than this."""

_HANG_UP = sa.text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE application_name = ANY(:dead) AND usename = current_user"
)


class Heartbeat(Liveness):
    """It goes by the wall clock, which unlike the monotonic one runs while a machine sleeps."""

    def __init__(self, database: Database, *, shares: bool) -> None:
        """`database` has connections of its own, so that no beat waits behind the runs' work."""
        super().__init__(database)
        self._database, self._shares = database, shares
        self._dead: Collection[str] = ()
        self._queue_is_served = shares
        self._beating: asyncio.Task[None] | None = None
        self._beat_at = time.time()
        self._lapsed_at = self._late_at = self._refreshed_at = 0.0

    async def enter(self) -> None:
        await super().enter()
        await self._beat()
        self._beating = periodic(self._beat, BEAT_SECONDS)

    async def leave(self) -> None:
        if self._beating:
            self._beating.cancel()
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._database.write(lambda sql: _remove(sql, [self.id]))
        await super().leave()

    def alive(self, holder: str | None) -> bool:
        if holder is None:
            return self._queue_is_served
        return holder != NOBODY and holder not in self._dead

    async def refresh(self) -> None:
        def refresh(sql: sa.Connection) -> tuple[set[str], bool]:
            # Holders first: a worker is in the table before it holds anything.
            query = sa.select(runs.c.worker).where(runs.c.worker.is_not(None)).distinct()
            holders, living = set(sql.scalars(query)), self._living(sql)
            return holders.difference(living), any(living.values())

        if abs(time.time() - self._refreshed_at) >= REFRESH_SECONDS:
            self._refreshed_at = time.time()
            self._dead, self._queue_is_served = await self._database.write(refresh)

    async def dead_among(self, workers: Collection[str]) -> list[str]:
        return [*set(workers).difference(await self._database.write(self._living))]

    def unbroken_since(self, moment: float) -> bool:
        return self._lapsed_at <= moment and time.time() < self._beat_at + LEASE_SECONDS

    async def _beat(self) -> None:
        def beat(sql: sa.Connection) -> float:
            sent, now = time.time(), sa.func.now()
            row = self._database.insert(workers).values(
                id=self.id, shares=self._shares, seen_at=now
            )
            sql.execute(row.on_conflict_do_update(index_elements=["id"], set_={"seen_at": now}))
            return sent

        sent = await self._database.write(beat)
        silence = time.time() - self._beat_at
        if silence >= LEASE_SECONDS:
            self._lapsed_at = time.time()
        if silence >= LEASE_SECONDS / 2:
            self._late_at = time.time()
        self._beat_at = sent
        await self.refresh()

    def _living(self, sql: sa.Connection) -> dict[str, bool]:
        """Removes the dead. Returns the living, with whether each takes from the queue."""
        # What kept us or Postgres away may have kept the others too, so they get a new lease.
        heard = sa.func.greatest(workers.c.seen_at, sa.func.pg_postmaster_start_time())
        recent = heard > sa.func.now() - timedelta(seconds=LEASE_SECONDS)
        query = sa.select(workers.c.id, workers.c.shares, recent).where(workers.c.id != self.id)
        rows, now = sql.execute(query).all(), time.time()
        unsure = now - self._beat_at >= LEASE_SECONDS / 2 or now - self._late_at < LEASE_SECONDS
        living = {
            id: shares for id, shares, recent in rows if (recent or unsure) and not self._died(id)
        }
        if dead := [row.id for row in rows if row.id not in living]:
            # A worker that froze inside a transaction would hold its locks for ever.
            sql.execute(_HANG_UP, {"dead": dead})
            _remove(sql, dead)
        return living | {self.id: self._shares}

    def _died(self, worker: str) -> bool:
        """Known at once of a worker that had our data folder."""
        with suppress(OSError):
            return (self._folder / worker).exists() and not self._locked(worker)
        return False


def _remove(sql: sa.Connection, dead: Collection[str]) -> None:
    free = sa.select(workers.c.id).where(workers.c.id.in_(dead)).with_for_update(skip_locked=True)
    sql.execute(workers.delete().where(workers.c.id.in_(free)))
