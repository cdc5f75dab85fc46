"""A program: runs a command as its child, and ends all that the command started.

    python _supervisor.py LIFELINE HELD COMMAND…

LIFELINE is a socket. Its other end closes however its owner dies, even by kill -9, and that is
the order to stop. The command's exit code goes back through it. HELD is a descriptor
to keep open until all of the command has ended, and from the command. This starts once per command,
so it imports little.
"""

import ctypes
import os
import select
import signal
import sys
import time
from contextlib import suppress

GRACE_SECONDS = 1
PR_SET_CHILD_SUBREAPER = 36


def supervise(lifeline: int, held: int, command: list[str]) -> None:
    if not os.read(lifeline, 1):  # Until it says go, our owner may still SIGKILL us.
        return
    if sys.platform == "linux":  # Orphans become our children, so no daemon gets out of sight.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.set_inheritable(lifeline, False)
    os.set_inheritable(held, False)
    signals, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM):
        signal.signal(number, lambda *_: None)

    ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
    try:
        child = os.posix_spawn(
            command[0], command, os.environ, setpgroup=0, setsigdef=ignored_by_python
        )
    except OSError as error:
        sys.exit(f"{command[0]} did not start: {error.strerror}")
    codes: dict[int, int] = {}
    while reap(codes) and child not in codes:
        ready, _, _ = select.select([lifeline, signals], [], [])
        if lifeline in ready or signal.SIGTERM in os.read(signals, 4096):
            break

    signal_all(child, signal.SIGTERM)
    deadline = time.monotonic() + GRACE_SECONDS
    while reap(codes) and time.monotonic() < deadline:
        time.sleep(0.01)
    signal_all(child, signal.SIGKILL)
    # One may have forked between our look and our signal, and one under sudo is beyond us.
    while reap(codes) and time.monotonic() < deadline + GRACE_SECONDS:
        time.sleep(0.01)
        signal_all(child, signal.SIGKILL)
    with suppress(OSError):
        os.write(lifeline, b"%d" % codes.get(child, -signal.SIGKILL))


def reap(codes: dict[int, int]) -> bool:
    """Collects the children that have ended, and says whether any is left."""
    try:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            codes[ended[0]] = os.waitstatus_to_exitcode(ended[1])
    except ChildProcessError:
        return False
    return True


def signal_all(group: int, number: int) -> None:
    for pid in descendants() if sys.platform == "linux" else [-group]:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)


def descendants() -> list[int]:
    children: dict[int, list[int]] = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as stat:  # noqa: PTH123
            parent = int(stat.read().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(pid))
    found = children.pop(os.getpid(), [])
    for pid in found:
        found += children.pop(pid, [])
    return found


if __name__ == "__main__":
    supervise(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
