"""Where a chat app's history left off, in which conversation."""

from dataclasses import dataclass

import sqlalchemy as sa

from surefoot.store.records import length
from surefoot.store.tables import bookmarks


@dataclass(frozen=True)
class Bookmark:
    id: int
    key: str
    fingerprint: str
    conversation: str
    position: int
    card: str | None
    """The one that the reply asked about."""
    continued: bool
    """A message has followed it, so any other must go to a fork."""


def under(sql: sa.Connection, key: str, endings: list[str]) -> list[Bookmark]:
    """Those whose fingerprint has one of the endings, newest first."""
    ends = sa.or_(*(bookmarks.c.fingerprint.endswith(ending) for ending in endings))
    query = bookmarks.select().where(bookmarks.c.key == key, ends).order_by(bookmarks.c.id.desc())
    return [Bookmark(*row) for row in sql.execute(query)]


def add(sql: sa.Connection, key: str, fingerprint: str, conversation: str) -> int:
    row = {"key": key, "fingerprint": fingerprint, "conversation": conversation, "continued": False}
    insert = bookmarks.insert().values(position=length(sql, conversation), **row)
    return sql.execute(insert.returning(bookmarks.c.id)).scalar_one()


def move(sql: sa.Connection, id: int, fingerprint: str, position: int, card: str | None) -> None:
    update = bookmarks.update().where(bookmarks.c.id == id)
    sql.execute(update.values(fingerprint=fingerprint, position=position, card=card))


def set_continued(sql: sa.Connection, id: int, continued: bool) -> bool:
    """Returns whether that changed it. Of two messages that follow one bookmark, one wins."""
    update = bookmarks.update().where(bookmarks.c.id == id, bookmarks.c.continued != continued)
    return bool(sql.execute(update.values(continued=continued)).rowcount)
