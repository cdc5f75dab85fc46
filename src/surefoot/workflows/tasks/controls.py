"""What a person can do to a task. Each change is one transaction on its conversation."""

import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa

from surefoot.conversations.folders import CWD, started_above
from surefoot.conversations.warnings import warnings_of
from surefoot.feature.protocol import Services
from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput, NotFound, Stale
from surefoot.kernel.fold import State
from surefoot.store import records
from surefoot.store.tables import conversations, events, runs, tasks
from surefoot.store.transaction import Transaction
from surefoot.workflows.projects import Projects
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks import surefoot_driver
from surefoot.workflows.tasks.earlier_agents import task_with_a_model
from surefoot.workflows.tasks.failures import Failures
from surefoot.workflows.tasks.interruptions import choose, interrupted
from surefoot.workflows.tasks.new_task import NewTask, build_task
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.task import scratch_folder
from surefoot.workflows.tasks.task_run import TASK_STARTED
from surefoot.workflows.tasks.transcript import LogPiece, transcript
from surefoot.workflows.tasks.views import Approval, TaskSummary, TaskView, summary, view

RECENT = 50
"""How many of a trigger's tasks it looks at. It may have made one a minute for years."""


class Tasks:
    """An id may be cut short, as long as it names one task."""

    def __init__(self, services: Services, projects: Projects) -> None:
        self._home, self._database, self._worker = services.home, services.database, services.worker
        self._projects, self._check_cost_limit = projects, services.check_cost_limit

    async def create(
        self, new: NewTask, trigger: str | None = None, cwd: Path | None = None
    ) -> TaskView:
        task = build_task(new, await self._projects.resources(new.project), self._home)
        if new.start:
            await self._check_cost_limits(TaskProgress([f.note(task)]))
        has_own_folder = cwd and task.folder.is_relative_to(scratch_folder(self._home, task.id))
        labels = {CWD: str(cwd)} if has_own_folder else started_above(cwd, task.folder)
        started = replace(TASK_STARTED, labels=TASK_STARTED.labels | labels)

        def create(transaction: Transaction) -> None:
            transaction.create(task.folder, task.name)
            row = {"project": task.project, "trigger": trigger, "created_at": time.time()}
            transaction.sql.execute(tasks.insert().values(id=task.id, **row))
            transaction.send(started, e.Requested(task.goal))
            earlier = task_with_a_model(transaction.sql, task, self._home)
            transaction.note(f.note(task.model_copy(update={"earlier_task": earlier})))
            if not new.start:
                _hold(transaction, "created", "It has not been started.")

        await self._worker.transact(task.id, create)
        return await self.view(task.id)

    async def summaries(self, project: str | None = None) -> list[TaskSummary]:
        """Newest first."""
        query = sa.select(tasks.c.id).order_by(tasks.c.created_at.desc())
        return await self._summaries(query.filter_by(project=project) if project else query)

    async def recent(self, project: str, trigger: str) -> list[TaskSummary]:
        """Those of a trigger's tasks that changed last."""
        query = sa.select(tasks.c.id).filter_by(project=project, trigger=trigger)
        query = query.join(conversations, conversations.c.id == tasks.c.id)
        query = query.order_by(conversations.c.updated_at.desc())
        return await self._summaries(query.limit(RECENT))

    async def view(self, id: str) -> TaskView:
        def read(sql: sa.Connection) -> TaskView:
            progress = TaskProgress.load(sql, task := _locate(sql, id))
            brief = self._summary(sql, progress)
            stopped = brief.status in ("paused", "interrupted", "failed")
            return view(
                brief,
                progress,
                records.runs_of(sql, task),
                approvals=_approvals(sql, task),
                unknown=interrupted(sql, progress)[1] if stopped else [],
                warnings=_warnings(sql, task),
                position=records.length(sql, task),
            )

        return await self._database.read(read)

    async def log(self, id: str, after: int = 0) -> list[LogPiece]:
        def read(sql: sa.Connection) -> list[LogPiece]:
            progress = TaskProgress.load(sql, task := _locate(sql, id))
            entries = records.entries(sql, task, after)
            return list(transcript(progress, records.runs_of(sql, task), entries))

        return await self._database.read(read)

    async def pause(self, id: str) -> TaskView:
        """Steps at work are ended. A resume treats them as it does after a crash."""
        return await self._stop(id, "paused")

    async def cancel(self, id: str) -> TaskView:
        return await self._stop(id, "cancelled")

    async def resume(
        self,
        id: str,
        *,
        reset_blocked: bool = False,
        unknown: f.Choice | None = None,
        skip_runs: Collection[str] = (),
    ) -> TaskView:
        """`unknown`: what to do with the steps whose outcome is, besides those in `skip_runs`."""
        task = await self._startable(id)

        def resume(transaction: Transaction) -> None:
            progress, status = self._locked(transaction, task)
            if status in ("completed", "cancelled"):
                raise Stale(f"Task {task} is {status}. Retry an item, or create another task.")
            if status not in ("running", "waiting"):
                choices = choose(interrupted(transaction.sql, progress)[1], unknown, skip_runs)
                retry = tuple(progress.items_with("blocked")) if reset_blocked else ()
                self._start_again(transaction, progress, f.Resumed(retry, choices=choices))

        await self._worker.transact(task, resume)
        return await self.view(task)

    async def retry(self, id: str, *, failed: bool) -> TaskView:
        """`id` is an item's or, with `failed`, also a task's. `failed` keeps what has finished."""
        prefix, dot, _ = id.partition(".")
        task = await self._startable(prefix)
        item = None if failed and not dot else id

        def retry(transaction: Transaction) -> None:
            progress, status = self._locked(transaction, task)
            if item and item not in progress.task.items:
                raise NotFound(
                    f"There is no item {item!r}. `task info` lists a task's items, and "
                    "`task retry TASK --failed` goes on from its failed steps."
                )
            if status in ("running", "waiting"):
                raise Stale(f"Task {task} is {status}. Pause it first.")
            slots = tuple(failure.slot for failure in Failures(progress).of(item))
            if failed and not slots:
                raise Stale(
                    f"{id} has no failure to retry. `task resume` goes on with a task, and "
                    "`task retry ITEM --force` runs an item's steps again."
                )
            resumed = f.Resumed(() if failed else (id,), slots, item)
            self._start_again(transaction, progress, resumed)

        await self._worker.transact(task, retry)
        return await self.view(task)

    async def _startable(self, id: str) -> str:
        progress = await self._database.read(lambda sql: TaskProgress.load(sql, _locate(sql, id)))
        await self._check_cost_limits(progress)
        return progress.task.id

    async def _check_cost_limits(self, progress: TaskProgress) -> None:
        """Now, and not when their steps are reached, after others have had their effects."""
        for limit in surefoot_driver.cost_limits(progress):
            await self._check_cost_limit(surefoot_driver.PROFILE, limit)

    async def _stop(self, id: str, hold: f.HeldStatus) -> TaskView:
        task = await self._database.read(lambda sql: _locate(sql, id))

        def stop(transaction: Transaction) -> None:
            _, status = self._locked(transaction, task)
            if status in ("completed", "failed", "cancelled"):
                raise Stale(f"Task {task} has already ended: it is {status}.")
            _hold(transaction, hold, f"{hold.capitalize()} by the user.")

        await self._worker.transact(task, stop)
        return await self.view(task)

    async def _summaries(self, ids: sa.Select[str]) -> list[TaskSummary]:
        return await self._database.read(
            lambda sql: [
                self._summary(sql, TaskProgress.load(sql, id)) for id in sql.scalars(ids).all()
            ]
        )

    def _start_again(
        self, transaction: Transaction, progress: TaskProgress, resumed: f.Resumed
    ) -> None:
        continued = tuple(attempt.run for attempt in interrupted(transaction.sql, progress)[0])
        earlier = task_with_a_model(transaction.sql, progress.task, self._home)
        transaction.cancel(None, "The process that ran it had stopped.")
        transaction.send(TASK_STARTED, e.Requested("Go on."))
        transaction.note(f.note(replace(resumed, continued=continued, earlier_task=earlier)))

    def _locked(self, transaction: Transaction, task: str) -> tuple[TaskProgress, str]:
        transaction.lock()
        progress = TaskProgress.load(transaction.sql, task)
        return progress, self._summary(transaction.sql, progress).status

    def _summary(self, sql: sa.Connection, progress: TaskProgress) -> TaskSummary:
        id = progress.task.id
        created_at = sql.execute(sa.select(tasks.c.created_at).filter_by(id=id)).scalar_one()
        return summary(progress, records.runs_of(sql, id), self._worker.alive, created_at)


