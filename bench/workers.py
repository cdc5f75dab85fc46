"""Many workers on one Postgres: the soak, the time to take over, and throughput.

Usage: workers.py [soak [CONVERSATIONS [SEED]] | takeover | throughput]
"""

import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from cluster import Cluster
from postgres import Postgres
from soak import soak
from support import turn_of, wait_for

from surefoot.testing import LoopbackProvider, Request, call

TURNS = 10


def run_soak(postgres: Postgres, conversations: int = 500, seed: int = 1) -> None:
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        report = soak(Path(folder), postgres, conversations, seed)
    for name, value in vars(report).items():
        print(f"{name:18}{dict(value) if isinstance(value, dict) else value}")
    print(f"{'seconds':18}{time.monotonic() - began:.0f}")
    if report.violations:
        raise SystemExit(1)


def takeover(postgres: Postgres, repeats: int = 3) -> None:
    """From the signal until another machine asks the model for the same turn."""
    asked = threading.Semaphore(0)

    def hang(_: Request) -> str:
        asked.release()
        time.sleep(30)
        return "Late."

    for signal in ("SIGKILL", "SIGSTOP"):
        seconds = []
        for _ in range(repeats):
            with _cluster(postgres, hang, 2) as cluster:
                id = cluster.nodes[0].send("Go")
                asked.acquire()
                cluster.holder(id).signal(signal)
                began = time.monotonic()
                asked.acquire()
                seconds.append(f"{time.monotonic() - began:.1f}")
        print(f"Taken over after {signal}: {', '.join(seconds)} s")


def throughput(postgres: Postgres) -> None:
    """The server is one of the workers."""
    for latency, at_once, conversations in ((0, 200, 300), (1, 50, 200)):
        rates = [_rate(postgres, workers, latency, at_once, conversations) for workers in (1, 2)]
        print(
            f"Model latency {latency} s, {at_once} runs a worker: one worker {rates[0]:.0f} turns "
            f"a second, two {rates[1]:.0f} ({rates[1] / rates[0]:.2f} times)"
        )


def _rate(postgres: Postgres, workers: int, latency: int, at_once: int, count: int) -> float:
    def script(request: Request) -> object:
        time.sleep(latency)
        turn = turn_of(request) + 1
        return call("fs_search", pattern=f"x{turn}") if turn < TURNS else "Done."

    with _cluster(postgres, script, workers) as cluster, ThreadPoolExecutor(8) as pool:
        server = cluster.nodes[0]
        server.api.patch("/config", json={"runtime.runsPerWorker": at_once}).raise_for_status()
        time.sleep(3)
        began = time.monotonic()
        list(pool.map(server.send, ["Go"] * count))
        completed = "SELECT count(*) FROM runs WHERE status = 'completed'"
        wait_for(lambda: time.sleep(0.2) or cluster.query(completed) == [(count,)], 600)
        return count * TURNS / (time.monotonic() - began)


@contextmanager
def _cluster(postgres: Postgres, script: Callable, size: int) -> Iterator[Cluster]:
    with (
        tempfile.TemporaryDirectory() as folder,
        LoopbackProvider(script) as provider,
        Cluster(Path(folder), postgres.database(), provider.url) as cluster,
    ):
        for node in [cluster.start("worker" if n else "serve") for n in range(size)]:
            node.ready()
        yield cluster


if __name__ == "__main__":
    parts = {"soak": run_soak, "takeover": takeover, "throughput": throughput}
    with Postgres() as server:
        for part in sys.argv[1:2] or parts:
            parts[part](server, *map(int, sys.argv[2:]))
