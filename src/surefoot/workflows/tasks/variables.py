"""What conditions and placeholders can see of a task."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal

from surefoot.kernel.model import Usage
from surefoot.workflows.expressions import Value
from surefoot.workflows.manifests import Step
from surefoot.workflows.tasks.facts import Finished, Slot
from surefoot.workflows.tasks.failures import why_failed
from surefoot.workflows.tasks.progress import TaskProgress

Tickets = Mapping[str, list[str]]
"""The active ones, by item."""

Role = Literal["qa", "fix", "retest"]
ROLES: dict[Role, set[str]] = {
    "qa": {"qa", "qa_testing"},
    "fix": {"fix", "ticket_fix"},
    "retest": {"retest"},
}

# Nothing that is built changes these. What a sandbox denies is an ordinary failure.
_CONSTANTS: dict[str, Value] = {
    "task_status": "running",
    "last_sandbox_denied": False,
    "sandbox_denied_count": 0,
    "last_sandbox_denial_reason": None,
    "self_referential_safe": True,
    "self_referential_safe_scenarios": [],
    "self_test_exit_code": None,
    "fix_has_changes": None,
}


def has_role(step: Step, role: Role) -> bool:
    return bool({step.id, step.required_capability or step.type} & ROLES[role])


def item_variables(
    progress: TaskProgress,
    item: str | None,
    tickets: Tickets,
    step: str = "",
    had_passed: Collection[Slot] = (),
) -> dict[str, Value]:
    """For prehooks, command rules and finalize rules. With no item, of all together.

    With `had_passed`, they are what they would be if those steps had not failed.
    """
    task, results = progress.task, progress.results(item)
    active, unmarked = {*_tickets_of(tickets, item)}, set[Slot]()
    for slot in results.keys() & had_passed:
        if results[slot].new_tickets:  # Also those of its failures in earlier cycles.
            active -= {*_tickets_of(tickets, slot.item)}
        unmarked |= {replace(slot, step=each.id) for each in task.within[slot.step]}
        results[slot] = Finished(0, report=results[slot].report)
    mark = progress.mark(item or task.first_item, besides=unmarked)
    new = {ticket for result in results.values() for ticket in result.new_tickets}
    artifacts = [kind for result in results.values() for kind in result.report.artifacts]
    max_cycles = task.spec.loop.max_cycles or 1
    variables: dict[str, Value] = {
        **_CONSTANTS,
        "api_publishable": task.variables.get("api_publishable") == "true",
        "task_id": task.id,
        "task_item_id": item or task.first_item,
        "qa_file_path": task.items[item or task.first_item],
        "step": step,
        "cycle": progress.cycle,
        "max_cycles": max_cycles,
        "is_last_cycle": progress.cycle >= max_cycles,
        "metrics": progress.metrics(item),
        "item_status": mark.status if mark else "pending",
        "active_ticket_count": len(active),
        "new_ticket_count": len(new),
        "total_artifacts": len(artifacts),
        "has_ticket_artifacts": "ticket" in artifacts,
        "has_code_change_artifacts": "code_change" in artifacts,
    }
    for role in ROLES:
        variables |= _role_variables(progress, item, role, results)
    for name, count in (("build", "build_errors"), ("test", "test_failures")):
        last = _failure_or_last([result for slot, result in results.items() if slot.step == name])
        variables[f"{name}_exit_code"] = last and last.exit_code
        variables[count] = int(bool(last and last.failure))
    variables["fix_required"] = bool(variables["qa_failed"] or active)
    return variables | {"context": variables}


def cycle_variables(progress: TaskProgress) -> dict[str, Value]:
    """For convergence."""
    results = progress.results().values()
    tools = [tool for result in results for tool in result.tools_called]
    return {
        "cycle": progress.cycle,
        "max_cycles": progress.task.spec.loop.max_cycles or 0,
        "self_test_passed": False,
        "metrics": progress.metrics(None),
        "active_ticket_count": len(progress.unresolved_items()),
        "tools_called": tools,
        "num_tool_calls": len(tools),
        "tool_error_count": sum(result.tool_errors for result in results),
        "agent_reported_error": any(result.unresolved for result in results),
        "run_cost_usd": Usage.total([r.usage for r in results if r.usage != Usage()]).cost_usd,
        "run_turns": sum(result.turns or 0 for result in results),
    }


def placeholders(progress: TaskProgress, slot: Slot, tickets: Tickets) -> dict[str, str]:
    task, item = progress.task, slot.item or progress.task.first_item
    outputs = dict.fromkeys([*task.steps, "build", "test"], "")
    failures = dict(outputs)
    for attempt in progress.attempts.values():
        ours = slot.item is None or attempt.slot.item in (None, slot.item)
        if ours and attempt.finished and attempt.ending:
            said = "\n".join(filter(None, [attempt.ending.answer.strip(), attempt.ending.reason]))
            outputs[attempt.slot.step] = said
            failures[attempt.slot.step] = said if attempt.failed else ""
    generated = progress.generated.get(item) if slot.item else None
    return {
        **{f"{step}_output": output for step, output in outputs.items()},
        "build_errors": failures["build"],
        "test_failures": failures["test"],
        "item_label": (generated and generated.label) or task.items[item],
        **(generated.variables if generated else {}),
        **task.variables,
        "task_id": task.id,
        "project_id": task.project,
        "item_id": item,
        "cycle": str(slot.cycle),
        "phase": slot.step,
        "goal": task.goal,
        "rel_path": task.items[item],
        "ticket_paths": " ".join(_tickets_of(tickets, slot.item)),
        "workspace_root": task.place.work_dir,
        "source_tree": task.place.work_dir,
    }


def _role_variables(
    progress: TaskProgress, item: str | None, role: Role, results: Mapping[Slot, Finished]
) -> dict[str, Value]:
    ids = {id for id, step in progress.task.steps.items() if has_role(step, role)}
    configured = any(progress.cycle == 1 or progress.task.steps[id].repeatable for id in ids)
    skipped = any(
        slot.step in ids and progress.concerns(slot, item) and not skip.stopped_by
        for slot, skip in progress.skipped.items()
    )
    last = _failure_or_last([result for slot, result in results.items() if slot.step in ids])
    failed = last is not None and bool(why_failed(last))
    facts: dict[str, Value] = {
        "configured": configured,
        "enabled": configured,
        "ran": last is not None,
        "skipped": skipped,
        "observed": skipped or last is not None,
        "success": last is not None and not failed,
        "failed": failed,
        "exit_code": last and last.exit_code,
        "confidence": last and last.report.confidence,
        "quality_score": last and last.report.quality_score,
        "new_ticket_count": len(last.new_tickets) if last else 0,
    }
    return {f"{role}_{name}": value for name, value in facts.items()}


def _failure_or_last(results: list[Finished]) -> Finished | None:
    """A failure if there is one, so that a later success does not hide it."""
    return next(filter(why_failed, results), results[-1] if results else None)


def _tickets_of(tickets: Tickets, item: str | None) -> list[str]:
    return tickets[item] if item else [ticket for each in tickets.values() for ticket in each]
