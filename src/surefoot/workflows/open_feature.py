"""The projects, tasks and triggers of one harness, and the agent of each run in a task."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

from surefoot.agents.run_kind import RunKind
from surefoot.engine.schedule import Schedule
from surefoot.feature.protocol import OpenFeature, Services
from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import SurefootError
from surefoot.store.records import Lineage
from surefoot.workflows.projects import Projects
from surefoot.workflows.stores import Store
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.baselines import BaselinesRecorded
from surefoot.workflows.tasks.controls import Tasks
from surefoot.workflows.tasks.interruptions import StepContinued
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.step_agent import within_step
from surefoot.workflows.tasks.step_consent import StepPermitted
from surefoot.workflows.tasks.step_folder import MISSING, FolderReady
from surefoot.workflows.tasks.step_process import StepProcess
from surefoot.workflows.tasks.step_run import StepRan
from surefoot.workflows.tasks.task import scratch_folder
from surefoot.workflows.tasks.task_run import LABEL, TASK_STARTED, WorkflowRan
from surefoot.workflows.triggers import Triggers


class OpenWorkflows(OpenFeature):
    def __init__(self, services: Services) -> None:
        self._home, self._database, self._worker = services.home, services.database, services.worker
        self.projects = Projects(self._home, self._database)
        self.tasks = Tasks(services, self.projects)
        self._triggers = Triggers(self.projects, self.tasks)
        self._processes: dict[str, StepProcess] = {}
        self.run_kinds = [
            RunKind(
                label=LABEL,
                top_agent=TASK_STARTED.agent,
                build=self._agent,
                folder=self._folder,
                needs_model=False,
                takes_messages=False,
                fork_refusal="is a task, which takes no message. Create another task.",
            )
        ]

    def store(self, project: str, name: str) -> Store:
        return Store(self._database, self.projects, project, name)

    async def schedules(self) -> list[Schedule]:
        return await self._triggers.schedules()

    async def deleted(self, conversation: str) -> None:
        scratch = scratch_folder(self._home, conversation)
        await asyncio.to_thread(shutil.rmtree, scratch, ignore_errors=True)

    async def close(self) -> None:
        """Ends the processes that wait at a card. An answer will resume their sessions."""
        for process in list(self._processes.values()):
            await process.stop()

    async def _agent(self, lineage: Lineage, by_name: Callable[[], Agent]) -> Agent:
        run, part = lineage.run, lineage.started.labels[LABEL]
        if part == "task":
            earlier = lineage.events[: -lineage.next_seq]
            return Agent(name=run.agent, model=None, guarantees=[WorkflowRan(earlier)])
        context = await self._context(lineage)
        if part == "agent":
            return within_step(by_name(), context)
        guarantees = [
            StepContinued(context.assigned, self._database),
            StepPermitted(context),
            FolderReady(context),
            BaselinesRecorded(context),
            StepRan(context, self._database, self._worker, self._processes),
        ]
        return Agent(name=run.agent, model=None, guarantees=guarantees)

    async def _folder(self, lineage: Lineage) -> Path:
        if lineage.started.labels[LABEL] != "agent":
            return lineage.workspace
        if not (worktree := (await self._context(lineage)).worktree):
            return lineage.workspace
        if not worktree.exists:
            raise SurefootError(MISSING.format(worktree.folder))
        return worktree.folder

    async def _context(self, lineage: Lineage) -> AttemptContext:
        run = lineage.run
        progress = await self._database.read(lambda sql: TaskProgress.load(sql, run.conversation))
        step = run.id if lineage.started.labels[LABEL] == "step" else run.parent or ""
        return AttemptContext(self._home, self._database, self.projects, progress, step)
