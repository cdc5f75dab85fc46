"""Who runs a step, with which command and in which session, and the reasons for the log."""

from collections.abc import Iterable, Mapping
from math import inf

from surefoot.workflows.expressions import ExpressionError, Value, holds
from surefoot.workflows.manifests import Agent, candidates
from surefoot.workflows.tasks.facts import Assigned, Slot
from surefoot.workflows.tasks.progress import Attempt, TaskProgress


def assign(
    progress: TaskProgress, slot: Slot, variables: Mapping[str, Value], why: str
) -> Assigned:
    task, step = progress.task, progress.task.steps[slot.step]
    if not step.capability:
        return Assigned(slot, why, command=step.command)
    able = candidates(task.agents, step.capability)
    agent = cheapest(able)
    rank = "the only one" if len(able) == 1 else f"first of {len(able)} by cost and then name"
    reasons = [why, f"Agent {agent.name} is {rank} with the capability {step.capability}."]
    provider, command, session, earlier = agent.spec.driver.provider, None, None, None
    if provider == "shell":
        command = _command(agent, variables, task.variables, reasons)
    else:
        wanted = step.behavior.driver_requirements.session_resume
        if earlier := _newest_session(progress, slot, provider) if wanted else None:
            session = earlier.assigned.session
            reasons.append(f"It continues {session}, after {earlier.slot.step}.")
        else:
            known = {attempt.assigned.session for attempt in progress.attempts.values()} - {None}
            session = f"session-{len(known) + 1}"
            reasons.append(f"It starts {session}{', as there is none to continue' * wanted}.")
    reason = " ".join(reasons).strip()
    return Assigned(slot, reason, agent.name, provider, command, session, earlier is not None)


def cheapest(agents: Iterable[Agent]) -> Agent:
    return min(agents, key=_price)


def _price(agent: Agent) -> tuple[float, str]:
    cost = agent.spec.metadata.cost
    return inf if cost is None else cost, agent.name


def _command(
    agent: Agent, variables: Mapping[str, Value], given: Mapping[str, str], reasons: list[str]
) -> str | None:
    for number, rule in enumerate(agent.spec.command_rules, 1):
        try:
            if holds(rule.when, variables, given):
                reasons.append(f"Its command rule {number} holds.")
                return rule.command
        except ExpressionError as error:
            reasons.append(f"Its command rule {number} is passed over. {error}")
    return agent.spec.command


def _newest_session(progress: TaskProgress, slot: Slot, provider: str) -> Attempt | None:
    """Items never share one. A lone item is the task, so there the scopes do."""
    alone = len(progress.task.items) == 1
    for attempt in reversed(progress.attempts.values()):
        made = attempt.finished and attempt.finished.made_session
        # What `task retry` undid came later in the workflow, and is no earlier step.
        counts = attempt.slot.cycle < slot.cycle or attempt in progress.slots.get(attempt.slot, [])
        if (
            made
            and counts
            and attempt.assigned.provider == provider
            and (alone or attempt.slot.item == slot.item)
        ):
            return attempt
    return None
