"""A task as the API shows it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from surefoot.kernel.model import Usage
from surefoot.store.records import RunRow
from surefoot.workflows.drivers import Provider
from surefoot.workflows.manifests import Step
from surefoot.workflows.tasks.failures import Failures
from surefoot.workflows.tasks.progress import Attempt, TaskProgress
from surefoot.workflows.tasks.task import flattened, is_guard
from surefoot.workflows.tasks.tickets import UNASSIGNED

TaskStatus = Literal[
    "created", "running", "waiting", "paused", "interrupted", "completed", "failed", "cancelled"
]
StepStatus = Literal[
    "pending", "running", "waiting", "interrupted", "skipped", "succeeded", "failed"
]


@dataclass(frozen=True)
class TaskSummary:
    """Its id is also its conversation's. `waiting` means that a card needs an answer."""

    id: str
    name: str
    status: TaskStatus
    reason: str | None
    goal: str
    project: str
    workflow: str
    workspace: str
    created_at: float
    cycle: int
    stop_reason: str | None
    total_items: int
    finished_items: int
    failed_items: int
    failed_steps: int
    usage: Usage


@dataclass(frozen=True)
class StepView:
    """A step of the workflow, in this cycle. Steps with a session in common share a history."""

    id: str
    type: str
    scope: Literal["task", "item"]
    chain: str | None
    is_guard: bool
    resumes_session: bool
    status: StepStatus
    sessions: list[str]
    failed: int


@dataclass(frozen=True)
class ItemView:
    id: str
    path: str
    status: str
    reason: str | None


@dataclass(frozen=True)
class StepRun:
    """One attempt at a step. `session` is an alias of ours."""

    id: str
    step: str
    cycle: int
    item: str | None
    status: StepStatus
    agent: str | None
    provider: Provider
    session: str | None
    resumed: bool
    exit_code: int | None
    failure: str | None
    usage: Usage


@dataclass(frozen=True)
class SkippedStep:
    """A step that did not run in this cycle."""

    step: str
    item: str | None
    reason: str


@dataclass(frozen=True)
class Approval:
    """An open card. Answer it as any conversation's."""

    card: str
    title: str


@dataclass(frozen=True)
class TaskView:
    task: TaskSummary
    steps: list[StepView]
    items: list[ItemView]
    runs: list[StepRun]
    approvals: list[Approval]
    skipped: list[SkippedStep]
    unknown: list[StepRun]
    """Interrupted, with an unknown outcome. A resume must say whether they run again."""
    warnings: list[str]
    position: int
    """The last in its conversation's log. To see only what happens next, follow from there."""


Alive = Callable[[str | None], bool]
"""Whether a worker is. None stands for any that takes runs from the queue."""

_PRECEDENCE: Sequence[StepStatus] = ("waiting", "running", "interrupted", "failed", "succeeded")


def summary(
    progress: TaskProgress, rows: Sequence[RunRow], alive: Alive, created_at: float
) -> TaskSummary:
    task, (status, reason) = progress.task, _status(progress, rows, alive)
    spent = [a.finished.usage for a in progress.attempts.values() if a.finished]
    failed = len(progress.unresolved_items()) + len(progress.items_with("blocked"))
    return TaskSummary(
        id=task.id,
        name=task.name,
        status=status,
        reason=reason,
        goal=task.goal,
        project=task.project,
        workflow=task.workflow,
        workspace=task.workspace,
        created_at=created_at,
        cycle=progress.cycle,
        stop_reason=progress.loop_ended.reason if progress.loop_ended else None,
        total_items=len(task.items),
        finished_items=len(task.items) - failed - len(progress.items_with("pending")),
        failed_items=failed,
        failed_steps=sum(attempts[-1].failed for attempts in progress.slots.values()),
        usage=Usage.total([usage for usage in spent if usage != Usage()]),
    )


