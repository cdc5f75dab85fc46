"""Recognising a history. Its fingerprint is a short hash of each turn, in order.

Two people can have the same history, and a conversation holds more than its words: files, a system
prompt, a workspace. So a history is never matched by a guess.
"""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from typing import Self

from surefoot.chat_apps.chat import Chat, Turn
from surefoot.store.bookmarks import Bookmark

# Fewer turns than these, with less in their replies, could be of anyone's chat.
DISTINCTIVE_TURNS = 4
DISTINCTIVE_CHARS = 60

_DIGITS = 16
# Apps send our progress back inside a reply, as a tag or a quote. NextChat drops every quote.
_UNSTABLE = re.compile(r"\A\s*<(think|details)\b(?s:.*?)</\1>|^> .*|\s", re.MULTILINE)


@dataclass(frozen=True)
class HistoryFingerprint:
    key: str
    """Of the owner and the last of the user's messages."""
    given: str
    """Of all that the app gave, to the letter: instructions, messages and files."""
    asked: str
    """Up to the last of the user's messages."""
    whole: str
    replied_chars: int
    threaded: bool

    @classmethod
    def of(cls, chat: Chat, turns: Sequence[Turn]) -> Self:
        turns = [turn for turn in turns if turn.role == "user" or (turn.text and not chat.threaded)]
        hashes = [_turn_hash(turn) for turn in turns]
        last = max((n for n, turn in enumerate(turns, 1) if turn.role == "user"), default=0)
        asked = "".join(hashes[:last])
        given = [(turn.text, *map(astuple, turn.files)) for turn in turns if turn.role == "user"]
        return cls(
            key=_hashed(chat.owner, asked[-_DIGITS:]),
            given=_hashed() if chat.threaded else _hashed(chat.instructions, given),
            asked=asked,
            whole="".join(hashes),
            replied_chars=sum(len(turn.text) for turn in turns if turn.role != "user"),
            threaded=chat.threaded,
        )

    @property
    def stored(self) -> str:
        return self.given + self.whole

    def best(self, found: Sequence[Bookmark], at_work: Callable[[str], bool]) -> Bookmark | None:
        """`found` is newest first. A stopped reply has no hash: the app may keep any part of it."""
        replied = [x for x in found if x.fingerprint.endswith(self.whole)]
        matched, places = (self.whole, replied) if replied else (self.asked, found)
        same = [x for x in places if x.fingerprint == self.given + matched]
        places = same or places
        if self.threaded:
            return next(iter(places), None)
        # It holds nothing but what this app sent, whoever began it.
        if free := next((x for x in same if not (x.continued or at_work(x.conversation))), None):
            return free
        many_turns = len(matched) >= DISTINCTIVE_TURNS * _DIGITS
        distinctive = many_turns or (replied and self.replied_chars >= DISTINCTIVE_CHARS)
        return places[0] if distinctive and len(places) == 1 else None


def _turn_hash(turn: Turn) -> str:
    """Without the files, which some apps send only once."""
    return _hashed(turn.role, turn.typed if turn.role == "user" else _UNSTABLE.sub("", turn.text))


def _hashed(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:_DIGITS]
