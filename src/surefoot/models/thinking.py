"""Reasoning that a server leaves in the content, between <think> tags."""

import re

_OPEN = "<think>"
_CLOSE = "</think>"
# Only at the start: later on, the tag is something that the answer talks about. Some chat
# templates write the opening tag themselves, and then the closing one has a line of its own.
_OPENED = re.compile(r"\s*<think>.*?(</think>\s*|\Z)", re.DOTALL)
_UNOPENED = re.compile(r"(?!.*<think>).*?^</think>\n\s*", re.DOTALL | re.MULTILINE)


class ThinkingSplitter:
    """A reply's content as it arrives, with the thinking held back."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._held = ""
        self._thinking = self._thought = self._answering = False

    def add(self, piece: str) -> str:
        """Returns what is now known to be answer."""
        self._pieces.append(piece)
        if self._answering:
            return piece
        self._held += piece
        if not self._thought and not self._thinking:
            start = self._held.lstrip()
            self._thinking = start.startswith(_OPEN)
            if not self._thinking and _OPEN.startswith(start):
                return ""
        if self._thinking:
            _, closed, after = self._held.partition(_CLOSE)
            self._thinking, self._thought = not closed, bool(closed)
            self._held = after if closed else self._held[-len(_CLOSE) :]
            if not closed:
                return ""
        answer = self._held.lstrip() if self._thought else self._held
        self._answering = bool(answer)
        return answer

    def split(self) -> tuple[str, str]:
        """The thinking, tags and all, and the answer."""
        text = "".join(self._pieces)
        found = _OPENED.match(text) or _UNOPENED.match(text)
        end = found.end() if found else 0
        return text[:end], text[end:]
