"""The parts, wired together. `Harness` and the HTTP API are two faces of this."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from surefoot.agents import profiles
from surefoot.agents.editor import AgentEditor
from surefoot.agents.registry import AgentRegistry
from surefoot.conversations.conversations import Conversations
from surefoot.engine.schedule import Schedule
from surefoot.engine.worker import Worker
from surefoot.feature.installed import installed
from surefoot.feature.protocol import OpenFeature, Services
from surefoot.harness.run_factory import RunFactory
from surefoot.harness.setup import Setup
from surefoot.models.settings import ModelSettings
from surefoot.monitoring.tracing import traced
from surefoot.settings.config import Config
from surefoot.settings.environment import data_folder, variable
from surefoot.store.blobs import BlobStore
from surefoot.store.database import Database, database_url
from surefoot.store.schema import migrate
from surefoot.store.settings import SettingStore


class Core:
    def __init__(self, setup: Setup, database: Database, *, daemon: bool) -> None:
        self.home = home = database.home
        self.database = database
        self.blobs = BlobStore(database)
        self.settings = SettingStore(database)
        self.model_settings = ModelSettings(setup.model_choice(), self.settings)

        built_in = profiles.built_in(*(file for each in installed() for file in each.profiles()))
        self.agents = AgentRegistry(home, built_in, setup.agents)
        self.agent_editor = AgentEditor(home, self.agents, self.settings)

        # Filled last: the features use the worker, whose runs use the features.
        self.features: list[OpenFeature] = []
        self.runs = RunFactory(database, self.agents, self.model_settings, self.features)
        self.worker = Worker(database, self.runs, self._schedules, daemon=daemon)
        self.conversations = Conversations(
            database, self.blobs, self.worker, self.runs, self._deleted
        )
        services = Services(
            home, database, self.blobs, self.worker, self.conversations, self.runs.check_cost_limit
        )
        self.features.extend(feature.open(services) for feature in installed())

    async def config(self, changes: Mapping[str, object] | None = None) -> Config:
        config = Config.of(await self.settings.all(), changes)
        if changes:
            await self.settings.put({k: v for k, v in config.values().items() if k in changes})
        return config

    async def maintain(self) -> None:
        """What a daemon does every few seconds. A Python program's runs are left for it."""
        await self.worker.takeover.adopt(agents=self.runs.top_agents())
        await self.share_queue()
        await self.worker.jobs.recover()
        await self.worker.scheduler.update()

    async def share_queue(self) -> None:
        if self.worker.shares:
            await self.worker.queue.open((await self.config()).runs_per_worker)
            await self.worker.queue.take_overdue()

    async def _schedules(self) -> list[Schedule]:
        return [schedule for feature in self.features for schedule in await feature.schedules()]

    async def _deleted(self, conversation: str) -> None:
        for feature in self.features:
            await feature.deleted(conversation)


@asynccontextmanager
async def open_core(setup: Setup, *, daemon: bool = False) -> AsyncIterator[Core]:
    """A `daemon` is `serve` or `worker`."""
    home = data_folder(setup.home)
    async with AsyncExitStack() as stack:
        url = database_url(setup.database_url or variable("DATABASE_URL"), home)
        database = Database(url, home)
        stack.push_async_callback(database.close)
        await migrate(database)
        core = Core(setup, database, daemon=daemon)
        for part in (core.runs, *core.features):
            stack.push_async_callback(part.close)
        await stack.enter_async_context(traced(database, core.worker))
        stack.push_async_callback(core.worker.close)
        await core.agent_editor.seed()
        await core.worker.open()
        await core.share_queue()
        yield core
