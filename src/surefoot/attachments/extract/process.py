"""Parsers hang, crash and eat memory, so each file is read by a process that we can kill."""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import PIPE
from pathlib import PurePath
from weakref import WeakValueDictionary

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_BYTES, MAX_SECONDS, MAX_WORKERS
from surefoot.kernel.errors import BadInput

# -P keeps the current folder, where a user's own csv.py may lie, off the import path.
WORKER = (sys.executable, "-P", "-m", "surefoot.attachments.extract.worker")

log = logging.getLogger(__name__)

# A semaphore serves only one event loop.
_slots = WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore]()


class Unreadable(BadInput):
    """The file gives no text: scanned, encrypted, damaged, empty, unsupported or too large."""


async def extract(name: str, content: bytes) -> str:
    """The file's text, with `[page 3]`, `[slide 2]` and `[sheet Name]` on lines of their own."""
    text, _ = await extract_with_layout(name, content)
    return text


async def extract_with_layout(name: str, content: bytes) -> tuple[str, bytes]:
    """The text, and a spreadsheet's encoded `Layout`."""
    try:
        if len(content) > MAX_BYTES:
            raise refusals.Refusal(refusals.TOO_BIG)
        if not content:
            raise refusals.Refusal(refusals.EMPTY)
        async with _slots.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(MAX_WORKERS)):
            return await _ask_worker(PurePath(name).suffix.lower(), content)
    except refusals.Refusal as reason:
        raise Unreadable(f"{name} {reason}") from None


async def _ask_worker(suffix: str, content: bytes) -> tuple[str, bytes]:
    worker = await asyncio.create_subprocess_exec(
        *WORKER, json.dumps(suffix), stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        async with asyncio.timeout(MAX_SECONDS):
            output, errors = await worker.communicate(content)
    except TimeoutError:
        raise refusals.Refusal(refusals.TOO_SLOW) from None
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.communicate()  # wait() alone can hang on a pipe that nobody drains

    if worker.returncode == 0:
        text, _, layout = output.partition(b"\0")
        return text.decode(), layout
    if worker.returncode == refusals.REFUSED:
        raise refusals.Refusal(output.decode())
    log.info("The %s reader died (%s): %s", suffix, worker.returncode, errors[-2000:])
    raise refusals.Refusal(refusals.DAMAGED)
