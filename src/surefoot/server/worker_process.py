"""The life of a `serve` or `worker` process: it works until it is told to stop."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable

from surefoot.harness.core import Core, open_core
from surefoot.harness.setup import Setup
from surefoot.kernel.errors import SurefootError

MAINTAIN_SECONDS = 2
CLOSE_SECONDS = 5

_logger = logging.getLogger("surefoot")


def work(drain_seconds: float, ready: Callable[[str, bool], None]) -> None:
    """`ready` is told the worker's id, and whether it shares the queue."""

    async def main() -> None:
        async with open_core(Setup(), daemon=True) as core:
            await run_until_stopped(
                core, drain_seconds, lambda: ready(core.worker.id, core.worker.shares)
            )

    asyncio.run(main())


async def run_until_stopped(core: Core, drain_seconds: float, ready: Callable[[], None]) -> None:
    """SIGTERM lets each run finish its turn first. SIGINT, or a second signal, does not wait."""
    signals: asyncio.Queue[signal.Signals] = asyncio.Queue()
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, signals.put_nowait, stop)
    maintaining = asyncio.create_task(_maintain(core))
    ready()
    try:
        told = await signals.get()
    finally:
        maintaining.cancel()
    if told == signal.SIGTERM:
        print(f"Draining for up to {drain_seconds:g} s.", file=sys.stderr, flush=True)
        endings = [asyncio.create_task(core.worker.drain()), asyncio.create_task(signals.get())]
        await asyncio.wait(endings, timeout=drain_seconds, return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
    # Closing can hang on the database, and a crash loses nothing.
    last_resort = threading.Timer(CLOSE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


async def _maintain(core: Core) -> None:
    problem = None
    while True:
        try:
            await core.maintain()
            now = core.worker.stall
        except SurefootError as error:
            now = str(error)
        except Exception:
            _logger.exception("Maintenance failed")  # Nobody else would ever try again.
            now = None
        if now and now != problem:
            _logger.warning("%s Trying again.", now)
        problem = now
        await asyncio.sleep(MAINTAIN_SECONDS)
