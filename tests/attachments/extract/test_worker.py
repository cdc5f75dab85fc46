"""Workers whose parser is made to misbehave, as no file is known to make it."""

import asyncio
import marshal
import os
import subprocess
import sys

import pytest

from surefoot.attachments.extract import limits, process
from surefoot.attachments.extract.reading import Unreadable, extract


@pytest.mark.parametrize("text", ["a,b", "a,é"])
def test_a_worker_imports_only_the_parser_that_it_needs(text):
    python, *arguments = process.WORKER
    command = [python, "-X", "importtime", *arguments, "read"]
    job = marshal.dumps(("a.csv", ".csv", text.encode()))
    trace = subprocess.run(command, input=job, capture_output=True).stderr.decode()
    imported = {line.split()[-1] for line in trace.splitlines()}
    assert ("csv" in imported, "chardet" in imported) == (True, not text.isascii())
    assert not imported & {"anydoc", "pypdfium2", "lxml", "pptx", "xlrd"}
    assert not imported & {"asyncio", "pydantic", "sqlalchemy"}


@pytest.fixture
def parser_does(monkeypatch):
    """Starts real workers whose parser runs the given statement, and lists them."""
    workers = []
    start = asyncio.create_subprocess_exec

    async def start_and_list(*command, **options):
        workers.append(await start(*command, **options))
        return workers[-1]

    def parser_does(statement):
        program = (
            "import os, sys, time\n"
            "from surefoot.attachments.extract import formats, worker\n"
            f"def read(*arguments): {statement}\n"
            "formats.read = read\n"
            "worker.main()"
        )
        monkeypatch.setattr(process, "WORKER", (sys.executable, "-c", program))
        monkeypatch.setattr(asyncio, "create_subprocess_exec", start_and_list)
        return workers

    return parser_does


async def test_a_native_crash_means_a_damaged_file(parser_does):
    parser_does("os.abort()")
    with pytest.raises(Unreadable, match="is damaged"):
        await extract("a.pdf", b"x")


async def test_a_missing_library_is_not_blamed_on_the_file(parser_does):
    parser_does("import no_such_parser")
    with pytest.raises(Unreadable, match=r"needs a library .*no_such_parser"):
        await extract("a.pdf", b"x")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_parser_cannot_take_more_memory_than_the_limit(parser_does):
    parser_does(f"bytes({limits.MAX_MEMORY_BYTES})")
    with pytest.raises(Unreadable, match="memory limit"):
        await extract("a.pdf", b"x")


async def test_a_parser_that_hangs_is_killed(parser_does, monkeypatch):
    workers = parser_does("time.sleep(60)")
    monkeypatch.setattr(process, "MAX_SECONDS", 0.2)
    with pytest.raises(Unreadable, match="took too long"):
        await extract("a.pdf", bytes(limits.MB))
    assert workers[0].returncode < 0


async def test_only_a_few_workers_run_at_once_and_cancelling_kills_them(parser_does):
    workers = parser_does("time.sleep(60)")
    tasks = [asyncio.create_task(extract("a.pdf", bytes(limits.MB))) for _ in range(10)]
    while len(workers) < limits.MAX_WORKERS:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.2)
    assert len(workers) == limits.MAX_WORKERS
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert all(task.cancelled() for task in tasks)
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker.pid, 0)


async def test_a_worker_reads_file_after_file_until_one_is_refused(parser_does):
    workers = parser_does("return arguments[1].decode()")
    assert [await extract("a.txt", text) for text in (b"one", b"two")] == ["one", "two"]
    assert len(workers) == 1
    with pytest.raises(Unreadable, match="is damaged"):
        await extract("a.txt", b"\xff")
    assert await extract("a.txt", b"three") == "three"
    assert [worker.returncode is None for worker in workers] == [False, True]


async def test_a_worker_that_died_while_idle_is_not_given_a_file(parser_does):
    workers = parser_does("return 'read'")
    await extract("a.txt", b"x")
    workers[0].kill()
    await workers[0].wait()
    assert await extract("a.txt", b"x") == "read"


async def test_an_idle_worker_is_ended(parser_does, monkeypatch):
    workers = parser_does("return 'read'")
    monkeypatch.setattr(process, "REUSE_SECONDS", 0.5)
    await extract("a.txt", b"x")
    assert await asyncio.wait_for(workers[0].wait(), 30) < 0


def test_no_worker_outlives_its_event_loop(parser_does):
    workers = parser_does("return 'read'")
    asyncio.run(extract("a.txt", b"x"))
    assert workers[0].returncode < 0
