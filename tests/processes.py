"""Watching a command through a file that it locks, which works across pid namespaces."""

import asyncio
import fcntl
import sys

STUBBORN = """import fcntl, os, pathlib, signal, time
if os.fork():
    time.sleep(300)
os.setsid()
signal.signal(signal.SIGTERM, signal.SIG_IGN)
fcntl.flock(held := open("held", "w"), fcntl.LOCK_EX)
pathlib.Path("ready").touch()
time.sleep(300)
"""


def stubborn(folder):
    """A command whose child has a session of its own and ignores SIGTERM."""
    (folder / "stubborn.py").write_text(STUBBORN)
    return f"{sys.executable} stubborn.py"


async def until_running(folder):
    async with asyncio.timeout(120):
        while not (folder / "ready").exists():
            await asyncio.sleep(0.02)
    assert running(folder)


def running(folder):
    with (folder / "held").open() as held:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
