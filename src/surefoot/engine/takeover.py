"""Taking over the runs whose holder has died, at once or while waiting for a conversation."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from surefoot.engine.lease import POLL_SECONDS, RETRY_SECONDS, Transact
from surefoot.engine.liveness import Liveness
from surefoot.engine.runner import Runner, RunOpener, waits_for_agent
from surefoot.engine.subscribers import Subscribers
from surefoot.kernel.errors import NotFound, SurefootError
from surefoot.store import records
from surefoot.store.database import Database, StoreError
from surefoot.store.records import RunRow
from surefoot.store.transaction import NOBODY


class Takeover:
    def __init__(
        self,
        database: Database,
        liveness: Liveness,
        transact: Transact,
        subscribers: Subscribers,
        runs: RunOpener,
        runner: Runner,
    ) -> None:
        self._database, self._liveness, self._transact = database, liveness, transact
        self._subscribers, self._runs, self._runner = subscribers, runs, runner

    async def adopt(
        self, conversation: str | None = None, agents: Collection[str] | None = None
    ) -> bool:
        """Take over the runs whose holder has died, and try again with any that have stalled.

        Of one conversation, or of those whose top-level agent is named. Returns whether any of
        them is at work.
        """
        for lease in self._runner.of(conversation or ""):
            lease.retry()
        rows = await self._database.read(lambda sql: records.running(sql, conversation, agents))
        rows = [row for row in rows if not await self._missing_agent(row)]
        if any(row.worker != self._liveness.id for row in rows):
            await self._liveness.refresh()
        for row in rows:
            if row.worker == self._liveness.id:
                self._runner.ensure_started(row.id, row.conversation)
            elif not self._runner.leaving and not self._liveness.alive(row.worker):
                with suppress(NotFound):
                    await self._take(row)
        return bool(rows)

    async def settle(self, conversation: str, agents: Collection[str] | None = None) -> None:
        """Wait until no run of the conversation can advance, here or in another process.

        If that process dies, we take over: with `agents`, only for one of those.
        """
        with self._subscribers.subscribe(conversation, signals=False) as commits:
            while True:
                leases = self._runner.of(conversation)
                if stall := next((lease.stall for lease in leases if lease.stall), None):
                    raise StoreError(f"{stall} The run is kept, and can be resumed.")
                if leases:
                    await asyncio.wait(leases.values(), timeout=RETRY_SECONDS)
                    continue
                rows = await self._database.read(lambda sql: records.running(sql, conversation))
                if not rows:
                    return
                if any(map(self._is_idle, rows)) and not await self.adopt(conversation, agents):
                    await self._refuse_missing_agent(rows)
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(commits.get(), POLL_SECONDS)

    def _is_idle(self, row: RunRow) -> bool:
        """Given that no task here works on it."""
        return row.worker == self._liveness.id or not self._liveness.alive(row.worker)

    async def _take(self, row: RunRow) -> None:
        if row.worker == NOBODY:  # The queue might give it to another that lacks its agent.
            await self._transact(row.conversation, lambda t: t.claim(row.id, NOBODY))
        else:
            await self._transact(row.conversation, lambda t: t.requeue(row.id, row.worker))

    async def _missing_agent(self, row: RunRow) -> str | None:
        """Asked only of a run that was given up. Of any other, the runner will find out."""
        if row.worker != NOBODY:
            return None
        starts = await self._database.read(lambda sql: records.starts(sql, row))
        return self._runs.missing_agent(starts)

    async def _refuse_missing_agent(self, rows: list[RunRow]) -> None:
        """Or whoever waits for the conversation would wait for ever, and not know why."""
        for row in rows:
            if agent := await self._missing_agent(row):
                raise SurefootError(waits_for_agent(row.id, agent))
