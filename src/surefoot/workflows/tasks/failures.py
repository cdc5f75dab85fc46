"""Which failures stand: those of steps that have not passed since, and that nothing has handled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from surefoot.workflows.manifests.workflow import Reaction
from surefoot.workflows.tasks.facts import Finished, Slot
from surefoot.workflows.tasks.progress import TaskProgress, is_unresolved
from surefoot.workflows.tasks.task import InvariantStep
from surefoot.workflows.tasks.tickets import UNASSIGNED


@dataclass(frozen=True)
class Failure:
    slot: Slot
    result: Finished
    reason: str
    excused: bool
    """By an `on_failure`. It does not stand, though it still ends the chain that excuses it."""


class Failures:
    """As they are at one moment."""

    def __init__(self, progress: TaskProgress) -> None:
        self._progress, self._task = progress, progress.task

    @cached_property
    def _latest(self) -> list[tuple[Slot, Finished]]:
        """Each step's last result on each item."""
        latest = {
            (slot.step, slot.item): (slot, attempt.finished)
            for slot, attempts in self._progress.slots.items()
            for attempt in attempts
            if attempt.finished
        }
        return [*latest.values()]

    @cached_property
    def _by_item(self) -> dict[str | None, list[Failure]]:
        found: dict[str | None, list[Failure]] = {item: [] for item in (None, *self._task.items)}
        for slot, result in self._latest:
            # An invariant has its `on_violation`.
            is_invariant = isinstance(self._task.steps[slot.step], InvariantStep)
            handled = is_invariant or slot in self._progress.handled
            if not handled and slot.item in found and (reason := why_failed(result)):
                reactions = [reaction for _, reaction in self._reactions(slot, result)]
                excused = bool(reactions) and not result.unresolved and not _fails(reactions[0])
                found[slot.item].append(Failure(slot, result, reason, excused))
        return found

    def of(self, item: str | None) -> list[Failure]:
        """The task's own and one item's or, with None, all."""
        return [failure for failure in self._with_excused(item) if not failure.excused]

    def never_passed(self) -> Iterator[tuple[Slot, str]]:
        """Those that do not stand, with what handled each. A ticket has its own record of that."""
        for slot, result in self._latest:
            if slot in self._progress.handled and not result.new_tickets:
                yield slot, self._progress.handled[slot]
        for failure in (each for each in self._with_excused(None) if each.excused):
            owner, _ = next(self._reactions(failure.slot, failure.result))
            yield failure.slot, f"The `on_failure` of {owner} has handled it."

    def before(self, slot: Slot) -> list[Failure]:
        """Those that a step depends on. Past a task step that one stopped, every item does."""
        order, place = self._task.order, self._task.order[slot.step]
        shared = {failed for failed, item, step in self._stops if not item and order[step] < place}
        return [
            failure
            for failure in self._with_excused(None if shared else slot.item)
            if order[failure.slot.step] < place
            and (concerns(failure.slot, slot) or failure.slot.step in shared)
            and not (failure.excused and failure.slot.cycle < slot.cycle)
        ]

    def stopped_by(self, failure: Failure) -> list[str]:
        """The steps that it has kept from running in this cycle."""
        slot = failure.slot
        ours = (
            step
            for failed, item, step in self._stops
            if failed == slot.step and (slot.item is None or item in (None, slot.item))
        )
        return list(dict.fromkeys(ours))

    def stops(self, failure: Failure, step: str) -> bool:
        """A chain's `on_failure` speaks for the steps after the chain, and not for its links."""
        around = {chain.id for chain in self._task.within[step]}
        return not any(
            owner not in around and not (reaction.action == "early_return" and _fails(reaction))
            for owner, reaction in self._reactions(failure.slot, failure.result)
        )

    def repeats(self, failure: Failure) -> bool:
        """Its step is part of a loop."""
        return self._task.last_cycle != 1 and self._task.repeats(failure.slot.step)

    def later_cycle_may_mend(self, failure: Failure) -> bool:
        last = self._task.last_cycle
        follows = last is None or self._progress.cycle < last
        return follows and (self.repeats(failure) or bool(failure.result.new_tickets))

    def describe(self, failure: Failure) -> str:
        file = self._task.items.get(failure.slot.item or "", UNASSIGNED)
        where = "" if file == UNASSIGNED else f" on {file}"
        stopped = ", ".join(self.stopped_by(failure))
        so = f", so {stopped} did not run" if stopped else ""
        tickets = failure.result.new_tickets
        filed = f" Its ticket is {tickets[0]}." if tickets else ""
        return f"Step {failure.slot.step} failed{where}{so}.{filed} {failure.reason}"

    @cached_property
    def _stops(self) -> list[tuple[str, str | None, str]]:
        """The failed step, and the item and step that it stopped."""
        return [
            (failed, slot.item, slot.step)
            for slot, skipped in self._progress.skipped.items()
            if slot.cycle == self._progress.cycle
            for failed in skipped.stopped_by
        ]

    def _with_excused(self, item: str | None) -> list[Failure]:
        items = (None, item) if item else self._by_item
        return [failure for each in items for failure in self._by_item[each]]

    def _reactions(self, slot: Slot, result: Finished) -> Iterator[tuple[str, Reaction]]:
        """The step's own, and then those of the chains that it is in."""
        for step in self._task.within[slot.step] if result.failure else ():
            if step.behavior.on_failure:
                yield step.id, step.behavior.on_failure


def why_failed(result: Finished) -> str | None:
    """An agent that marks its item as failed has found a failure, though its own work went well."""
    if not result.failure and (claimed := result.claimed) and is_unresolved(claimed.status):
        return f"Its agent marked the item {claimed.status}. {claimed.summary}".strip()
    return result.failure


def concerns(one: Slot, other: Slot) -> bool:
    return None in (one.item, other.item) or one.item == other.item


def _fails(reaction: Reaction) -> bool:
    return reaction.action != "continue" and is_unresolved(reaction.status or "")
