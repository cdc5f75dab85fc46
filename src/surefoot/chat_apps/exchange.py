"""One message of a chat and its reply: find the conversation, send, follow, leave a bookmark."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, replace

import sqlalchemy as sa

from surefoot.chat_apps import markdown_cards
from surefoot.chat_apps.chat import Chat, Turn
from surefoot.chat_apps.feed import Feed
from surefoot.chat_apps.history_fingerprint import HistoryFingerprint
from surefoot.chat_apps.history_import import imported
from surefoot.chat_apps.prompts import prompt
from surefoot.conversations.cards import Card
from surefoot.conversations.messages import Message, Receipt
from surefoot.conversations.result import Result
from surefoot.harness.core import Core
from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput, NotFound, Stale, SurefootError
from surefoot.kernel.model import Usage
from surefoot.store import bookmarks, records
from surefoot.store.bookmarks import Bookmark
from surefoot.text.validation import validated


@dataclass(frozen=True)
class ExchangeResult:
    """Where the conversation has come to rest. Files and usage are this exchange's alone."""

    result: Result
    cards: list[Card]
    """Those that wait for an answer."""
    files: list[str]
    warnings: list[str]
    """All of the job's at its end. While a card waits, only those that are new."""
    usage: Usage


class Exchange:
    def __init__(self, core: Core, chat: Chat, receipt: Receipt, feed: Feed, bookmark: int) -> None:
        self.conversation = receipt.conversation
        self.feed = feed
        self._core = core
        self._chat = chat
        self._after = receipt.after
        self._bookmark = bookmark
        self._words = " ".join(turn.typed[:200] for turn in chat.turns if turn.role == "user")

    async def result(self) -> ExchangeResult:
        result = await self._core.conversations.result(self.conversation)
        new = [entry.event for entry in self.feed.entries[self._after :]]
        wrote = {event.path for event in new if isinstance(event, e.Wrote)}
        warned = {each for event in new if isinstance(event, e.Warned) for each in event.warnings}
        cards = _open_cards(result)
        return ExchangeResult(
            result,
            cards,
            [artifact.path for artifact in result.artifacts if artifact.path in wrote],
            [warning for warning in result.warnings if not cards or warning in warned],
            e.usage_of(new),
        )

    def question(self, card: Card) -> str:
        return markdown_cards.question(card, self._words)

    def warnings(self, outcome: ExchangeResult) -> str:
        return markdown_cards.warnings(outcome.warnings, self._words)

    async def close(self, reply: str = "", asked: Card | None = None) -> None:
        """Before the app has the whole reply, as its next message may follow at once."""
        fingerprint = HistoryFingerprint.of(
            self._chat, [*self._chat.turns, Turn("assistant", reply)]
        ).stored
        card = asked.id if asked else None
        await self._core.database.write(
            lambda sql: bookmarks.move(
                sql, self._bookmark, fingerprint, records.length(sql, self.conversation), card
            )
        )

    async def hang_up(self) -> None:
        await self._core.conversations.cancel(self.conversation)
        await self.close()


@asynccontextmanager
async def exchange(core: Core, chat: Chat) -> AsyncIterator[Exchange]:
    """Cancelling it cancels the work: hanging up is the only stop button that these apps have."""
    core.agents.get(chat.agent)
    if not chat.message and not chat.answers:
        raise BadInput("The last message must be the user's.")
    fingerprint = HistoryFingerprint.of(chat, chat.turns)
    if chat.is_retry:
        await _refuse_if_delivered(core, fingerprint)
    receipt = await _delivered(core, chat)
    watched = core.conversations.watch(receipt.conversation, 0, until_settled=True)
    async with aclosing(watched):
        await (feed := Feed(watched, receipt.after)).listen()
        bookmark = await core.database.write(
            lambda sql: bookmarks.add(
                sql, fingerprint.key, fingerprint.stored, receipt.conversation
            )
        )
        opened = Exchange(core, chat, receipt, feed, bookmark)
        try:
            yield opened
        except (asyncio.CancelledError, GeneratorExit):
            with suppress(SurefootError):
                await opened.hang_up()
            raise


