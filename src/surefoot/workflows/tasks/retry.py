"""What a resume or a retry takes back, so that it is run or decided again."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import TYPE_CHECKING

from surefoot.workflows.tasks.facts import Resumed, Slot
from surefoot.workflows.tasks.task import InvariantStep, is_guard

if TYPE_CHECKING:
    from surefoot.workflows.tasks.progress import TaskProgress


def taken_back(progress: "TaskProgress", resumed: Resumed) -> set[Slot]:
    slots = {*_halting_invariants(progress)}
    for item in resumed.retry:
        slots.update(_of_item(progress, item))
    for slot in resumed.failed:  # With the chains around it, and wherever it was skipped since.
        for step, cycle in product(progress.task.within[slot.step], {slot.cycle, progress.cycle}):
            slots.add(Slot(cycle, step.id, slot.item))
    if resumed.retry or resumed.failed:
        slots.update(_checks_of_the_work(progress))
        # A step that another failure still stops is stopped again.
        stopped = (slot for slot, skipped in progress.skipped.items() if skipped.stopped_by)
        slots.update(slot for slot in stopped if _is_now(progress, slot))
        by_prehook = progress.skipped.keys() - progress.slots.keys()
        slots.update(after(progress, resumed.failed, by_prehook))
    return slots


def after(progress: "TaskProgress", failed: Collection[Slot], slots: Collection[Slot]) -> set[Slot]:
    """Those of this cycle whose turn came after a failure that concerns them."""
    order = progress.task.order
    first: dict[str | None, int] = {}
    for slot in sorted(failed, key=lambda slot: order[slot.step]):
        first.setdefault(slot.item, order[slot.step])
    return {
        slot
        for slot in slots
        for item in ((None, slot.item) if slot.item else first)
        if _is_now(progress, slot) and item in first and first[item] < order[slot.step]
    }


def _halting_invariants(progress: "TaskProgress") -> Iterator[Slot]:
    for slot, attempts in progress.slots.items():
        step = progress.task.steps[slot.step]
        halts = isinstance(step, InvariantStep) and step.invariant.on_violation == "halt"
        if halts and attempts[-1].failed:
            yield slot


def _checks_of_the_work(progress: "TaskProgress") -> Iterator[Slot]:
    """Invariants that held before the retried steps may not hold after them."""
    for slot in progress.slots:
        if _is_now(progress, slot) and isinstance(progress.task.steps[slot.step], InvariantStep):
            yield slot


def _of_item(progress: "TaskProgress", item: str) -> Iterator[Slot]:
    """The item's steps, the task's from the first that failed, and the guards."""
    again = not any(step.runs_per_item for step in progress.task.spec.steps)
    for slot in (*progress.slots, *progress.skipped, *progress.marks):
        if slot.item == item:
            yield slot
        elif slot.item is None and _is_now(progress, slot):
            step = progress.task.steps[slot.step]
            again = again or any(attempt.failed for attempt in progress.slots.get(slot, [])[-1:])
            if again or is_guard(step):
                yield slot


def _is_now(progress: "TaskProgress", slot: Slot) -> bool:
    return slot.cycle == progress.cycle
