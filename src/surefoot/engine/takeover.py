"""Taking over the runs whose holder has died, at once or while waiting for a conversation."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress

from surefoot.engine.active_runs import ActiveRuns, RunOpener, waits_for_agents
from surefoot.engine.lease import POLL_SECONDS, RETRY_SECONDS, Transact
from surefoot.engine.liveness import Liveness
from surefoot.engine.subscribers import Subscribers
from surefoot.kernel.errors import NotFound, SurefootError
from surefoot.kernel.events import Started
from surefoot.kernel.waiting import wait_up_to
from surefoot.store import records
from surefoot.store.database import Database, StoreError
from surefoot.store.records import RunRow
from surefoot.store.transaction import IN_PYTHON, NOBODY, Transaction

ADOPT_SECONDS = 1
"""How often a Python program looks for runs that wait for its agents."""


class Takeover:
    def __init__(
        self,
        database: Database,
        liveness: Liveness,
        transact: Transact,
        subscribers: Subscribers,
        runs: RunOpener,
        active: ActiveRuns,
    ) -> None:
        self._database, self._liveness, self._transact = database, liveness, transact
        self._subscribers, self._runs, self._active = subscribers, runs, active

    async def adopt(
        self, conversation: str | None = None, agents: Collection[str] | None = None
    ) -> bool:
        """Take over the runs whose holder has died, and try again with any that have stalled.

        Of one conversation, or of those whose top-level agent is named. Returns whether any of
        them is at work.
        """
        for lease in self._active.of(conversation or ""):
            lease.retry()
        rows = await self._database.read(lambda sql: records.running(sql, conversation, agents))
        # Only a run that was given up is asked about. Of any other, `ActiveRuns` will find out.
        rows = [row for row in rows if row.worker != NOBODY or self._has(await self._starts(row))]
        if any(row.worker != self._liveness.id for row in rows):
            await self._liveness.refresh()
        for row in rows:
            if row.worker == self._liveness.id:
                self._active.ensure_started(row.id, row.conversation)
            elif not self._liveness.alive(row.worker):
                await self._take(row)
        return bool(rows)

    async def adopt_python_runs(self) -> None:
        """Take over the runs that need this program's agents, as no other process can."""
        us, agents = self._liveness.id, self._runs.python_agents
        if rows := await self._database.read(lambda s: records.running_elsewhere(s, us, agents)):
            await self._liveness.refresh()
        for row in (row for row in rows if not self._liveness.alive(row.worker)):
            starts = await self._starts(row)
            needs_us = row.worker == NOBODY or any(IN_PYTHON in each.labels for each in starts)
            if needs_us and self._has(starts):
                await self._take(row)

    async def settle(self, conversation: str, agents: Collection[str] | None = None) -> None:
        """Wait until no run of the conversation can advance, here or in another process.

        If that process dies, we take over: with `agents`, only for one of those.
        """
        with self._subscribers.subscribe(conversation, signals=False) as commits:
            moved_at = time.monotonic()
            while True:
                leases = self._active.of(conversation)
                if stall := next((lease.stall for lease in leases if lease.stall), None):
                    raise StoreError(f"{stall} The run is kept, and can be resumed.")
                if leases:
                    await asyncio.wait(leases.values(), timeout=RETRY_SECONDS)
                    moved_at = time.monotonic()
                    continue
                rows = await self._database.read(lambda sql: records.running(sql, conversation))
                if not rows:
                    return
                if not any(map(self._is_idle, rows)) or await self.adopt(conversation, agents):
                    moved_at = time.monotonic()
                elif not (given_up := next((row for row in rows if row.worker == NOBODY), None)):
                    return
                elif time.monotonic() - moved_at > 3 * ADOPT_SECONDS:  # Its program is not open.
                    top = (await self._starts(given_up))[0]
                    raise SurefootError(waits_for_agents(given_up, top.agent))
                await wait_up_to(POLL_SECONDS, commits.get())

    def _is_idle(self, row: RunRow) -> bool:
        """Given that no task here works on it."""
        return row.worker == self._liveness.id or not self._liveness.alive(row.worker)

    async def _take(self, row: RunRow) -> None:
        def take(transaction: Transaction) -> None:
            if row.worker == NOBODY:  # The queue might give it to another that lacks its agent.
                transaction.claim(row.id, NOBODY)
            else:
                transaction.requeue(row.id, row.worker)

        if not self._active.leaving:
            with suppress(NotFound):
                await self._transact(row.conversation, take)

    async def _starts(self, row: RunRow) -> list[Started]:
        return await self._database.read(lambda sql: records.starts(sql, row))

    def _has(self, starts: list[Started]) -> bool:
        return all(map(self._runs.has_agent, starts))
