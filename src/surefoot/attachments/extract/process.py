"""Parsers hang, crash and eat memory, so each file is read by a process that we can kill."""

import asyncio
import logging
import marshal
import os
import signal
import sys
from asyncio.subprocess import PIPE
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

log = logging.getLogger(__name__)

# A semaphore serves only one event loop.
_slots = WeakValueDictionary[tuple[asyncio.AbstractEventLoop, bool], asyncio.Semaphore]()


async def ask_worker(job: str, *arguments: Any) -> AsyncGenerator[tuple[Any, ...]]:
    """What that one of the worker's `JOBS` yields, as it comes. Close this to end the worker."""
    is_ocr = job == "ocr"
    most, seconds = (MAX_OCR_WORKERS, MAX_OCR_SECONDS) if is_ocr else (MAX_WORKERS, MAX_SECONDS)
    async with _slots.setdefault((asyncio.get_running_loop(), is_ocr), asyncio.Semaphore(most)):
        worker = await asyncio.create_subprocess_exec(
            *WORKER, job, stdin=PIPE, stdout=PIPE, stderr=PIPE, limit=2**20
        )
        assert worker.stdin and worker.stdout and worker.stderr
        errors = asyncio.create_task(worker.stderr.read())
        try:
            worker.stdin.write(marshal.dumps(arguments))
            worker.stdin.close()
            while answer := await _next_answer(worker.stdout, seconds):
                yield answer
            if await worker.wait():
                log.info("A reader died (%s): %s", worker.returncode, (await errors)[-2000:])
                raise refusals.Refusal(refusals.DAMAGED)
        finally:
            if worker.returncode is None:
                with suppress(
                    ProcessLookupError
                ):  # Popen.kill would reap it behind asyncio's back.
                    os.kill(worker.pid, signal.SIGKILL)
            # wait() alone can hang on a pipe that nobody drains.
            await asyncio.gather(worker.stdout.read(), errors, return_exceptions=True)
            await worker.wait()


async def _next_answer(output: asyncio.StreamReader, seconds: float) -> tuple[Any, ...] | None:
    try:
        async with asyncio.timeout(seconds):
            size = int.from_bytes(await output.readexactly(4))
            answer = marshal.loads(await output.readexactly(size))
    except asyncio.IncompleteReadError:
        return None
    except TimeoutError:
        raise refusals.Refusal(refusals.TOO_SLOW) from None
    if isinstance(answer, str):
        raise refusals.Refusal(answer)
    return answer
