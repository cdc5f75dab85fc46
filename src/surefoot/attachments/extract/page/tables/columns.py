"""Where a table's columns part, by its upright rules and by the white between its cells."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from surefoot.attachments.extract.page.lines import merged
from surefoot.attachments.extract.page.rules import Stroke, between
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.tables.stacks import Placed, own_gaps
from surefoot.attachments.extract.page.wording import FIGURE, spaced

MAX_COLUMNS = 200

Cells = dict[int, Word]
"""One line's text, by column."""


class Columns(NamedTuple):
    bounds: list[float]
    """Where each starts, and where the last one ends."""

    def span(self, left: float, right: float, height: float) -> range:
        """Those that a text or a rule reaches into by more than a little."""
        margin, last = min(height, right - left) / 2.01, len(self.bounds) - 1
        first = bisect_right(self.bounds, left + margin, 1, last) - 1
        return range(first, bisect_right(self.bounds, right - margin, 1, last))

    def under(self, phrase: Word) -> range:
        return self.span(phrase.left, phrase.right, phrase.bottom - phrase.top)

    def centre(self, column: int) -> float:
        return (self.bounds[column] + self.bounds[column + 1]) / 2

    def cells(self, line: Line) -> Cells:
        cells: Cells = {}
        for phrase in line:
            at = self.under(phrase).start
            if before := cells.get(at):
                phrase = merged([before, phrase], spaced([before.text, phrase.text]))
            cells[at] = phrase
        return cells


def columns_of(lines: list[Line], uprights: list[Stroke], *, is_grid: bool) -> Columns:
    drawn = _drawn(lines, uprights)
    edges = [rule.at for rule in drawn] + [
        (left + right) / 2
        for left, right in _gaps(lines)
        if not between(drawn, left - 2, right + 2)
        and (not is_grid or _parts_figures(lines, (left + right) / 2, drawn))
    ]
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    return Columns([left, *sorted(edges), right])


def _drawn(lines: list[Line], uprights: list[Stroke]) -> list[Stroke]:
    """Of rules with no text between them, such as a border and a shading's edge, the longest."""
    centres = sorted(phrase.centre for line in lines for phrase in line) if uprights else []
    groups: dict[int, list[Stroke]] = {}
    for rule in uprights:
        groups.setdefault(bisect_left(centres, rule.at), []).append(rule)
    return [
        max(group, key=attrgetter("length"))
        for place, group in groups.items()
        if 0 < place < len(centres)
    ]


def _gaps(lines: list[Line]) -> list[tuple[float, float]]:
    """Full lines of figures found the columns. Others widen them, span them, or add to them."""
    lefts: list[float] = []
    rights: list[float] = []

    def reached(phrase: Word) -> range:
        return range(bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right))

    def rank(line: Line) -> tuple[bool, int, float]:
        has_figures = len(line) > 1 and FIGURE.fullmatch(line[-1].text)
        return not has_figures, -len(line), sum(phrase.right - phrase.left for phrase in line)

    for line in sorted(lines, key=rank):
        for phrase in line:
            at = (columns := reached(phrase)).start
            if not columns and len(lefts) < MAX_COLUMNS:
                lefts.insert(at, phrase.left)
                rights.insert(at, phrase.right)
            elif len(columns) == 1 and len(line) > 1:
                lefts[at], rights[at] = min(lefts[at], phrase.left), max(rights[at], phrase.right)

    placed = [[(each, span) for each in line if (span := reached(each))] for line in lines]
    gaps = list(zip(rights, lefts[1:], strict=False))
    return [gaps[at] for at in _real(placed, [right - left for left, right in gaps])]


def _real(lines: list[Placed], widths: list[float]) -> set[int]:
    """Which gaps part columns, given the columns that each line's phrases reach.

    A heading that stands off its figures has founded a column too, and so has a wide blank.
    """
    placed = [[span for _, span in line] for line in lines]
    filled = Counter(span.start for spans in placed for span in spans if len(span) == 1)
    spanned = Counter(at for spans in placed for span in spans for at in span[:-1])
    parted = Counter(range(a[-1], b.start) for spans in placed for a, b in pairwise(spans))
    real = {at for at in range(len(widths)) if min(filled[at], filled[at + 1]) > 2 + spanned[at]}
    own = own_gaps(lines, parted)
    real -= own
    # Neighbours need a gap between them. Those with the least choice choose first.
    for gaps in sorted(filter(None, parted), key=len):
        if real.isdisjoint(gaps):
            best = min(gaps, key=lambda at: (at in own, spanned[at], -widths[at]))
            if parted[gaps] >= min(spanned[best], 3):
                real.add(best)
    return real


def _parts_figures(lines: list[Line], edge: float, drawn: list[Stroke]) -> bool:
    """Some grids rule off only groups of columns. Elsewhere, white within a cell means nothing."""
    count = 0
    for line in lines:
        if 0 < (at := bisect_left(line, edge, key=attrgetter("left"))) < len(line):
            before, after = line[at - 1], line[at]
            is_remark = after.text[0] == "(" and after.left - before.right < after.height
            if not is_remark and not between(drawn, before.centre, after.centre):
                count += bool(FIGURE.fullmatch(after.text))
    return count >= max(3, 0.4 * len(lines))
