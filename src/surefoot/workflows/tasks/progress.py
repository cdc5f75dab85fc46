"""A task's state, as a fold of its top-level runs. Each resume starts another of those."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, Self

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.store import records
from surefoot.store.tables import runs
from surefoot.workflows.manifests import Step
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks import retry
from surefoot.workflows.tasks.task import Task, item_id
from surefoot.workflows.tasks.tickets import UNASSIGNED

Course = f.Choice | Literal["continue", "ask"]


def is_unresolved(status: str) -> bool:
    """Also a manifest's own status that says so, as `build_failed` does."""
    return status == "unresolved" or status.rpartition("_")[2] == "failed"


@dataclass
class Attempt:
    assigned: f.Assigned
    run: str = ""
    ending: e.Ended | None = None
    finished: f.Finished | None = None
    """None after an ending: it was interrupted."""
    continued: bool = False
    """The user has resumed the task since, and it can go on from where it was."""
    choice: f.Choice | None = None
    """The user's, if its outcome is unknown."""

    @property
    def slot(self) -> f.Slot:
        return self.assigned.slot

    @property
    def failed(self) -> bool:
        return bool(self.finished and self.finished.failure)

    def after_interruption(self, step: Step, *, can_go_on: bool) -> Course:
        if self.choice:
            return self.choice
        if can_go_on:
            return "continue"
        if self.assigned.only_merges:
            return "skip"
        return "ask" if step.behavior.side_effect_class == "non_idempotent_external" else "rerun"


