"""Recognising a history. Its trail is a short hash of each turn, in order."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from surefoot.harness.chats.chat import Chat, Turn
from surefoot.store.bookmarks import Bookmark

SHORTEST_TAIL = 4
"""An app may send only the latest turns. Fewer than these could be the end of any chat."""

_DIGITS = 16
# Apps trim a reply, and some send the progress that we gave as reasoning back inside it.
_UNSTABLE = re.compile(r"\A\s*<(think|details)\b.*?</\1>|\s+", re.DOTALL)


@dataclass(frozen=True)
class Trail:
    key: str
    """Of the owner and the last of the user's messages."""
    asked: str
    """Up to that message."""
    whole: str

    @classmethod
    def of(cls, chat: Chat, turns: Sequence[Turn]) -> Self:
        turns = [turn for turn in turns if turn.role == "user" or (turn.text and not chat.threaded)]
        marks = [_mark(turn) for turn in turns]
        last = max((n for n, turn in enumerate(turns, 1) if turn.role == "user"), default=0)
        asked = "".join(marks[:last])
        return cls(_hashed(chat.owner, asked[-_DIGITS:]), asked, "".join(marks))

    def best(self, found: Sequence[Bookmark], *, threaded: bool) -> Bookmark | None:
        """A reply that was stopped or failed has no mark, and the app may keep any part of it."""
        may_be_tail = len(self.whole) >= SHORTEST_TAIL * _DIGITS
        return min(
            (x for x in found if may_be_tail or x.trail in (self.whole, self.asked)),
            # Two people may have had the same chat. Then each has a conversation that is free.
            key=lambda x: (
                not x.trail.endswith(self.whole),
                x.trail != self.whole,
                x.continued and not threaded,
            ),
            default=None,
        )


def _mark(turn: Turn) -> str:
    """Without the files, which some apps send only once."""
    return _hashed(turn.role, _UNSTABLE.sub("", turn.text))


def _hashed(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:_DIGITS]
