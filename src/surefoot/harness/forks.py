"""A new conversation that shares another's past, up to one event."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path
from typing import cast

from pydantic import BaseModel

from surefoot.harness.conversations import folder_of
from surefoot.harness.core import Core
from surefoot.harness.cut import cut
from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.kernel.events import Started
from surefoot.kernel.model import new_id
from surefoot.store import forks, records, workspaces
from surefoot.store.transaction import Transaction


class Fork(BaseModel):
    conversation: str
    workspace: str
    shared: bool
    """The original works in the same folder."""


async def fork(core: Core, id: str, at: int | None = None, workspace: str | None = None) -> Fork:
    """`at` is the position of the last event to keep: by default, the conversation's or run's."""
    source = await core.conversations.locate(id)
    original = await core.database.read(lambda sql: records.snapshot(sql, source))
    if core.workflows.owns(cast(Started, original.entries[0].event)):
        raise BadInput(f"{source} is a task, which takes no message. Create another task.")
    if at is None:
        at = max(x.position for x in original.entries if id in (source, x.run))
    if not 1 <= at <= len(original.entries):
        raise BadInput(
            f"{source} has no event {at}. `surefoot log` numbers them 1 to {len(original.entries)}."
        )
    log = await asyncio.to_thread(cut, original, at)
    conversation = new_id("conv")

    def plant(transaction: Transaction) -> None:
        forks.plant(transaction, folder, forks.held_title(transaction.sql, source), log)

    folder = folder_of(workspace) if workspace else original.workspace
    if copied := not workspace and workspaces.is_managed(folder, core.home):
        folder = workspaces.new_managed(core.home)
    await core.worker.transact(conversation, plant)
    try:
        if copied:
            # The fork too, or its old writes would be replayed over the copy later.
            for each in (source, conversation):
                await workspaces.catch_up(core.database, each)
            await asyncio.to_thread(_copy, original.workspace, folder)
    except SurefootError:
        await core.desk.delete(conversation)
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
