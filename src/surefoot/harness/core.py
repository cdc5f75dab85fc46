"""The parts, wired together. `Harness` and the HTTP API are two faces of this."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from surefoot.agents.roster import Roster
from surefoot.config import Config
from surefoot.engine.worker import Worker
from surefoot.environment import data_folder, variable
from surefoot.harness.connection import Connection
from surefoot.harness.conversations import Conversations
from surefoot.harness.desk import Desk
from surefoot.harness.models import Models
from surefoot.harness.outfit import Outfitter
from surefoot.harness.setup import Setup
from surefoot.harness.tracing import traced
from surefoot.kernel.errors import SurefootError
from surefoot.kernel.events import Started
from surefoot.kernel.journal import Journal
from surefoot.kernel.model import Listener, Model, Reply, Request
from surefoot.kernel.run import Run
from surefoot.store.blobs import BlobStore
from surefoot.store.database import Database, database_url
from surefoot.store.records import Lineage
from surefoot.store.schema import migrate
from surefoot.store.settings import SettingStore
from surefoot.store.workspaces import is_managed
from surefoot.workflows.feature import Workflows


@dataclass(frozen=True)
class _OnDemand:
    """The model of a run that takes no turns. Most such runs never ask it anything."""

    open: Callable[[], Awaitable[Model]]
    name: str = "light"
    window: int | None = None

    async def reply(self, request: Request, listen: Listener) -> Reply:
        return await (await self.open()).reply(request, listen)

    async def close(self) -> None:
        """Whoever opened the model closes it."""


class Core:
    def __init__(self, setup: Setup, home: Path, database: Database, *, standing: bool) -> None:
        self.home = home
        self.database = database
        self.blobs = BlobStore(database)
        self.settings = SettingStore(database)
        self.roster = Roster(home, setup.agents, self.settings)
        self.models = Models()
        self.connection = Connection(setup.model_choice(), self.settings)
        self.worker = Worker(database, self._equip, standing=standing)
        self.conversations = Conversations(
            database, self.blobs, self.worker, self._check, self._runnable
        )
        self.desk = Desk(home, database, self.worker, self.conversations)
        self.workflows = Workflows(home, database, self.worker)
        self.outfitter = Outfitter(setup, home, self.roster, self.workflows)

    async def config(self, changes: Mapping[str, object] | None = None) -> Config:
        config = Config.of(await self.settings.all(), changes)
        if changes:
            await self.settings.put({k: v for k, v in config.values().items() if k in changes})
        return config

    async def tend(self) -> None:
        """A standing worker's chores. What a Python program began is left for that program."""
        await self.worker.adopt(agents=self._runnable())
        await self.share()
        await self.worker.queue.recover()
        await self.workflows.arm_triggers()

    async def share(self) -> None:
        if self.worker.shares:
            await self.worker.queue.open((await self.config()).runs_per_worker)
            await self.worker.take_overdue()

    def _runnable(self) -> list[str]:
        return [*self.outfitter.names(), self.workflows.AGENT]

    def _check(self, started: Started) -> bool:
        """Refuse at the door what could only fail later. Returns whether a model takes turns."""
        if self.workflows.owns(started):
            return False
        agent = self.outfitter.preview(started)
        self.connection.choice.check()
        return agent.model is not None

    async def _equip(self, lineage: Lineage, journal: Journal, listen: Listener) -> Run:
        if is_managed(lineage.workspace, self.home):  # A backup may drop an empty folder.
            lineage.workspace.mkdir(parents=True, exist_ok=True)
        if not lineage.workspace.is_dir():
            raise SurefootError(
                f"The workspace {lineage.workspace} is not on {socket.gethostname()}. "
                "Put it back or, with several machines, mount it at that path on each."
            )
        stored = await self.settings.all()
        agent = await self.outfitter.agent(journal.state.started, lineage, stored)
        self.connection.load(stored)
        config, role = self.outfitter.config(stored), agent.model or "light"
        limit = config.max_concurrent_calls
        opened = partial(self.models.get, self.connection.choice, role, listen, limit)
        model = await opened() if agent.model else _OnDemand(opened)
        window = config.context_window or model.window
        return Run(
            lineage.run.id,
            agent,
            self.home,
            lineage.workspace,
            journal,
            model,
            self.blobs,
            listen,
            window,
        )


@asynccontextmanager
async def open_core(setup: Setup, *, standing: bool = False) -> AsyncIterator[Core]:
    home = data_folder(setup.home)
    async with AsyncExitStack() as stack:
        url = database_url(setup.database_url or variable("DATABASE_URL"), home)
        database = Database(url, home)
        stack.push_async_callback(database.close)
        await migrate(database)
        core = Core(setup, home, database, standing=standing)
        stack.push_async_callback(core.models.close)
        stack.push_async_callback(core.outfitter.close)
        stack.push_async_callback(core.workflows.close)
        await stack.enter_async_context(traced(database, core.worker))
        stack.push_async_callback(core.worker.close)
        await core.roster.seed()
        core.connection.load(await core.settings.all())
        await core.worker.open()
        await core.share()
        yield core
