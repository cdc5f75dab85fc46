"""What this folder hands the harness."""

from surefoot.games.guarantees import GatesPass, OnlySourcesChange
from surefoot.games.order import LABEL, Order
from surefoot.games.prompts import prompt
from surefoot.games.tools import TOOLS
from surefoot.kernel.agent import Agent
from surefoot.kernel.events import Started

__all__ = ["LABEL", "writer"]


def writer(started: Started) -> Agent:
    order = Order.of(started)
    return Agent(
        name=LABEL,
        prompt=prompt("writer", forked=bool(order.origin), required=order.require),
        tools=TOOLS,
        guarantees=[OnlySourcesChange(), GatesPass()],
        max_turns=order.max_turns,
        max_total_tokens=order.max_total_tokens,
        max_cost_usd=order.max_cost_usd,
        max_seconds=order.max_seconds,
    )
