"""Reading conversations, runs and events."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, cast

import sqlalchemy as sa
from pydantic import Field

from surefoot.kernel.errors import NotFound
from surefoot.kernel.events import EndStatus, Event, Started
from surefoot.store.codec import decode
from surefoot.store.tables import conversations, events, inbox, runs
from surefoot.store.transaction import UNFINISHED
from surefoot.store.workspaces import workspace_of

Status = Literal["queued", "running", "waiting", EndStatus]


@dataclass(frozen=True)
class RunRow:
    id: str
    conversation: str
    position: int
    parent: str | None
    agent: str
    background: bool
    status: Status
    worker: str | None


@dataclass(frozen=True)
class Entry:
    """An event, and its place in the conversation."""

    position: int
    run: str
    seq: int
    at: float
    event: Annotated[Event, Field(discriminator="type")]
    type: Literal["entry"] = "entry"


@dataclass(frozen=True)
class Snapshot:
    """A conversation at one moment."""

    id: str
    workspace: Path
    runs: list[RunRow]
    entries: list[Entry]
    inbox: list[tuple[str, Event]]
    """Input that its run has yet to take."""


@dataclass(frozen=True)
class Lineage:
    """What a run folds: its own events, after those of the runs that it continues."""

    run: RunRow
    workspace: Path
    events: list[Event]
    next_seq: int
    top: Started
    """Of the top-level run that it works for, which may be itself."""

    @property
    def started(self) -> Started:
        return cast(Started, self.events[-self.next_seq])


def run_rows(sql: sa.Connection, *which: sa.ColumnElement[bool]) -> list[RunRow]:
    return [RunRow(*row) for row in sql.execute(runs.select().where(*which).order_by("position"))]


def runs_of(sql: sa.Connection, conversation: str) -> list[RunRow]:
    if not (rows := run_rows(sql, runs.c.conversation == conversation)):
        raise NotFound(f"There is no conversation {conversation}.")
    return rows


def locate(sql: sa.Connection, id: str) -> str:
    """The conversation that has this id, or that owns the run with this id."""
    query = sa.select(runs.c.conversation).where((runs.c.id == id) | (runs.c.conversation == id))
    if not id.isprintable() or (found := sql.scalar(query.limit(1))) is None:
        raise NotFound(f"There is no conversation or run {id!r}.")
    return found


def length(sql: sa.Connection, conversation: str) -> int:
    query = sa.select(conversations.c.length).where(conversations.c.id == conversation)
    return sql.execute(query).scalar_one()


def started(sql: sa.Connection, run: str) -> Started:
    query = sa.select(events.c.body).where(events.c.run == run, events.c.seq == 0)
    return cast(Started, decode(sql.execute(query).scalar_one()))


def starts(sql: sa.Connection, run: RunRow) -> list[Started]:
    """Of an unfinished run's top-level run and then, unless that is itself, its own."""
    tops = sa.select(runs.c.id).filter_by(conversation=run.conversation, parent=None)
    top = sql.scalar(tops.order_by(runs.c.position.desc()).limit(1))  # No child outlives its own.
    return cast(list[Started], events_of(sql, runs.c.id.in_([top, run.id]), events.c.seq == 0))


def entries(
    sql: sa.Connection, conversation: str, after: int = 0, *which: sa.ColumnElement[bool]
) -> list[Entry]:
    query = events.select().where(events.c.conversation == conversation, events.c.position > after)
    return [
        Entry(row.position, row.run, row.seq, row.at, decode(row.body))
        for row in sql.execute(query.where(*which).order_by(events.c.position))
    ]


def snapshot(sql: sa.Connection, conversation: str) -> Snapshot:
    return Snapshot(
        conversation,
        workspace_of(sql, conversation),
        runs_of(sql, conversation),
        entries(sql, conversation),
        unread(sql, conversation),
    )


