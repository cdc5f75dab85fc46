"""Runs that are in the queue with no job, as they are while DBOS sleeps after an outage."""

import asyncio
import threading
import time

import pytest
from cluster import Cluster
from support import held, until, wait_for

from surefoot import Harness
from surefoot.testing import LoopbackProvider, ScriptedModel


@pytest.fixture
def url(postgres, home, workspace, cli, monkeypatch):
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", url := postgres.database())
    cli("config", "set", "runtime.runsPerWorker", 1)
    return url


async def interrupted(earlier_messages):
    """A conversation for each name, oldest first, whose process died at its last message."""
    never = held(asyncio.Event(), "")
    model = ScriptedModel(lambda x: "Ok." if x.messages[-1].text == "Earlier" else never(x))
    async with Harness(model=model) as harness:
        for name, count in earlier_messages.items():
            id = None
            for _ in range(count):
                id = (await harness.run("Earlier", conversation=id)).conversation
            await harness.send(name, conversation=id)
            await until(lambda name=name: name in [x.messages[-1].text for x in model.requests])


def lose_the_jobs(cluster):
    cluster.query("UPDATE runs SET worker = NULL WHERE status = 'running' RETURNING id")


def test_overdue_runs_are_taken_oldest_first_and_count_towards_runs_per_worker(url, tmp_path):
    asyncio.run(interrupted({"long": 3, "medium": 1, "short": 0}))
    go = threading.Event()

    def script(request):
        assert go.wait(60)
        return "Done."

    with LoopbackProvider(script) as provider, Cluster(tmp_path, url, provider.url) as cluster:

        def begun():
            return [request.messages[-1].text for request in provider.requests]

        lose_the_jobs(cluster)
        server = cluster.start("serve").ready()
        wait_for(begun)

        # DBOS has room for this one by its own count.
        server.send("new")
        wait_for(
            lambda: cluster.query("SELECT 1 FROM dbos.workflow_status WHERE status = 'PENDING'")
        )
        time.sleep(1)
        assert cluster.query("SELECT count(*) FROM runs WHERE worker = %s", server.id) == [(1,)]
        assert begun() == ["long"]

        go.set()
        wait_for(lambda: len(begun()) == 4)
        assert [name for name in begun() if name != "new"] == ["long", "medium", "short"]
