"""A task's top-level run has no model, and one guarantee: that the workflow has run."""

import time
from collections.abc import Sequence

from surefoot.kernel import events as e
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.next_move import Move, next_move
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.tickets import UNASSIGNED

LABEL = "workflow"
"""The label of every run in a task: `task`, `step` or `agent`."""

TASK_STARTED = e.Started("workflow", labels={LABEL: "task"})


class WorkflowRan(Guarantee):
    waits_for_children = False

    def __init__(self, earlier: Sequence[e.Event]) -> None:
        """`earlier`: the events of the top-level runs before this one."""
        self._progress, self._folded = TaskProgress(earlier), 0

    async def check(self, run: Run) -> Unmet | None:
        if (move := self._next(run)) == "wait":
            return None
        subject = str(len(run.state.events))
        return Unmet("The task can go on.", subject=subject, fix=lambda: self._make(run, move))

    def _next(self, run: Run) -> Move:
        for event in run.state.events[self._folded :]:
            self._progress.apply(event)
        self._folded = len(run.state.events)
        return next_move(self._progress, self._progress.task.tickets(), time.time())

    def _make(self, run: Run, move: Move) -> None:
        if move == "wait":
            return
        if move == e.Ended("completed"):
            tickets = [path for each in self._progress.task.tickets().values() for path in each]
            if tickets or self._progress.loop_had_ended:
                run.warn(*(f"The ticket {x} is still open." for x in tickets), subject="tickets")
        run.journal.record(move if isinstance(move, e.Ended) else f.note(move))
        if isinstance(move, f.Held):
            run.journal.record(e.Ended("cancelled", reason=move.reason))
        elif isinstance(move, f.Assigned):
            file = self._progress.task.items.get(move.slot.item or "", UNASSIGNED)
            title = move.slot.step if file == UNASSIGNED else f"{move.slot.step} on {file}"
            run.delegate(
                move.slot.step, title, title=title, background=False, labels={LABEL: "step"}
            )
