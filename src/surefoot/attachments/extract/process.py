"""Parsers hang, crash and eat memory, so files are read by processes that we can kill."""

import asyncio
import logging
import marshal
import os
import signal
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import (
    MAX_OCR_SECONDS,
    MAX_OCR_WORKERS,
    MAX_SECONDS,
    MAX_WORKERS,
)

# -P keeps the current folder, where a user's own csv.py may lie, off the import path.
WORKER = (sys.executable, "-P", "-m", "surefoot.attachments.extract.worker")

REUSE_SECONDS = 10
"""Starting a worker costs more than reading most files. Ending it frees what parsers cache."""

log = logging.getLogger(__name__)


async def ask_worker(job: str, *arguments: Any) -> AsyncGenerator[tuple[Any, ...]]:
    """What that one of the worker's `JOBS` yields, as it comes. Close this to end the worker."""
    most, seconds = (
        (MAX_OCR_WORKERS, MAX_OCR_SECONDS) if job == "ocr" else (MAX_WORKERS, MAX_SECONDS)
    )
    pool = _pools.setdefault((asyncio.get_running_loop(), job), _Pool(most))
    async with pool.slots:
        worker = pool.take() or await _Worker.start(job)
        try:
            worker.send(arguments)
            while answer := await worker.answer(seconds):
                yield answer
        except BaseException:
            await worker.end()
            raise
        pool.put_back(worker)


class _Worker:
    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self._errors = asyncio.create_task(process.stderr.read())
        self._deadline = time.monotonic() + REUSE_SECONDS

    @classmethod
    async def start(cls, job: str) -> "_Worker":
        pipes: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "limit": 2**20}
        return cls(await asyncio.create_subprocess_exec(*WORKER, job, **pipes))

    @property
    def seconds_left(self) -> float:
        """For which it takes new files."""
        return self._deadline - time.monotonic() if self._process.returncode is None else 0

    def send(self, arguments: tuple[Any, ...]) -> None:
        self._input.write(marshal.dumps(arguments))

    async def answer(self, seconds: float) -> tuple[Any, ...]:
        try:
            async with asyncio.timeout(seconds):
                size = int.from_bytes(await self._output.readexactly(4))
                answer = marshal.loads(await self._output.readexactly(size))
        except asyncio.IncompleteReadError:
            errors = (await self._errors)[-2000:]
            log.info("A reader died (%s): %s", await self._process.wait(), errors)
            raise refusals.Refusal(refusals.DAMAGED) from None
        except TimeoutError:
            raise refusals.Refusal(refusals.TOO_SLOW) from None
        if isinstance(answer, str):
            raise refusals.Refusal(answer)
        return answer

    async def end(self) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError):  # Popen.kill would reap it behind asyncio's back.
                os.kill(self._process.pid, signal.SIGKILL)
        # wait() alone can hang on a pipe that nobody drains.
        await asyncio.gather(self._output.read(), self._errors, return_exceptions=True)
        await self._process.wait()


class _Pool:
    def __init__(self, size: int) -> None:
        self.slots = asyncio.Semaphore(size)
        self._idle: dict[_Worker, asyncio.Task[None]] = {}

    def take(self) -> _Worker | None:
        if worker := next((each for each in self._idle if each.seconds_left > 0), None):
            self._idle.pop(worker).cancel()
        return worker

    def put_back(self, worker: _Worker) -> None:
        self._idle[worker] = asyncio.create_task(self._expire(worker))

    async def _expire(self, worker: _Worker) -> None:
        """A task and not a timer, so that a loop that closes also ends its workers."""
        try:
            await asyncio.sleep(worker.seconds_left)
        finally:
            if self._idle.get(worker) is asyncio.current_task():
                del self._idle[worker]
                await worker.end()


# Semaphores and pipes serve only one event loop.
_pools = WeakValueDictionary[tuple[asyncio.AbstractEventLoop, str], _Pool]()
