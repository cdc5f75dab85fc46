"""Advances the runs that this process has a lease on, each as a task."""

import asyncio
import contextvars
import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Protocol

from surefoot.engine.lease import Lease, Transact
from surefoot.engine.liveness import Liveness
from surefoot.engine.subscribers import Live, Subscribers
from surefoot.kernel.calls import FAULTS, stopping
from surefoot.kernel.errors import NotFound, SurefootError
from surefoot.kernel.events import Ended, Started
from surefoot.kernel.journal import Fenced, Journal
from surefoot.kernel.loop import advance
from surefoot.kernel.model import Listener, Signal, still_wanted
from surefoot.kernel.run import Run
from surefoot.store import records, workspaces
from surefoot.store.database import Database, StoreError
from surefoot.store.records import Lineage, RunRow

Tasks = dict[Lease, asyncio.Task[None]]

_logger = logging.getLogger("surefoot")


class RunOpener(Protocol):
    @property
    def python_agents(self) -> Collection[str]:
        """The names of those that this program defines."""
        ...

    def has_agent(self, started: Started) -> bool: ...

    async def open(self, lineage: Lineage, journal: Journal, listen: Listener) -> Run:
        """Gives a run its agent and model."""
        ...


class ActiveRuns:
    def __init__(
        self,
        database: Database,
        liveness: Liveness,
        transact: Transact,
        subscribers: Subscribers,
        runs: RunOpener,
        *,
        shares: bool,
    ) -> None:
        self.leaving = False
        """It starts no more runs."""
        self._database, self._liveness, self._transact = database, liveness, transact
        self._subscribers, self._runs, self._shares = subscribers, runs, shares
        self._by_conversation: dict[str, Tasks] = {}

    def all(self) -> Tasks:
        return {x: task for tasks in self._by_conversation.values() for x, task in tasks.items()}

    def of(self, conversation: str) -> Tasks:
        return self._by_conversation.get(conversation, {})

    def task(self, run: str, conversation: str) -> asyncio.Task[None] | None:
        newest_first = reversed(self.of(conversation).items())
        return next((task for lease, task in newest_first if lease.run == run), None)

    def start(self, run: str, conversation: str) -> None:
        if self.leaving:
            return
        lease = Lease(run, conversation, self._database, self._liveness, self._transact)
        work = self._work(lease, after=self.task(run, conversation))
        # A fresh context, so that tools do not find themselves inside a request or a job.
        task = asyncio.create_task(work, context=contextvars.Context())
        task.add_done_callback(lambda _: self._forget(lease))
        self._by_conversation.setdefault(conversation, {})[lease] = task

    def ensure_started(self, run: str, conversation: str) -> None:
        if not self.task(run, conversation):
            self.start(run, conversation)

    def interrupt(self, runs: Collection[str], conversation: str) -> None:
        for lease, task in self.of(conversation).items():
            if lease.run in runs:
                _cancel_once(task)

    async def reconcile(self) -> None:
        """Stop the runs that are no longer ours, and start those that another process woke here."""
        before = self.all()
        ours = await self._database.read(lambda sql: records.held(sql, self._liveness.id))
        for lease, task in before.items():
            if lease.run not in ours:
                _cancel_once(task)
        for run, conversation in ours.items():
            self.ensure_started(run, conversation)

    def leave(self) -> None:
        """Start no more runs, and have each stop after its turn."""
        self.leaving = True
        for lease in self.all():
            lease.leaving = True

    async def stop(self) -> None:
        for task in (tasks := self.all().values()):
            _cancel_once(task)
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forget(self, lease: Lease) -> None:
        del self._by_conversation[lease.conversation][lease]
        if not self.of(lease.conversation):
            del self._by_conversation[lease.conversation]

    async def _work(self, lease: Lease, after: asyncio.Task[None] | None) -> None:
        if after:  # A run may be woken again while its last lease is still ending.
            await asyncio.wait([after])
        try:
            with suppress(Fenced, NotFound):
                if lineage := await self._load(lease):
                    await self._advance(lease, lineage)
                if lease.leaving and self._shares:
                    us = self._liveness.id
                    await self._transact(lease.conversation, lambda t: t.requeue(lease.run, us))
        except StoreError as error:
            await lease.stall_on(error)  # The run is still ours, so it will be started again.

    async def _load(self, lease: Lease) -> Lineage | None:
        """None if the run is not this process's to advance."""
        lineage = await self._database.read(lambda sql: records.lineage(sql, lease.run))
        if not lineage or lineage.run.status != "running":
            return None
        if lineage.run.worker != self._liveness.id:
            return None
        if not all(map(self._runs.has_agent, (lineage.top, lineage.started))):
            await self._transact(lease.conversation, lambda t: t.give_up(lease.run))
            _logger.warning("%s", waits_for_agents(lineage.run, lineage.top.agent))
            return None
        return lineage

    async def _advance(self, lease: Lease, lineage: Lineage) -> None:
        await workspaces.catch_up(self._database, lease.conversation)
        lease.seq = lineage.next_seq
        still_wanted.set(lease.confirm)
        journal = Journal(lease, lineage.events)

        def listen(signal: Signal) -> None:
            self._subscribers.publish(lease.conversation, Live(lease.run, signal, lease.seq))

        try:
            await advance(await self._runs.open(lineage, journal, listen))
            return
        except StoreError:
            raise
        except SurefootError as error:
            reason = str(error)
        except FAULTS as error:
            if stopping():
                raise
            _logger.exception("Run %s failed", lease.run)
            reason = f"{type(error).__name__}: {error}".removesuffix(": ")
        journal.record(Ended("failed", journal.state.answer, reason))
        await journal.commit()


def waits_for_agents(run: RunRow, top_agent: str) -> str:
    agents = " and ".join(map(repr, dict.fromkeys([top_agent, run.agent])))
    return (
        f"{run.id} waits for a process that can run {agents}. Start the program that defines "
        f"the agent or put its file back, or stop the run with `surefoot cancel {run.id}`."
    )


def _cancel_once(task: asyncio.Task[None]) -> None:
    """So that its clean-up is not cut short too."""
    if not task.cancelling():
        task.cancel()
