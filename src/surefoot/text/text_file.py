"""A text file's bytes as characters, and changed characters as bytes of the same kind."""

import codecs
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from surefoot.text.file_encoding import declared_encoding, decoded_exactly, error_handler

_ENDING = re.compile(r"(\r\n|\r|\n)")
_UNDECODED = re.compile(r"[\ud800-\udfff]")
_REPLACEMENT = "\ufffd"


class Unencodable(ValueError):
    """Says what the file's encoding cannot hold."""


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[str]:
    """With their endings. Unlike `splitlines`, it agrees with editors about a form feed."""
    return re.findall(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]+", text)


@dataclass(frozen=True)
class TextFile:
    """What a change leaves alone is copied as bytes, so a wrong guess cannot damage it."""

    content: bytes = b""
    bom: bytes = b""
    encoding: str = "utf-8"
    text: str = ""
    """With its own line endings, and U+FFFD for each byte that is no character."""
    exact: str = ""
    """The same, with a surrogate for each such byte."""

    @classmethod
    def of(cls, content: bytes, stated: str | None = None) -> Self | None:
        """None if it is not text."""
        if not (found := decoded_exactly(content, stated)):
            return None
        bom, encoding, exact = found
        return cls(content, bom, encoding, _UNDECODED.sub(_REPLACEMENT, exact), exact)

    @cached_property
    def plain(self) -> str:
        """The text with each line ending as a newline."""
        return with_newlines(self.text)

    def rewritten(self, text: str) -> bytes:
        declared = declared_encoding(text[:1024].encode(errors="replace"))
        if (
            declared not in (None, self.encoding)
            and self.content.isascii()
            and b"\0" not in self.content
        ):
            return replace(self, encoding=declared).rewritten(text)  # ASCII has none to keep.
        return self.replaced(0, len(self.plain), text.removeprefix("\ufeff") if self.bom else text)

    def replaced(self, start: int, end: int, new: str) -> bytes:
        """The content with `new` in place of `plain[start:end]`. Raises Unencodable."""
        start, end = self._in_text(start), self._in_text(end)
        first = len(self.bom) + self._size(0, start)
        rest = self.content[first + self._size(start, end) :]
        content = b"".join([self.content[:first], *self._lines(start, end, first, new), rest])
        declared = declared_encoding(content)
        is_true = declared in (None, declared_encoding(self.content), self.encoding)
        if not is_true and self.content and not content.isascii():
            raise Unencodable(f"it would declare {declared}, but is in {self.encoding}")
        return content

    def _lines(self, start: int, end: int, offset: int, new: str) -> Iterator[bytes]:
        """A line that stays keeps its bytes and ending. A new one ends like the one it replaces."""
        pieces = _ENDING.split(self.text[start:end])
        old, endings = pieces[::2], [*pieces[1::2], self._ending_at(end)]
        kept: list[bytes] = []
        for piece in pieces:
            size = self._size(start, start := start + len(piece))
            kept.append(self.content[offset : (offset := offset + size)])
        pieces = _ENDING.split(new)
        pairs = zip(pieces[::2], [*pieces[1::2], ""], _places(old, pieces[::2]), strict=True)
        for line, given, at in pairs:
            yield kept[2 * at] if line == old[at] else self._encoded(line)
            # A lone carriage return is never a model's way of writing a newline.
            ending = given if given in ("", "\r") else endings[at] or given
            yield ending.encode(self.encoding)

    def _ending_at(self, index: int) -> str:
        """Of the line there or, if that has none, of the one before it."""
        if found := _ENDING.search(self.text, index):
            return found[0]
        last = max(self.text.rfind("\n"), self.text.rfind("\r"))
        return "\r\n" if self.text.endswith("\r\n", 0, last + 1) else self.text[last : last + 1]

    def _encoded(self, line: str) -> bytes:
        if _REPLACEMENT in line and self.text != self.exact:
            raise Unencodable(
                f"{_REPLACEMENT} stands for a byte that is not {self.encoding}, and would erase it"
            )
        if not self._holds(line):
            odd = next((character for character in line if not self._holds(character)), line[0])
            name = codecs.lookup(self.encoding).name
            raise Unencodable(f"it is in {name}, which cannot hold {odd!r} (U+{ord(odd):04X})")
        return line.encode(self.encoding)

    def _holds(self, text: str) -> bool:
        """Some codecs put a look-alike in a character's place, as a backslash for ¥."""
        with suppress(UnicodeError):
            return text.encode(self.encoding).decode(self.encoding) == text
        return False

    def _size(self, start: int, end: int) -> int:
        return len(self.exact[start:end].encode(self.encoding, error_handler(self.encoding)))

    def _in_text(self, index: int) -> int:
        """From an index of `plain`."""
        for pair in re.finditer("\r\n", self.text):
            if pair.start() >= index:
                break
            index += 1
        return index


def _places(old: list[str], new: list[str]) -> Iterator[int]:
    """For each new line, the old one that it is or replaces. A diff could take quadratic time."""
    places = defaultdict[str, list[int]](list)
    for at, line in enumerate(old):
        places[line].append(at)
    passed = changed = 0
    for line in new:
        if same := places.get(line):
            yield (at := same[min(bisect_left(same, passed), len(same) - 1)])
            # A common line, such as a blank one, says little about how far we have come.
            if len(same) == 1 or passed <= at <= passed + changed:
                passed, changed = at + 1, 0
        else:
            yield min(passed + changed, len(old) - 1)
            changed += 1
