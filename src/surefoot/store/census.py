"""What the whole database holds now, by counts that its indexes give."""

from dataclasses import dataclass

import sqlalchemy as sa

from surefoot.store.tables import conversations, inbox, runs
from surefoot.store.transaction import UNFINISHED


@dataclass(frozen=True)
class Census:
    conversations: int
    runs: dict[str, int]
    """By status."""
    inbox: int
    busy_workers: int
    stalest: float | None
    """When the conversation that has run longest with no commit made its last."""


def census(sql: sa.Connection) -> Census:
    count, running = sa.func.count(), runs.c.status == "running"
    statuses = sql.execute(sa.select(runs.c.status, count).group_by(runs.c.status))
    oldest = sa.select(sa.func.min(conversations.c.updated_at)).select_from(
        conversations.join(runs)
    )
    return Census(
        runs=dict.fromkeys((*UNFINISHED, "completed", "failed", "cancelled"), 0)
        | dict(statuses.all()),
        conversations=sql.scalar(sa.select(count).select_from(conversations)) or 0,
        inbox=sql.scalar(sa.select(count).select_from(inbox)) or 0,
        busy_workers=sql.scalar(sa.select(sa.func.count(runs.c.worker.distinct())).where(running))
        or 0,
        stalest=sql.scalar(oldest.where(running)),
    )
