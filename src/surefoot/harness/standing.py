"""The life of a `serve` or `worker` process: it tends the runs until it is told to stop."""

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

TEND_SECONDS = 2
CLOSE_SECONDS = 5

_logger = logging.getLogger("surefoot")


def work(drain_seconds: float, ready: Callable[[str, bool], None]) -> None:
    """`ready` is told the worker's id, and whether it shares the queue."""

    async def main() -> None:
        async with open_core(Setup(), standing=True) as core:
            await stand(core, drain_seconds, lambda: ready(core.worker.id, core.worker.shares))

    asyncio.run(main())


async def stand(core: Core, drain_seconds: float, ready: Callable[[], None]) -> None:
    """SIGTERM lets each run finish its turn first. SIGINT, or a second signal, does not wait."""
    signals: asyncio.Queue[signal.Signals] = asyncio.Queue()
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, signals.put_nowait, stop)
    tending = asyncio.create_task(_tend(core))
    ready()
    try:
        told = await signals.get()
    finally:
        tending.cancel()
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


async def _tend(core: Core) -> None:
    trouble = None
    while True:
        try:
            await core.tend()
            now = core.worker.trouble
        except SurefootError as error:
            now = str(error)
        except Exception:
            _logger.exception("Could not tend the runs")  # Nobody else would ever try again.
            now = None
        if now and now != trouble:
            _logger.warning("%s Trying again.", now)
        trouble = now
        await asyncio.sleep(TEND_SECONDS)
