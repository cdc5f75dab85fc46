"""What a task does next: a pure decision over its progress, its tickets and the time.

Each method walks a part of the workflow, passes over what the log says is done, and yields what
is not. Only the first thing yielded is ever taken, so the code reads as the whole task would run.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Literal

from surefoot.kernel.events import Ended
from surefoot.workflows.manifests import Step
from surefoot.workflows.manifests.workflow import Checkpoint
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.assignment import assign
from surefoot.workflows.tasks.failures import Failures
from surefoot.workflows.tasks.finalize import finalize
from surefoot.workflows.tasks.handling import Handling
from surefoot.workflows.tasks.next_cycle import after_retry, all_resolved, converged, next_cycle
from surefoot.workflows.tasks.progress import Attempt, TaskProgress, is_unresolved
from surefoot.workflows.tasks.task import flattened, is_guard
from surefoot.workflows.tasks.variables import Tickets, item_variables

Move = f.Fact | Ended | Literal["wait"]
Moves = Iterator[Move]
Succeeded = Generator[Move, None, bool | None]
"""Returns whether the step succeeded, or None if it did not run."""


def next_move(progress: TaskProgress, tickets: Tickets, now: float) -> Move:
    return next(_Walk(progress, tickets, now).whole())


class _Walk:
    def __init__(self, progress: TaskProgress, tickets: Tickets, now: float) -> None:
        self.progress, self.tickets, self.now = progress, tickets, now
        self.task, self.spec, self.cycle = progress.task, progress.task.spec, progress.cycle
        self.failures = Failures(progress)
        self.handling = Handling(progress, self.failures, tickets)

    def whole(self) -> Moves:
        if not self.cycle:
            yield f.CycleBegan(1, self.now)
        if not self.progress.loop_ended:
            yield from self.one_cycle()
            yield from self.guards()
            yield from next_cycle(self.progress, self.failures, self.now)
        if standing := self.failures.of(None):
            more = f"\nFailed steps besides: {len(standing) - 1}." * (len(standing) > 1)
            yield Ended("failed", reason=self.failures.describe(standing[0]) + more)
        yield from self.invariants("before_complete")
        yield self.ending()

    def one_cycle(self) -> Moves:
        yield from self.invariants("before_cycle")
        steps = [step for step in self.spec.steps if not is_guard(step)]
        for per_item, group in groupby(steps, lambda step: step.runs_per_item):
            segment = list(group)
            yield from self.across_items(segment) if per_item else self.in_order(segment, None)
            if any("implement" in (step.id, step.type) for step in flattened(segment)):
                yield from self.invariants("after_implement")
        for item in self.open_items():
            yield finalize(self.progress, item, self.tickets, self.failures)

    def across_items(self, segment: Sequence[Step]) -> Moves:
        def setting(name: str) -> int:
            return next(filter(None, (getattr(each, name) for each in (*segment, self.spec))), 0)

        moves: list[Move] = []  # The next of each item that has a place in the segment.
        only, others_are_due = self.progress.only, False
        for item in self.open_items():
            if len(moves) < (setting("max_parallel") or 1):
                for move in islice(self.in_order(segment, item), 1):
                    if only in (None, item) or not isinstance(move, f.Assigned | f.Held):
                        moves.append(move)
                    else:
                        others_are_due = True
        isolated = setting("max_parallel") > 1 and self.task.isolates(segment)
        for place, move in enumerate(moves):
            move = replace(move, isolated=isolated) if isinstance(move, f.Assigned) else move
            if isinstance(move, f.Assigned) and move.slot.step == segment[0].id:
                yield replace(move, delay_seconds=place * setting("stagger_delay_ms") / 1000)
            elif move != "wait":
                yield move
        if moves:
            yield "wait"
        if others_are_due:
            yield after_retry(self.progress)

    def in_order(self, steps: Sequence[Step], item: str | None) -> Moves:
        for step in steps:
            yield from self.step(step, item)

    def step(self, step: Step, item: str | None) -> Succeeded:
        slot = f.Slot(self.cycle, step.id, item)
        if not (yield from self.is_due(step, slot)):
            return None
        succeeded = yield from (self.links if step.chain_steps else self.attempts)(step, slot)
        if succeeded is None:
            return None
        reaction = step.behavior.on_success if succeeded else step.behavior.on_failure
        sets = reaction and reaction.action != "continue" and reaction.status
        if reaction and sets and slot not in self.progress.marks:
            yield f.Marked(slot, sets, ends_cycle=reaction.action == "early_return")
        claimed = self.progress.claimed(slot)
        if claimed and slot not in self.progress.marks:
            yield f.Marked(slot, claimed.status, ends_cycle=False, summary=claimed.summary)
        if succeeded and not (claimed and is_unresolved(claimed.status)):
            yield from self.handling.handled_by(step, slot)
        return succeeded

    def is_due(self, step: Step, slot: f.Slot) -> Succeeded:
        progress = self.progress
        if not step.enabled or slot in progress.skipped:
            return False
        parts = [replace(slot, step=each.id) for each in flattened([step])]
        if slot in progress.responses or any(
            part in progress.slots or part in progress.skipped for part in parts
        ):
            return True  # It has begun, so nothing is decided again.
        had_its_turn = not any((part.step, part.item) in progress.overdue for part in parts)
        if self.cycle > 1 and had_its_turn and not self.task.repeats(step.id):
            return False
        for mark in () if is_guard(step) else progress.marks.values():
            if mark.ends_cycle and mark.slot.item in (None, slot.item):
                cause = mark.slot.step
                yield f.Skipped(slot, f"It comes after {cause}, which ended the cycle.", (cause,))
        if decision := self.handling.decide(step, slot):
            yield decision
        return True

    def links(self, step: Step, slot: f.Slot) -> Succeeded:
        succeeded = True
        for link in step.chain_steps:
            if (yield from self.step(link, slot.item)) is False and not link.behavior.on_failure:
                succeeded = False
        skips = (self.progress.skipped.get(replace(slot, step=x.id)) for x in flattened([step]))
        return None if succeeded and any(skip and skip.stopped_by for skip in skips) else succeeded

    def attempts(self, step: Step, slot: f.Slot) -> Succeeded:
        attempts, retries, why = self.progress.slots.get(slot, []), step.behavior.retries, ""
        for last in attempts[-1:]:
            failures = sum(attempt.failed for attempt in attempts)
            if not last.ending:
                yield "wait"
            elif not last.finished:
                why = yield from self.interrupted(step, last)
            elif last.failed and failures <= retries and not last.assigned.only_merges:
                why = f"Retry {failures} of {retries}."
            else:
                return not last.failed
        variables = item_variables(self.progress, slot.item, self.tickets, step.id)
        yield assign(self.progress, slot, variables, why)

    def interrupted(self, step: Step, last: Attempt) -> Generator[Move, None, str]:
        """Returns why it runs again from its start."""
        effects, assigned = step.behavior.side_effect_class, last.assigned
        onward = replace(assigned, continues=(*assigned.continues, last.run), delay_seconds=0)
        match last.after_interruption(step, can_go_on=last.continued):
            case "continue":
                yield replace(onward, reason="It was interrupted, and goes on from where it was.")
            case "skip" if assigned.only_merges or not self.leaves_work(step, assigned):
                yield f.Skipped(last.slot, "Its outcome is unknown, and the user chose to skip it.")
            case "skip":
                reason = "It is skipped. What it had done is still checked and merged."
                yield replace(onward, reason=reason, only_merges=True)
            case "ask":
                reason = (
                    f"Step {step.id} was interrupted, and its outcome is unknown. "
                    f"It does not run again unasked, as its side_effect_class is {effects}."
                )
                yield f.Held("interrupted", reason)
            case "rerun" if last.choice:
                return "It was interrupted, and the user chose to run it again."
            case "rerun":
                pass
        return f"It was interrupted, and runs again as its side_effect_class is {effects}."

    def leaves_work(self, step: Step, assigned: f.Assigned) -> bool:
        """Even if it is skipped."""
        behavior = step.behavior
        return bool(
            assigned.isolated or behavior.must_pass or behavior.protect or self.task.protect
        )

    def invariants(self, point: Checkpoint) -> Moves:
        for step in self.task.invariants(point):
            held = yield from self.attempts(step, slot := f.Slot(self.cycle, step.id))
            if not held and step.invariant.on_violation == "halt":
                failure = self.progress.results()[slot].failure
                yield Ended("failed", reason=f"The invariant {step.id} is violated. {failure}")

    def guards(self) -> Moves:
        for step in filter(is_guard, self.spec.steps):
            slot = f.Slot(self.cycle, step.id)
            if step.running_builtin == "loop_guard":
                due = yield from self.is_due(step, slot)
                reason = due and (all_resolved(self.progress) or converged(self.progress))
            else:
                succeeded = yield from self.step(step, None)
                result = self.progress.results().get(slot)
                reason = succeeded and result and result.report.stop
                if succeeded is False and not step.behavior.on_failure:
                    reason = "guard_failed"
            if reason:
                yield f.LoopEnded(reason, guard=step.id)

    def ending(self) -> Ended:
        progress = self.progress
        by_guard = progress.loop_ended and progress.loop_ended.guard
        stranded = progress.items_with("blocked", *(() if by_guard else ("pending",)))
        if left := [*progress.unresolved_items(), *stranded]:
            item, more = left[0], f", and {len(left) - 1} more" * (len(left) > 1)
            reason = f"Item {item} is {progress.statuses[item]}{more}. {progress.reasons[item]}"
            return Ended("failed", reason=reason)
        return Ended("completed")

    def open_items(self) -> list[str]:
        return [item for item in self.task.items if item not in self.progress.finalized]
