"""Conversations for someone with no folder of their own: a list, a workspace each, their files."""

import asyncio
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field

from surefoot.config import Config
from surefoot.engine.worker import Worker
from surefoot.harness.conversations import Conversations, Message, Receipt
from surefoot.kernel.errors import BadInput, NotFound
from surefoot.kernel.events import Answered, Requested
from surefoot.store import catalogue, records, workspaces
from surefoot.store.catalogue import Listing
from surefoot.store.database import Database
from surefoot.store.settings import SettingStore
from surefoot.workflows.tasks.task import scratch_of


@dataclass(frozen=True)
class Inbox:
    """Messages and answers that are stored, but were not yet in the log at position `after`."""

    after: int
    events: list[Annotated[Requested | Answered, Field(discriminator="type")]]


class Desk:
    def __init__(
        self, home: Path, database: Database, worker: Worker, conversations: Conversations
    ) -> None:
        self._home = home
        self._database = database
        self._worker = worker
        self._conversations = conversations

    async def send(self, conversation: str | None, message: Message) -> Receipt:
        """A new conversation that names no workspace gets one in the data folder."""
        config = Config.of(await SettingStore(self._database).all())
        labels = {"cardflow": "on" if config.cardflow else "off"}
        if conversation or message.workspace:
            return await self._conversations.send(conversation, message, labels)
        workspace = workspaces.new_managed(self._home)
        workspace.mkdir(parents=True)
        try:
            placed = message.model_copy(update={"workspace": str(workspace)})
            return await self._conversations.send(None, placed, labels)
        except BadInput:
            workspace.rmdir()
            raise

    async def listings(self, words: str, limit: int) -> list[Listing]:
        return await self._database.read(lambda sql: catalogue.listings(sql, words.strip(), limit))

    async def inbox(self, id: str) -> Inbox:
        conversation = await self._conversations.locate(id)

        def read(sql: sa.Connection) -> Inbox:
            after, unread = records.length(sql, conversation), catalogue.unread(sql, conversation)
            return Inbox(after, [each for each in unread if isinstance(each, Requested | Answered)])

        return await self._database.read(read)

    async def artifact(self, id: str, path: str) -> Path:
        """Only a file that a tool wrote, and only while it is really inside the workspace."""
        result = await self._conversations.result(id)
        workspace = await self._workspace(result.conversation)
        if any(artifact.path == path for artifact in result.artifacts):
            file = (workspace / path).resolve()
            if file.is_relative_to(workspace):
                return file
        raise NotFound(f"{path!r} is not a file of this conversation's. It may have been moved.")

    async def delete(self, id: str) -> None:
        """Its runs stop. Its workspace goes too, but only one that `send` made."""
        if id != await self._conversations.locate(id):
            raise NotFound(f"{id} is a run. Only a whole conversation can be deleted.")
        workspace = await self._workspace(id)
        await self._worker.transact(id, catalogue.erase)
        await self._worker.settle(id)
        shared = await self._database.read(lambda sql: catalogue.works_in(sql, workspace))
        workspaces.forget(workspace, id)
        await asyncio.to_thread(shutil.rmtree, scratch_of(self._home, id), ignore_errors=True)
        if workspaces.is_managed(workspace, self._home) and not shared:
            await asyncio.to_thread(shutil.rmtree, workspace, ignore_errors=True)

    async def _workspace(self, conversation: str) -> Path:
        return await self._database.read(lambda sql: workspaces.workspace_of(sql, conversation))
