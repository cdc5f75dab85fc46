"""DBOS runs the one kind of job, "advance this run". It is given ids and holds no state of ours.

DBOS is a singleton that takes over the default executor of its loop, so it gets a loop of its own,
which every harness in the process shares.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from dbos import DBOS, SetWorkflowID

from surefoot.kernel.model import new_id

T = TypeVar("T")
Advance = Callable[[str], Coroutine[Any, Any, None]]

_workers: dict[str, tuple[asyncio.AbstractEventLoop, Advance]] = {}
_lock = threading.Lock()
_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, name="surefoot-jobs", daemon=True).start()


@DBOS.workflow(name="advance")
async def _advance(worker: str, run: str) -> None:
    if worker in _workers:
        loop, advance = _workers[worker]
        await _on(loop, advance(run))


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
                }
            )
            try:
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


async def _on(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))
