"""The breakers: when the model gets no more turns."""

from surefoot.kernel.agent import Agent
from surefoot.kernel.events import Halted
from surefoot.kernel.fold import State

MAX_REPEATS = 5
MAX_EMPTY_REPLIES = 3
GRACE_SECONDS = 5
"""Past the time limit, for the guarantees to save what the model has made."""
MAX_BACKGROUND = 3
"""Background runs of one conversation that may work at once."""

CUT_OFF = "The answer was cut off by the output limit. Ask for the rest, or raise max_tokens."


def tripped(state: State, agent: Agent) -> Halted | None:
    counts = state.counts
    turns = next((r.max_turns for r in reversed(state.requests) if r.max_turns), agent.max_turns)
    if counts.empty_replies >= MAX_EMPTY_REPLIES:
        reason = f"{MAX_EMPTY_REPLIES} replies in a row were empty or cut off by the output limit."
        return Halted("no_reply", reason)
    if counts.repeats >= MAX_REPEATS:
        reason = f"No progress: the same call gave the same result {MAX_REPEATS} times."
        return Halted("no_progress", reason)
    if counts.turns >= turns:
        return Halted("turns", f"The turn limit ({turns}) was reached.")
    return overspent(state, agent)


def overspent(state: State, agent: Agent) -> Halted | None:
    counts = state.counts
    if agent.max_total_tokens is not None and counts.tokens >= agent.max_total_tokens:
        return Halted("tokens", f"The limit of {agent.max_total_tokens:,} tokens was reached.")
    if agent.max_cost_usd is not None and counts.cost_usd >= agent.max_cost_usd:
        return Halted("cost", f"The cost limit of ${agent.max_cost_usd:g} was reached.")
    if agent.max_cost_usd is not None and not counts.is_cost_known:
        reason = "a reply came with no known price or no usage. Limit tokens instead."
        return Halted("cost", f"The cost limit of ${agent.max_cost_usd:g} cannot be kept: {reason}")
    if seconds_left(state, agent) == 0:
        return out_of_time(agent)
    return None


def seconds_left(state: State, agent: Agent, grace: float = 0) -> float | None:
    limit = agent.max_seconds
    return None if limit is None else max(limit + grace - state.counts.seconds, 0)


def out_of_time(agent: Agent) -> Halted:
    return Halted("time", f"The time limit of {agent.max_seconds:g} s was reached.")
