"""What this process can run, and a stored run made ready for the loop."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from surefoot.agents import settings, squad
from surefoot.agents.registry import AgentRegistry
from surefoot.agents.run_kind import RunKind
from surefoot.attachments.pictures import picture_of
from surefoot.feature.protocol import OpenFeature
from surefoot.harness.agent_builder import AgentBuilder
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import BadInput, NotFound, SurefootError
from surefoot.kernel.events import Started
from surefoot.kernel.journal import Journal
from surefoot.kernel.model import Listener, Model, Reply, Request
from surefoot.kernel.run import Run
from surefoot.models.choice import Role
from surefoot.models.pool import ModelPool
from surefoot.models.settings import ModelSettings, chosen
from surefoot.settings.config import Config
from surefoot.store import workspaces
from surefoot.store.blobs import BlobStore
from surefoot.store.database import Database
from surefoot.store.records import Lineage
from surefoot.store.settings import SettingStore
from surefoot.store.transaction import IN_PYTHON
from surefoot.tools.mcp.toolbox import Servers


class RunFactory:
    def __init__(
        self,
        database: Database,
        agents: AgentRegistry,
        model_settings: ModelSettings,
        features: Sequence[OpenFeature],
    ) -> None:
        self.builder = AgentBuilder(database.home, agents, features)
        self._home, self._agents, self._features = database.home, agents, features
        self._blobs, self._settings = BlobStore(database), SettingStore(database)
        self._model_settings = model_settings
        self._models, self._mcp_servers = ModelPool(), Servers(database.home)

    def kind_of(self, started: Started) -> RunKind | None:
        """None if its agent is looked up by name."""
        kinds = (squad.RUN_KIND, *self._features_kinds())
        return next((kind for kind in kinds if kind.label in started.labels), None)

    def top_agents(self) -> list[str]:
        """Not a squad's: only a Python program begins one, and it is left for that program."""
        return [*self._agents.all_names(), *(kind.top_agent for kind in self._features_kinds())]

    @property
    def python_agents(self) -> Collection[str]:
        return self._agents.given

    def has_agent(self, started: Started) -> bool:
        known = self.python_agents if IN_PYTHON in started.labels else self._agents
        return bool(self.kind_of(started)) or started.agent in known

    def takes_messages(self, started: Started) -> bool:
        kind = self.kind_of(started)
        return kind.takes_messages if kind else self.builder.preview(started).model is not None

    async def check(self, started: Started) -> None:
        kind = self.kind_of(started)
        agent = None if kind else self.builder.preview(started)
        if not self.has_agent(started):
            raise NotFound(f"This run's {started.agent} is defined by a program. Go on from there.")
        if not kind or kind.needs_model:
            (await self._model_settings.choice()).check()
        if kind and kind.needs_model:
            agent = Agent(name=kind.top_agent, max_cost_usd=kind.max_cost_usd(started))
        if agent:
            stored = await self._settings.all()
            await self._require_prices(_with_default_limits(agent, Config.of(stored)), stored)

    async def check_cost_limit(self, name: str, max_cost_usd: float | None) -> None:
        stored = await self._settings.all()
        agent = settings.applied(self._agents.get(name), stored)
        agent = replace(agent, max_cost_usd=max_cost_usd or agent.max_cost_usd)
        await self._require_prices(_with_default_limits(agent, Config.of(stored)), stored)

    async def open(self, lineage: Lineage, journal: Journal, listen: Listener) -> Run:
        workspaces.restore_if_managed(workspace := lineage.workspace, self._home)
        if not workspace.is_dir():
            raise SurefootError(
                f"The workspace {workspace} is not on {socket.gethostname()}. "
                "Put it back or, with several machines, mount it at that path on each."
            )
        config = Config.of(stored := await self._settings.all())
        by_name = partial(self.builder.build, lineage.started, stored, workspace)
        kind = self.kind_of(lineage.started)
        agent = await kind.build(lineage, by_name) if kind else by_name()
        agent = await self._mcp_servers.with_tools(_with_default_limits(agent, config), workspace)
        if not journal.state.counts.turns:  # A child's or a step's agent is only known now.
            await self._require_prices(agent, stored)

        has_fallback = self.has_fallback(stored)
        open_fallback = partial(self.model, "fallback", stored, listen) if has_fallback else None
        open_model = partial(self.model, agent.model or "light", stored, listen)
        if open_fallback and journal.state.fell_back:
            model = await open_fallback()
        else:
            model = await open_model() if agent.model else _LazyModel(open_model)
        return Run(
            lineage.run.id,
            agent,
            self._home,
            await kind.folder(lineage) if kind and kind.folder else workspace,
            journal,
            model,
            self._blobs,
            listen,
            config.context_window,
            open_fallback,
            picture_of,
            in_draft=bool(kind and kind.works_in_draft),
        )

    async def model(self, role: Role, stored: Mapping[str, object], listen: Listener) -> Model:
        """As the `stored` settings have it."""
        choice = chosen(self._model_settings.given, stored)
        return await self._models.get(choice, role, listen, Config.of(stored).max_concurrent_calls)

    def has_fallback(self, stored: Mapping[str, object]) -> bool:
        return chosen(self._model_settings.given, stored).fallback is not None

    async def close(self) -> None:
        try:
            await self._mcp_servers.close()
        finally:
            await self._models.close()

    async def _require_prices(self, agent: Agent, stored: Mapping[str, object]) -> None:
        if agent.max_cost_usd is None or agent.model is None:
            return
        roles: list[Role] = [agent.model, "fallback"]
        if any(getattr(tool, "name", tool) == "delegate_task" for tool in agent.tools):
            roles.extend(("chat", "light"))  # What its children spend counts for it.
        choice = chosen(self._model_settings.given, stored)
        if spec := await asyncio.to_thread(choice.unpriced, roles):
            raise BadInput(
                f"The cost limit of ${agent.max_cost_usd:g} cannot be kept, as {spec} has no known "
                "price. Remove it (max_cost_usd, runtime.maxCostUsd or budgetCapUsd) and limit "
                "tokens instead (max_total_tokens or runtime.maxTotalTokens), or upgrade "
                "genai-prices if the model is new."
            )

    def _features_kinds(self) -> list[RunKind]:
        return [kind for feature in self._features for kind in feature.run_kinds]


def _with_default_limits(agent: Agent, config: Config) -> Agent:
    return replace(
        agent,
        max_total_tokens=agent.max_total_tokens or config.max_total_tokens,
        max_cost_usd=agent.max_cost_usd or config.max_cost_usd,
        max_seconds=agent.max_seconds or config.max_seconds,
    )


@dataclass(frozen=True)
class _LazyModel:
    """The model of a run that takes no turns. Most such runs never ask it anything."""

    open: Callable[[], Awaitable[Model]]
    name: str = "light"
    window: int | None = None

    async def reply(self, request: Request, listen: Listener) -> Reply:
        return await (await self.open()).reply(request, listen)

    async def close(self) -> None:
        """Whoever opened the model closes it."""
