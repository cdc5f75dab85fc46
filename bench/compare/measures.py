"""The measurements. Each checks that the job was really done before it gives a figure."""

import asyncio
import sys
import time
from asyncio.subprocess import Process
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import stage
from fake_model import FakeModel
from stage import OPENAI_AGENTS, SCRIPTS, Contestant, Failed, ended, facts, scratch, started

SUREFOOT = Path(sys.executable).with_name("surefoot")
CROWD_TURNS = 5
BURST_CAPACITY = 20
KILLED_TURNS = 5
IDLE_SECONDS = 10


@dataclass(frozen=True)
class Turns:
    cpu_ms: float
    wall_ms: float
    stored_bytes: int
    transcript_bytes: int

    @property
    def stored_ratio(self) -> float:
        return self.stored_bytes / self.transcript_bytes


async def turns(contestants: list[Contestant], count: int, repeats: int) -> dict[Contestant, Turns]:
    """Each one's median run. They take turns, so that a slow spell falls on all alike."""
    rounds = [{each: await _job(each, count) for each in contestants} for _ in range(repeats)]
    return {
        each: sorted((runs[each] for runs in rounds), key=lambda run: run.cpu_ms)[repeats // 2]
        for each in contestants
    }


async def _job(contestant: Contestant, count: int) -> Turns:
    with scratch() as folder:
        async with (
            FakeModel(count).serving() as model,
            started(contestant.command(model.url, folder)) as process,
        ):
            said = await facts(process)
            await ended(process)
            if (said["answer"], model.requests) != ("done", count + 1):
                raise Failed(f"{said['answer']!r} after {model.requests} requests")
        stored = sum(file.stat().st_size for file in folder.glob("*.db*"))
    cpu, wall = (said[clock] * 1000 / count for clock in ("cpu", "wall"))
    return Turns(cpu, wall, stored, model.last_request_bytes)


@dataclass(frozen=True)
class Killed:
    finished: bool
    interrupted_effects: int
    """How often the interrupted call had its effect."""
    repeated_effects: int
    """Of the calls that had finished."""
    repeated_requests: int


async def killed(contestant: Contestant) -> Killed:
    with scratch() as folder:
        async with FakeModel(KILLED_TURNS).serving() as model:
            async with started(contestant.command(model.url, folder, "hang")) as process:
                await facts(process)
                await asyncio.sleep(1)  # For whoever saves in the background.
            async with started(contestant.command(model.url, folder, "resume")) as process:
                answer = (await facts(process))["answer"]
        effects = Counter((folder / "ledger").read_text().splitlines())
    finished = answer == "done" and len(effects) == KILLED_TURNS
    interrupted = effects.pop("entry 3")
    repeated = effects.total() - len(effects)
    return Killed(finished, interrupted, repeated, max(model.requests - KILLED_TURNS - 1, 0))


async def start_up(repeats: int) -> tuple[float, float, float]:
    """Wall seconds of `--help`, of `task list`, and of importing the OpenAI Agents SDK."""
    commands = [
        [SUREFOOT, "--help"],
        [SUREFOOT, "task", "list"],
        [OPENAI_AGENTS.python, "-c", "import agents"],
    ]

    async def timed(command: list[object], home: Path) -> float:
        began = time.perf_counter()
        async with started(command, SUREFOOT_HOME=str(home)) as process:
            await ended(process)
            return time.perf_counter() - began

    with scratch() as home:
        async with _server(home):
            rounds = [[await timed(each, home) for each in commands] for _ in range(repeats + 1)]
    help, task_list, peer = map(median, zip(*rounds[1:], strict=True))  # The first warms caches.
    return help, task_list, peer


@dataclass(frozen=True)
class Crowd:
    completed: int
    peak_bytes: int
    most_at_once: int
    p50: float
    p99: float
    cpu_ms: float
    seconds: float


async def crowd(count: int) -> Crowd:
    with scratch() as folder:
        async with FakeModel(CROWD_TURNS, latency=1).serving() as model:
            command = [sys.executable, SCRIPTS / "surefoot_crowd.py", model.url, folder, count]
            async with started(command) as process:
                said = await facts(process)
    cuts = quantiles(model.gaps, n=100, method="inclusive")
    cpu_ms = said["cpu"] * 1000 / model.requests
    completed, peak = said["completed"], said["peak_bytes"]
    return Crowd(completed, peak, model.most_at_once, cuts[49], cuts[98], cpu_ms, said["wall"])


@dataclass(frozen=True)
class Burst:
    completed: int
    refusals: int
    seconds: float


async def burst(count: int, *options: str) -> Burst:
    with scratch() as folder:
        async with FakeModel(1, latency=0.5, capacity=BURST_CAPACITY).serving() as model:
            command = [sys.executable, SCRIPTS / "surefoot_crowd.py", model.url, folder, count]
            async with started([*command, *options]) as process:
                said = await facts(process)
    return Burst(said["completed"], model.refusals, said["wall"])


@dataclass(frozen=True)
class Idle:
    added_bytes: int
    share_of_core: float


async def waiting(count: int) -> tuple[Idle, Idle]:
    """In the Harness that began the runs, and in a server. Each against itself with a few."""
    few = count // 20
    choice = {"question": "Which?", "options": ["This", "That"]}

    async def add(process: Process, more: int, total: int) -> None:
        process.stdin.write(b"%d\n" % more)
        if (found := (await facts(process))["waiting"]) != total:
            raise Failed(f"{found} runs wait, not {total}")

    async def served(home: Path) -> tuple[int, float]:
        async with _server(home) as server:
            await asyncio.sleep(3)  # It takes stock after it has begun to answer.
            return await _idle(server)

    with scratch() as home:
        async with FakeModel(1, tool="confirm_choice", arguments=lambda _: choice).serving() as m:
            async with started([sys.executable, SCRIPTS / "surefoot_waiting.py", m.url, home]) as p:
                await add(p, few, few)
                server_before, _ = await served(home)
                before = stage.resident_bytes(p)
                await add(p, count, few + count)
                after, share = await _idle(p)
            server_after, server_share = await served(home)
            model = {"SUREFOOT_MODEL": "openai/gpt-4.1", "SUREFOOT_BASE_URL": m.url}
            resume = [SUREFOOT, "resume", "--choose", "1"]
            async with started(resume, SUREFOOT_HOME=str(home), **model) as process:
                await ended(process)  # They really were waiting: one that is answered completes.
    return Idle(after - before, share), Idle(server_after - server_before, server_share)


async def _idle(process: Process) -> tuple[int, float]:
    before = stage.cpu_seconds(process)
    await asyncio.sleep(IDLE_SECONDS)
    return stage.resident_bytes(process), (stage.cpu_seconds(process) - before) / IDLE_SECONDS


@asynccontextmanager
async def _server(home: Path) -> AsyncIterator[Process]:
    (home / "server").unlink(missing_ok=True)
    async with started([SUREFOOT, "serve", "--port", 0], SUREFOOT_HOME=str(home)) as process:
        while not (home / "server").exists():
            if process.returncode is not None:
                raise Failed("it ended early")
            await asyncio.sleep(0.05)
        yield process
