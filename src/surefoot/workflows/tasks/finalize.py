"""An item's status at the end of a cycle."""

from surefoot.workflows.expressions import holds
from surefoot.workflows.tasks.facts import Finalized
from surefoot.workflows.tasks.failures import Failures
from surefoot.workflows.tasks.progress import TaskProgress, is_unresolved
from surefoot.workflows.tasks.task import is_guard
from surefoot.workflows.tasks.variables import Tickets, item_variables

_TICKETS, _NONE = "active_ticket_count > 0", "active_ticket_count == 0"
_RETEST_IS_DUE = "retest_enabled && !retest_ran"
_FIX_IS_DUE = "!fix_ran && !fix_skipped"

# fmt: off
DEFAULT_RULES = (
    (f"qa_skipped && is_last_cycle && {_NONE}", "skipped", "QA was skipped."),
    (f"qa_success && {_NONE}", "qa_passed", "QA passed."),
    (f"!fix_enabled && {_TICKETS}", "unresolved", "It has tickets, and no step fixes them."),
    ("fix_failed", "unresolved", "The fix failed."),
    ("fix_success && !retest_ran", "fixed", "The fix succeeded, and was not retested."),
    (f"!retest_enabled && {_FIX_IS_DUE} && {_TICKETS}", "unresolved", "The fix did not run."),
    (f"{_RETEST_IS_DUE} && {_TICKETS}", "unresolved", "It was neither fixed nor retested."),
    ("retest_success && retest_new_ticket_count == 0", "verified", "The retest passed."),
    ("retest_ran", "unresolved", "The retest failed."),
    (_TICKETS, "unresolved", "It has active tickets."),
    ('item_status == "pending"', "qa_passed", "It has no active ticket."),
)
# fmt: on


def finalize(progress: TaskProgress, item: str, tickets: Tickets, failures: Failures) -> Finalized:
    """No rule is asked about an item that has a failure standing, or that another's has stopped."""
    task, mark = progress.task, progress.mark(item)
    for failure in failures.of(item):
        if not is_guard(task.steps[failure.slot.step]):
            status = mark.status if mark and is_unresolved(mark.status) else "unresolved"
            return Finalized(item, status, failures.describe(failure))
    standing = {failure.slot.step for failure in failures.of(None)}
    for slot, skipped in () if mark and mark.ends_cycle else progress.skipped.items():
        if (slot.cycle, slot.item) == (progress.cycle, item) and standing & {*skipped.stopped_by}:
            return Finalized(item, "pending", f"Step {slot.step} did not run. {skipped.reason}")
    variables = item_variables(progress, item, tickets)
    if variables["is_last_cycle"] and variables["qa_configured"] and not variables["qa_observed"]:
        return Finalized(item, "unresolved", "Its QA step neither ran nor was skipped.")
    if not (mark and mark.ends_cycle):
        own = [
            (rule.when, rule.status, rule.reason or rule.id) for rule in task.spec.finalize.rules
        ]
        for when, status, reason in own or DEFAULT_RULES:
            if holds(when, variables, task.variables):
                return Finalized(item, status, reason)
    if mark:
        return Finalized(item, mark.status, f"Step {mark.slot.step} set it. {mark.summary}".strip())
    return Finalized(item, "pending", "No finalize rule holds.")