def _hold(transaction: Transaction, status: f.HeldStatus, reason: str) -> None:
    transaction.cancel(None, reason)
    transaction.note(f.note(f.Held(status, reason)))


def _locate(sql: sa.Connection, id: str) -> str:
    query = sa.select(tasks.c.id).where(tasks.c.id.startswith(id, autoescape=True)).limit(2)
    match sql.scalars(query).all() if id and id.isprintable() else []:
        case [found]:
            return found
        case []:
            raise NotFound(f"There is no task {id!r}. `task list` shows what there is.")
        case _:
            raise BadInput(f"Several tasks start with {id!r}. Give more of the id.")


def _approvals(sql: sa.Connection, task: str) -> list[Approval]:
    answered = {x.card for _, x in records.unread(sql, task) if isinstance(x, e.Answered)}
    return [
        Approval(card.card, card.title)
        for row in records.run_rows(sql, runs.c.conversation == task, runs.c.status == "waiting")
        if row.parent
        for card in State(records.events_of(sql, runs.c.id == row.id)).cards
        if card.card not in answered
    ]


def _warnings(sql: sa.Connection, task: str) -> list[str]:
    """With no run's start among them, a resume does not count as a new job."""
    return warnings_of(records.entries(sql, task, 0, events.c.body.endswith('"type":"warned"}')))
