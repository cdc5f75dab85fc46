"""Where the thing that an event ends began: its run, its call or its card."""

from dataclasses import dataclass

import sqlalchemy as sa

from surefoot.kernel import events as e
from surefoot.kernel.model import Call
from surefoot.store.codec import decode, encode
from surefoot.store.records import RunRow, run_rows
from surefoot.store.tables import events, runs


@dataclass(frozen=True)
class Origin:
    ancestry: list[RunRow]
    """The event's run, its parent, and so on to the top."""
    at: float | None = None
    opened: Call | e.Asked | e.Requested | None = None


def origin(sql: sa.Connection, run: str, event: e.Event) -> Origin | None:
    """None if the conversation has been deleted."""
    ancestry = run_rows(sql, runs.c.id == run)
    if not ancestry:
        return None
    while parent := ancestry[-1].parent:
        ancestry += run_rows(sql, runs.c.id == parent)
    match event:
        case e.Resulted(call=id) | e.Answered(card=id):
            which = events.c.body.contains(encode(id), autoescape=True)
        case e.Ended():
            which = events.c.seq == 1
        case _:
            return Origin(ancestry)
    query = sa.select(events.c.at, events.c.body).where(events.c.run == run, which)
    with sql.execute(query.order_by(events.c.seq.desc())) as rows:
        for at, body in rows:
            if opened := _opened(decode(body), event):
                return Origin(ancestry, at, opened)
    return Origin(ancestry)


def _opened(earlier: e.Event, event: e.Event) -> Call | e.Asked | e.Requested | None:
    match earlier, event:
        case e.Replied(reply), e.Resulted(id):
            return next((call for call in reply.calls if call.id == id), None)
        case e.Called(call), e.Resulted():
            return call
        case ((e.Asked() as opened), e.Answered()) | ((e.Requested() as opened), e.Ended()):
            return opened
        case _:
            return None
