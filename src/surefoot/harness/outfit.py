"""What a run is given: the one place that knows every feature's tools and guarantees."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from surefoot.agents import output, squad
from surefoot.agents.answer import AnswerFits, Shape
from surefoot.agents.claims import ClaimedFilesExist
from surefoot.agents.delegation import TOP_LEVEL_ONLY, delegation_tool
from surefoot.agents.instructions import instructed
from surefoot.agents.must_pass import MustPass
from surefoot.agents.roster import Roster
from surefoot.agents.shelf import skilled
from surefoot.config import Config
from surefoot.documents import feature as documents
from surefoot.documents.extract import extract
from surefoot.documents.intake import MATERIAL
from surefoot.games import feature as games
from surefoot.harness.setup import Setup
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Started
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.tool import Tool
from surefoot.store.records import Lineage
from surefoot.tools.choice import confirm_choice
from surefoot.tools.files import file_tools
from surefoot.tools.mcp.toolbox import Servers, is_mcp
from surefoot.tools.shell import shell
from surefoot.workflows.feature import Workflows

TOOLS = {t.name: t for t in (*file_tools(extract), *documents.TOOLS, shell, confirm_choice)}

_DEFAULTS = Config()

MADE_TO_ORDER: dict[str, Callable[[Started], Agent]] = {
    squad.LABEL: squad.leader,
    games.LABEL: games.writer,
}
"""A run with one of these labels gets a feature's own agent. Any other gets the roster's."""


class Outfitter:
    def __init__(self, setup: Setup, home: Path, roster: Roster, workflows: Workflows) -> None:
        self.outputs = output.Outputs()
        self._home = home
        self._roster = roster
        self._workflows = workflows
        self._servers = Servers(home)
        self._config: tuple[Mapping[str, object], Config] = ({}, _DEFAULTS)

    def names(self) -> list[str]:
        """The top-level agents that this process can run."""
        return [*self._roster.all_names(), games.LABEL]

    def preview(self, started: Started) -> Agent:
        """Refuses an agent that is unknown or broken. Stored settings are the run's to check."""
        return self._agent(started, {}, None)

    async def agent(
        self, started: Started, lineage: Lineage, stored: Mapping[str, object]
    ) -> Agent:
        usual = partial(self._agent, started, stored, lineage.workspace)
        if self._workflows.owns(started):  # A step's agent is the usual one, within its bounds.
            return await self._workflows.agent(started, lineage, usual)
        return await self._servers.equipped(usual(), lineage.workspace)

    def config(self, stored: Mapping[str, object]) -> Config:
        """Validated only when the settings have changed."""
        if not stored:
            return _DEFAULTS
        if stored != self._config[0]:
            self._config = dict(stored), Config.of(stored)
        return self._config[1]

    async def close(self) -> None:
        await self._servers.close()

    def _agent(
        self, started: Started, stored: Mapping[str, object], workspace: Path | None
    ) -> Agent:
        config = self.config(stored)
        if label := next((label for label in MADE_TO_ORDER if label in started.labels), None):
            agent = MADE_TO_ORDER[label](started)
        else:
            agent = self._roster.tuned(self._roster.get(started.agent), stored)
            agent = self._fitted(agent, started, config, workspace)
        return replace(
            agent,
            max_total_tokens=agent.max_total_tokens or config.max_total_tokens,
            max_cost_usd=agent.max_cost_usd or config.max_cost_usd,
            max_seconds=agent.max_seconds or config.max_seconds,
        )

    def _fitted(
        self, agent: Agent, started: Started, config: Config, workspace: Path | None
    ) -> Agent:
        """With its tools looked up, the built-in guarantees, and what the user's folders add."""
        tools = [tool for tool in agent.tools if not (started.parent and tool in TOP_LEVEL_ONLY)]
        # An agent with only its user's own tools does work that we know nothing of.
        in_workspace = any(isinstance(tool, str) and not is_mcp(tool) for tool in tools)

        # Where the caller wants data, no document is on offer: the attachments are just read.
        reader = replace(agent, tools=()) if output.LABEL in started.labels else agent
        guarantees = [*documents.guarantees(reader, started, config), *agent.guarantees]
        if not started.parent:
            # An answer that is data may tell of files, and claims nothing.
            in_prose = not self._shapes(guarantees, started)
            guarantees += [ClaimedFilesExist()] if in_workspace and in_prose else []
            # An agent's own runs the user's commands too.
            guarantees += [] if any(isinstance(g, MustPass) for g in guarantees) else [MustPass()]
        guarantees, answering = self._answer_last(guarantees, started)
        agent = replace(
            agent,
            tools=[*(self._tool(tool, agent) for tool in tools), *answering],
            guarantees=guarantees,
        )
        if workspace is None:
            return agent
        if in_workspace and agent.name != MATERIAL:
            agent = instructed(agent, workspace)
        return skilled(agent, self._home, workspace)

    def _answer_last(
        self, guarantees: list[Guarantee], started: Started
    ) -> tuple[list[Guarantee], list[Tool]]:
        """One guarantee, and its tool, for the agent's own schema and the caller's type."""
        if not (shapes := self._shapes(guarantees, started)):
            return guarantees, []
        fits = AnswerFits(*shapes)
        return [*(g for g in guarantees if not isinstance(g, AnswerFits)), fits], [fits.tool]

    def _shapes(self, guarantees: list[Guarantee], started: Started) -> list[Shape]:
        shapes = [shape for g in guarantees if isinstance(g, AnswerFits) for shape in g.shapes]
        if output.LABEL in started.labels:
            shapes.append(self.outputs.shape(started.labels[output.LABEL]))
        return shapes

    def _tool(self, tool: Tool | str, agent: Agent) -> Tool | str:
        if isinstance(tool, Tool) or is_mcp(tool):
            return tool
        if tool == "delegate_task":
            return delegation_tool([p for p in self._roster.profiles() if p.name != agent.name])
        if tool not in TOOLS:
            raise BadInput(
                f"Agent {agent.name}: {tool!r} is not a tool. Decorate a function with @tool, "
                f"or name one of {', '.join(TOOLS)}, delegate_task, or an MCP server as mcp__NAME."
            )
        return TOOLS[tool]
