"""A worker on Postgres with a short lease. Blocking the event loop freezes it."""

import asyncio
import time

import aiohttp
import psycopg
import pytest
from support import until

from surefoot import Agent, Harness, tool
from surefoot.engine import heartbeat, worker
from surefoot.testing import Fault, LoopbackProvider, call

LEASE = 2


@pytest.fixture
def url(postgres, monkeypatch):
    for name, seconds in {"LEASE": LEASE, "BEAT": 0.1, "REFRESH": 0}.items():
        monkeypatch.setattr(heartbeat, f"{name}_SECONDS", seconds)
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", url := postgres.database())
    return url


def execute(url, sql):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(sql)
        return cursor.description and cursor.fetchall()


async def test_after_an_outage_that_all_shared_nobody_is_taken_for_dead(url, start, tmp_path):
    await start([], home=tmp_path / "back-first")
    execute(url, "INSERT INTO workers VALUES ('slow-to-return', true, now())")
    time.sleep(LEASE * 1.2)
    [(now,)] = execute(url, "SELECT now()")
    await until(lambda: execute(url, f"SELECT 1 FROM workers WHERE seen_at > '{now}'"))
    await asyncio.sleep(0.05)
    assert len(execute(url, "SELECT id FROM workers")) == 2
    await until(lambda: len(execute(url, "SELECT id FROM workers")) == 1)


def lose_every_run(url):
    execute(url, "UPDATE runs SET worker = 'heir'")
    time.sleep(LEASE * 1.2)


async def test_a_worker_frozen_after_the_commit_before_a_tool_does_not_start_it(url, start):
    paid, frozen = [], []

    @tool
    async def pay():
        paid.append(1)

    def freeze(change):
        if not frozen and any(event.type == "began" for _, event in change.appended):
            frozen.append(lose_every_run(url))

    harness, _ = await start([call("pay")], Agent(name="a", tools=[pay]))
    harness._core.worker.observers.append(freeze)
    await harness.send("Go", agent="a")
    await until(lambda: frozen and not harness._core.worker._active.all())
    assert paid == []


async def test_a_worker_frozen_before_a_retry_does_not_call_the_model(url, home, workspace):
    with LoopbackProvider([Fault(429, retry_after=LEASE), "Paid twice."]) as provider:
        async with Harness(model="openai/scripted", base_url=provider.url) as harness:
            await harness.send("Go")
            await until(lambda: provider.requests)
            await asyncio.sleep(0.05)
            lose_every_run(url)
            await until(lambda: not harness._core.worker._active.all())
    assert len(provider.requests) == 1


async def test_a_worker_frozen_while_it_connects_does_not_call_the_model(
    url, home, workspace, monkeypatch
):
    connect = aiohttp.TCPConnector.connect

    async def freeze(*arguments, **options):
        connection = await connect(*arguments, **options)
        frozen.append(lose_every_run(url))
        return connection

    frozen = []
    monkeypatch.setattr(aiohttp.TCPConnector, "connect", freeze)
    monkeypatch.setattr(worker, "POLL_SECONDS", 60)  # Or reconciling might happen to be quicker.
    with LoopbackProvider(["Paid twice."]) as provider:
        async with Harness(model="openai/scripted", base_url=provider.url) as harness:
            await harness.send("Go")
            await until(lambda: frozen and not harness._core.worker._active.all())
    assert provider.requests == []
