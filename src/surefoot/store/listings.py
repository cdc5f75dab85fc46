"""Listing conversations, and finding one by its words."""

from dataclasses import dataclass

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.store.codec import decode, encode
from surefoot.store.records import Status
from surefoot.store.tables import conversations, events, runs, tasks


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
        query = query.where(conversations.c.id.in_(_containing(sql, words)))
    query = query.order_by(conversations.c.updated_at.desc()).limit(limit)
    return [Listing(*row) for row in sql.execute(query)]


def _containing(sql: sa.Connection, words: str) -> set[str]:
    """SQL finds the words anywhere in the JSON. Only what a person saw in the chat counts."""
    query = sa.select(events.c.conversation, events.c.body).join(runs, runs.c.id == events.c.run)
    anywhere = events.c.body.icontains(encode(words)[1:-1], autoescape=True)
    found: set[str] = set()
    for conversation, body in sql.execute(query.where(runs.c.parent.is_(None), anywhere)):
        if conversation not in found and words.casefold() in _visible_text(decode(body)).casefold():
            found.add(conversation)
    return found


def _visible_text(event: e.Event) -> str:
    match event:
        case e.Requested(text, files):
            return "\n".join([text, *(file.name for file in files)])
        case e.Replied(reply):
            return reply.text
        case e.Said(text):
            return text
        case _:
            return ""
