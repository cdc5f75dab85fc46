"""Where a conversation's workspace is on this machine, and its artifacts from other machines."""

import os
import shutil
from pathlib import Path

import sqlalchemy as sa

from surefoot.kernel.errors import NotFound
from surefoot.kernel.events import Wrote
from surefoot.kernel.model import new_id
from surefoot.store.codec import decode
from surefoot.store.database import Database, StoreError
from surefoot.store.tables import blobs, conversations, events

_FOLDER = "workspaces"
"""In the data folder: those that a server made. Each machine has its own copy."""


def new_managed(home: Path) -> Path:
    return home / _FOLDER / new_id("work")


def is_managed(workspace: Path, home: Path) -> bool:
    return workspace.parent == home / _FOLDER


def restore_if_managed(workspace: Path, home: Path) -> None:
    """A backup may drop an empty folder, and another machine has none at first."""
    if is_managed(workspace, home):
        workspace.mkdir(parents=True, exist_ok=True)


def stored_form(sql: sa.Connection, workspace: Path) -> str:
    """A managed one is relative to the data folder, which may move or differ between machines."""
    home = _home(sql)
    return str(workspace.relative_to(home) if is_managed(workspace, home) else workspace)


def workspace_of(sql: sa.Connection, conversation: str) -> Path:
    query = sa.select(conversations.c.workspace).where(conversations.c.id == conversation)
    if (found := sql.scalar(query)) is None:
        raise NotFound(f"There is no conversation {conversation}.")
    return _home(sql) / found


def in_use(sql: sa.Connection, workspace: Path) -> bool:
    """Whether any conversation works there."""
    there = conversations.c.workspace == stored_form(sql, workspace)
    return bool(sql.scalar(sa.exists().where(there).select()))


async def catch_up(database: Database, conversation: str) -> None:
    """Bring this machine's copy of a managed workspace up to date with the log.

    Each write is replayed here at most once, so what a command did to the file since then stays.
    """

    def replay(sql: sa.Connection) -> None:
        workspace = workspace_of(sql, conversation)
        if not is_managed(workspace, database.home):
            return
        workspace.mkdir(parents=True, exist_ok=True)
        mark = _mark(workspace, conversation)
        if not _writes_after(sql, conversation, mark):
            return
        # Under the conversation's lock, or a slower replay could put an older version back.
        sql.execute(conversations.select().filter_by(id=conversation).with_for_update())
        if writes := _writes_after(sql, conversation, mark):
            latest = {wrote.path: position for position, wrote in writes.items()}
            for wrote in (writes[position] for position in sorted(latest.values())):
                content = sql.scalar(sa.select(blobs.c.content).where(blobs.c.id == wrote.sha256))
                file = (workspace / wrote.path).resolve()
                if content is not None and workspace in file.parents:
                    _put(file, content)
            _put(mark, b"%d" % max(writes))

    if database.shared:
        try:
            await database.write(replay)
        except OSError as error:
            raise StoreError(f"Could not write {error.filename}: {error.strerror}.") from None


def forget(workspace: Path, conversation: str) -> None:
    _mark(workspace, conversation).unlink(missing_ok=True)


def _mark(workspace: Path, conversation: str) -> Path:
    """Holds the position of the last write that this copy has seen."""
    return workspace.with_name(f".{conversation}")


def _writes_after(sql: sa.Connection, conversation: str, mark: Path) -> dict[int, Wrote]:
    query = sa.select(events.c.position, events.c.body).where(
        events.c.conversation == conversation,
        events.c.position > (int(mark.read_text()) if mark.exists() else 0),
        events.c.body.endswith('"type":"wrote"}'),
    )
    found = ((position, decode(body)) for position, body in sql.execute(query.order_by("position")))
    return {position: event for position, event in found if isinstance(event, Wrote)}


def _put(file: Path, content: bytes) -> None:
    if file.is_file() and file.read_bytes() == content:
        return
    # Where it was written, a command may have made a folder of a file, or a file of a folder.
    for parent in filter(Path.is_file, file.parents):
        parent.unlink()
    if file.is_dir():
        shutil.rmtree(file)
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{new_id('copy')}.tmp")
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def _home(sql: sa.Connection) -> Path:
    return sql.get_execution_options()["home"]
