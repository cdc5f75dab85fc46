"""What the whole database holds now, by counts that its indexes give."""

from dataclasses import dataclass

import sqlalchemy as sa

from surefoot.store.tables import conversations, inbox, runs
from surefoot.store.transaction import NOBODY, UNFINISHED


@dataclass(frozen=True)
class Statistics:
    conversations: int
    runs: dict[str, int]
    """By status."""
    inbox: int
    busy_workers: int
    stalest: float | None
    """When the conversation that has run longest with no commit made its last."""


def statistics(sql: sa.Connection) -> Statistics:
    count, running = sa.func.count(), runs.c.status == "running"
    statuses = sql.execute(sa.select(runs.c.status, count).group_by(runs.c.status))
    oldest = sa.select(sa.func.min(conversations.c.updated_at)).select_from(
        conversations.join(runs)
    )
    holders = sa.select(sa.func.count(runs.c.worker.distinct()))
    return Statistics(
        runs=dict.fromkeys((*UNFINISHED, "completed", "failed", "cancelled"), 0)
        | dict(statuses.all()),
        conversations=sql.scalar(sa.select(count).select_from(conversations)) or 0,
        inbox=sql.scalar(sa.select(count).select_from(inbox)) or 0,
        busy_workers=sql.scalar(holders.where(running, runs.c.worker != NOBODY)) or 0,
        stalest=sql.scalar(oldest.where(running)),
    )
