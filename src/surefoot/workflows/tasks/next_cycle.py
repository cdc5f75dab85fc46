"""Whether another cycle follows, once the steps and guards of this one are done."""

from collections.abc import Iterator
from itertools import filterfalse, pairwise

from surefoot.workflows.expressions import ExpressionError, holds
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.failures import Failures
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.variables import cycle_variables

RAPID_CYCLES = 3


def next_cycle(progress: TaskProgress, failures: Failures, now: float) -> Iterator[f.Fact]:
    """As in `next_move`, only the first thing yielded is taken."""
    loop, safety = progress.task.spec.loop, progress.task.spec.safety
    if loop.mode == "once":
        yield f.LoopEnded("once_mode")
    if loop.max_cycles and progress.cycle >= loop.max_cycles:
        yield f.LoopEnded("max_cycles_reached")
    if loop.mode == "infinite" and loop.enabled and (reason := all_resolved(progress)):
        yield f.LoopEnded(reason)
    if reason := converged(progress):
        yield f.LoopEnded(reason)
    if progress.only:
        yield f.LoopEnded("item_retried") if progress.loop_had_ended else after_retry(progress)

    for failure in filterfalse(failures.later_cycle_may_mend, failures.of(None)):
        if not (item := failure.slot.item):
            yield f.LoopEnded("step_failed")
        elif progress.statuses[item] != "blocked":
            yield f.Finalized(item, "blocked", failures.describe(failure))
    for item in progress.unresolved_items():
        if 0 < safety.max_item_step_failures <= (count := progress.most_failures(item)):
            yield f.Finalized(item, "blocked", f"One of its steps has failed {count} times.")
    if len(progress.items_with("blocked")) == len(progress.task.items):
        yield f.LoopEnded("all_items_blocked")

    starts, least = [*progress.cycle_starts[-RAPID_CYCLES:], now], safety.min_cycle_interval_secs
    if sum(later - earlier < least for earlier, later in pairwise(starts)) == RAPID_CYCLES:
        reason = f"{RAPID_CYCLES} cycles in a row were shorter than min_cycle_interval_secs."
        yield f.Held("paused", reason)
    yield f.CycleBegan(progress.cycle + 1, now)


def after_retry(progress: TaskProgress) -> f.Held:
    reason = f"Only item {progress.only} was retried. `task resume` goes on with the rest."
    return f.Held("paused", reason)


def all_resolved(progress: TaskProgress) -> str | None:
    stops = progress.task.spec.loop.stop_when_no_unresolved and not progress.unresolved_items()
    return "no_unresolved" if stops else None


def converged(progress: TaskProgress) -> str | None:
    for rule in progress.task.spec.loop.convergence_expr:
        try:
            if holds(rule.when, cycle_variables(progress), progress.task.variables):
                return rule.reason or "convergence_expr"
        except ExpressionError:
            continue  # As the format says. `apply` has warned of any unknown name.
    return None