def view(
    task: TaskSummary,
    progress: TaskProgress,
    rows: Sequence[RunRow],
    *,
    approvals: list[Approval],
    unknown: Sequence[Attempt],
    warnings: list[str],
    position: int,
) -> TaskView:
    busy = {id for row in rows if row.status == "running" for id in (row.id, row.parent)}
    runs = {id: _run(attempt, task.status, id in busy) for id, attempt in progress.attempts.items()}
    at_work = {run.item for run in runs.values() if run.status in ("running", "waiting")}
    items = [
        ItemView(id, path, "running", None)
        if at_work & {id, None}
        else ItemView(id, path, progress.statuses[id], progress.reasons.get(id))
        for id, path in progress.task.items.items()
    ]
    tops = progress.task.spec.steps
    steps = [_step(step, top, progress, runs) for top in tops for step in flattened([top])]
    skips = progress.skipped.values()
    return TaskView(
        task,
        steps,
        items,
        list(runs.values()),
        approvals,
        [
            SkippedStep(x.slot.step, x.slot.item, x.reason)
            for x in skips
            if x.slot.cycle == task.cycle
        ],
        [runs[attempt.run] for attempt in unknown],
        [*dict.fromkeys([*warnings, *_own_warnings(progress)])],
        position,
    )


def _own_warnings(progress: TaskProgress) -> Iterator[str]:
    for slot in progress.skipped:
        if slot in progress.slots:  # It had begun.
            yield f"Step {slot.step} was interrupted and then skipped, so its outcome is unknown."
    files = defaultdict[tuple[str, str], list[str]](list)
    for slot, how in Failures(progress).never_passed():
        files[slot.step, how].append(progress.task.items.get(slot.item or "", UNASSIGNED))
    for (step, how), (first, *others) in files.items():
        where = f" on {first}" * (first != UNASSIGNED) + f" and {len(others)} more" * bool(others)
        yield f"Step {step} failed{where}, and has not passed since. {how}"


def _status(
    progress: TaskProgress, rows: Sequence[RunRow], alive: Alive
) -> tuple[TaskStatus, str | None]:
    if progress.held:
        return progress.held.status, progress.held.reason
    if progress.ended:
        return progress.ended.status, progress.ended.reason
    if not (workers := {row.worker for row in rows if row.status == "running"}):
        return "waiting", None
    if any(map(alive, {*workers, None})):  # Whoever serves the queue takes over from the dead.
        return "running", None
    return "interrupted", "The process that ran it has stopped."


def _run(attempt: Attempt, task: TaskStatus, busy: bool) -> StepRun:
    assigned, finished = attempt.assigned, attempt.finished
    status: StepStatus = "running" if busy else "waiting"
    if finished:
        status = "failed" if finished.failure else "succeeded"
    elif attempt.ending and assigned.only_merges:
        status = "skipped"
    elif attempt.ending or task == "interrupted":
        status = "interrupted"
    return StepRun(
        id=attempt.run,
        step=attempt.slot.step,
        cycle=attempt.slot.cycle,
        item=attempt.slot.item,
        status=status,
        agent=assigned.agent,
        provider=assigned.provider,
        session=assigned.session,
        resumed=assigned.resumes,
        exit_code=finished.exit_code if finished else None,
        failure=finished.failure if finished else None,
        usage=finished.usage if finished else Usage(),
    )


def _step(step: Step, top: Step, progress: TaskProgress, runs: dict[str, StepRun]) -> StepView:
    ids, cycle = {s.id for s in flattened([step])}, progress.cycle
    tried = {slot: tries for slot, tries in progress.slots.items() if slot.step in ids}
    if not progress.task.repeats(step.id):
        cycle = max((s.cycle for s in (*tried, *progress.skipped) if s.step in ids), default=1)
    latest = [runs[tries[-1].run] for slot, tries in tried.items() if slot not in progress.skipped]
    current = [run for run in latest if run.cycle == cycle]
    otherwise: StepStatus = "pending"
    if any(slot.step in {*ids, top.id} and slot.cycle == cycle for slot in progress.skipped):
        otherwise = "skipped"
    elif step.running_builtin == "loop_guard" and progress.loop_ended:
        otherwise = "succeeded"
    seen: list[StepStatus] = [s for s in _PRECEDENCE if any(r.status == s for r in current)]
    return StepView(
        id=step.id,
        type=step.type,
        scope="item" if top.runs_per_item and not is_guard(top) else "task",
        chain=None if step is top else top.id,
        is_guard=is_guard(top),
        resumes_session=step.behavior.driver_requirements.session_resume,
        status=seen[0] if seen else otherwise,
        sessions=list(dict.fromkeys(run.session for run in current if run.session)),
        failed=sum(run.status == "failed" for run in latest),
    )
