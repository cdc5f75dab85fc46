"""Conversations as a whole: listing them, finding one by its words, and erasing one."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.kernel.errors import NotFound
from surefoot.store.codec import decode, encode
from surefoot.store.records import Status
from surefoot.store.tables import attachments, blobs, conversations, events, inbox, runs, tasks
from surefoot.store.transaction import Transaction
from surefoot.store.workspaces import stored_form

# By their shape, so that an event with a new field for a blob needs no change here.
_IDS = re.compile(r'"(file_[0-9a-f]{32}|[0-9a-f]{64})"')
_ERASURE = 0x5F008


@dataclass(frozen=True)
class Listing:
    id: str
    title: str
    status: Status
    updated_at: float


def listings(sql: sa.Connection, words: str, limit: int) -> list[Listing]:
    """Newest first. Tasks are not chats, and have a list of their own."""
    own = runs.c.conversation == conversations.c.id
    top = sa.select(runs.c.status).where(own, runs.c.parent.is_(None))
    status = sa.case(
        (sa.exists().where(own, runs.c.status == "running"), "running"),
        else_=top.order_by(runs.c.position.desc()).limit(1).scalar_subquery(),
    )
    query = sa.select(conversations.c.id, conversations.c.title, status, conversations.c.updated_at)
    query = query.where(sa.exists().where(own), conversations.c.id.not_in(sa.select(tasks.c.id)))
    if words:
        query = query.where(conversations.c.id.in_(_saying(sql, words)))
    query = query.order_by(conversations.c.updated_at.desc()).limit(limit)
    return [Listing(*row) for row in sql.execute(query)]


def unread(sql: sa.Connection, conversation: str) -> list[e.Event]:
    """Input that its run has yet to take, oldest first."""
    query = sa.select(inbox.c.body).join(runs).where(runs.c.conversation == conversation)
    return [decode(body) for body in sql.scalars(query.order_by(inbox.c.id))]


def works_in(sql: sa.Connection, workspace: Path) -> bool:
    """Whether any conversation does."""
    there = conversations.c.workspace == stored_form(sql, workspace)
    return bool(sql.scalar(sa.exists().where(there).select()))


def keep(sql: sa.Connection, files: Sequence[e.Attachment]) -> None:
    """Hold off any erasure until this transaction has put these files in a log."""
    if files:
        _lock(sql, sa.func.pg_advisory_xact_lock_shared)
        query = sa.select(attachments.c.id).where(attachments.c.id.in_([f.id for f in files]))
        there = set(sql.scalars(query))
        if gone := [file.name for file in files if file.id not in there]:
            raise NotFound(f"{gone[0]} was deleted with another conversation. Upload it again.")


def erase(transaction: Transaction) -> None:
    """Stops the conversation, and takes the attachments and blobs that nothing else names."""
    sql, conversation = transaction.sql, transaction.change.conversation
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
    unused.update(filter(None, sql.scalars(files.returning(attachments.c.original))))
    used |= _ids(sql.scalars(sa.select(attachments.c.body)))
    used.update(sql.scalars(sa.select(attachments.c.original)))
    sql.execute(blobs.delete().where(blobs.c.id.in_(unused - used)))


def _lock(sql: sa.Connection, how: Callable[[int], sa.ColumnElement[object]]) -> None:
    """SQLite has one writer anyway."""
    if sql.dialect.name == "postgresql":
        sql.execute(sa.select(how(_ERASURE)))


def _ids(bodies: Iterable[str]) -> set[str]:
    return {id for body in bodies for id in _IDS.findall(body)}


def _saying(sql: sa.Connection, words: str) -> set[str]:
    """SQL finds the words anywhere in the JSON. Only what a person saw in the chat counts."""
    query = sa.select(events.c.conversation, events.c.body).join(runs, runs.c.id == events.c.run)
    anywhere = events.c.body.icontains(encode(words)[1:-1], autoescape=True)
    found: set[str] = set()
    for conversation, body in sql.execute(query.where(runs.c.parent.is_(None), anywhere)):
        if conversation not in found and words.casefold() in _spoken(decode(body)).casefold():
            found.add(conversation)
    return found


def _spoken(event: e.Event) -> str:
    match event:
        case e.Requested(text, files):
            return "\n".join([text, *(file.name for file in files)])
        case e.Replied(reply):
            return reply.text
        case e.Said(text):
            return text
        case _:
            return ""
