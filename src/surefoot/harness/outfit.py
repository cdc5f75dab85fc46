"""What a run is given: the one place that knows every feature's tools and guarantees."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from surefoot.agents.claims import ClaimedFilesExist
from surefoot.agents.delegation import TOP_LEVEL_ONLY, delegation_tool
from surefoot.agents.must_pass import MustPass
from surefoot.agents.roster import Roster
from surefoot.agents.squad import SQUAD
from surefoot.config import Config
from surefoot.documents import feature as documents
from surefoot.documents.extract import extract
from surefoot.games import feature as games
from surefoot.harness.setup import Setup
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Started
from surefoot.kernel.tool import Tool
from surefoot.store.records import Lineage
from surefoot.tools.choice import confirm_choice
from surefoot.tools.files import file_tools
from surefoot.tools.shell import shell
from surefoot.workflows.feature import Workflows

TOOLS = {t.name: t for t in (*file_tools(extract), *documents.TOOLS, shell, confirm_choice)}


class Outfitter:
    def __init__(self, setup: Setup, home: Path, roster: Roster, workflows: Workflows) -> None:
        self._roster = roster
        self._workflows = workflows

    def names(self) -> list[str]:
        """The top-level agents that this process can run."""
        return [*self._roster.names(), games.LABEL]

    def preview(self, started: Started) -> Agent:
        """Refuses an agent that is unknown or broken. Stored settings are the run's to check."""
        return outfit(started, self._roster, {})

    async def agent(
        self, started: Started, lineage: Lineage, stored: Mapping[str, object]
    ) -> Agent:
        usual = partial(outfit, started, self._roster, stored)
        if self._workflows.owns(started):
            return await self._workflows.agent(started, lineage, usual)
        return usual()

    async def close(self) -> None:
        pass


def outfit(started: Started, roster: Roster, stored: Mapping[str, object]) -> Agent:
    """The agent with its stored settings, its tools looked up and the built-in guarantees."""
    if started.labels.get("squad"):
        return SQUAD
    if games.LABEL in started.labels:
        return games.writer(started, Config.of(stored))
    agent, config = roster.tuned(roster.get(started.agent), stored), Config.of(stored)
    tools = [tool for tool in agent.tools if not (started.parent and tool in TOP_LEVEL_ONLY)]
    guarantees = [*documents.guarantees(agent, started, config), *agent.guarantees]
    if not started.parent:
        # An agent with only its user's own tools makes files that we know nothing of.
        guarantees += [ClaimedFilesExist()] if any(isinstance(t, str) for t in tools) else []
        guarantees += [MustPass()]
    return replace(
        agent,
        tools=[_tool(tool, agent, roster) for tool in tools],
        guarantees=guarantees,
        max_total_tokens=agent.max_total_tokens or config.max_total_tokens,
        max_cost_usd=agent.max_cost_usd or config.max_cost_usd,
        max_seconds=agent.max_seconds or config.max_seconds,
    )


def _tool(tool: Tool | str, agent: Agent, roster: Roster) -> Tool:
    if isinstance(tool, Tool):
        return tool
    if tool == "delegate_task":
        return delegation_tool([p for p in roster.profiles() if p.name != agent.name])
    if tool not in TOOLS:
        raise BadInput(
            f"Agent {agent.name}: {tool!r} is not a tool. Decorate a function with @tool, "
            f"or name one of {', '.join(TOOLS)}, delegate_task."
        )
    return TOOLS[tool]
