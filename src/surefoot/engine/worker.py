"""This process, as one of those that advance runs: it commits, and acts on what it committed.

A run that is at work has one holder. A worker holds the runs that it wakes, unless it shares the
queue: then it holds those that it takes from there. It also adopts those whose holder has died.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

import sqlalchemy as sa

from surefoot.engine.active_runs import ActiveRuns, RunOpener
from surefoot.engine.heartbeat import Heartbeat
from surefoot.engine.jobs import Jobs
from surefoot.engine.lease import POLL_SECONDS
from surefoot.engine.liveness import Liveness
from surefoot.engine.periodic import periodic
from surefoot.engine.run_queue import RunQueue
from surefoot.engine.scheduler import Scheduler, Schedules
from surefoot.engine.subscribers import Live, Subscribers
from surefoot.engine.takeover import Takeover
from surefoot.store.database import Database
from surefoot.store.transaction import Effects, Transaction

_ENQUEUED = "enqueued"
"""A topic that is published beside the conversations."""


class Worker:
    def __init__(
        self, database: Database, runs: RunOpener, schedules: Schedules, *, daemon: bool
    ) -> None:
        """A `daemon` is `serve` or `worker`. On Postgres, those share the queue."""
        self.id = database.client
        self.shares = daemon and database.shared
        self.subscribers = Subscribers()
        self.observers: list[Callable[[Effects], None]] = []
        """Told of each commit that this process makes."""
        self.pinned: set[str] = set()
        self.python_agents = runs.python_agents
        self._database = database
        self._stack = AsyncExitStack()
        # For heartbeats and notifications, which must not wait behind the runs' work.
        self._control = Database(database.url, database.home, self.id) if database.shared else None
        self._liveness = (
            Heartbeat(self._control, shares=self.shares) if self._control else Liveness(database)
        )

        parts = database, self._liveness, self.transact, self.subscribers, runs
        self._active = ActiveRuns(*parts, shares=self.shares)
        self.takeover = Takeover(*parts, self._active)
        self.jobs = Jobs(
            database,
            self._liveness,
            advance=lambda run: self.queue.take(run),
            fire=lambda name, due: self.scheduler.fire(name, due),
        )
        self.queue = RunQueue(database, self.jobs, self._active, self.transact)
        self.scheduler = Scheduler(self.jobs, schedules)

    async def open(self) -> None:
        if self._control:
            from surefoot.engine.notifications import Notifications

            self._stack.push_async_callback(self._control.close)
            notifications = Notifications(self._control, self._notified)
            self.subscribers.forward = notifications.publish
            self._stack.push_async_callback(notifications.close)
        self._stack.push_async_callback(self._liveness.leave)
        await self._liveness.enter()
        self._stack.callback(periodic(self._reconcile, POLL_SECONDS).cancel)

    async def drain(self) -> None:
        """Take no more work, and let each run finish its turn. Others carry on from there."""
        self._active.leave()
        await self.jobs.stop()
        if tasks := self._active.all().values():
            await asyncio.wait(tasks)

    async def close(self) -> None:
        """Stop at once. What was running is left as a crash would leave it, to be resumed."""
        self._active.leaving = True
        await self.jobs.stop()
        await self._active.stop()
        await self._stack.aclose()

    @property
    def stall(self) -> str | None:
        """Why a run here cannot be stored, if one cannot."""
        return next((str(lease.stall) for lease in self._active.all() if lease.stall), None)

    def alive(self, worker: str | None) -> bool:
        return self._liveness.alive(worker)

    def pin(self, run: str, *, until: asyncio.Future[Any]) -> None:
        """Have a run wake in this process, where something of its own is waiting."""
        self.pinned.add(run)
        until.add_done_callback(lambda _: self.pinned.discard(run))

    async def transact(self, conversation: str, change: Callable[[Transaction], None]) -> Effects:
        def write(sql: sa.Connection) -> Effects:
            transaction = Transaction(sql, conversation, self)
            change(transaction)
            for run in transaction.effects.enqueued:
                self.jobs.enqueue(sql, run)
            return transaction.effects

        return await self._database.write(write, self._committed)

    def _committed(self, effects: Effects) -> None:
        self.subscribers.publish(effects.conversation)
        for observe in self.observers:
            observe(effects)
        self._active.interrupt(effects.cancelled, effects.conversation)
        for run in effects.woken:
            if run not in effects.cancelled:
                self._active.start(run, effects.conversation)
        if effects.enqueued:
            self.subscribers.publish(_ENQUEUED)
            self.jobs.poll()

    def _notified(self, topic: str, live: Live | None) -> None:
        if topic == _ENQUEUED:
            self.jobs.poll()
        self.subscribers.deliver(topic, live)

    async def _reconcile(self) -> None:
        if self._active.all() or self.pinned:
            await self._active.reconcile()
