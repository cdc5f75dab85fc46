"""Where one attempt works: its folder, environment, placeholders and limits."""

import asyncio
import hashlib
import os
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from surefoot.checks import notes
from surefoot.checks.notes import CheckNote
from surefoot.kernel.model import Usage
from surefoot.store import records
from surefoot.store.database import Database
from surefoot.store.tables import events, runs
from surefoot.tools.sandbox import Sandbox
from surefoot.tools.variables import with_virtualenv
from surefoot.workflows import manifests as m
from surefoot.workflows.drivers import DRIVERS, Job, JobListener, JobResult, Session
from surefoot.workflows.drivers.events import DriverEvent, ToolCall
from surefoot.workflows.drivers.redaction import Redactor
from surefoot.workflows.drivers.shell import NO_NETWORK, lacked_network
from surefoot.workflows.host_socket import HostSocket
from surefoot.workflows.manifests.agent import AgentSpec
from surefoot.workflows.orchestrator import orchestrator
from surefoot.workflows.placeholders import fill_prompt, shorten
from surefoot.workflows.projects import Projects
from surefoot.workflows.stores import Store
from surefoot.workflows.tasks.environment import declared, inherited, with_own_sources
from surefoot.workflows.tasks.progress import TaskProgress
from surefoot.workflows.tasks.prompts import prompt
from surefoot.workflows.tasks.sessions import Sessions
from surefoot.workflows.tasks.step_sandbox import StepSandbox
from surefoot.workflows.tasks.task import scratch_folder
from surefoot.workflows.tasks.variables import placeholders
from surefoot.workflows.workspace.diff import Diff
from surefoot.workflows.workspace.worktree import Worktree


