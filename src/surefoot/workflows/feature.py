"""What workflows hand the harness."""

from collections.abc import Callable
from pathlib import Path

from surefoot.engine.schedules import Schedule
from surefoot.engine.worker import Worker
from surefoot.kernel.agent import Agent
from surefoot.kernel.events import Started
from surefoot.store.database import Database
from surefoot.store.records import Lineage
from surefoot.workflows.projects import Projects
from surefoot.workflows.stores import Store
from surefoot.workflows.tasks import native
from surefoot.workflows.tasks.attendant import Attendant, permission
from surefoot.workflows.tasks.bench import Bench
from surefoot.workflows.tasks.conductor import CONDUCTOR, PART, WorkflowRan
from surefoot.workflows.tasks.controls import Tasks
from surefoot.workflows.tasks.progress import Progress
from surefoot.workflows.tasks.step import StepRan
from surefoot.workflows.triggers import Triggers


class Workflows:
    AGENT = CONDUCTOR.agent

    def __init__(self, home: Path, database: Database, worker: Worker) -> None:
        self.projects = Projects(home, database)
        self.tasks = Tasks(home, database, worker, self.projects)
        self.triggers = Triggers(self.projects, self.tasks)
        self._home, self._database, self._worker = home, database, worker
        self._attendants: dict[str, Attendant] = {}
        worker.tethered, worker.queue.fire = self._attendants, self.triggers.fire
        self._schedules: list[Schedule] | None = None

    def store(self, project: str, name: str) -> Store:
        return Store(self._database, self.projects, project, name)

    def owns(self, started: Started) -> bool:
        return PART in started.labels

    async def agent(
        self, started: Started, lineage: Lineage, profile: Callable[[], Agent]
    ) -> Agent:
        """Of a run that we own. `profile` gives what it would be outside a workflow."""
        run, part = lineage.run, started.labels[PART]
        if part == "task":
            earlier = lineage.events[: -lineage.next_seq]
            return Agent(name=run.agent, model=None, guarantees=[WorkflowRan(earlier)])
        progress = await self._database.read(lambda sql: Progress.load(sql, run.conversation))
        step = run.id if part == "step" else run.parent or ""
        bench = Bench(self._home, self._database, self.projects, progress, step)
        if part == "agent":
            return native.fitted(profile(), bench)
        guarantee = StepRan(bench, self._database, self._worker, self._attendants)
        return Agent(name=run.agent, model=None, tools=[permission], guarantees=[guarantee])

    async def arm_triggers(self) -> None:
        if (schedules := await self.triggers.schedules()) != self._schedules:
            await self._worker.queue.schedule(schedules)
            self._schedules = schedules

    async def close(self) -> None:
        """Ends the processes that wait at a card. An answer will resume their sessions."""
        for attendant in list(self._attendants.values()):
            await attendant.stop()
