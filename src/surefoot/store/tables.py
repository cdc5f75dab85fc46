"""`runs` is an index into `events`: its rows say who must be woken, never what happened."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("workspace", Text, nullable=False),
    Column("title", Text, nullable=False),
    # Every write takes this row first, so writers queue and positions appear in order.
    Column("length", Integer, nullable=False),
    Column("updated_at", Double, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("conversation", ForeignKey("conversations.id"), nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("parent", Text),
    Column("agent", Text, nullable=False),
    Column("background", Boolean, nullable=False),
    Column("status", Text, nullable=False, index=True),
    # Of a running run: the holder of its lease, null while it is in the queue, or `NOBODY`.
    Column("worker", Text, index=True),
)

# The heartbeats of the processes that use one Postgres.
workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("shares", Boolean, nullable=False),
    Column("seen_at", DateTime(timezone=True), nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("conversation", ForeignKey("conversations.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("run", ForeignKey("runs.id"), nullable=False),
    Column("seq", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
    UniqueConstraint("run", "seq", name="uq_events_run_seq"),
)

# Input waits here until the run's holder moves it into the log, so a run has one writer.
inbox = Table(
    "inbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("run", ForeignKey("runs.id"), nullable=False, index=True),
    Column("body", Text, nullable=False),
)

blobs = Table(
    "blobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

attachments = Table(
    "attachments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("original", ForeignKey("blobs.id")),
    Column("body", Text, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

resources = Table(
    "resources",
    metadata,
    Column("project", Text, primary_key=True),
    Column("ref", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

store_entries = Table(
    "store_entries",
    metadata,
    Column("project", Text, primary_key=True),
    Column("store", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
)

# An index of the conversations that are tasks.
tasks = Table(
    "tasks",
    metadata,
    Column("id", ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("project", Text, nullable=False),
    Column("trigger", Text),
    Column("created_at", Double, nullable=False),
)

# A provider's session id is kept out of the log, which knows only its alias.
sessions = Table(
    "sessions",
    metadata,
    Column("task", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("alias", Text, primary_key=True),
    Column("id", Text, nullable=False),
)

# Where a chat app, which resends its history and knows no id of ours, left a conversation.
bookmarks = Table(
    "bookmarks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, index=True),
    Column("trail", Text, nullable=False, key="fingerprint"),
    Column(
        "conversation",
        ForeignKey("conversations.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("position", Integer, nullable=False),
    Column("card", Text),
    Column("continued", Boolean, nullable=False),
)
