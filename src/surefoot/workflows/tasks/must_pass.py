"""A step's `mustPass`."""

from surefoot.kernel.run import Run
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.tickets import EVIDENCE_CHARS


async def failure(run: Run, context: AttemptContext) -> str | None:
    for command in context.step.behavior.must_pass:
        result = await context.shell(command, await context.values(command))
        if result.failure:
            said = result.text[-EVIDENCE_CHARS:]
            return f"`{command}` must pass. {result.failure.reason.strip()}\n{said}".strip()
    return None
