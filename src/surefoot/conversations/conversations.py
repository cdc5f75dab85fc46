"""What a person can do to a conversation."""

import os
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol, cast

import sqlalchemy as sa

from surefoot.agents.registry import MAIN
from surefoot.agents.run_kind import RunKind
from surefoot.conversations.cards import post_answer
from surefoot.conversations.deletion import delete
from surefoot.conversations.folders import (
    belongs_to,
    newest_unfinished,
    require_alone,
    started_above,
)
from surefoot.conversations.forks import Fork, fork
from surefoot.conversations.messages import Inbox, Message, Receipt, folder_of, request_of, title_of
from surefoot.conversations.result import Result, result_of
from surefoot.conversations.watch import watch
from surefoot.engine.subscribers import Live
from surefoot.engine.worker import Worker
from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput, NotFound
from surefoot.kernel.model import new_id
from surefoot.settings.config import Config
from surefoot.store import records, workspaces
from surefoot.store.blobs import BlobStore
from surefoot.store.database import Database
from surefoot.store.deletion import keep_attachments
from surefoot.store.listings import Listing, listings
from surefoot.store.records import Entry
from surefoot.store.settings import SettingStore
from surefoot.store.transaction import UNFINISHED, Transaction


class Runnable(Protocol):
    """What this process can run."""

    def top_agents(self) -> list[str]:
        """Those whose conversations it takes over unasked."""
        ...

    def kind_of(self, started: e.Started) -> RunKind | None: ...

    def takes_messages(self, started: e.Started) -> bool: ...

    async def check(self, started: e.Started) -> None:
        """Refuses now what could only fail later."""
        ...


