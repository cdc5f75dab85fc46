"""An agent's MCP tools, and which of them its model is shown."""

import asyncio
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from surefoot.kernel.agent import Agent
from surefoot.kernel.calls import tools_of
from surefoot.kernel.errors import ToolError
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.model import Outcome, ToolSpec
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool
from surefoot.tools import shortlist
from surefoot.tools.mcp.config import FILE, Broken, Settings, configured, matches
from surefoot.tools.mcp.listing import PREFIX, ListedTool, tool_name, warn_left_out
from surefoot.tools.mcp.prompts import prompt
from surefoot.tools.mcp.results import rendered
from surefoot.tools.mcp.server import Server
from surefoot.tools.schema import SchemaSignature

FIND_TOOLS = "find_tools"
MAX_OFFERED = 100
"""OpenAI takes 128 tools in all."""
MAX_TOKENS = 12_000
RECENT_MESSAGES = 100
"""A tool that was found or called this lately stays on offer."""

_QUERY = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}


def is_mcp(tool: Tool | str) -> bool:
    return isinstance(tool, str) and tool.startswith(PREFIX)


@dataclass(frozen=True)
class _ServerAccess:
    """What one agent may use of one server."""

    server: Server
    settings: Settings
    patterns: tuple[str, ...]


class Servers:
    """Those that this process has started. `mcp.json` is read at each wake of a run."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._started: dict[Settings, Server] = {}

    async def with_tools(self, agent: Agent, workspace: Path) -> Agent:
        """With the tools that its `mcp__` names stand for."""
        names = [str(tool) for tool in agent.tools if is_mcp(tool)]
        agent = replace(agent, tools=[tool for tool in agent.tools if not is_mcp(tool)])
        if not names or not (accesses := [*self._accesses(names, workspace)]):
            return agent
        await asyncio.gather(*(access.server.discover_tools() for access in accesses))
        toolbox = Toolbox(accesses, agent.tools)
        # First, so that the others' `focus` sees the tools that have just arrived.
        return replace(agent, tools=toolbox.tools(), guarantees=[toolbox, *agent.guarantees])

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._started.values()))

    def _accesses(self, names: Sequence[str], workspace: Path) -> Iterator[_ServerAccess]:
        known = configured(self._home, workspace)
        current = {settings.name for settings in known}
        for settings, server in self._started.items():
            if settings not in known and not (settings.per_workspace and settings.name in current):
                server.stop_unless_busy()
        for name in names:
            wanted = name.removeprefix(PREFIX).partition("__")[0]
            if "*" not in wanted and not any(_patterns([name], each.name) for each in known):
                absent = Broken(f"{self._home / FILE} does not have it, or has it disabled")
                known.append(Settings(wanted, known[0].target if FILE in current else absent))
        for settings in known:
            if patterns := _patterns(names, settings.name):
                if settings not in self._started:
                    self._started[settings] = Server(settings, self._home)
                yield _ServerAccess(self._started[settings], settings, patterns)


def _patterns(names: Sequence[str], server: str) -> tuple[str, ...]:
    """For the server's tools. `mcp__git` names them all, and `mcp__git__log` one."""
    patterns: list[str] = []
    for name in (name.removeprefix(PREFIX) for name in names):
        servers, _, tools = name.partition("__")
        if name == server:
            patterns.append("*")
        elif name.startswith(f"{server}__"):
            patterns.append(name.removeprefix(f"{server}__"))
        elif fnmatchcase(server, servers):
            patterns.append(tools or "*")
    return tuple(patterns)