class TaskProgress:
    task: Task

    def __init__(self, events: Iterable[e.Event]) -> None:
        self.cycle = 0
        self.cycle_starts: list[float] = []
        """Since the last resume."""
        self.attempts: dict[str, Attempt] = {}
        """Every one, by its run."""
        self.slots: dict[f.Slot, list[Attempt]] = {}
        """Those that count: a retry drops some."""
        self.skipped: dict[f.Slot, f.Skipped] = {}
        self.overdue: set[tuple[str, str | None]] = set()
        """Steps, with their items, that a failure has kept from their turn."""
        self.retried: set[tuple[str, str | None]] = set()
        """Failed ones that the user has asked for. No prehook may skip them."""
        self.responses: dict[f.Slot, tuple[str, ...]] = {}
        """The failed steps that each ran for."""
        self.handled: dict[f.Slot, str] = {}
        self.marks: dict[f.Slot, f.Marked] = {}
        self.statuses: dict[str, str] = {}
        self.reasons: dict[str, str] = {}
        self.finalized: set[str] = set()
        """In this cycle."""
        self.loop_ended: f.LoopEnded | None = None
        self.only: str | None = None
        """The item that is being retried, if there are others."""
        self.loop_had_ended = False
        """Before that retry."""
        self.earlier_task: str | None = None
        """One in which a model had worked in the same folder when this one was last started."""
        self.held: f.Held | None = None
        self.ended: e.Ended | None = None
        self.generated: dict[str, f.NewItem] = {}
        """The items that steps have added or described, by id."""
        self._items_ever = 0
        self._assigned: f.Assigned | None = None
        for event in events:
            self.apply(event)

    @classmethod
    def load(cls, sql: sa.Connection, task: str) -> Self:
        return cls(records.events_of(sql, runs.c.conversation == task, runs.c.parent.is_(None)))

    def apply(self, event: e.Event) -> None:
        match fact := f.read(event):
            case Task():
                self.task, self.statuses = fact, dict.fromkeys(fact.items, "pending")
                self._items_ever, self.earlier_task = len(fact.items), fact.earlier_task
            case f.Held():
                self.held = fact
            case f.Resumed():
                self._resume(fact)
            case f.CycleBegan(cycle, at):
                self.cycle, self.marks = cycle, {}
                self.finalized = set(self.items_with("blocked"))
                self.cycle_starts.append(at)
            case f.Assigned():
                self._assigned = fact
                for steps in (self.overdue, self.retried):
                    steps.discard((fact.slot.step, fact.slot.item))
            case e.Delegated(child) if self._assigned:
                self.attempts[child] = attempt = Attempt(self._assigned, child)
                self.slots.setdefault(attempt.slot, []).append(attempt)
            case e.Returned():
                self._return(fact)
            case f.Skipped(slot):
                self.skipped[slot] = fact
                (self.overdue.add if fact.stopped_by else self.overdue.discard)(
                    (slot.step, slot.item)
                )
            case f.Responded(slot, to):
                self.responses[slot] = to
            case f.Handled(slot, how):
                self.handled[slot] = how
            case f.Marked(slot):
                self.marks[slot] = fact
            case f.Finalized(item, status, reason):
                self.statuses[item], self.reasons[item] = status, reason
                self.finalized.add(item)
            case f.LoopEnded():
                self.loop_ended = fact
            case e.Ended():
                self.ended = fact
                for attempt in self.attempts.values():
                    attempt.ending = attempt.ending or e.Ended("cancelled", reason=fact.reason)
            case _:
                pass

    def items_with(self, *statuses: str) -> list[str]:
        return [item for item, status in self.statuses.items() if status in statuses]

    def unresolved_items(self) -> list[str]:
        return [item for item, status in self.statuses.items() if is_unresolved(status)]

    def results(self, item: str | None = None) -> dict[f.Slot, f.Finished]:
        """How this cycle's steps ended: the task's and one item's, or with None, all."""
        return {
            slot: finished
            for slot, attempts in self.slots.items()
            if self.concerns(slot, item) and (finished := attempts[-1].finished)
        }

    def concerns(self, slot: f.Slot, item: str | None) -> bool:
        return slot.cycle == self.cycle and (item is None or slot.item in (None, item))

    def mark(self, item: str, besides: Collection[f.Slot] = ()) -> f.Marked | None:
        ours = (m for m in reversed(self.marks.values()) if m.slot.item in (None, item))
        return next((mark for mark in ours if mark.slot not in besides), None)

    def claimed(self, slot: f.Slot) -> f.Claimed | None:
        finished = self.slots[slot][-1].finished if slot in self.slots else None
        return finished.claimed if finished else None

    def metrics(self, item: str | None) -> dict[str, float]:
        """The latest of each name, over all cycles."""
        ours = (a for a in self.attempts.values() if item is None or a.slot.item in (None, item))
        return {k: v for a in ours if a.finished for k, v in a.finished.metrics.items()}

    def most_failures(self, item: str) -> int:
        """Of any one of its steps, over all cycles."""
        failed = (s.step for s, tries in self.slots.items() if s.item == item and tries[-1].failed)
        return max(Counter(failed).values(), default=0)

    def _return(self, returned: e.Returned) -> None:
        attempt, ending = self.attempts[returned.child], returned.ending
        attempt.ending = ending
        if returned.note and isinstance(last := f.read(returned.note), f.Finished):
            attempt.finished = last
            for generated in last.generated:
                self._add_items(generated, by_task=attempt.slot.item is None)
        elif ending.status == "failed":  # The harness failed it, before it could say how it went.
            attempt.finished = f.Finished(None, ending.reason or "Its run failed.", unresolved=True)

    def _add_items(self, generated: f.Generated, *, by_task: bool) -> None:
        """A file that is an item already keeps its id. Real items oust the placeholder."""
        known = {file: id for id, file in self.task.items.items()}
        items = {} if generated.replace else dict(self.task.items)
        if by_task:
            items.pop(known.get(UNASSIGNED, ""), None)
        for new in generated.items:
            self._items_ever += new.file not in known
            id = known.get(new.file) or item_id(self.task.id, self._items_ever)
            items[id], self.generated[id] = new.file, new
        self.task = self.task.model_copy(update={"items": items})
        self.statuses = {id: self.statuses.get(id, "pending") for id in items}

    def _resume(self, resumed: f.Resumed) -> None:
        self.held, self.ended, self.cycle_starts = None, None, []
        self.earlier_task = resumed.earlier_task or self.earlier_task
        self.only = resumed.only if len(self.task.items) > 1 else None
        self.loop_had_ended = self.loop_ended is not None
        for run in resumed.continued:
            self.attempts[run].continued = True
        for run, choice in resumed.choices.items():
            self.attempts[run].choice = choice
        for slot in retry.taken_back(self, resumed):
            for by_slot in (self.slots, self.skipped, self.marks, self.responses, self.handled):
                by_slot.pop(slot, None)
        # A response that has finished does not run again, and so answers for no new failure.
        self.responses |= dict.fromkeys(retry.after(self, resumed.failed, self.responses), ())
        self.retried |= {(slot.step, slot.item) for slot in resumed.failed}
        self.overdue |= self.retried
        if resumed.retry or resumed.failed:
            self.loop_ended = None
            retried = [*resumed.retry, *(slot.item for slot in resumed.failed if slot.item)]
            for item in (*retried, *self.items_with("pending"), *self.unresolved_items()):
                self.statuses[item] = "pending"
                self.finalized.discard(item)