class Conversations:
    """An `id` is a conversation's, or that of one of its runs."""

    def __init__(
        self,
        database: Database,
        blobs: BlobStore,
        worker: Worker,
        runnable: Runnable,
        deleted: Callable[[str], Awaitable[None]],
    ) -> None:
        self._database, self._blobs, self._worker = database, blobs, worker
        self._runnable, self._deleted = runnable, deleted

    async def send(
        self,
        conversation: str | None,
        message: Message,
        labels: dict[str, str] | None = None,
        cwd: Path | None = None,
    ) -> Receipt:
        request = await request_of(message, self._blobs)
        workspace = folder_of(message.workspace or ".")
        started, is_new = e.Started(message.agent or MAIN, labels=labels or {}), not conversation
        if not conversation:
            conversation = new_id("conv")
            started = replace(started, labels=started.labels | started_above(cwd, workspace))
        else:
            top, its_own = await self._top(conversation)
            conversation = top.conversation
            if message.workspace and workspace != its_own:
                raise BadInput(f"{conversation} works in {its_own}, and cannot move.")
            if not message.agent:
                started = await self._successor(top, started)
        await self._runnable.check(started)
        kind = self._runnable.kind_of(started)

        def send(transaction: Transaction) -> None:
            keep_attachments(transaction.sql, request.attachments)
            if is_new:
                transaction.create(workspace, title_of(request))
            if kind and kind.works_alone:
                require_alone(transaction.sql, conversation, started.agent)
            transaction.send(started, request)

        effects = await self._worker.transact(conversation, send)
        if not is_new:
            await self._worker.takeover.adopt(conversation)
        return Receipt(conversation=conversation, after=effects.after)

    async def send_from_app(
        self, conversation: str | None, message: Message, cwd: Path | None = None
    ) -> Receipt:
        """An app has no current folder, so a new conversation gets one in the data folder."""
        config = Config.of(await SettingStore(self._database).all())
        labels = {"cardflow": "on" if config.cardflow else "off"}
        if conversation or message.workspace:
            return await self.send(conversation, message, labels, cwd)
        (workspace := workspaces.new_managed(self._database.home)).mkdir(parents=True)
        try:
            placed = message.model_copy(update={"workspace": str(workspace)})
            return await self.send(None, placed, labels)
        except BadInput:
            workspace.rmdir()
            raise

    async def resume(self, id: str | None, cwd: Path | None = None) -> Receipt:
        """Take over what a dead process left. With no id, of the newest unfinished one of `cwd`."""
        home = self._database.home
        id = id or await self._database.read(lambda sql: newest_unfinished(sql, cwd, home))
        top, _ = await self._top(id)
        conversation = top.conversation
        if top.status in UNFINISHED:
            await self._runnable.check(
                await self._database.read(lambda sql: records.started(sql, top.id))
            )
        after = await self._database.read(lambda sql: records.length(sql, conversation))
        await self._worker.takeover.adopt(conversation)
        return Receipt(conversation=conversation, after=after)

    async def answer(self, id: str, card: str, answer: str) -> None:
        conversation = (await self.resume(id)).conversation
        await self._worker.transact(conversation, lambda t: post_answer(t, card, answer))

    async def cancel(self, id: str) -> None:
        """A run with its children, or all that a conversation has at work."""
        conversation = await self.locate(id)
        await self._worker.transact(
            conversation, lambda t: t.cancel(None if id == conversation else id)
        )

    async def fork(self, id: str, at: int | None = None, workspace: str | None = None) -> Fork:
        """`at` is the position of the last event to keep. By default it is the latest of `id`."""
        source = await self.locate(id)
        original = await self._database.read(lambda sql: records.snapshot(sql, source))
        kind = self._runnable.kind_of(cast(e.Started, original.entries[0].event))
        if kind and kind.fork_refusal:
            raise BadInput(f"{source} {kind.fork_refusal}")
        if at is None:
            at = max(x.position for x in original.entries if id in (source, x.run))
        return await fork(self._database, self._worker, original, at, workspace)

    async def delete(self, id: str) -> None:
        if id != await self.locate(id):
            raise NotFound(f"{id} is a run. Only a whole conversation can be deleted.")
        await delete(self._database, self._worker, id)
        await self._deleted(id)

    async def listings(self, words: str, limit: int) -> list[Listing]:
        return await self._database.read(lambda sql: listings(sql, words.strip(), limit))

    async def locate(self, id: str) -> str:
        return await self._database.read(lambda sql: records.locate(sql, id))

    async def workspace(self, id: str) -> Path:
        return (await self._top(id))[1]

    async def belongs_to(self, id: str, cwd: Path) -> bool:
        return await self._database.read(lambda sql: belongs_to(sql, records.locate(sql, id), cwd))

    async def result(self, id: str) -> Result:
        conversation = await self.locate(id)
        snapshot = await self._database.read(lambda sql: records.snapshot(sql, conversation))
        await workspaces.catch_up(self._database, conversation)
        return result_of(snapshot)

    async def log(self, id: str) -> list[Entry]:
        conversation = await self.locate(id)
        entries = await self._database.read(lambda sql: records.entries(sql, conversation))
        return [entry for entry in entries if id in (conversation, entry.run)]

    async def inbox(self, id: str) -> Inbox:
        conversation = await self.locate(id)

        def read(sql: sa.Connection) -> Inbox:
            after, unread = records.length(sql, conversation), records.unread(sql, conversation)
            return Inbox(after, [x for _, x in unread if isinstance(x, e.Requested | e.Answered)])

        return await self._database.read(read)

    async def artifact(self, id: str, path: str) -> Path:
        """Only a file that a tool wrote, and only while no link has taken its place."""
        result = await self.result(id)
        conversation = result.conversation
        workspace = await self._database.read(lambda s: workspaces.workspace_of(s, conversation))
        if any(path in (artifact.path, *artifact.versions) for artifact in result.artifacts):
            file = workspace / path
            if Path(os.path.realpath(file)) == file:
                return file
        raise NotFound(f"{path!r} is not a file of this conversation's. It may have been moved.")

    def watch(
        self, conversation: str, after: int, *, until_settled: bool
    ) -> AsyncGenerator[Entry | Live, None]:
        agents = self._runnable.top_agents()
        return watch(
            self._database,
            self._worker,
            conversation,
            after,
            until_settled=until_settled,
            agents=agents,
        )

    async def _successor(self, top: records.RunRow, new: e.Started) -> e.Started:
        """Who hears a message that names no agent."""
        started = await self._database.read(lambda sql: records.started(sql, top.id))
        if top.status not in UNFINISHED:
            kind = self._runnable.kind_of(started)
            inherited = {kind.label: started.labels[kind.label]} if kind else {}
            started = replace(new, agent=top.agent, labels=new.labels | inherited)
        with suppress(NotFound):
            if self._runnable.takes_messages(started):
                return started
        raise BadInput(
            f"{top.conversation} was run by {top.agent}, which takes no message here. "
            "Start a new conversation."
        )

    async def _top(self, id: str) -> tuple[records.RunRow, Path]:
        """The latest top-level run, and its workspace."""

        def read(sql: sa.Connection) -> tuple[records.RunRow, Path]:
            conversation = records.locate(sql, id)
            top = [row for row in records.runs_of(sql, conversation) if row.parent is None][-1]
            return top, workspaces.workspace_of(sql, conversation)

        return await self._database.read(read)
