"""An attempt that was cut short goes on in a new run, if its log shows how far it had come."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput, Stale
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.store import records
from surefoot.store.database import Database
from surefoot.store.tables import runs, sessions
from surefoot.workflows.drivers.events import DriverEvent
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.progress import Attempt, Course, TaskProgress

_OF_ITS_PROCESS = f.Launched | f.OutcomeUnknown | DriverEvent


class StepContinued(Guarantee):
    """Comes first, so that the other guarantees find what they noted before the interruption."""

    def __init__(self, assigned: f.Assigned, database: Database) -> None:
        self._earlier, self._database = assigned.continues, database

    async def start(self, run: Run) -> None:
        for event in await self._database.read(self._latest_log):
            if isinstance(event, e.Noted) and not isinstance(f.read(event), _OF_ITS_PROCESS):
                run.journal.record(event)

    def _latest_log(self, sql: sa.Connection) -> list[e.Event]:
        """A run that was briefed has the notes of all before it."""
        logs = (records.events_of(sql, runs.c.id == id) for id in reversed(self._earlier))
        return next((log for log in logs if e.Briefed() in log), [])


def interrupted(sql: sa.Connection, progress: TaskProgress) -> tuple[list[Attempt], list[Attempt]]:
    """Of a task that is not at work: the attempts that can go on, and those that need a choice."""
    found = defaultdict[Course, list[Attempt]](list)
    for slot, (*_, last) in progress.slots.items():
        if not (last.finished or slot in progress.skipped):
            step, can_go_on = (
                progress.task.steps[slot.step],
                _can_go_on(sql, progress.task.id, last),
            )
            found[last.after_interruption(step, can_go_on=can_go_on)].append(last)
    return found["continue"], found["ask"]


def choose(
    unknown: Sequence[Attempt], choice: f.Choice | None, skip_runs: Collection[str]
) -> dict[str, f.Choice]:
    if stray := {*skip_runs} - {attempt.run for attempt in unknown}:
        raise BadInput(f"{min(stray)!r} is no run whose outcome is unknown. See `task info`.")
    choices: dict[str, f.Choice] = dict.fromkeys(skip_runs, "skip")
    for attempt in (each for each in unknown if each.run not in skip_runs):
        if choice is None:
            raise Stale(
                f"Step {attempt.slot.step} was interrupted, and its outcome is unknown. Check what "
                "it did, and resume with `unknown=rerun` or `unknown=skip` (--rerun or --skip)."
            )
        choices[attempt.run] = choice
    return choices


def facts_of(sql: sa.Connection, ids: Sequence[str]) -> list[f.Fact | e.Event]:
    return [f.read(event) for event in records.events_of(sql, runs.c.id.in_(ids))]


def _can_go_on(sql: sa.Connection, task: str, attempt: Attempt) -> bool:
    """Our own agent launches no process, and its log tells all."""
    kinds = {type(fact) for fact in facts_of(sql, [*attempt.assigned.continues, attempt.run])}
    if f.Exited in kinds or f.Launched not in kinds or attempt.assigned.only_merges:
        return True
    session = sa.select(sessions.c.id).filter_by(task=task, alias=attempt.assigned.session or "")
    return f.OutcomeUnknown not in kinds and sql.scalar(session) is not None