class AttemptContext:
    def __init__(
        self, home: Path, database: Database, projects: Projects, progress: TaskProgress, run: str
    ) -> None:
        self.task, self.assigned = progress.task, progress.attempts[run].assigned
        slot = self.assigned.slot
        self.step = self.task.steps[slot.step]
        agent = m.by_name(self.task.agents, m.Agent).get(self.assigned.agent or "")
        self.agent = agent.spec if agent else AgentSpec()
        self.seconds = self.task.spec.timeout_secs(self.step, self.agent.driver)
        self.sessions = Sessions(database, self.task.id)
        self.scratch = scratch_folder(home, self.task.id)
        self.scratch.mkdir(parents=True, exist_ok=True)
        # The item's and not the run's, since a session remembers the paths that it has seen.
        place = self.scratch.resolve() / "worktrees" / (slot.item or "")
        isolated = self.assigned.isolated and not self.step.running_builtin
        self.worktree = Worktree(self.task.folder, place, home) if isolated else None
        self.folder = self.worktree.folder if self.worktree else self.task.folder
        """Where it works."""
        self.unmerged = self.scratch / "unmerged" / run
        self.sandbox = StepSandbox(progress, run, self.step, home, self.worktree)
        self.diff = Diff(self.scratch / "first-commit", home.resolve())
        # The slot's and not the run's, so an attempt cannot overlap one that is still dying.
        self.lock = self.scratch / f"{hashlib.sha256(repr(slot).encode()).hexdigest()[:16]}.lock"
        self._driving = False
        """The step's own process holds the lock, so the command of a hosted tool cannot."""
        self.warnings = dict[str, str]()
        """The sandbox's, of the commands beside the step's own."""
        self.run = run
        self._home, self._database = home, database
        self._progress, self._projects = progress, projects
        self._store = partial(Store, database, projects)

    @property
    def is_last_attempt(self) -> bool:
        failures = sum(attempt.failed for attempt in self._progress.slots[self.assigned.slot])
        return failures >= self.step.behavior.retries

    @property
    def is_first_agent(self) -> bool:
        return sum(bool(a.assigned.agent) for a in self._progress.attempts.values()) == 1

    def as_step(self, step: m.Step) -> Self:
        """For running another step's checks here, with that step's sandbox and time limit."""
        if step.id == self.step.id:
            return self
        other = copy(self)
        other.step, other.agent = step, AgentSpec()
        other.seconds = self.task.spec.timeout_secs(step, other.agent.driver)
        other.sandbox = StepSandbox(self._progress, self.run, step, self._home, self.worktree)
        return other

    async def baselines(self, of_runs: Sequence[str] = ()) -> dict[str, CheckNote]:
        """The latest of each check, in the whole task or in some of its runs."""
        whose = runs.c.id.in_(of_runs) if of_runs else events.c.conversation == self.task.id
        is_note = events.c.body.startswith(f'{{"topic":"{notes.TOPIC}"')
        found = await self._database.read(lambda sql: records.events_of(sql, whose, is_note))
        return {note.command: note for note in notes.read(found) if note.passed is None}

    async def values(self, *templates: str, cut: bool = True) -> dict[str, str]:
        values = placeholders(self._progress, self.assigned.slot, self.task.tickets())
        values |= dict.fromkeys(("workspace_root", "source_tree"), str(self.folder))
        if "diff" not in values and any("{diff" in template for template in templates):
            resources = await self._projects.resources(self.task.project)
            hide = Redactor(await self._secrets(resources)).hide
            values["diff"] = await asyncio.to_thread(self.diff.of, self.folder, hide)
        if not cut:
            return values
        values, files = shorten(values, self.scratch / self.run)
        for file, text in files.items():
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, errors="replace")
        return values

    async def prompt(self) -> str:
        template = self.task.prompts.get(self.step.id, "{goal}")
        # Our own agent reads no file outside the workspace, so it gets long values whole.
        values = await self.values(template, cut=self.assigned.provider != "surefoot")
        text = fill_prompt(template, values)
        failures = [a.finished for a in self._progress.slots[self.assigned.slot] if a.finished]
        if failures and self.assigned.provider != "shell":
            return prompt("again", text=text, failure=failures[-1].failure)
        return text

    async def session(self) -> Session | None:
        """The one under this attempt's alias, once there is one."""
        if (id := (await self.sessions.all()).get(self.assigned.session or "")) is None:
            return None
        ours = [
            a
            for a in self._progress.attempts.values()
            if a.assigned.session == self.assigned.session
        ]
        return Session(id, Usage.total([a.finished.usage for a in ours if a.finished]))

    async def drive(
        self, text: str, resume: Session | None, listener: JobListener, hosted: HostSocket | None
    ) -> JobResult:
        command, driver = self.assigned.command or "", self.agent.driver
        access = self.step.behavior.driver_requirements.workspace_access
        sandbox = self.sandbox.of_process()
        cwd = "" if sandbox and sandbox.hidden else driver.options.cwd or ""
        job = Job(
            folder=(sandbox.workspace if sandbox else self.folder) / cwd,
            environment={},
            prompt=text,
            command=command,
            values=await self.values(command),
            prompt_delivery=self.agent.prompt_delivery,
            binary=driver.binary,
            options=driver.job_options(),
            workspace_access=access,
            sandbox=sandbox and sandbox.showing(*(hosted.files if hosted else ())),
            trusted=bool(self.sandbox.profile and self.sandbox.profile.mode == "host"),
            hosted=hosted.command if hosted else (),
            resume=resume,
            timeout_seconds=self.seconds,
            stall_seconds=self.step.stall_timeout_secs or self.task.spec.safety.stall_timeout_secs,
            lock=self.lock,
        )
        self._driving = True
        try:
            return await self._start(self.assigned.provider, job, listener)
        finally:
            self._driving = False

    async def shell(
        self,
        command: str,
        values: Mapping[str, str] = {},
        seconds: float | None = None,
        writable: Sequence[Path] = (),
        sandbox: Sandbox | None = None,
        listener: JobListener | None = None,
    ) -> JobResult:
        """A command beside the step's own. The result's text has both of its streams."""
        sandbox = sandbox or self.sandbox.of_checks
        job = Job(
            folder=self.folder,
            environment={},
            command=command,
            merge_stderr=True,
            values=values,
            prompt_delivery="stdin",
            sandbox=sandbox and sandbox.showing(writable=writable),
            timeout_seconds=seconds or self.seconds,
            lock=None if self._driving else self.lock,
        )
        result = await self._start("shell", job, listener or Unheard())
        self.warnings |= result.report.warnings
        if lacked_network(job, result):
            return replace(result, text=f"{result.text}\n{NO_NETWORK}".strip())
        return result

    async def _secrets(self, resources: Sequence[m.Resource]) -> list[str]:
        stores = m.by_name(resources, m.SecretStore).values()
        secrets = [value for store in stores for value in store.spec.data.values()]
        return [*secrets, *(await self.sessions.all()).values()]

    async def _start(self, provider: str, job: Job, listener: JobListener) -> JobResult:
        resources = await self._projects.resources(self.task.project)
        environment = inherited(self.task.runner, provider)
        # An unconfined CLI would run a planted `.venv/bin/git`, or be a planted `claude` itself.
        if provider == "shell" or job.sandbox:
            environment = with_virtualenv(environment, self.folder)
        environment = with_own_sources(environment | declared(self.agent, resources), self.worktree)
        secrets = await self._secrets(resources)
        shell = self.task.runner.shell if self.task.runner and provider == "shell" else None
        async with orchestrator(self.task.project, self._store, self.scratch) as (
            commands,
            host_socket,
        ):
            environment["PATH"] = f"{commands}{os.pathsep}{environment.get('PATH', os.defpath)}"
            long_values = self.scratch / self.run
            sandbox = job.sandbox and job.sandbox.showing(commands, *host_socket.files, long_values)
            job = replace(job, environment=environment, secrets=tuple(secrets), sandbox=sandbox)
            return await DRIVERS[provider].run(replace(job, binary=job.binary or shell), listener)


class Unheard:
    async def event(self, event: DriverEvent, /) -> None:
        """The result says it all."""

    async def permit(self, call: ToolCall, /) -> bool:
        return False

    async def session(self, id: str, /) -> None:
        """A shell has none."""