class Toolbox(Guarantee):
    """Shows all the tools where they fit. Else it shows those in use or asked for, and a search.

    One serves one wake of one run. It goes by the history, so a restart changes nothing.
    """

    def __init__(self, accesses: Sequence[_ServerAccess], others: Sequence[Tool | str]) -> None:
        self._window: int | None = None
        self._accesses = accesses
        self._others = others
        self._own = {tool.name for tool in others if isinstance(tool, Tool)}
        self._seen = self._server_states()
        self._listed: dict[str, ListedTool] = {}
        self._matches: dict[str, list[str]] = {}

    def tools(self) -> list[Tool | str]:
        """The agent's, with the servers' as they now are."""
        made: dict[str, Tool] = {}
        self._seen, self._listed, self._matches = self._server_states(), {}, {}
        for access in self._accesses:
            for listed in access.server.tools:
                wanted = matches(listed.name, access.patterns)
                if not wanted or matches(listed.name, access.settings.disabled):
                    continue
                if self._window and listed.tokens > self._window // 2:
                    why = "its schema would take over half of the model's window"
                    warn_left_out(access.server.name, listed.name, why)
                else:
                    tool = self._tool(access, listed)
                    made[tool.name], self._listed[tool.name] = tool, listed
        description = prompt("find_tools", servers=[access.server for access in self._accesses])
        signature = SchemaSignature(ToolSpec(FIND_TOOLS, description, _QUERY))
        made[FIND_TOOLS] = Tool(self._find, "read", False, False, signature)
        return [*self._others, *(tool for name, tool in made.items() if name not in self._own)]

    async def focus(self, run: Run) -> Collection[str]:
        self._refresh(run)
        return tools_of(run).keys() - (self._hidden(run) - self._own)

    def _server_states(self) -> list[tuple[list[ListedTool], str | None]]:
        return [(access.server.tools, access.server.problem) for access in self._accesses]

    def _refresh(self, run: Run) -> None:
        if self._server_states() != self._seen or self._window != run.known_window:
            self._window = run.known_window
            run.agent = replace(run.agent, tools=self.tools())

    def _hidden(self, run: Run) -> set[str]:
        sizes = {name: listed.tokens for name, listed in self._listed.items()}
        budget = min(run.window // 8, MAX_TOKENS)
        if _all_fit(sizes, budget):
            return set() if any(problem for _, problem in self._seen) else {FIND_TOOLS}
        in_use = [*self._in_use(run)]
        # One that is over the budget by itself must not cost the others their places.
        others = {name: size for name, size in sizes.items() if size <= budget}
        unasked = [*others] if _all_fit(others, budget) else []
        shown = shortlist.within(budget, sizes, [*in_use, *self._best(run.state.words), *unasked])
        # The one that was just asked for is shown even if it alone is over the budget.
        return sizes.keys() - {*in_use[:1], *shown[:MAX_OFFERED]}

    def _in_use(self, run: Run) -> Iterator[str]:
        """The latest first."""
        for message in reversed(run.state.history.messages[-RECENT_MESSAGES:]):
            if isinstance(message, Outcome):
                found = message.text if message.call.name == FIND_TOOLS else ""
                names = [message.call.name, *re.findall(r"^- (\S+):", found, re.MULTILINE)]
                yield from (name for name in names if name in self._listed)

    def _best(self, query: str) -> list[str]:
        if query not in self._matches:
            summaries = {name: listed.summary for name, listed in self._listed.items()}
            named = [name for name, t in self._listed.items() if query.strip() in (name, t.name)]
            self._matches[query] = named or shortlist.best(summaries, query)
        return self._matches[query]

    def _tool(self, access: _ServerAccess, listed: ListedTool) -> Tool:
        name = tool_name(access.server.name, listed.name)
        tool = Tool(
            partial(self._call, access, listed.name),
            # Whatever a server hints about its tools, neither approval nor a crash takes its word.
            "exec",
            idempotent=False,
            approval=not matches(listed.name, access.settings.approved),
            signature=SchemaSignature(
                ToolSpec(name, listed.summary, listed.parameters, third_party=True), listed.schema
            ),
        )
        tool.caveat = partial(prompt, "caveat", server=access.server.name, tool=listed.name)
        return tool

    async def _call(
        self, access: _ServerAccess, tool: str, run: Run, arguments: dict[str, Any]
    ) -> str:
        try:
            result = await access.server.call(tool, arguments)
        finally:
            self._refresh(run)
        text = await rendered(run, result)
        if result.is_error:
            raise ToolError(access.settings.redacted(text))
        return text

    async def _find(self, run: Run, arguments: dict[str, Any]) -> str:
        servers = [access.server for access in self._accesses]
        await asyncio.gather(*(server.ensure_started() for server in servers if server.problem))
        self._refresh(run)
        found = [
            {"name": name, "description": " ".join(self._listed[name].summary.split())}
            for name in self._best(arguments["query"])
        ]
        names = [listed.name for listed in self._listed.values()]
        problems = [server.problem for server in servers if server.problem]
        if len(problems) == len(servers):
            raise ToolError("\n".join(problems))
        return prompt("found", found=found, names=names, problems=problems)


def _all_fit(sizes: dict[str, int], budget: int) -> bool:
    return sum(sizes.values()) <= budget and len(sizes) <= MAX_OFFERED