def lineage(sql: sa.Connection, run: str) -> Lineage | None:
    """None if the run has been deleted."""
    for row in run_rows(sql, runs.c.id == run):
        which = runs.c.id == run
        if row.parent is None:
            which = runs.c.parent.is_(None) & (runs.c.position <= row.position)
        query = sa.select(events.c.seq, events.c.body).join(runs, runs.c.id == events.c.run)
        query = query.where(runs.c.conversation == row.conversation, which)
        log = sql.execute(query.order_by(runs.c.position, events.c.seq)).all()
        workspace = workspace_of(sql, row.conversation)
        folded = [decode(body) for _, body in log]
        next_seq = log[-1].seq + 1
        top = starts(sql, row)[0] if row.parent else cast(Started, folded[-next_seq])
        while earlier := cast(Started, folded[0]).continues:
            folded[:0] = events_of(sql, runs.c.id == earlier)
        return Lineage(row, workspace, folded, next_seq, top)
    return None


def events_of(sql: sa.Connection, *which: sa.ColumnElement[bool]) -> list[Event]:
    """Of some runs of one conversation, in order."""
    query = sa.select(events.c.body).join(runs, runs.c.id == events.c.run).where(*which)
    return [decode(body) for body in sql.scalars(query.order_by(events.c.position))]


def unfinished(sql: sa.Connection) -> dict[str, str]:
    """Each such conversation's title by its id, newest first."""
    query = sa.select(conversations.c.id, conversations.c.title).join(runs)
    query = query.where(runs.c.status.in_(UNFINISHED)).order_by(conversations.c.updated_at.desc())
    return {row.id: row.title for row in sql.execute(query)}


def unfinished_with(sql: sa.Connection, agent: str) -> list[str]:
    """The conversations in which a top-level run of that agent has not ended."""
    which = runs.c.parent.is_(None), runs.c.agent == agent, runs.c.status.in_(UNFINISHED)
    return [row.conversation for row in run_rows(sql, *which)]


def held(sql: sa.Connection, worker: str) -> dict[str, str]:
    """The running runs of one worker, each with its conversation."""
    query = sa.select(runs.c.id, runs.c.conversation).filter_by(worker=worker, status="running")
    return {row.id: row.conversation for row in sql.execute(query)}


def unclaimed(sql: sa.Connection) -> dict[str, str]:
    """The runs in the queue, each with its conversation. Those silent for longest come first."""
    query = sa.select(runs.c.id, runs.c.conversation).filter_by(worker=None, status="running")
    query = query.join(conversations).order_by(conversations.c.updated_at, runs.c.position)
    return {row.id: row.conversation for row in sql.execute(query)}


def running(
    sql: sa.Connection, conversation: str | None = None, agents: Collection[str] | None = None
) -> list[RunRow]:
    """The running runs of one conversation, or of those whose top-level agent is named."""
    which = [runs.c.status == "running"]
    if conversation:
        which.append(runs.c.conversation == conversation)
    if agents is not None:
        which.append(_under(agents))
    return run_rows(sql, *which)


def running_elsewhere(sql: sa.Connection, worker: str, agents: Collection[str]) -> list[RunRow]:
    """Those that this worker does not hold, and whose own or top-level agent is named."""
    elsewhere = runs.c.status == "running", runs.c.worker.is_distinct_from(worker)
    return run_rows(sql, *elsewhere, _under(agents) | runs.c.agent.in_(agents))


def _under(agents: Collection[str]) -> sa.ColumnElement[bool]:
    top = runs.alias()
    theirs = sa.select(top.c.conversation).where(
        top.c.parent.is_(None), top.c.agent.in_(agents), top.c.status.in_(UNFINISHED)
    )
    return runs.c.conversation.in_(theirs)


def unread(sql: sa.Connection, conversation: str) -> list[tuple[str, Event]]:
    """Input with the run that has yet to take it, oldest first."""
    query = sa.select(inbox.c.run, inbox.c.body).join(runs).filter_by(conversation=conversation)
    return [(run, decode(body)) for run, body in sql.execute(query.order_by(inbox.c.id))]
