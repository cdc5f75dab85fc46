"""How many threads llama.cpp should use. One too many and they all wait for it at every step."""

import os
import sys
from pathlib import Path

CPUS = Path("/sys/devices/system/cpu")
QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    """Physical cores within our affinity and our container's quota; -1 lets llama.cpp count."""
    if sys.platform != "linux":
        return -1
    cores = len({_core_of(cpu) for cpu in os.sched_getaffinity(0)})
    quota, period = QUOTA.read_text().split() if QUOTA.exists() else ("max", "")
    return cores if quota == "max" else max(1, min(cores, int(quota) // int(period)))


def _core_of(cpu: int) -> str:
    siblings = CPUS / f"cpu{cpu}/topology/thread_siblings_list"
    return siblings.read_text() if siblings.exists() else str(cpu)
