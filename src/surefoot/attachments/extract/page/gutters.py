"""Reading order: where a gutter parts columns of prose, one is read before the other.

A gutter is a white strip that runs down beside lines of prose. A table has such strips too, but
what stands on their two sides starts together, row after row.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import Stroke, between
from surefoot.attachments.extract.page.shapes import Line, Word

MAX_DEPTH = 4
_LEFT = attrgetter("left")


@dataclass
class _Strip:
    left: float
    right: float
    least: float
    """The width under which it is no gutter."""
    lines: range

    def passes(self, line: Line) -> bool:
        """If so, it is narrowed to the widest gap that the line leaves of it."""
        first = max(bisect_left(line, self.left, key=_LEFT) - 1, 0)
        left, gaps = self.left, list[tuple[float, float]]()
        for phrase in line[first : bisect_left(line, self.right, key=_LEFT)]:
            gaps.append((left, phrase.left))
            left = max(left, phrase.right)
        left, right = max([*gaps, (left, self.right)], key=lambda gap: gap[1] - gap[0])
        if right - left < self.least:
            return False
        self.left, self.right = left, right
        return True

    def sides(self, line: Line) -> tuple[Line, Line]:
        at = bisect_left(line, self.right, key=_LEFT)
        return line[:at], line[at:]


def flows(lines: list[Line], levels: list[Stroke], depth: int = 0) -> Iterator[list[Line]]:
    """Each is a stretch of one column, to be read from top to bottom."""
    found = [
        (part, strip)
        for strip in (list(_strips(lines)) if depth < MAX_DEPTH else ())
        for part in _parted(lines, strip, levels)
    ]
    free = [True] * len(lines)
    chosen: list[tuple[range, _Strip]] = []
    for part, strip in sorted(found, key=lambda each: -len(each[0])):
        if all(free[part.start : part.stop]):
            free[part.start : part.stop] = [False] * len(part)
            chosen.append((part, strip))
    done = 0
    for part, strip in sorted(chosen, key=lambda each: each[0].start):
        yield from flows(lines[done : part.start], levels, depth + 1)
        for side in zip(*(strip.sides(lines[at]) for at in part), strict=True):
            yield from flows(lines_of(word for line in side for word in line), levels, depth + 1)
        done = part.stop
    if chosen:
        yield from flows(lines[done:], levels, depth + 1)
    elif lines:
        yield lines


def _strips(lines: list[Line]) -> Iterator[_Strip]:
    growing: list[_Strip] = []
    for at, line in enumerate(lines):
        for strip in growing:
            if strip.passes(line):
                strip.lines = range(strip.lines.start, at + 1)
        growing = [strip for strip in growing if at in strip.lines]
        # The lines of two columns need not be level, so the next is looked at with this one.
        beside = (
            [word for word in lines[at + 1][:] if word.top < line[0].bottom]
            if lines[at + 1 : at + 2]
            else []
        )
        for before, after in pairwise(sorted(line + beside, key=_LEFT)):
            least = 0.6 * min(before.height, after.height)
            if (
                after.left - before.right >= least
                and (_is_prose(before) or _is_prose(after))
                and not any(s.left < after.left and s.right > before.right for s in growing)
            ):
                strip, first = _Strip(before.right, after.left, least, range(0)), at
                while first and strip.passes(lines[first - 1]):
                    first -= 1
                strip.lines = range(first, at + 1)
                growing.append(strip)
                yield strip


def _parted(lines: list[Line], strip: _Strip, levels: list[Stroke]) -> Iterator[range]:
    """The stretches of the strip that have columns on their two sides."""
    across = [
        level
        for level in between(levels, lines[strip.lines[0]][0].top, lines[strip.lines[-1]][0].bottom)
        if level.start < strip.left and level.end > strip.right
    ]
    parts: list[range] = []
    bands = list(_bands(lines, strip.lines, across))
    for number, (band, is_apart) in enumerate(bands):
        is_last = number + 1 == len(bands)
        is_margin = len(band) <= 2 and (
            (band.start == 0 and not is_last and bands[1][1]) or (is_last and is_apart)
        )
        if is_margin or _is_table([strip.sides(lines[at]) for at in band]):
            continue
        top = lines[band.start][0].middle
        is_ruled_off = between(across, lines[band.start - 1][0].middle, top)
        if parts and parts[-1].stop == band.start and not is_ruled_off:
            band = range(parts.pop().start, band.stop)
        parts.append(band)
    for part in parts:
        is_row = len(across) > 1 and len(part) < 12 and len(parts) > 1
        if not is_row and _are_columns([strip.sides(lines[at]) for at in part]):
            yield part


def _bands(lines: list[Line], span: range, across: list[Stroke]) -> Iterator[tuple[range, bool]]:
    """Runs of lines that rules or blank space part, and whether much space is above each."""
    start, is_apart = span.start, False
    for at in span[1:]:
        above, below = lines[at - 1][0], lines[at][0]
        gap = (below.top - above.bottom) / min(above.height, below.height)
        if gap > 0.8 or between(across, above.middle, below.middle):
            yield range(start, at), is_apart
            start, is_apart = at, gap > 1.8
    yield range(start, span.stop), is_apart


def _is_table(rows: list[tuple[Line, Line]]) -> bool:
    """A table above or below the columns may have a gap just where their gutter is."""
    return len(rows) < 2 * sum(
        len(left + right) > 2 and not (_is_prose(left[-1]) or _is_prose(right[0]))
        for left, right in rows
        if left and right
    )


def _are_columns(rows: list[tuple[Line, Line]]) -> bool:
    left = {at: line[-1] for at, (line, _) in enumerate(rows) if line}
    right = {at: line[0] for at, (_, line) in enumerate(rows) if line}
    if not left or not right:
        return False
    (left_width, left_wraps), (right_width, right_wraps) = _wraps(left), _wraps(right)
    phrases = [phrase for row in rows for side in row for phrase in side]
    is_all_prose = sum(map(_is_prose, phrases)) > 0.6 * len(phrases) and all(
        sum(map(_is_prose, side.values())) >= max(2, len(side) / 2) for side in (left, right)
    )
    if is_all_prose and min(left_width, right_width) > 0.7 * max(left_width, right_width):
        return True
    if len(left_wraps) < len(right_wraps):
        left, right, left_wraps, right_wraps = right, left, right_wraps, left_wraps
    prose, wraps, starts = left, left_wraps, right.keys() - right_wraps
    if len(wraps) < 2 or len(wraps) < 0.3 * len(prose):
        return False
    # A cell starts level with the first line of the text beside it, or stands by the last.
    firsts = prose.keys() - wraps
    lasts = {at for at, after in pairwise([*prose, -1]) if after not in wraps}
    in_step = max(starts & firsts, starts & lasts, key=len)
    is_table = len(in_step) >= 3 or any(len(rows[at][0] + rows[at][1]) > 2 for at in in_step)
    return not (is_table and len(in_step) >= 0.65 * len(starts))


def _wraps(side: dict[int, Word]) -> tuple[float, set[int]]:
    """The width of a column, and which of its lines carry on from the one above."""
    width = max(phrase.width for phrase in side.values())
    return width, {
        at
        for (_, above), (at, below) in pairwise(side.items())
        if below.top - above.bottom < 1.2 * above.height and _carries_on(above, below, width)
    }


def _carries_on(above: Word, below: Word, width: float) -> bool:
    if above.width < 0.6 * width or " " not in above.text.strip() and len(above.text) < 8:
        return False
    if wording.has_no_capitals(above.text):
        return above.width > 0.9 * width and not wording.SENTENCE_END.search(above.text)
    return wording.runs_on(above.text, below.text)


def _is_prose(phrase: Word) -> bool:
    text = phrase.text
    return wording.is_wordy(text) or (len(text) > 5 and bool(wording.MARKER.match(text)))
