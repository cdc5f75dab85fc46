"""What the top-level agent says and does, in order and each thing once, until it can do no more."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from surefoot.engine.subscribers import Live
from surefoot.kernel import events as e
from surefoot.kernel.fold import State
from surefoot.kernel.model import Call, Delta, Outcome, Retry, Signal
from surefoot.store.records import Entry


@dataclass(frozen=True)
class TextPiece:
    text: str
    opens: bool
    """They start a new message."""


FeedItem = TextPiece | Call | Outcome | e.Delegated | e.Returned


class Feed:
    def __init__(self, watched: AsyncIterator[Entry | Live], after: int) -> None:
        """`watched` starts at the log's beginning, and only what comes `after` is new."""
        self.entries: list[Entry] = []
        self._watched = watched
        self._after = after
        self._state = State()
        self._tops: set[str] = set()
        self._streamed = ""
        self._blank = ""
        """Held back, as a reply's text is stripped."""

    async def listen(self) -> None:
        """Signals are kept for us from the first entry on, which is a start and so no news."""
        list(self._take(await anext(self._watched)))

    async def follow(self) -> AsyncIterator[FeedItem]:
        async for watched in self._watched:
            for item in self._take(watched):
                yield item

    def _take(self, item: Entry | Live) -> Iterator[FeedItem]:
        if isinstance(item, Entry):
            self.entries.append(item)
            if isinstance(item.event, e.Started) and not item.event.parent:
                self._tops.add(item.run)
        if item.run in self._tops:
            yield from self._read(item) if isinstance(item, Entry) else self._hear(item.signal)

    def _hear(self, signal: Signal) -> Iterator[TextPiece]:
        if isinstance(signal, Retry):
            self._streamed = self._blank = ""
        elif isinstance(signal, Delta):
            piece = self._blank + signal.text if self._streamed else signal.text.lstrip()
            text = piece.rstrip()
            self._blank = piece[len(text) :]
            if text:
                yield TextPiece(text, opens=not self._streamed)
                self._streamed += text

    def _read(self, entry: Entry) -> Iterator[FeedItem]:
        known = len(self._state.outcomes)
        self._state.apply(event := entry.event)
        if entry.position <= self._after:
            return
        match event:
            case e.Replied(reply):
                yield from self._rest(reply.text.strip())
                yield from reply.calls
            case e.Said(text):
                yield from self._rest(text.strip())
            case e.Called(call):
                yield call
            case e.Delegated() | e.Returned():
                yield event
            case _:
                pass
        yield from self._state.outcomes[known:]

    def _rest(self, text: str) -> Iterator[TextPiece]:
        """All of it, where no delta reached us or the reply came out otherwise."""
        shown = self._streamed if text.startswith(self._streamed) else ""
        self._streamed = self._blank = ""
        if rest := text.removeprefix(shown):
            yield TextPiece(rest, opens=not shown)
