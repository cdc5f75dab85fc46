"""What a person can do to a conversation: write, answer, cancel, watch."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from surefoot.agents.roster import MAIN
from surefoot.documents.attachments import MAX_ATTACHMENTS, distinct
from surefoot.engine.audience import Live
from surefoot.engine.worker import POLL_SECONDS, Worker
from surefoot.harness.result import Card, Result, cards_of, result_of
from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput, NotFound, Stale
from surefoot.kernel.model import new_id
from surefoot.store import catalogue, records, workspaces
from surefoot.store.blobs import BlobStore
from surefoot.store.database import Database
from surefoot.store.records import Entry
from surefoot.store.transaction import UNFINISHED, Transaction

MAX_MESSAGE_CHARS = 1_000_000


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(default="", max_length=MAX_MESSAGE_CHARS)
    attachments: list[str] = Field(default=[], max_length=MAX_ATTACHMENTS)
    """Ids of uploaded files."""
    workspace: str | None = None
    """Of a new conversation. Over HTTP, the default is a folder of its own in the data folder."""
    agent: str | None = None
    must_pass: list[str] = []
    max_turns: PositiveInt | None = None


class Receipt(BaseModel):
    """The message is stored, and will be answered whatever happens to the process."""

    conversation: str
    after: int
    """The log's last position before it."""


