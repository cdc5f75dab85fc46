from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Schedule:
    """Something to do at the times of a cron expression, once among all the workers."""

    name: str
    cron: str
    timezone: str
    fire: Callable[[float], Awaitable[None]] = field(compare=False)
    """Is given the time that was due. After a crash or a StoreError, it is given it again."""
