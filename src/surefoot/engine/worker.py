"""This process's share of the runs.

A run that is at work has one holder. A worker holds the runs that it wakes, unless it shares the
queue: then it holds those that it takes from there. It also adopts those whose holder has died.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import AsyncExitStack, suppress

import sqlalchemy as sa

from surefoot.engine.audience import Audience, Live
from surefoot.engine.heartbeat import Heartbeat
from surefoot.engine.hold import RETRY_SECONDS, Hold
from surefoot.engine.holds import Holds, interrupt
from surefoot.engine.presence import Presence
from surefoot.engine.queue import Queue
from surefoot.engine.routine import routine
from surefoot.kernel.calls import FAULTS, stopping
from surefoot.kernel.errors import NotFound, SurefootError
from surefoot.kernel.events import Ended
from surefoot.kernel.journal import Fenced, Journal
from surefoot.kernel.loop import advance
from surefoot.kernel.model import Listener, Signal, still_wanted
from surefoot.kernel.run import Run
from surefoot.store import records, workspaces
from surefoot.store.database import Database, StoreError
from surefoot.store.records import Lineage
from surefoot.store.transaction import Change, Transaction

POLL_SECONDS = 0.4
"""How soon we notice what another process did, if no word of it comes."""

_ENQUEUED = "enqueued"
"""A topic of the audience's, beside the conversations."""

Equip = Callable[[Lineage, Journal, Listener], Awaitable[Run]]
"""Gives a run its agent and model."""

_logger = logging.getLogger("surefoot")


