"""DBOS queues "advance this run" and schedules "fire this trigger". It holds no state of ours.

DBOS is a singleton, so only a process that is a worker and nothing else may start it.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

import sqlalchemy as sa
from dbos import DBOS, DBOSClient

from surefoot.engine.schedule import Schedule
from surefoot.store.database import Database

Advance = Callable[[str], Coroutine[Any, Any, None]]
"""Is given a run from the queue."""
Fire = Callable[[str, float], Coroutine[Any, Any, None]]
"""Is given the name of a schedule whose time has come, and that time."""

_RUNS, _SCHEDULES = "runs", "schedules"
# By default this is a hash of the source, and a new one would strand the pending jobs.
_VERSION = "1"
_KEPT = timedelta(minutes=10)
"""A finished job's record is what stops a slower worker from firing the same schedule again."""

_dbos_logger = logging.getLogger("dbos")


class DbosJobs:
    """Every method blocks."""

    current: ClassVar["DbosJobs"]

    def __init__(
        self, database: Database, loop: asyncio.AbstractEventLoop, advance: Advance, fire: Fire
    ) -> None:
        DbosJobs.current = self
        self.loop, self.advance, self.fire = loop, advance, fire
        self._listening = database.shared
        url = database.url.render_as_string(hide_password=False)
        DBOS(
            config={
                "name": "surefoot",
                "system_database_url": url,
                "executor_id": database.client,
                "application_version": _VERSION,
                "log_level": "ERROR",
                "sys_db_pool_size": 4,
                "db_engine_kwargs": {"connect_args": {"application_name": database.client}},
                "use_listen_notify": False,
                "scheduler_polling_interval_sec": 2,
            }
        )
        _dbos_logger.disabled = True  # A failure to start is raised, and needs no traceback too.
        try:
            DBOS.listen_queues([_SCHEDULES, _RUNS] if self._listening else [_SCHEDULES])
            DBOS.launch()
            DBOS.register_queue(_SCHEDULES)
            self._client = DBOSClient(system_database_url=url, lazy=True)
        except BaseException:
            DBOS.destroy()
            raise
        _dbos_logger.disabled = False

    def limit(self, runs: int) -> None:
        """How many runs each worker takes from the queue at once."""
        DBOS.register_queue(_RUNS, worker_concurrency=runs, polling_interval_sec=0.5)

    def enqueue(self, sql: sa.Connection, run: str) -> None:
        """As part of the caller's transaction. It also works after `stop`."""
        self._client.enqueue_in_transaction(
            sql, {"queue_name": _RUNS, "workflow_name": "advance", "app_version": _VERSION}, run
        )

    def poll(self) -> None:
        """Look at the queue now. This alone does not block."""
        if self._listening:
            DBOS.wake_queue(_RUNS)

    def executors(self) -> set[str]:
        """The workers that have taken a job and not finished it."""
        pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        return {job.executor_id for job in pending if job.executor_id}

    def recover(self, dead: list[str]) -> None:
        """Queue their jobs again, and forget the jobs that ended long ago."""
        if dead:
            DBOS.recover_workflows(dead)
        before = (datetime.now(UTC) - _KEPT).isoformat()
        if old := DBOS.list_workflows(
            completed_before=before, limit=2_000, load_input=False, load_output=False
        ):
            DBOS.delete_workflows([job.workflow_id for job in old])

    def schedule(self, schedules: Sequence[Schedule]) -> None:
        for old in DBOS.list_schedules():
            if old["schedule_name"] not in {each.name for each in schedules}:
                DBOS.delete_schedule(old["schedule_name"])
        DBOS.apply_schedules(
            [
                {
                    "schedule_name": each.name,
                    "workflow_fn": _fire,
                    "schedule": each.cron,
                    "cron_timezone": each.timezone,
                    "context": each.name,
                    "queue_name": _SCHEDULES,
                }
                for each in schedules
            ]
        )

    def backfill(self, name: str, after: float, until: float) -> None:
        """Queue the schedule's times in between, but for those that have been."""
        DBOS.backfill_schedule(name, *(datetime.fromtimestamp(at, UTC) for at in (after, until)))

    def stop(self) -> None:
        """Take no more jobs. Those in hand stay pending, for another worker to recover."""
        _dbos_logger.disabled = True  # It would report each of them as an error.
        DBOS.destroy()


@DBOS.workflow(name="advance")
async def _advance(run: str) -> None:
    await _on_our_loop(DbosJobs.current.advance(run))


@DBOS.workflow(name="fire")
async def _fire(due: datetime, name: str) -> None:
    await _on_our_loop(DbosJobs.current.fire(name, due.timestamp()))


async def _on_our_loop(work: Coroutine[Any, Any, None]) -> None:
    """DBOS calls us on a loop of its own."""
    await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, DbosJobs.current.loop))
