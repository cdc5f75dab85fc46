import asyncio
import shutil

from surefoot.engine.worker import Worker
from surefoot.store import workspaces
from surefoot.store.database import Database
from surefoot.store.deletion import delete_conversation
from surefoot.tools.sandbox import kept


async def delete(database: Database, worker: Worker, conversation: str) -> None:
    """Its runs stop. Its workspace goes too, but only one that we made and no other uses."""
    workspace = await database.read(lambda sql: workspaces.workspace_of(sql, conversation))
    await worker.transact(conversation, delete_conversation)
    await worker.takeover.settle(conversation)
    shared = await database.read(lambda sql: workspaces.in_use(sql, workspace))
    workspaces.forget(workspace, conversation)
    if workspaces.is_managed(workspace, database.home) and not shared:
        await asyncio.to_thread(shutil.rmtree, workspace, ignore_errors=True)
        await asyncio.to_thread(kept.delete, workspace, database.home)
