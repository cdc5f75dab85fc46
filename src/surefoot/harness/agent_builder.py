"""From an agent's name to all that its run is given: tools, guarantees, AGENTS.md and skills."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from surefoot.agents import output_types, settings
from surefoot.agents.agents_md import with_agents_md
from surefoot.agents.delegation import TOP_LEVEL_ONLY, delegation_tool
from surefoot.agents.guarantees.answer_fits import AnswerFits, Shape
from surefoot.agents.guarantees.claimed_files import ClaimedFilesExist
from surefoot.agents.guarantees.must_pass import MustPass
from surefoot.agents.registry import AgentRegistry
from surefoot.agents.skill_tools import with_skills
from surefoot.feature.protocol import OpenFeature
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Started
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.tool import Tool
from surefoot.settings.config import Config
from surefoot.tools.builtin import TOOLS
from surefoot.tools.mcp.toolbox import is_mcp


class AgentBuilder:
    def __init__(self, home: Path, agents: AgentRegistry, features: Sequence[OpenFeature]) -> None:
        self.output_types = output_types.OutputTypes()
        self._home, self._agents, self._features = home, agents, features

    def preview(self, started: Started) -> Agent:
        """Refuses an agent that is unknown or broken. Stored settings are the run's to check."""
        return self._resolved(started, {})

    def build(self, started: Started, stored: Mapping[str, object], workspace: Path) -> Agent:
        return with_skills(self._resolved(started, stored, workspace), self._home, workspace)

    def _resolved(
        self, started: Started, stored: Mapping[str, object], workspace: Path | None = None
    ) -> Agent:
        agent = settings.applied(self._agents.get(started.agent), stored)
        tools = [tool for tool in agent.tools if not (started.parent and tool in TOP_LEVEL_ONLY)]
        # An agent with only its user's own tools does work that we know nothing of.
        in_workspace = any(isinstance(tool, str) and not is_mcp(tool) for tool in tools)

        guarantees = [*self._from_features(agent, started, Config.of(stored)), *agent.guarantees]
        shapes = self._answer_shapes(guarantees, started)
        if not started.parent:
            # An answer that is data may tell of files, and claims nothing.
            guarantees += [ClaimedFilesExist()] if in_workspace and not shapes else []
            # An agent's own runs the user's commands too.
            guarantees += [] if any(isinstance(g, MustPass) for g in guarantees) else [MustPass()]
        tools = [self._tool(tool, agent) for tool in tools]
        if shapes:  # One guarantee, checked last, for the agent's schema and the caller's type.
            fits = AnswerFits(*shapes)
            guarantees = [*(g for g in guarantees if not isinstance(g, AnswerFits)), fits]
            tools.append(fits.tool)

        agent = replace(agent, tools=tools, guarantees=guarantees)
        if workspace and in_workspace and agent.agents_md:
            return with_agents_md(agent, workspace)
        return agent

    def _from_features(self, agent: Agent, started: Started, config: Config) -> list[Guarantee]:
        if output_types.LABEL in started.labels:
            # The caller wants data, so no feature may set the agent's tools to other work.
            agent = replace(agent, tools=())
        return [g for each in self._features for g in each.guarantees(agent, started, config)]

    def _answer_shapes(self, guarantees: list[Guarantee], started: Started) -> list[Shape]:
        shapes = [shape for g in guarantees if isinstance(g, AnswerFits) for shape in g.shapes]
        if output_types.LABEL in started.labels:
            shapes.append(self.output_types.shape(started.labels[output_types.LABEL]))
        return shapes

    def _tool(self, tool: Tool | str, agent: Agent) -> Tool | str:
        if isinstance(tool, Tool) or is_mcp(tool):
            return tool
        if tool == "delegate_task":
            return delegation_tool([p for p in self._agents.profiles() if p.name != agent.name])
        known = {x.name: x for tools in (TOOLS, *(f.tools for f in self._features)) for x in tools}
        if tool not in known:
            raise BadInput(
                f"Agent {agent.name}: {tool!r} is not a tool. Decorate a function with @tool, "
                f"or name one of {', '.join(known)}, delegate_task, or an MCP server as mcp__NAME."
            )
        return known[tool]
