"""The lines of one table, into its cells."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from surefoot.attachments.extract.page.hyphens import unwrapped
from surefoot.attachments.extract.page.lines import LEADER, lines_of, merged
from surefoot.attachments.extract.page.rules import SLACK, Ruling, Stroke, between
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.table_columns import edges_of, span_of
from surefoot.attachments.extract.page.table_rows import Cells, header_length, is_record, rows_of
from surefoot.attachments.extract.page.wording import spaced

Row = dict[int, list[Word]]
"""The lines of each cell, by column."""


class Table:
    """`ruling` is what is drawn within it. In a grid, rules of both directions meet."""

    def __init__(self, lines: list[Line], ruling: Ruling, *, is_grid: bool) -> None:
        self._ruling, self._is_grid = ruling, is_grid
        self._edges = edges_of(lines, ruling.uprights, is_grid=is_grid)
        phrases = [phrase for line in lines for phrase in line]
        self._left = min(phrase.left for phrase in phrases)
        self._right = max(phrase.right for phrase in phrases)
        self._bounds = [self._left, *self._edges, self._right]
        self._widths: dict[int, float] = {}
        for phrase in phrases:
            at = span_of(phrase, self._edges).start
            self._widths[at] = max(self._widths.get(at, 0), phrase.width)
        self.rows = self._rows(self._bands(phrases))

    def texts(self) -> Iterator[list[tuple[int, str]]]:
        for row in self.rows:
            cells = ((at, unwrapped(line.text for line in row[at])) for at in sorted(row))
            yield [(at, text.removesuffix(LEADER) or text) for at, text in cells]

    def _bands(self, phrases: list[Word]) -> list[list[Cells]]:
        """The lines between each two level rules."""
        heights = [level.at for level in self._ruling.levels if self._parts_rows(level)]
        bands: dict[int, list[Word]] = {}
        for phrase in phrases:
            bands.setdefault(bisect_left(heights, phrase.middle), []).append(phrase)
        return [[self._cells(line) for line in lines_of(bands[at])] for at in sorted(bands)]

    def _parts_rows(self, level: Stroke) -> bool:
        """An underline does not, nor does the shading behind one line of a cell."""
        first = bisect_left(self._bounds, level.start - SLACK)
        if not self._is_grid:
            return level.length > 0.6 * (self._right - self._left)
        return first + 1 < len(self._bounds) and level.covers(self._bounds[first + 1])

    def _cells(self, line: Line) -> Cells:
        groups = groupby(line, lambda phrase: span_of(phrase, self._edges).start)
        return {
            at: run[0] if len(run) == 1 else merged(run, spaced(word.text for word in run))
            for at, group in groups
            if (run := list(group))
        }

    def _rows(self, bands: list[list[Cells]]) -> list[Row]:
        records = [sum(map(is_record, band)) for band in bands]
        lines = sum(map(len, bands))
        is_ruled = (len(bands) > 3 or (self._is_grid and len(bands) > 1)) and (
            2 * sum(count > 1 for count in records) < len(bands)
        )
        rows: list[Row] = []
        if not self._is_grid or not is_ruled:
            is_header = len(bands) > 1 and len(bands[0]) <= min(8, lines * 0.7)
            length = header_length([cells for band in bands for cells in band])
            if is_header and records[0] < 2 + (length > 0):
                length = max(length, len(bands[0]))
            header: list[Cells] = []
            while len(header) < length:
                header.append(bands[0].pop(0))
                bands = bands if bands[0] else bands[1:]
            rows += self._header(header)
        for band in bands:
            is_one = is_ruled and sum(map(is_record, band)) < 3 and not _is_list(band)
            rows += map(_row, [band] if is_one else rows_of(band, self._widths))
        return self._with_spans(rows) if self._is_grid else rows

    def _header(self, lines: list[Cells]) -> list[Row]:
        """Each column's heading on the last row, and those that span columns above it."""
        stacks: list[tuple[range, int, list[Word]]] = []
        tops: dict[int, tuple[range, int, list[Word]]] = {}
        for cells in reversed(lines):
            for phrase in cells.values():
                span = span_of(phrase, self._edges)
                below = tops.get(span.start)
                underline = self._underline(phrase, below[2][0]) if below else None
                if (
                    below
                    and not underline
                    and (span == below[0] or below[1] and set(span) <= set(below[0]))
                ):
                    below[2].insert(0, phrase)
                    continue
                span = underline or (self._widened(span, phrase, cells) if span[1:] else span)
                tier = max((tops[at][1] + 1 for at in span if at in tops), default=0)
                stacks.append((span, tier, [phrase]))
                tops |= dict.fromkeys(span, stacks[-1])
        tiers: dict[int, Row] = {}
        for span, tier, phrases in stacks:
            tiers.setdefault(tier, {})[span.start] = phrases
        return [tiers[tier] for tier in sorted(tiers, reverse=True)]

    def _underline(self, heading: Word, below: Word) -> range | None:
        """The columns over which a rule under the heading runs."""
        for level in between(self._ruling.levels, heading.middle, below.middle):
            if level.covers(heading.centre):
                span = span_of(heading._replace(left=level.start, right=level.end), self._edges)
                return span if span.start else span_of(heading, self._edges)
        return None

    def _widened(self, span: range, heading: Word, cells: Cells) -> range:
        """A centred heading stands over more columns than it reaches."""
        others = [cell.centre for cell in cells.values() if cell is not heading]
        reach = min((abs(heading.centre - other) for other in others), default=float("inf"))
        while span.start > 1 and span.stop + 1 < len(self._bounds):
            left, right = self._bounds[span.start - 1], self._bounds[span.stop + 1]
            if abs((left + right) / 2 - heading.centre) > 2 * heading.height:
                break
            if right - left > 1.2 * reach:
                break
            span = range(span.start - 1, span.stop + 1)
        return span

    def _with_spans(self, rows: list[Row]) -> list[Row]:
        """In a grid, a cell that spans others has its text in its first row and column."""
        for row in rows:
            for at in sorted(row):
                first = at
                while first and first - 1 not in row and self._is_open(first, row[at][0]):
                    first -= 1
                row[first] = row.pop(at)
        for at in self._widths:
            spans: list[list[Row]] = [rows[:1]]
            for above, row in pairwise(rows):
                if not self._is_open_between(above, row, at):
                    spans.append([])
                spans[-1].append(row)
            for span in spans:
                filled = [row for row in span if at in row]
                if len(span) > 1 and (len(filled) == 1 or _is_one_text(filled, at)):
                    span[0][at] = [line for row in filled for line in row.pop(at)]
        return [row for row in rows if row]

    def _is_open(self, column: int, phrase: Word) -> bool:
        """Whether the rule that is elsewhere on the column's left is missing beside the phrase."""
        edge = self._bounds[column]
        here = between(self._ruling.uprights, edge - 3 * SLACK, edge + 3 * SLACK)
        if not here or any(rule.start < phrase.middle < rule.end for rule in here):
            return False
        inner = between(self._ruling.uprights, self._left, self._right)
        return phrase.left < self._bounds[column + 1] < phrase.right or any(
            rule.start < phrase.middle < rule.end for rule in inner
        )

    def _is_open_between(self, above: Row, below: Row, column: int) -> bool:
        """Whether the rule between two rows stops short of the column."""
        if not above or not below:
            return False
        top = min(cell[-1].middle for cell in above.values())
        bottom = max(cell[0].middle for cell in below.values())
        levels = [
            level for level in between(self._ruling.levels, top, bottom) if self._parts_rows(level)
        ]
        centre = (self._bounds[column] + self._bounds[column + 1]) / 2
        return bool(levels) and not any(level.covers(centre) for level in levels)


def _row(lines: list[Cells]) -> Row:
    row: Row = {}
    for cells in lines:
        for at, cell in cells.items():
            row.setdefault(at, []).append(cell)
    return row


def _is_list(band: list[Cells]) -> bool:
    return False


def _is_one_text(rows: list[Row], column: int) -> bool:
    from surefoot.attachments.extract.page import wording

    lines = [line for row in rows for line in row[column]]
    return bool(lines) and all(
        wording.runs_on(above[column][-1].text, below[column][0].text)
        or below[column][0].middle - above[column][-1].middle < 1.15 * below[column][0].height
        and not wording.FIGURE.fullmatch(below[column][0].text)
        and len(rows) == 2
        for above, below in pairwise(rows)
    )
