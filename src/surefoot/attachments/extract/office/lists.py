"""Automatic numbers. A file keeps only their rules, so they are counted as Word counts them."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from surefoot.attachments import marks
from surefoot.attachments.extract.office import numerals, symbols

BOXES = frozenset("☐□☑☒✓✔✗✘")
"""Bullets that say something."""


class Level(NamedTuple):
    format: str = "bullet"
    pattern: str = ""
    """Such as "%1.%2", where %1 is the number of the top level and %0 that of the tenth."""
    start: int = 1
    font: str = ""
    is_legal: bool = False
    """Whether it shows the levels above it in digits: Article IV, Section 4.1."""
    restarts_after: int | None = None
    """How many of the top levels restart it, if not all that are above it."""


@dataclass
class List:
    levels: dict[int, Level]
    series: Hashable
    """Lists of one series go on from each other's numbers."""
    restarts: dict[int, int] = field(default_factory=dict)
    """The number that a level's next item takes, whatever came before."""


class Counter:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, dict[int, int]] = {}

    def label(self, items: List | None, at: int) -> str:
        """Counts one more item on that level."""
        if items is None or (level := items.levels.get(at)) is None:
            return ""
        numbers = self._count(items, at)
        if level.format == "bullet":
            return bullet(symbols.shown(level.pattern, level.font))

        def number(found: re.Match[str]) -> str:
            if (shown := items.levels.get(index := (int(found[1]) - 1) % 10)) is None:
                return ""
            is_digits = level.is_legal and shown.format != "decimalZero"
            value = numbers.get(index, shown.start)
            return str(value) if is_digits else numerals.written(value, shown.format)

        return re.sub(r"%(\d)", number, level.pattern).strip()

    def _count(self, items: List, at: int) -> dict[int, int]:
        numbers = self._numbers.setdefault(items.series, {})
        for index, level in items.levels.items():
            if index < at:
                numbers.setdefault(index, level.start)
            elif index == at:
                numbers[at] = items.restarts.pop(at, numbers.get(at, level.start - 1) + 1)
            elif level.restarts_after is None or at < level.restarts_after:
                numbers.pop(index, None)
        return numbers


def bullet(sign: str) -> str:
    return sign if sign in BOXES else marks.BULLET


def pattern(text: str) -> str:
    """In doc and rtf, the characters 0 to 8 stand for the levels' numbers."""
    return re.sub("[\0-\x08]", lambda found: f"%{ord(found[0]) + 1}", text)
