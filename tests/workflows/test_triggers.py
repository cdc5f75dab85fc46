"""A cron time comes once a minute at best, so these ask DBOS to fire a schedule now."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from dbos import DBOSClient
from server.served import Served
from support import wait_for

from surefoot.workflows.open_feature import OpenWorkflows

from .tasks.conftest import manifest

NAME = "default/leap"
REFUSE = "CREATE TRIGGER fault BEFORE INSERT ON {} BEGIN SELECT abs(-9223372036854775807 - 1); END"


class Server(Served):
    def define(self, policy, command="true"):
        action = {"workflow": "flow", "workspace": "here", "start": False}
        trigger = {"cron": {"schedule": "0 3 29 2 *"}, "concurrencyPolicy": policy}
        steps = [{"id": "one", "command": command}]
        content = manifest(steps, ("Trigger", "leap", trigger | {"action": action}))
        applied = self.api.post("/resources", params={"folder": str(self.home)}, content=content)
        assert applied.json()["errors"] == []
        wait_for(
            lambda: self.execute("SELECT 1 FROM sqlite_master WHERE name = 'workflow_schedules'")
        )
        wait_for(lambda: self.execute("SELECT 1 FROM workflow_schedules"))

    def execute(self, sql, *values):
        with closing(sqlite3.connect(self.home / "surefoot.db", 30, isolation_level=None)) as db:
            return db.execute(sql, values).fetchall()

    def fire(self):
        """Returns the job's id."""
        client = DBOSClient(system_database_url=f"sqlite:///{self.home / 'surefoot.db'}")
        try:
            return client.trigger_schedule(NAME).workflow_id
        finally:
            client.destroy()

    def finish(self, job):
        done = "SELECT 1 FROM workflow_status WHERE workflow_uuid = ? AND status = 'SUCCESS'"
        wait_for(lambda: self.execute(done, job))

    def statuses(self):
        return [task["status"] for task in self.api.get("/tasks").json()]


@pytest.fixture
def server(home):
    with Server(home) as server:
        yield server


@pytest.mark.parametrize(
    ("policy", "statuses"), [("Forbid", ["created"]), ("Replace", ["created", "cancelled"])]
)
def test_a_trigger_creates_tasks_as_its_policy_allows(server, policy, statuses):
    server.define(policy)
    for _ in range(2):
        server.finish(server.fire())
    assert server.statuses() == statuses


def test_a_firing_that_is_repeated_after_a_crash_creates_no_second_task(server):
    server.define("Allow")
    server.finish(job := server.fire())
    server.kill()
    server.execute("UPDATE workflow_status SET status = 'PENDING' WHERE workflow_uuid = ?", job)
    server.start()
    server.finish(job)
    assert server.statuses() == ["created"]


def test_firings_outlast_a_database_that_fails_and_become_one_task(server):
    server.define("Allow")
    server.execute(REFUSE.format("tasks"))
    jobs = [server.fire(), server.fire()]
    wait_for(lambda: server.said.count(f"{NAME} is due, and will be tried again") >= 2)
    assert server.statuses() == []

    server.execute("DROP TRIGGER fault")
    for job in jobs:
        server.finish(job)
    assert server.statuses() == ["created"]


def test_a_time_at_which_not_even_the_job_could_be_stored_still_creates_a_task(server):
    server.define("Allow")
    server.execute(REFUSE.format("workflow_status"))
    # DBOS's own crons have seconds. This one comes once.
    due = datetime.now(UTC) + timedelta(seconds=2)
    cron = f"{due.second} {due.minute} {due.hour} {due.day} {due.month} *"
    server.execute("UPDATE workflow_schedules SET schedule = ?", cron)
    wait_for(lambda: "The queue failed" in server.said)

    server.execute("DROP TRIGGER fault")
    assert wait_for(server.statuses) == ["created"]


async def test_a_trigger_reads_only_its_recent_tasks_and_sees_an_old_one_at_work(server, start):
    server.define("Forbid", "exec sleep 600")
    old, *later = [
        server.api.post("/tasks", json={"start": False}).json()["task"]["id"] for _ in range(52)
    ]
    server.execute("UPDATE tasks SET trigger = 'leap'")
    for id in later:
        server.api.post(f"/tasks/{id}/cancel").raise_for_status()
    server.api.post(f"/tasks/{old}/resume").raise_for_status()

    server.finish(server.fire())
    assert f"Its task {old} is running" in server.said
    assert len(server.statuses()) == 52
    harness, _ = await start([])
    [workflows] = (each for each in harness._core.features if isinstance(each, OpenWorkflows))
    assert len(await workflows.tasks.recent("default", "leap")) == 50
