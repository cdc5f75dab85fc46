"""The `surefoot` driver: our own coder, as a child of the step's run."""

from collections.abc import Sequence

from surefoot.kernel import events as e
from surefoot.kernel.model import new_id
from surefoot.kernel.run import Run
from surefoot.tools import sandbox
from surefoot.workflows.manifests import candidates
from surefoot.workflows.tasks.assignment import cheapest
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.facts import Exited
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.prompts import prompt
from surefoot.workflows.tasks.task_run import LABEL

PROFILE = "coder"


async def delegate(run: Run, context: AttemptContext, cut_short: str | None) -> None:
    """A session of ours is a chain of runs, and its id is the last of them.

    `cut_short`: the run that was at work on this step when it was interrupted.
    """
    if not context.sandbox.of_checks and not context.step.execution_profile:
        sandbox.announce_absence(run)
    child, session = new_id("run"), await context.session()
    request = e.Requested(prompt("interrupted", text="") if cut_short else await context.prompt())
    run.journal.record(
        e.Delegated(
            child,
            PROFILE,
            f"{context.step.id}: {context.assigned.agent}",
            request,
            background=False,
            labels={LABEL: "agent"},
            continues=cut_short or (session and session.id),
        )
    )


def cost_limits(progress: TaskProgress) -> set[float | None]:
    """The `budgetCapUsd` of each of our agents that may still run."""
    task = progress.task
    done = {x.step for x, result in progress.results().items() if not (x.item or result.failure)}
    ahead = (x for x in task.steps.values() if x.id not in done or task.last_cycle != 1)
    agents = (cheapest(candidates(task.agents, x.capability)) for x in ahead if x.capability)
    drivers = (agent.spec.driver for agent in agents)
    return {driver.options.budget_cap_usd for driver in drivers if driver.provider == "surefoot"}


def exited(ending: e.Ended, events: Sequence[e.Event]) -> Exited:
    failure = None if ending.is_whole else f"[driver_failed] {ending.reason}"
    turns = sum(isinstance(event, e.Replied) for event in events)
    return Exited(int(bool(failure)), ending.answer, failure, e.usage_of(events), turns)
