from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

Fire = Callable[[str, float], Coroutine[Any, Any, None]]
"""Is given the name of the schedule whose time has come, and that time. It may be told twice."""


@dataclass(frozen=True)
class Schedule:
    name: str
    cron: str
    timezone: str
