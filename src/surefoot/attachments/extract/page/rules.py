"""The lines that are drawn on a page, and the grids that they form."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from surefoot.attachments.extract.page.shapes import Rule

SLACK = 2.5
"""Rules that are this near are one, or meet."""
MAX_STROKES = 400
"""In each direction. More make a drawing, of which the longest are kept."""

_AT = attrgetter("at")


class Stroke(NamedTuple):
    """A whole rule. A level one is `at` a height, and runs from left to right."""

    at: float
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start

    def covers(self, place: float) -> bool:
        return self.start - SLACK <= place <= self.end + SLACK


class Ruling(NamedTuple):
    """Both lists are in order."""

    levels: list[Stroke]
    uprights: list[Stroke]

    def box(self) -> Rule:
        xs = [x for level in self.levels for x in (level.start, level.end)]
        ys = [y for upright in self.uprights for y in (upright.start, upright.end)]
        return Rule(min(xs), min(ys), max(xs), max(ys))

    def within(self, box: Rule) -> "Ruling":
        """The rules that reach into the box."""
        levels = between(self.levels, box.top, box.bottom)
        uprights = between(self.uprights, box.left, box.right)
        return Ruling(
            [level for level in levels if level.start < box.right and level.end > box.left],
            [rule for rule in uprights if rule.start < box.bottom and rule.end > box.top],
        )

    def grids(self) -> Iterator["Ruling"]:
        """Each set of rules that meet one another, if it has room for two columns."""
        met: dict[Stroke, list[int]] = {}
        crossed = [
            [level for level in between(self.levels, start - SLACK, end + SLACK) if level.covers(x)]
            for x, start, end in self.uprights
        ]
        for number, levels in enumerate(crossed):
            for level in levels:
                met.setdefault(level, []).append(number)
        while met:
            levels, numbers = [next(iter(met))], set[int]()
            for level in levels:
                for number in set(met.pop(level, ())) - numbers:
                    numbers.add(number)
                    levels += crossed[number]
            grid = Ruling(sorted(set(levels)), [self.uprights[n] for n in sorted(numbers)])
            box = grid.box()
            if len(grid.levels) > 1 and between(grid.uprights, box.left + 8, box.right - 8):
                yield grid


def ruling_of(rules: Iterable[Rule]) -> Ruling:
    levels: list[tuple[float, float, float]] = []
    uprights: list[tuple[float, float, float]] = []
    for left, top, right, bottom in rules:
        if right - left >= bottom - top:
            levels.append(((top + bottom) / 2, left, right))
        else:
            uprights.append(((left + right) / 2, top, bottom))
    return Ruling(_strokes(levels), _strokes(uprights))


def between(strokes: list[Stroke], low: float, high: float) -> list[Stroke]:
    return strokes[bisect_left(strokes, low, key=_AT) : bisect_right(strokes, high, key=_AT)]


def _strokes(pieces: list[tuple[float, float, float]]) -> list[Stroke]:
    """A table's rules are often drawn a cell at a time, and some twice."""
    tracks: dict[float, list[tuple[float, float]]] = {}
    track = float("-inf")
    for at, start, end in sorted(pieces):
        if at - track > SLACK:
            tracks[track := at] = []
        tracks[track].append((start, end))
    strokes: list[Stroke] = []
    for at, spans in tracks.items():
        spans.sort()
        first, last = spans[0]
        for start, end in spans:
            if start > last + SLACK:
                strokes.append(Stroke(at, first, last))
                first = start
            last = max(last, end)
        strokes.append(Stroke(at, first, last))
    long = (stroke for stroke in strokes if stroke.length > 2 * SLACK)
    return sorted(nlargest(MAX_STROKES, long, key=attrgetter("length")))
