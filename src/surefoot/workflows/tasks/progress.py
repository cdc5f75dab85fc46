"""A task's state, as a fold of its top-level runs. Each resume starts another of those."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.store import records
from surefoot.store.tables import runs
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.task import InvariantStep, Task, is_guard, item_id
from surefoot.workflows.tasks.tickets import UNASSIGNED

UNRESOLVED = ("unresolved", "qa_failed")


@dataclass
class Attempt:
    assigned: f.Assigned
    run: str = ""
    ending: e.Ended | None = None
    finished: f.Finished | None = None
    """None after an ending: it was interrupted."""
    may_repeat: bool = False
    """The user has resumed the task since."""

    @property
    def slot(self) -> f.Slot:
        return self.assigned.slot

    @property
    def failed(self) -> bool:
        return bool(self.finished and self.finished.failure)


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
        self.skipped: set[f.Slot] = set()
        self.marks: dict[f.Slot, f.Marked] = {}
        self.statuses: dict[str, str] = {}
        self.reasons: dict[str, str] = {}
        self.finalized: set[str] = set()
        """In this cycle."""
        self.loop_ended: f.LoopEnded | None = None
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
                self._items_ever = len(fact.items)
            case f.Held():
                self.held = fact
            case f.Resumed(retry):
                self._resume(retry)
            case f.CycleBegan(cycle, at):
                self.cycle, self.marks = cycle, {}
                self.finalized = set(self.items_with("blocked"))
                self.cycle_starts.append(at)
            case f.Assigned():
                self._assigned = fact
            case e.Delegated(child) if self._assigned:
                self.attempts[child] = attempt = Attempt(self._assigned, child)
                self.slots.setdefault(attempt.slot, []).append(attempt)
            case e.Returned():
                self._return(fact)
            case f.Skipped(slot):
                self.skipped.add(slot)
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

    def results(self, item: str | None = None) -> dict[f.Slot, f.Finished]:
        """How this cycle's steps ended: the task's and one item's, or with None, all."""
        return {
            slot: finished
            for slot, attempts in self.slots.items()
            if self.concerns(slot, item) and (finished := attempts[-1].finished)
        }

    def concerns(self, slot: f.Slot, item: str | None) -> bool:
        return slot.cycle == self.cycle and (item is None or slot.item in (None, item))

    def mark(self, item: str) -> f.Marked | None:
        return next((m for m in reversed(self.marks.values()) if m.slot.item in (None, item)), None)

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
            attempt.finished = f.Finished(None, ending.reason, unresolved=True)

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

    def _resume(self, retry: tuple[str, ...]) -> None:
        self.held, self.ended, self.cycle_starts = None, None, []
        for attempt in self.attempts.values():
            attempt.may_repeat = True
        # An invariant that halted the task gets another look.
        self._drop({slot for slot, tries in self.slots.items() if self._halted(tries[-1])})
        for item in retry:
            self._drop(self._retried(item))
            self.statuses[item], self.loop_ended = "pending", None
            self.finalized.discard(item)

    def _halted(self, attempt: Attempt) -> bool:
        step = self.task.steps[attempt.slot.step]
        halts = isinstance(step, InvariantStep) and step.invariant.on_violation == "halt"
        return halts and attempt.failed

    def _retried(self, item: str) -> set[f.Slot]:
        """The item's steps, the task's from the first that failed, and whatever judged them."""
        dropped = {slot for slot in (*self.slots, *self.skipped, *self.marks) if slot.item == item}
        again = not any(step.runs_per_item for step in self.task.spec.steps)
        for slot in (*self.slots, *self.skipped, *self.marks):
            if slot.cycle == self.cycle and slot.item is None:
                step = self.task.steps[slot.step]
                again = again or any(attempt.failed for attempt in self.slots.get(slot, [])[-1:])
                if again or is_guard(step) or isinstance(step, InvariantStep):
                    dropped.add(slot)
        return dropped

    def _drop(self, slots: set[f.Slot]) -> None:
        self.skipped -= slots
        for slot in slots:
            self.slots.pop(slot, None)
            self.marks.pop(slot, None)
