"""Cutting a long text into parts, and naming the place of any stretch of it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from surefoot.documents.translations import Translation
from surefoot.kernel.tokens import clip

_NUMBERED = re.compile(r"^\[(page|slide) (\d+)\]$", re.MULTILINE)
# The best first: before a page, a heading or a paragraph; after a sentence, a line or a word.
_BREAKS = [
    re.compile(pattern)
    for pattern in (
        r"\n(?=\[(?:page|slide|sheet|file) )",
        r"\n(?=#)",
        r"\n\n",
        r"[.!?。！？]\n",
        r"[.!?] |[。！？]",
        r"\n",
        r"[\s，]",
    )
]


def split(text: str, size: int, within: slice | None = None) -> Iterator[slice]:
    """Parts of at most `size` tokens, which follow one another with no gap and no overlap."""
    start, stop, _ = (within or slice(None)).indices(len(text))
    while start < stop:
        end = start + max(len(clip(text[start : min(start + size * 4, stop)], size)), 1)
        if end < stop:
            end = _last_break(text, (start + end) // 2, end)
        yield slice(start, end)
        start = end


def _last_break(text: str, earliest: int, latest: int) -> int:
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, earliest, latest)]:
            return ends[-1]
    return latest


class Places:
    """In pages or slides where the text has their marks, and otherwise in lines."""

    def __init__(self, text: str, translation: Translation) -> None:
        marks = list(_NUMBERED.finditer(text))
        self._one, self._several = translation.places[marks[0][1] if marks else "line"]
        self._numbers = [int(mark[2]) for mark in marks]
        starts = marks or re.finditer("^", text, re.MULTILINE)
        self._starts = [found.start() for found in starts]

    def name(self, *stretches: slice) -> str:
        """Such as "pages 13–20, 41"."""
        ranges = [(self._at(s.start), self._at(s.stop - 1)) for s in _joined(stretches)]
        named = ", ".join(f"{a}" if a == b else f"{a}–{b}" for a, b in ranges)
        return (self._one if named.isdigit() else self._several).format(named)

    def _at(self, offset: int) -> int:
        index = max(bisect_right(self._starts, offset) - 1, 0)
        return self._numbers[index] if self._numbers else index + 1


def _joined(stretches: Iterable[slice]) -> list[slice]:
    joined: list[slice] = []
    for each in sorted(stretches, key=lambda each: each.start):
        adjoins = joined and joined[-1].stop == each.start
        joined.append(slice(joined.pop().start, each.stop) if adjoins else each)
    return joined
