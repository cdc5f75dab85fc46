"""A Trigger is a schedule of the engine's, which creates a task."""

import logging
import time

from surefoot.engine.schedules import Schedule
from surefoot.kernel.errors import SurefootError
from surefoot.workflows.manifests import Trigger
from surefoot.workflows.projects import Projects
from surefoot.workflows.tasks.controls import Tasks
from surefoot.workflows.tasks.pinning import NewTask

_logger = logging.getLogger("surefoot")


class Triggers:
    def __init__(self, projects: Projects, tasks: Tasks) -> None:
        self._projects, self._tasks = projects, tasks

    async def schedules(self) -> list[Schedule]:
        return [
            Schedule(name, cron.schedule, cron.timezone)
            for name, trigger in (await self._active()).items()
            if (cron := trigger.spec.cron)
        ]

    async def fire(self, name: str, due: float) -> None:
        try:
            if trigger := (await self._active()).get(name):
                await self._fire(trigger, due)
        except SurefootError as error:
            _logger.warning("Trigger %s created no task. %s", name, error)

    async def _fire(self, trigger: Trigger, due: float) -> None:
        spec, earlier = trigger.spec, await self._tasks.recent(trigger.project, trigger.name)
        unfinished = [t for t in earlier if t.status not in ("completed", "failed", "cancelled")]
        if any(task.created_at >= due for task in earlier):
            return  # A worker died between creating the task and saying so.
        if any(time.time() - task.created_at < spec.throttle.min_interval for task in earlier):
            return
        if unfinished and spec.concurrency_policy == "Forbid":
            raise SurefootError(f"Its task {unfinished[0].id} is {unfinished[0].status}.")
        for task in unfinished if spec.concurrency_policy == "Replace" else ():
            await self._tasks.cancel(task.id)
        new = NewTask(
            project=trigger.project,
            name=f"trigger-{trigger.name}"[:200],
            goal=f"Triggered by {trigger.name}.",
            workflow=spec.action.workflow,
            workspace=spec.action.workspace,
            target_files=list(spec.action.args.get("target-file", ())),
            start=spec.action.start,
        )
        await self._tasks.create(new, trigger.name)

    async def _active(self) -> dict[str, Trigger]:
        found = await self._projects.resources(None, "trigger")
        return {
            f"{one.project}/{one.name}": one
            for one in found
            if isinstance(one, Trigger) and not one.spec.suspend
        }
