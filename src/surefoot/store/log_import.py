"""Storing a log that no run has lived through: a fork, or a history that a chat app brings."""

from collections.abc import Sequence
from pathlib import Path

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.kernel.errors import NotFound
from surefoot.store.codec import encode
from surefoot.store.records import Entry
from surefoot.store.tables import conversations, events, runs
from surefoot.store.transaction import Transaction


def locked_title(sql: sa.Connection, conversation: str) -> str:
    """Locks it against deletion, which would take the blobs that a copy is about to name."""
    query = sa.select(conversations.c.title).where(conversations.c.id == conversation)
    if (title := sql.scalar(query.with_for_update(read=True))) is None:
        raise NotFound(f"There is no conversation {conversation}.")
    return title


def insert_log(transaction: Transaction, workspace: Path, title: str, log: Sequence[Entry]) -> None:
    """Create the conversation with this log. It wakes nothing: a run that has not ended waits."""
    id = transaction.effects.conversation
    endings = {x.run: x.event.status for x in log if isinstance(x.event, e.Ended)}
    background = {
        x.event.child: x.event.background for x in log if isinstance(x.event, e.Delegated)
    }
    run_rows = [
        {
            "id": x.run,
            "position": x.position,
            "parent": x.event.parent,
            "agent": x.event.agent,
            "background": background.get(x.run, False),
            "status": endings.get(x.run, "waiting"),
        }
        for x in log
        if isinstance(x.event, e.Started)
    ]
    event_rows = [
        {"position": x.position, "run": x.run, "seq": x.seq, "at": x.at, "body": encode(x.event)}
        for x in log
    ]
    transaction.create(workspace, title)
    transaction.sql.execute(runs.insert().values(conversation=id), run_rows)
    transaction.sql.execute(events.insert().values(conversation=id), event_rows)
    transaction.sql.execute(
        conversations.update().where(conversations.c.id == id).values(length=len(log))
    )