class Worker:
    def __init__(self, database: Database, equip: Equip, *, standing: bool) -> None:
        """A `standing` worker is `serve` or `worker`. On Postgres, those share the queue."""
        self.id = database.client
        self.shares = standing and database.shared
        self.audience = Audience()
        self.observers: list[Callable[[Change], None]] = []
        """Told of each commit that this process makes."""
        self.tethered: Collection[str] = ()
        """Waiting runs that have a process here, and so must wake here."""
        self._database = database
        self._equip = equip
        self._line = Database(database.url, database.home, self.id) if database.shared else None
        self._presence = (
            Heartbeat(self._line, shares=self.shares) if self._line else Presence(database)
        )
        self.queue = Queue(database, self._presence, self._claim)
        self._holds = Holds()
        self._unclaimed: set[str] = set()
        """The runs that were in the queue at the last look, unless it has given us one since."""
        self._leaving = False
        self._stack = AsyncExitStack()

    async def open(self) -> None:
        if self._line:
            from surefoot.engine.relay import Relay

            self._stack.push_async_callback(self._line.close)
            relay = Relay(self._line, self._hear)
            self.audience.relay = relay.tell
            self._stack.push_async_callback(relay.close)
        self._stack.push_async_callback(self._presence.leave)
        await self._presence.enter()
        self._stack.callback(routine(self._sweep, POLL_SECONDS).cancel)

    async def drain(self) -> None:
        """Take no more work, and let each run finish its turn. Others carry on from there."""
        self._leaving = True
        for hold in self._holds.all():
            hold.leaving = True
        await self.queue.stop()
        if tasks := self._holds.all().values():
            await asyncio.wait(tasks)

    async def close(self) -> None:
        """Stop at once. What was running is left as a crash would leave it, to be resumed."""
        self._leaving = True
        await self.queue.stop()
        for task in (tasks := self._holds.all().values()):
            interrupt(task)
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._stack.aclose()

    @property
    def trouble(self) -> str | None:
        """Why a run here cannot be stored, if one cannot."""
        return next((str(hold.stall) for hold in self._holds.all() if hold.stall), None)

    def alive(self, worker: str | None) -> bool:
        return self._presence.alive(worker)

    async def transact(self, conversation: str, change: Callable[[Transaction], None]) -> Change:
        def write(sql: sa.Connection) -> Change:
            transaction = Transaction(sql, conversation, self)
            change(transaction)
            for run in transaction.change.enqueued:
                self.queue.put(sql, run)
            return transaction.change

        return await self._database.write(write, self._committed)

    async def adopt(
        self, conversation: str | None = None, agents: Collection[str] | None = None
    ) -> bool:
        """Take over the runs whose holder has died, and try again with any that have stalled.

        Of one conversation, or of those whose top-level agent is named. Returns whether any of
        them is running.
        """
        for hold in self._holds.of(conversation or ""):
            hold.retry()
        rows = await self._database.read(lambda sql: records.running(sql, conversation, agents))
        if any(row.worker != self.id for row in rows):
            await self._presence.look()
        for row in rows:
            if row.worker == self.id:
                self._resume(row.id, row.conversation)
            elif not self._leaving and not self.alive(row.worker):
                with suppress(NotFound):
                    await self.transact(row.conversation, lambda t, r=row: t.rehome(r.id, r.worker))
        return bool(rows)

    async def take_overdue(self) -> None:
        """Claim what the queue is not handing out. After an outage, DBOS sleeps for up to 90 s."""
        rows = await self._database.read(records.unclaimed)
        overdue = [row for row in rows if row.id in self._unclaimed]
        self._unclaimed = {row.id for row in rows}
        for row in overdue[: max(self.queue.limit - len(self._holds.all()), 0)]:
            with suppress(NotFound):
                await self.transact(row.conversation, lambda t, r=row: t.claim(r.id))

    async def settle(self, conversation: str, agents: Collection[str] | None = None) -> None:
        """Wait until no run of the conversation can advance, here or in another process.

        If that process dies, we take over: with `agents`, only for one of those.
        """
        with self.audience.join(conversation, signals=False) as news:
            while True:
                holds = self._holds.of(conversation)
                if stall := next((hold.stall for hold in holds if hold.stall), None):
                    raise StoreError(f"{stall} The run is kept, and can be resumed.")
                if holds:
                    await asyncio.wait(holds.values(), timeout=RETRY_SECONDS)
                    continue
                rows = await self._database.read(lambda sql: records.running(sql, conversation))
                untended = any(row.worker == self.id or not self.alive(row.worker) for row in rows)
                if not rows or (untended and not await self.adopt(conversation, agents)):
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.get(), POLL_SECONDS)

    async def _claim(self, run: str) -> None:
        """A job from the queue. It lasts as long as the hold, which is what limits our share."""
        self._unclaimed = set()
        while not self._leaving:
            try:
                conversation = await self._database.read(lambda sql: records.locate(sql, run))
                await self.transact(conversation, lambda t: t.claim(run))
            except NotFound:
                return
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if task := self._holds.task(conversation, run):
                    await asyncio.wait([task])
                return
        await asyncio.Event().wait()  # Left pending, for another worker to recover.

    def _committed(self, change: Change) -> None:
        self.audience.tell(change.conversation)
        for observe in self.observers:
            observe(change)
        for hold, task in self._holds.of(change.conversation).items():
            if hold.run in change.cancelled:
                interrupt(task)
        for run in change.woken:
            if run not in change.cancelled:
                self._start(run, change.conversation)
        if change.enqueued:
            self.audience.tell(_ENQUEUED)
            self.queue.poll()

    def _hear(self, topic: str, news: Live | None) -> None:
        if topic == _ENQUEUED:
            self.queue.poll()
        self.audience.hear(topic, news)

    async def _sweep(self) -> None:
        """Stop the runs that are no longer ours, and start those that another process woke here."""
        if (holds := self._holds.all()) or self.tethered:
            ours = await self._database.read(lambda sql: records.held(sql, self.id))
            for hold, task in holds.items():
                if hold.run not in ours:
                    interrupt(task)
            for run, conversation in ours.items():
                self._resume(run, conversation)

    def _resume(self, run: str, conversation: str) -> None:
        if not self._holds.task(conversation, run):
            self._start(run, conversation)

    def _start(self, run: str, conversation: str) -> None:
        if not self._leaving:
            hold = Hold(run, conversation, self._database, self._presence, self.transact)
            self._holds.start(hold, self._work)

    async def _work(self, hold: Hold) -> None:
        try:
            with suppress(Fenced, NotFound):
                await self._advance(hold)
                if hold.leaving and self.shares:
                    await self.transact(hold.conversation, lambda t: t.rehome(hold.run, self.id))
        except StoreError as error:
            await hold.stall_on(error)  # The run is still ours, so it will be started again.

    async def _advance(self, hold: Hold) -> None:
        lineage = await self._database.read(lambda sql: records.lineage(sql, hold.run))
        if lineage is None or (lineage.run.status, lineage.run.worker) != ("running", self.id):
            return
        await workspaces.catch_up(self._database, hold.conversation)
        hold.seq = lineage.next_seq
        still_wanted.set(hold.confirm)
        journal = Journal(hold, lineage.events)

        def listen(signal: Signal) -> None:
            self.audience.tell(hold.conversation, Live(hold.run, signal, hold.seq))

        try:
            await advance(await self._equip(lineage, journal, listen))
            return
        except StoreError:
            raise
        except SurefootError as error:
            reason = str(error)
        except FAULTS as error:
            if stopping():
                raise
            _logger.exception("Run %s failed", hold.run)
            reason = f"{type(error).__name__}: {error}"
        journal.record(Ended("failed", journal.state.answer, reason))
        await journal.commit()
