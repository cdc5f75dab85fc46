"""DBOS runs two jobs, "advance this run" and "fire this schedule". It holds no state of ours.

DBOS is a singleton that takes over the default executor of its loop, so it gets a loop of its own,
which every harness in the process shares.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Sequence
from datetime import datetime
from typing import Any, TypeVar

from dbos import DBOS, SetWorkflowID

from surefoot.engine.schedules import Fire, Schedule
from surefoot.kernel.model import new_id

T = TypeVar("T")
Advance = Callable[[str], Coroutine[Any, Any, None]]

_workers: dict[str, tuple[asyncio.AbstractEventLoop, Advance]] = {}
_schedules: dict[str, tuple[asyncio.AbstractEventLoop, Fire]] = {}
# Any process may notice that a schedule is due, but only the one that set it reads this queue.
_QUEUE = new_id("schedules")
_lock = threading.Lock()
_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, name="surefoot-jobs", daemon=True).start()


@DBOS.workflow(name="advance")
async def _advance(worker: str, run: str) -> None:
    if worker in _workers:
        loop, advance = _workers[worker]
        await _on(loop, advance(run))


@DBOS.workflow(name="fire")
async def _fire(_: datetime, name: str) -> None:
    if name in _schedules:
        loop, fire = _schedules[name]
        await _on(loop, fire(name))


def join(worker: str, url: str, loop: asyncio.AbstractEventLoop, advance: Advance) -> None:
    """Blocks while DBOS starts."""
    with _lock:
        if not _workers:
            DBOS(
                config={
                    "name": "surefoot",
                    "system_database_url": url,
                    "executor_id": worker,
                    # By default this is a hash of the source, and a new one strands pending jobs.
                    "application_version": "1",
                    "log_level": "ERROR",
                    # We use no notifications, but a shutdown waits for this sleep to end.
                    "notification_listener_polling_interval_sec": 0.05,
                    "scheduler_polling_interval_sec": 2,
                }
            )
            try:
                DBOS.listen_queues([_QUEUE])
                DBOS.launch()
            except BaseException:
                DBOS.destroy()
                raise
        _workers[worker] = loop, advance


def leave(worker: str) -> None:
    with _lock:
        if _workers.pop(worker, None) and not _workers:
            DBOS.destroy()


async def run(worker: str, run: str, *, recovered: bool) -> None:
    """Returns when the job has."""

    async def job() -> None:
        if recovered:
            # DBOS would hand a dead worker's job to any process, so it is replaced, not requeued.
            stale = await DBOS.list_workflows_async(workflow_id_prefix=run, status="PENDING")
            await DBOS.delete_workflows_async([job.workflow_id for job in stale])
        with SetWorkflowID(new_id(run)):
            await _advance(worker, run)

    await _on(_loop, job())


async def schedule(
    schedules: Sequence[Schedule], loop: asyncio.AbstractEventLoop, fire: Fire
) -> None:
    def replace() -> None:
        _schedules.clear()
        _schedules.update({each.name: (loop, fire) for each in schedules})
        for old in DBOS.list_schedules():
            if old["schedule_name"] not in _schedules:
                DBOS.delete_schedule(old["schedule_name"])
        if schedules:
            DBOS.register_queue(_QUEUE)
        DBOS.apply_schedules(
            [
                {
                    "schedule_name": each.name,
                    "workflow_fn": _fire,
                    "schedule": each.cron,
                    "cron_timezone": each.timezone,
                    "context": each.name,
                    "queue_name": _QUEUE,
                }
                for each in schedules
            ]
        )

    await asyncio.to_thread(replace)


async def _on(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))
