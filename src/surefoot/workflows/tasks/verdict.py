"""Whether an attempt succeeded: by its exit, its JSON and its `mustPass`."""

import json
from contextlib import suppress
from dataclasses import replace

from surefoot.kernel.run import Run
from surefoot.workflows.manifests import Step
from surefoot.workflows.tasks import must_pass, step_folder
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.facts import Exited, Finished, StepReport
from surefoot.workflows.tasks.task import InvariantStep, is_guard
from surefoot.workflows.tasks.tickets import EVIDENCE_CHARS, file_ticket
from surefoot.workflows.tasks.variables import ROLES

NOT_JSON = -6
"""The exit code on record for a step that exited 0 without the JSON that it owed."""


async def judge(run: Run, context: AttemptContext, exited: Exited) -> Finished:
    step, report = context.step, _report(exited.output)
    finished = Finished(
        exited.code,
        exited.failure,
        # Only a shell's own exit code is an ordinary result, which the workflow may overlook.
        bool(exited.failure) and (exited.code is None or context.assigned.provider != "shell"),
        report or StepReport(),
        usage=exited.usage,
        turns=exited.turns,
    )
    if isinstance(step, InvariantStep):
        expected = step.invariant.expect_exit
        failure = exited.failure or f"It exited with code 0, and not {expected}."
        held = exited.code == expected
        return Finished(exited.code, None if held else context.sandbox.explained(failure))
    if report is None and _requires_json(step):
        failure = exited.failure or "Its output is not a JSON object."
        code = NOT_JSON if exited.code == 0 else exited.code
        finished = replace(finished, exit_code=code, failure=failure, unresolved=True)
    return _with_tickets(context, await checked(run, context, finished), exited.output)


async def checked(run: Run, context: AttemptContext, finished: Finished) -> Finished:
    """By `protect`, `mustPass` and the merge. They hold for a step that the user skips too."""
    if tampering := await must_pass.tampering(run, context):
        finished = replace(finished, failure=finished.failure or tampering, unresolved=True)
    if not finished.failure and (failure := await must_pass.failure(run, context)):
        finished = replace(finished, failure=failure, unresolved=True)
    if finished.failure:
        finished = replace(finished, failure=context.sandbox.explained(finished.failure))
    if conflict := await step_folder.merge(run, context):
        failure = "\n".join(filter(None, [conflict, finished.failure]))
        finished = replace(finished, failure=failure, unresolved=True)
    return finished


def _requires_json(step: Step) -> bool:
    phases = ("qa", "fix", "retest", "guard", "adaptive_plan")
    named = step.id != "ticket_fix" and f"_{step.id}".endswith(tuple(f"_{p}" for p in phases))
    return not step.running_builtin and (named or is_guard(step))


def _report(output: str) -> StepReport | None:
    """From the whole output, or else from its last line."""
    for text in (output, output.strip().rpartition("\n")[2]):
        with suppress(ValueError, RecursionError):
            if isinstance(said := json.loads(text), dict):
                listed = said["artifacts"] if isinstance(said.get("artifacts"), list) else []
                stops = said.get("should_stop", said.get("continue") is False) is True
                return StepReport(
                    _number(said.get("confidence")),
                    _number(said.get("quality_score")),
                    tuple(str(each.get("kind")) for each in listed if isinstance(each, dict)),
                    str(said.get("reason") or "guard_stopped") if stops else None,
                )
    return None


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and abs(value) < 1e300 else None


def _with_tickets(context: AttemptContext, finished: Finished, output: str) -> Finished:
    task, step = context.task, context.step
    item = context.assigned.slot.item or task.first_item
    actions = {action.type for action in step.behavior.post_actions}
    files = "create_ticket" in actions or (step.required_capability or step.type) in ROLES["qa"]
    if finished.failure and files and not task.place.ticket_dir:
        return replace(finished, unresolved=True)  # No ticket can keep the failure in sight.
    if finished.failure and files and context.is_last_attempt:
        evidence = f"{finished.failure}\n{output[-EVIDENCE_CHARS:]}"
        file_ticket(task.place, context.run, step.id, task.items[item], evidence)
    # Its own is named after its run, whether it was filed here or by `create_ticket`.
    scans = "scan_tickets" in actions or step.running_builtin == "ticket_scan"
    new = [ticket for ticket in task.tickets()[item] if scans or context.run in ticket]
    return replace(finished, new_tickets=tuple(new))
