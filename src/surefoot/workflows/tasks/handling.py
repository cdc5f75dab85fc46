"""Which steps run while a failure stands, and when they have handled it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from surefoot.workflows.expressions import ExpressionError, holds
from surefoot.workflows.manifests import Step
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.failures import Failure, Failures, concerns
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.task import flattened, is_guard
from surefoot.workflows.tasks.variables import Tickets, has_role, item_variables

_FAILURE_PLACEHOLDERS = {"build": "{build_errors", "test": "{test_failures"}


class Handling:
    def __init__(self, progress: TaskProgress, failures: Failures, tickets: Tickets) -> None:
        self._progress, self._task = progress, progress.task
        self._failures, self._tickets = failures, tickets

    def decide(self, step: Step, slot: f.Slot) -> f.Skipped | f.Responded | None:
        """For a step that has not begun. With None, it simply runs."""
        earlier = self._failures.before(slot)
        stopping = [each for each in earlier if self._stops(each, slot)]
        retried = any((x.id, slot.item) in self._progress.retried for x in flattened([step]))
        try:
            if step.prehook and not retried and not self._holds(step.prehook.when, slot):
                return f.Skipped(slot, step.prehook.reason or f"`{step.prehook.when}` is false.")
        except ExpressionError:
            if not stopping:
                raise
            return _stopped(
                slot, stopping
            )  # It may well need the result of a step that is missing.
        if causes := self._causes(step, slot, [x for x in earlier if concerns(x.slot, slot)]):
            return f.Responded(slot, causes)
        if step.chain_steps or step.running_builtin:
            return None  # It runs nothing itself.
        stopping = [each for each in stopping if not self._prepares_next_cycle(step, each)]
        return _stopped(slot, stopping) if stopping else None

    def handled_by(self, step: Step, slot: f.Slot) -> Iterator[f.Handled]:
        """For a step that has succeeded."""
        causes = self._progress.responses.get(slot)
        for failure in self._failures.of(slot.item) if causes else ():
            if failure.slot.step not in (causes or ()) or failure.result.unresolved:
                continue
            if has_role(step, "retest"):
                how = f"Step {step.id} has passed."
            elif tickets := {*failure.result.new_tickets}:
                active = self._tickets[failure.slot.item or self._task.first_item]
                how = "Its ticket is closed." if tickets.isdisjoint(active) else None
            else:  # Where the step will run again, that shows whether the response has helped.
                repeats = self._failures.repeats(failure)
                how = None if repeats else f"Step {step.id} has responded to it."
            if how and not self._failures.stopped_by(failure):
                yield f.Handled(failure.slot, how)

    def _stops(self, failure: Failure, slot: f.Slot) -> bool:
        """A chain that responds to a failure runs whole, until one of its own links fails."""
        order = self._task.order
        return self._failures.stops(failure, slot.step) and not any(
            replace(slot, step=chain.id) in self._progress.responses
            and order[failure.slot.step] < order[chain.id]
            for chain in self._task.within[slot.step]
        )

    def _causes(self, step: Step, slot: f.Slot, failures: list[Failure]) -> tuple[str, ...]:
        """The failed steps that it runs for: by its role, or as its prehook is true due to them."""
        repairs = has_role(step, "fix") or has_role(step, "retest")
        causes = [x.slot.step for x in failures if repairs and self._is_finding(x)]
        if step.prehook and failures:
            when, steps = step.prehook.when, [*dict.fromkeys(x.slot.step for x in failures)]

            def holds_with(failed: str | None) -> bool | None:
                try:
                    return self._holds(
                        when, slot, {x.slot for x in failures if x.slot.step != failed}
                    )
                except ExpressionError:
                    return None

            if holds_with(None) is False:
                causes += filter(holds_with, steps)
        return tuple(dict.fromkeys(causes))

    def _is_finding(self, failure: Failure) -> bool:
        """It is what `fix` and `retest` steps are there for."""
        is_qa = has_role(self._task.steps[failure.slot.step], "qa")
        return is_qa or bool(failure.result.new_tickets)

    def _prepares_next_cycle(self, step: Step, failure: Failure) -> bool:
        within = self._task.within[step.id]
        reads = _FAILURE_PLACEHOLDERS.get(failure.slot.step)
        prompt = self._task.prompts.get(step.id, "") if step.capability else ""
        return self._failures.later_cycle_may_mend(failure) and (
            any(is_guard(each) or has_role(each, "fix") for each in within)
            or any(x.behavior.side_effect_class in ("none", "workspace_only") for x in within)
            or bool(reads and reads in prompt)
        )

    def _holds(self, when: str, slot: f.Slot, had_passed: Collection[f.Slot] = ()) -> bool:
        variables = item_variables(self._progress, slot.item, self._tickets, slot.step, had_passed)
        return holds(when, variables, self._task.variables)


def _stopped(slot: f.Slot, failures: list[Failure]) -> f.Skipped:
    steps = tuple(dict.fromkeys(failure.slot.step for failure in failures))
    return f.Skipped(slot, f"It comes after {' and '.join(steps)}, which failed.", steps)
