"""Reading order: where a gutter parts two columns, one is read before the other."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.prose import Sides, are_columns, is_prose, rows_among
from surefoot.attachments.extract.page.rules import Stroke, between
from surefoot.attachments.extract.page.shapes import Line
from surefoot.attachments.extract.page.wording import ends_sentence

MAX_DEPTH = 5
"""Of columns within columns."""
MAX_STRIPS = 12
"""Side by side."""
TALLEST_ROW = 12
"""In lines. Less text between two rules is a row of a table."""

_LEFT = attrgetter("left")


@dataclass
class _Strip:
    """White that runs down beside prose."""

    left: float
    right: float
    narrowest: float
    lines: range = range(0)

    def passes(self, line: Line) -> bool:
        """If it does, it is narrowed to the widest gap that the line leaves of it."""
        first = max(bisect_left(line, self.left, key=_LEFT) - 1, 0)
        left, widest = self.left, (0.0, 0.0, 0.0)
        for phrase in line[first : bisect_left(line, self.right, key=_LEFT)]:
            widest = max(widest, (phrase.left - left, left, phrase.left))
            left = max(left, phrase.right)
        width, left, right = max(widest, (self.right - left, left, self.right))
        if width >= self.narrowest:
            self.left, self.right = left, right
        return width >= self.narrowest

    def sides(self, line: Line) -> Sides:
        at = bisect_left(line, self.right, key=_LEFT)
        return line[:at], line[at:]


def flows(lines: list[Line], levels: list[Stroke], depth: int = 0) -> Iterator[list[Line]]:
    """Each is a stretch of one column, to be read from top to bottom."""
    gutters = _gutters(lines, levels) if depth < MAX_DEPTH else []
    if not gutters:
        yield from filter(None, [lines])
        return
    done = 0
    for part, strip in gutters:
        yield from flows(lines[done : part.start], levels, depth + 1)
        for side in zip(*(strip.sides(lines[at]) for at in part), strict=True):
            yield from flows(lines_of(word for line in side for word in line), levels, depth + 1)
        done = part.stop
    yield from flows(lines[done:], levels, depth + 1)


def _gutters(lines: list[Line], levels: list[Stroke]) -> list[tuple[range, _Strip]]:
    """From the top down. Of those that stand side by side, the longest."""
    found = [(part, strip) for strip in _strips(lines) for part in _parts(lines, strip, levels)]
    taken: set[int] = set()
    chosen: list[tuple[range, _Strip]] = []
    for part, strip in sorted(found, key=lambda each: -len(each[0])):
        if taken.isdisjoint(part):
            taken.update(part)
            chosen.append((part, strip))
    return sorted(chosen, key=lambda each: each[0].start)


def _strips(lines: list[Line]) -> list[_Strip]:
    strips: list[_Strip] = []
    growing: list[_Strip] = []
    for at, (line, following) in enumerate(pairwise([*lines, []])):
        growing = [strip for strip in growing if strip.passes(line)]
        # The lines of two columns need not be level, so the next is looked at with this one.
        beside = [
            phrase for phrase in following if phrase.top < line[0].bottom + line[0].height / 2
        ]
        for before, after in pairwise(sorted(line + beside, key=_LEFT)):
            if after.left <= before.right or not (is_prose(before) or is_prose(after)):
                continue
            is_known = any(s.left < after.left and s.right > before.right for s in growing)
            strip = _Strip(before.right, after.left, 0.6 * min(before.height, after.height))
            if not is_known and len(growing) < MAX_STRIPS and strip.passes(line):
                first = at
                while first and strip.passes(lines[first - 1]):
                    first -= 1
                strip.lines = range(first, at)
                growing.append(strip)
                strips.append(strip)
        for strip in growing:
            strip.lines = range(strip.lines.start, at + 1)
    return strips


def _parts(lines: list[Line], strip: _Strip, levels: list[Stroke]) -> Iterator[range]:
    """The stretches of the strip that have columns on their two sides."""
    sides = {at: strip.sides(lines[at]) for at in strip.lines}
    first, last = lines[strip.lines[0]][0], lines[strip.lines[-1]][0]
    near = between(levels, first.top - first.height, last.bottom + last.height)
    across = [level for level in near if level.start < strip.left and level.end > strip.right]
    # A table above or below the columns may have a gap just where their gutter is.
    apart = rows_among(sides) | _margins(lines)
    parts: list[range] = []
    for at in strip.lines:
        if at not in apart:
            goes_on = parts and parts[-1].stop == at and not _is_ruled(lines, at, across)
            parts.append(range(parts.pop().start if goes_on else at, at + 1))
    for part in parts:
        if len(part) > 1 and not sides[part[-1]][1] and _is_heading(lines, part[-1]):
            part = part[:-1]
        is_row = len(across) > 2 and len(part) < TALLEST_ROW
        if not is_row and are_columns([sides[at] for at in part], is_ruled=len(across) > 2):
            yield part


def _margins(lines: list[Line]) -> set[int]:
    """The lines of a running head and foot, which stand well apart from the rest."""
    margins: set[int] = set()
    for count in (1, 2) if len(lines) > 8 else ():
        if _gap(lines, count) > 1.8:
            margins.update(range(count))
        if _gap(lines, len(lines) - count) > 1.8:
            margins.update(range(len(lines) - count, len(lines)))
    return margins


def _is_heading(lines: list[Line], at: int) -> bool:
    """Of what follows the columns, if it is their last line."""
    text = lines[at][-1].text
    is_sentence = text[0].islower() or ends_sentence(text)
    return len(lines[at]) == 1 and not is_sentence and _gap(lines, at) > 0.7


def _gap(lines: list[Line], at: int) -> float:
    """Above a line, in heights of a line."""
    above, below = lines[at - 1][0], lines[at][0]
    return (below.top - above.bottom) / min(above.height, below.height)


def _is_ruled(lines: list[Line], at: int, levels: list[Stroke]) -> bool:
    """Above a line."""
    return bool(levels and between(levels, lines[at - 1][0].middle, lines[at][0].middle))