class Conversations:
    def __init__(
        self,
        database: Database,
        blobs: BlobStore,
        worker: Worker,
        check: Callable[[e.Started], bool],
        runnable: Callable[[], Collection[str]],
    ) -> None:
        """`runnable` gives the top-level agents that this process knows."""
        self._runnable = runnable
        self._database = database
        self._blobs = blobs
        self._worker = worker
        self._check = check

    async def send(
        self, conversation: str | None, message: Message, labels: dict[str, str] | None = None
    ) -> Receipt:
        request = await self._request(message)
        workspace = folder_of(message.workspace or ".")
        started, is_new = e.Started(message.agent or MAIN, labels=labels or {}), not conversation
        if not conversation:
            conversation = new_id("conv")
        else:
            conversation, top, its_own = await self._top(conversation)
            if message.workspace and workspace != its_own:
                raise BadInput(f"{conversation} works in {its_own}, and cannot move.")
            if not message.agent:
                started = await self._successor(top, started)
        self._check(started)

        def send(transaction: Transaction) -> None:
            catalogue.keep(transaction.sql, request.attachments)
            if is_new:
                transaction.create(workspace, title_of(request))
            transaction.send(started, request)

        change = await self._worker.transact(conversation, send)
        if not is_new:
            await self._worker.adopt(conversation)
        return Receipt(conversation=conversation, after=change.after)

    async def resume(self, id: str | None) -> Receipt:
        """Take over what a dead process left. With no id, of the newest unfinished conversation."""
        conversation, top, _ = await self._top(
            id or await self._database.read(records.newest_unfinished)
        )
        if top.status in UNFINISHED:
            self._check(await self._database.read(lambda sql: records.started(sql, top.id)))
        after = await self._database.read(lambda sql: records.length(sql, conversation))
        await self._worker.adopt(conversation)
        return Receipt(conversation=conversation, after=after)

    async def answer(self, id: str, card_id: str, answer: str) -> None:
        conversation = (await self.resume(id)).conversation

        def post(transaction: Transaction) -> None:
            transaction.lock()
            snapshot = records.snapshot(transaction.sql, conversation)
            card = next((card for card in cards_of(snapshot) if card.id == card_id), None)
            if card is None or card.kind == "progress":
                raise NotFound(f"{conversation} has no card {card_id!r} that takes an answer.")
            if card.status != "waiting":
                raise Stale(f"The card {card_id} is no longer waiting for an answer.")
            [run] = (x.run for x in snapshot.entries if _is_card(x.event, card_id))
            transaction.post(run, e.Answered(card_id, _understood(card, answer)))

        await self._worker.transact(conversation, post)

    async def cancel(self, id: str) -> None:
        """A run with its children, or all that a conversation has at work."""
        conversation = await self.locate(id)
        await self._worker.transact(
            conversation, lambda t: t.cancel(None if id == conversation else id)
        )

    async def locate(self, id: str) -> str:
        return await self._database.read(lambda sql: records.locate(sql, id))

    async def result(self, id: str) -> Result:
        conversation = await self.locate(id)
        snapshot = await self._database.read(lambda sql: records.snapshot(sql, conversation))
        await workspaces.catch_up(self._database, conversation)
        return result_of(snapshot)

    async def log(self, id: str) -> list[Entry]:
        conversation = await self.locate(id)
        entries = await self._database.read(lambda sql: records.entries(sql, conversation))
        return [entry for entry in entries if id in (conversation, entry.run)]

    async def watch(
        self, conversation: str, after: int, *, until_settled: bool
    ) -> AsyncGenerator[Entry | Live, None]:
        """The log from a position on, as it grows, and between its events the live signals."""
        with self._worker.audience.join(conversation) as news:
            settling = asyncio.create_task(self._worker.settle(conversation, self._runnable()))
            settling.add_done_callback(lambda _: news.put_nowait(None))
            seen: dict[str, int] = {}
            try:
                while True:
                    last = until_settled and settling.done()
                    for entry in await self._entries(conversation, after):
                        after, seen[entry.run] = entry.position, entry.seq
                        yield entry
                    if last:
                        settling.result()
                        return
                    # On SQLite, another process's events come with no word.
                    with suppress(TimeoutError):
                        while live := await asyncio.wait_for(news.get(), POLL_SECONDS):
                            if live.seq > seen.get(live.run, -1):  # Else the log overtook it.
                                yield live
            finally:
                settling.cancel()

    async def _successor(self, top: records.RunRow, new: e.Started) -> e.Started:
        """Who hears a message that names no agent. A game's writer does only while at work."""
        if top.status not in UNFINISHED:
            started = replace(new, agent=top.agent)
        else:
            started = await self._database.read(lambda sql: records.started(sql, top.id))
        with suppress(NotFound):
            if self._check(started):
                return started
        raise BadInput(
            f"{top.conversation} was run by {top.agent}, which takes no message here. "
            "Start a new conversation."
        )

    async def _entries(self, conversation: str, after: int) -> list[Entry]:
        return await self._database.read(lambda sql: records.entries(sql, conversation, after))

    async def _top(self, id: str) -> tuple[str, records.RunRow, Path]:
        def read(sql: sa.Connection) -> tuple[str, records.RunRow, Path]:
            conversation = records.locate(sql, id)
            top = [row for row in records.runs_of(sql, conversation) if row.parent is None][-1]
            return conversation, top, workspaces.workspace_of(sql, conversation)

        return await self._database.read(read)

    async def _request(self, message: Message) -> e.Requested:
        files = distinct([await self._blobs.attachment(id) for id in message.attachments])
        text = message.text.strip()
        if not text and not any(file.text for file in files):
            problems = [file.problem for file in files if file.problem]
            raise BadInput(
                " ".join(["No attachment could be read.", *problems])
                if problems
                else "There is nothing to do. Write a message, or attach a file."
            )
        if any(not command.strip() or "\0" in command for command in message.must_pass):
            raise BadInput("A command that must pass is empty or not text.")
        return e.Requested(text, files, tuple(message.must_pass), message.max_turns)


def folder_of(path: str) -> Path:
    with suppress(OSError, ValueError, RuntimeError):
        if (folder := Path(path).expanduser().resolve()).is_dir() and str(folder).encode():
            return folder
    raise BadInput(f"The workspace {path!r} is not a folder. Create it first.")


def title_of(request: e.Requested) -> str:
    words = request.text[:200] or ", ".join(file.name for file in request.attachments)
    return " ".join("".join(filter(str.isprintable, word)) for word in words.split())[:80]


def _is_card(event: e.Event, card: str) -> bool:
    return isinstance(event, e.Asked) and event.card == card


def _understood(card: Card, answer: str) -> str:
    """An option's number or text, as that option. A choice also takes any other words."""
    answer = answer.strip()
    for option in card.options:
        if answer.casefold() == option.casefold() and not answer.isdecimal():
            return option
    if answer.isdecimal() and len(answer) < 3 and 1 <= int(answer) <= len(card.options):
        return card.options[int(answer) - 1]
    if card.kind == "approval":
        raise BadInput("Answer an approval with yes or no.")
    if not answer or (answer.isdecimal() and len(answer) < 3 and answer not in card.options):
        raise BadInput(f"Answer with a number from 1 to {len(card.options)}, or in your own words.")
    return answer
