"""This process's share of the runs: it advances those it wakes, and those it finds orphaned."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import ModuleType

import sqlalchemy as sa

from surefoot.engine.audience import Audience, Live
from surefoot.engine.presence import Presence
from surefoot.engine.schedules import Fire, Schedule
from surefoot.kernel.calls import FAULTS, stopping
from surefoot.kernel.errors import NotFound, SurefootError
from surefoot.kernel.events import Ended, Event, Input
from surefoot.kernel.journal import Fenced, Journal
from surefoot.kernel.loop import advance
from surefoot.kernel.model import Listener, Signal
from surefoot.kernel.run import Run
from surefoot.store import records
from surefoot.store.database import Database, StoreError
from surefoot.store.records import Lineage
from surefoot.store.transaction import Change, Transaction

POLL_SECONDS = 0.4
"""How soon we notice what another process did."""

Equip = Callable[[Lineage, Journal, Listener], Awaitable[Run]]
"""Gives a run its agent and model."""

_logger = logging.getLogger("surefoot")


@dataclass(eq=False)
class _Job:
    run: str
    conversation: str
    done: asyncio.Event = field(default_factory=asyncio.Event)
    work: asyncio.Task[None] | None = None

    def interrupt(self) -> None:
        if self.work and not self.work.cancelling():
            self.work.cancel()


class Worker:
    def __init__(self, home: Path, database: Database, equip: Equip) -> None:
        self.audience = Audience()
        self.observers: list[Callable[[Change], None]] = []
        """Told of each commit that this process makes."""
        self._database = database
        self._equip = equip
        self._presence = Presence(home)
        self._jobs: dict[_Job, asyncio.Task[None]] = {}
        self._newest: dict[str, _Job] = {}
        self._stalled: dict[str, SurefootError] = {}
        """Runs that we hold but could not store. Adopting them tries again."""
        self._launch: asyncio.Task[None] | None = None
        self._closing = False
        self._sweeper = asyncio.create_task(self._sweep())

    @property
    def id(self) -> str:
        return self._presence.id

    def alive(self, worker: str | None) -> bool:
        return self._presence.alive(worker)

    async def schedule(self, schedules: Sequence[Schedule], fire: Fire) -> None:
        """Replace the data folder's schedules. They fire here, and only while we live."""
        await (await self._launched()).schedule(schedules, asyncio.get_running_loop(), fire)

    async def transact(self, conversation: str, change: Callable[[Transaction], None]) -> Change:
        def write(sql: sa.Connection) -> Change:
            transaction = Transaction(sql, conversation, self._presence.id)
            change(transaction)
            return transaction.change

        return await self._database.write(write, self._committed)

    async def adopt(
        self, conversation: str | None = None, agents: Collection[str] | None = None
    ) -> None:
        """Take over the runs whose worker has died."""
        for row in await self._database.read(lambda s: records.running(s, conversation, agents)):
            if self._stalled.pop(row.id, None) or not self._presence.alive(row.worker):
                await self.transact(row.conversation, lambda t, r=row: t.take_over(r.id, r.worker))

    async def settle(self, conversation: str) -> None:
        """Wait until no run of the conversation can advance, here or in another process."""
        while True:
            while job := self._job_in(conversation):
                await job.done.wait()
            rows = await self._database.read(lambda sql: records.running(sql, conversation))
            if not rows:
                return
            if fault := next((self._stalled[r.id] for r in rows if r.id in self._stalled), None):
                raise fault
            await self.adopt(conversation)
            if not self._job_in(conversation):
                await asyncio.sleep(POLL_SECONDS)

    async def close(self) -> None:
        """Stop at once. What was running is left as a crash would leave it, to be resumed."""
        self._closing = True
        self._sweeper.cancel()
        for job in self._jobs:
            job.interrupt()
        await asyncio.gather(self._sweeper, *self._jobs.values(), return_exceptions=True)
        if self._launch:
            await asyncio.wait([self._launch])
            await asyncio.to_thread(import_module("surefoot.engine.jobs").leave, self._presence.id)
        self._presence.leave()

    def _job_in(self, conversation: str) -> _Job | None:
        return next((j for j in self._jobs if j.conversation == conversation), None)

    def _committed(self, change: Change) -> None:
        self.audience.tell(change.conversation)
        for observe in self.observers:
            observe(change)
        for run in change.cancelled:
            if job := self._newest.get(run):
                job.interrupt()
        for run in change.woken:
            if not self._closing and run not in change.cancelled:
                job = self._newest[run] = _Job(run, change.conversation)
                self._jobs[job] = asyncio.create_task(self._dispatch(job, change.recovered))

    async def _dispatch(self, job: _Job, recovered: bool) -> None:
        try:
            await (await self._launched()).run(self._presence.id, job.run, recovered=recovered)
        except Exception as error:
            _logger.debug("Could not advance %s", job.run, exc_info=True)
            cause = error if isinstance(error, SurefootError) else f"The engine failed: {error}"
            self._stalled[job.run] = StoreError(f"{cause} The run is kept, and can be resumed.")
        finally:
            del self._jobs[job]
            if self._newest.get(job.run) is job:
                del self._newest[job.run]
            job.done.set()
            self.audience.tell(job.conversation)

    async def _launched(self) -> ModuleType:
        self._launch = self._launch or asyncio.create_task(self._join())
        await asyncio.shield(self._launch)
        return import_module("surefoot.engine.jobs")

    async def _join(self) -> None:
        """Importing DBOS takes half a second, which commands that run nothing never pay."""
        jobs = await asyncio.to_thread(import_module, "surefoot.engine.jobs")
        url = self._database.url.render_as_string(hide_password=False)
        loop = asyncio.get_running_loop()
        await asyncio.to_thread(jobs.join, self._presence.id, url, loop, self._work)

    async def _work(self, run: str) -> None:
        if self._closing:
            return
        job = self._newest[run]
        # A fresh context, so that tools do not find themselves inside a DBOS workflow.
        job.work = asyncio.create_task(self._advance(run), context=contextvars.Context())
        with suppress(asyncio.CancelledError):
            await job.work

    async def _advance(self, run: str) -> None:
        lineage = await self._database.read(lambda sql: records.lineage(sql, run))
        if lineage is None or lineage.run.worker != self._presence.id:
            return
        conversation = lineage.run.conversation
        journal = Journal(_Log(self, conversation, run, lineage.next_seq), lineage.events)

        def listen(signal: Signal) -> None:
            self.audience.tell(conversation, Live(run, signal))

        with suppress(Fenced):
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
                _logger.exception("Run %s failed", run)
                reason = f"{type(error).__name__}: {error}"
            journal.record(Ended("failed", journal.state.answer, reason))
            await journal.commit()

    async def _sweep(self) -> None:
        """Interrupt the runs that another process has cancelled."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if jobs := list(self._jobs):
                with suppress(StoreError):
                    rows = await self._database.read(records.running)
                    held = {row.id for row in rows if row.worker == self._presence.id}
                    for job in jobs:
                        if job.run not in held:
                            job.interrupt()


@dataclass
class _Log:
    worker: Worker
    conversation: str
    run: str
    seq: int
    doubt: StoreError | None = None
    """Once an append has failed, the run's state is ahead of its log, whoever caught the error."""

    async def append(self, events: Sequence[Event], *, park: bool) -> Sequence[Input]:
        if self.doubt:
            raise self.doubt
        self.doubt = StoreError("A write to the database was interrupted.")
        try:
            change = await self.worker.transact(
                self.conversation, lambda t: t.advance(self.run, self.seq, events, park=park)
            )
        except NotFound:
            raise Fenced from None
        except StoreError as error:
            self.doubt = error
            raise
        self.doubt = None
        self.seq += len(events) + len(change.arrived)
        return change.arrived
