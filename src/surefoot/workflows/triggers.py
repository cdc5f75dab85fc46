"""A Trigger is a schedule of the engine's, which creates a task."""

import logging
import time
from contextlib import suppress
from functools import partial

from surefoot.engine.schedule import Schedule
from surefoot.kernel.errors import Stale, SurefootError
from surefoot.store.database import StoreError
from surefoot.workflows.manifests import Trigger
from surefoot.workflows.projects import Projects
from surefoot.workflows.tasks.controls import Tasks
from surefoot.workflows.tasks.new_task import NewTask

_logger = logging.getLogger("surefoot")


class Triggers:
    def __init__(self, projects: Projects, tasks: Tasks) -> None:
        self._projects, self._tasks = projects, tasks

    async def schedules(self) -> list[Schedule]:
        return [
            Schedule(f"{x.project}/{x.name}", cron.schedule, cron.timezone, partial(self._fire, x))
            for x in await self._projects.resources(None, "trigger")
            if isinstance(x, Trigger) and not x.spec.suspend and (cron := x.spec.cron)
        ]

    async def _fire(self, trigger: Trigger, due: float) -> None:
        try:
            await self._create_task(trigger, due)
        except StoreError:
            raise  # The engine tries again.
        except SurefootError as error:
            _logger.warning(
                "Trigger %s/%s created no task. %s", trigger.project, trigger.name, error
            )

    async def _create_task(self, trigger: Trigger, due: float) -> None:
        spec, earlier = trigger.spec, await self._tasks.recent(trigger.project, trigger.name)
        unfinished = [t for t in earlier if t.status not in ("completed", "failed", "cancelled")]
        if any(task.created_at >= due for task in earlier):
            return  # By an earlier try at this firing, or at one that an outage held up with it.
        if any(time.time() - task.created_at < spec.throttle.min_interval for task in earlier):
            return
        if unfinished and spec.concurrency_policy == "Forbid":
            raise SurefootError(f"Its task {unfinished[0].id} is {unfinished[0].status}.")
        for task in unfinished if spec.concurrency_policy == "Replace" else ():
            with suppress(Stale):  # It has just ended by itself.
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
