"""A new conversation that shares another's past, up to one event."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from surefoot.conversations.deletion import delete
from surefoot.conversations.fork_log import fork_log
from surefoot.conversations.messages import folder_of
from surefoot.engine.worker import Worker
from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.kernel.model import new_id
from surefoot.store import log_import, workspaces
from surefoot.store.database import Database
from surefoot.store.records import Snapshot
from surefoot.store.transaction import Transaction


class Fork(BaseModel):
    conversation: str
    workspace: str
    shared: bool
    """The original works in the same folder."""


async def fork(
    database: Database, worker: Worker, original: Snapshot, at: int, workspace: str | None
) -> Fork:
    """`at` is the position of the last event to keep."""
    source = original.id
    if not 1 <= at <= len(original.entries):
        raise BadInput(
            f"{source} has no event {at}. `surefoot log` numbers them 1 to {len(original.entries)}."
        )
    log = await asyncio.to_thread(fork_log, original, at)
    conversation = new_id("conv")

    def insert(transaction: Transaction) -> None:
        log_import.insert_log(
            transaction, folder, log_import.locked_title(transaction.sql, source), log
        )

    folder = folder_of(workspace) if workspace else original.workspace
    if copied := not workspace and workspaces.is_managed(folder, database.home):
        folder = workspaces.new_managed(database.home)
    await worker.transact(conversation, insert)
    try:
        if copied:
            workspaces.restore_if_managed(original.workspace, database.home)
            # The fork too, or its old writes would be replayed over the copy later.
            for each in (source, conversation):
                await workspaces.catch_up(database, each)
            await asyncio.to_thread(_copy, original.workspace, folder)
    except SurefootError:
        await delete(database, worker, conversation)
        raise
    return Fork(
        conversation=conversation, workspace=str(folder), shared=folder == original.workspace
    )


def _copy(source: Path, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    try:
        shutil.copytree(source, target, symlinks=True, copy_function=_copy_file)
    except OSError as error:
        raise SurefootError(f"Could not copy the workspace {source}: {error}") from None


def _copy_file(source: str, target: str) -> None:
    """The original may be at work: a file can vanish, and a pipe or socket is not for copying."""
    with suppress(FileNotFoundError):
        if Path(source).is_file():
            shutil.copy2(source, target)
