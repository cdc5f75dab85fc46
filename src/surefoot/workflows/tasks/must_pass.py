"""A step's `mustPass` and `protect`, judged against the baselines of `baselines.py`."""

from dataclasses import replace

from surefoot.checks import notes
from surefoot.checks.notes import CheckNote
from surefoot.checks.running import Shell
from surefoot.checks.verdict import judge
from surefoot.kernel.run import Run
from surefoot.workflows.drivers.events import Notice
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.baselines import StepCheck, files_before
from surefoot.workflows.tasks.tickets import EVIDENCE_CHARS


async def tampering(run: Run, context: AttemptContext) -> str | None:
    """Puts back the protected files that this step's agent changed, even if it has failed."""
    note = await files_before(run, context)
    failure = note and await _judged(run, context, note, note.protect, None)
    return failure and f"The step is not done, as {failure}"


async def failure(run: Run, context: AttemptContext) -> str | None:
    step = context.step
    # An agent step's own `protect` holds from its own start, which `tampering` has seen to.
    protect = [*context.task.protect, *(() if step.capability else step.behavior.protect)]
    baselines = await context.baselines() if step.behavior.must_pass else {}
    for template in step.behavior.must_pass:
        check = StepCheck(context, template, logs_to=run)
        name = await check.name()
        run.journal.record(f.note(Notice(f"Checking `{name}`.")))
        reason = None
        if note := baselines.get(name) or baselines.get(template):
            reason = await _judged(run, context, note, protect, check)
        else:  # No agent has written anything, so there is nothing to game.
            await check()
        if check.result and check.result.failure:
            said = f"{check.result.failure.reason.strip()}\n{check.result.text[-EVIDENCE_CHARS:]}"
            return f"`{template}` must pass. {said}".strip()
        if reason:
            return f"`{template}` must pass, but {reason}"
    return None


async def _judged(
    run: Run, context: AttemptContext, note: CheckNote, protect: list[str], shell: Shell | None
) -> str | None:
    verdict = await judge(await notes.baseline_of(run, note), context.folder, protect, shell)
    await notes.write_verdict(run, note, replace(verdict, ran=None))  # The log has its output.
    return verdict.failure
