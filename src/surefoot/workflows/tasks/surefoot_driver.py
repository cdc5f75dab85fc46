"""The `surefoot` driver: our own coder, as a child of the step's run."""

from surefoot.kernel import events as e
from surefoot.kernel.model import new_id
from surefoot.kernel.run import Run
from surefoot.tools import sandbox
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.facts import Exited
from surefoot.workflows.tasks.task_run import LABEL

PROFILE = "coder"


async def delegate(run: Run, context: AttemptContext) -> None:
    """A session of ours is a chain of runs, and its id is the last of them."""
    if not context.sandbox and not context.step.execution_profile:
        sandbox.announce_absence(run)
    child, session = new_id("run"), await context.session()
    request = e.Requested(await context.prompt())
    run.journal.record(
        e.Delegated(
            child,
            PROFILE,
            f"{context.step.id}: {context.assigned.agent}",
            request,
            background=False,
            labels={LABEL: "agent"},
            continues=session and session.id,
        )
    )


def exited(returned: e.Returned, turns: int) -> Exited:
    ending = returned.ending
    failure = None if ending.is_whole else f"[driver_failed] {ending.reason}"
    return Exited(int(bool(failure)), ending.answer, failure, returned.usage, turns)