async def _refuse_if_delivered(core: Core, fingerprint: HistoryFingerprint) -> None:
    """Its bookmark has the same fingerprint, or that and a reply's."""
    found = await core.database.read(lambda sql: bookmarks.under(sql, fingerprint.key, [""]))
    if first := next((x for x in found if x.fingerprint.startswith(fingerprint.stored)), None):
        raise Stale(
            "The client repeated this request by itself, as after a timeout, and the agent may "
            f"have done part of it. See {first.conversation}. To have it done anew, send it again, "
            "streamed or with a longer timeout."
        )


async def _delivered(core: Core, chat: Chat) -> Receipt:
    """To where the history left off, or to a fork of that place if a message has followed it."""
    fingerprint = HistoryFingerprint.of(chat, chat.earlier)
    left = await core.database.write(lambda sql: _claimed(sql, fingerprint))
    if left and not left.continued:
        try:
            return await _sent(core, chat, left.conversation, left.card)
        except SurefootError:
            await core.database.write(lambda sql: bookmarks.set_continued(sql, left.id, False))
            raise
    if left:
        made = (await core.conversations.fork(left.conversation, left.position)).conversation
    elif not chat.message:
        raise NotFound("This thread has no conversation here to resume. Send a message.")
    elif chat.earlier or chat.instructions:
        made = await imported(core, chat)
    else:
        return await core.conversations.send_from_app(
            None, await _message(core, chat, chat.message)
        )
    try:
        return await _sent(core, chat, made, left.card if left else None)
    except SurefootError:
        await core.conversations.delete(made)
        raise


def _claimed(sql: sa.Connection, fingerprint: HistoryFingerprint) -> Bookmark | None:
    """The bookmark as it was before. If another message claims it first, we look again."""
    while True:
        found = bookmarks.under(sql, fingerprint.key, [fingerprint.whole, fingerprint.asked])
        left = fingerprint.best(
            found, lambda conversation: bool(records.running(sql, conversation))
        )
        if not left or left.continued or bookmarks.set_continued(sql, left.id, True):
            return left


async def _sent(core: Core, chat: Chat, conversation: str, shown: str | None) -> Receipt:
    """A typed answer counts only for the card that the person was `shown`."""
    receipt = await core.conversations.resume(conversation)
    waiting = {x.id: x for x in _open_cards(await core.conversations.result(conversation))}
    answers, turn = dict(chat.answers), chat.message
    typed = turn and not turn.files and shown in waiting and shown not in answers
    if (
        turn
        and shown
        and typed
        and (answer := markdown_cards.answer_in(turn.typed, waiting[shown]))
    ):
        answers, turn = {shown: answer}, None
    message = turn and await _message(core, await _reinstructed(core, chat, conversation), turn)

    # One that no longer waits has been answered elsewhere, such as in the web app.
    for card in (card for card in waiting.values() if card.id in answers):
        if answer := answers[card.id] or (e.NO if card.kind == "approval" else None):
            await core.conversations.answer(conversation, card.id, answer)
        elif not message:
            await core.conversations.cancel(conversation)
            break
    if message:
        await core.conversations.send_from_app(conversation, message)
    return receipt


async def _message(core: Core, chat: Chat, turn: Turn) -> Message:
    fields = {
        # Files with no words are a request of their own kind, and must stay one.
        "text": turn.text and prompt("message", text=turn.text, context=chat.context),
        "attachments": [(await file.attached(core.blobs)).id for file in turn.files],
        "agent": chat.agent,
    }
    return validated(Message, fields, "The message")


async def _reinstructed(core: Core, chat: Chat, conversation: str) -> Chat:
    """Only the lines that are new: some apps put a clock in their system message."""
    log = await core.conversations.log(conversation) if chat.instructions else []
    told = (x.event.text for x in log if isinstance(x.event, e.Told | e.Requested))
    known = "\n".join(told)
    new = "\n".join(line for line in chat.instructions.splitlines() if line.strip() not in known)
    return replace(chat, context=[*chat.context, ("Instructions", new)]) if new else chat


def _open_cards(result: Result) -> list[Card]:
    return [card for card in result.cards if card.status == "waiting" and card.kind != "progress"]
