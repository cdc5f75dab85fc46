"""Deleting a conversation, with the attachments and blobs that no other names or is about to."""

import re
from collections.abc import Callable, Iterable, Sequence

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.kernel.errors import NotFound
from surefoot.store.tables import attachments, blobs, conversations, events, inbox, runs
from surefoot.store.transaction import Transaction

# By their shape, so that an event with a new field for a blob needs no change here.
_IDS = re.compile(r'"(file_[0-9a-f]{32}|[0-9a-f]{64})"')
_DELETION_LOCK = 0x5F008


def keep_attachments(sql: sa.Connection, files: Sequence[e.Attachment]) -> None:
    """Hold off any deletion until this transaction has put these files in a log."""
    if files:
        _lock(sql, sa.func.pg_advisory_xact_lock_shared)
        query = sa.select(attachments.c.id).where(attachments.c.id.in_([f.id for f in files]))
        there = set(sql.scalars(query))
        if gone := [file.name for file in files if file.id not in there]:
            raise NotFound(f"{gone[0]} was deleted with another conversation. Upload it again.")


def delete_conversation(transaction: Transaction) -> None:
    """Stops the conversation, and takes the attachments and blobs that nothing else names."""
    sql, conversation = transaction.sql, transaction.effects.conversation
    _lock(sql, sa.func.pg_advisory_xact_lock)
    transaction.cancel(None)
    its_events, its_runs = (
        events.c.conversation == conversation,
        runs.c.conversation == conversation,
    )
    unused = _ids(sql.scalars(sa.select(events.c.body).where(its_events)))
    sql.execute(inbox.delete().where(inbox.c.run.in_(sa.select(runs.c.id).where(its_runs))))
    sql.execute(events.delete().where(its_events))
    sql.execute(runs.delete().where(its_runs))
    sql.execute(conversations.delete().where(conversations.c.id == conversation))
    if not unused:
        return
    everything = sa.union_all(sa.select(events.c.body), sa.select(inbox.c.body))
    used = _ids(sql.scalars(everything.execution_options(yield_per=1_000)))
    files = attachments.delete().where(attachments.c.id.in_(unused - used))
    for original, body in sql.execute(files.returning(attachments.c.original, attachments.c.body)):
        # A later upload of the same file may have added a blob that no log names.
        unused.update(_ids([body]), filter(None, [original]))
    used |= _ids(sql.scalars(sa.select(attachments.c.body)))
    used.update(sql.scalars(sa.select(attachments.c.original)))
    sql.execute(blobs.delete().where(blobs.c.id.in_(unused - used)))


def _lock(sql: sa.Connection, how: Callable[[int], sa.ColumnElement[object]]) -> None:
    """SQLite has one writer anyway."""
    if sql.dialect.name == "postgresql":
        sql.execute(sa.select(how(_DELETION_LOCK)))


def _ids(bodies: Iterable[str]) -> set[str]:
    return {id for body in bodies for id in _IDS.findall(body)}
