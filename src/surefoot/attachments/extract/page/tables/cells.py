"""The lines of one table, into its cells."""

import re
from bisect import bisect_left
from itertools import accumulate

from surefoot.attachments.extract import text
from surefoot.attachments.extract.page.hyphens import unwrapped
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import SLACK, Ruling, Stroke
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.tables.columns import Columns, columns_of
from surefoot.attachments.extract.page.tables.header import header_length, header_rows
from surefoot.attachments.extract.page.tables.rows import Band, Row, Widths, is_ruled, rows_of
from surefoot.attachments.extract.page.tables.spans import with_spans

_LEADER = re.compile(r"(?<=[^.\s])(?: ?\.\.+|(?: \.)+)$")


def rows_in(lines: list[Line], ruling: Ruling, *, is_grid: bool) -> list[Row]:
    """`ruling` is what is drawn within the table. In a grid, rules of both directions meet."""
    columns = columns_of(lines, ruling.uprights, is_grid=is_grid)
    levels = [level for level in ruling.levels if _parts_rows(level, columns, is_grid=is_grid)]
    bands = _bands(lines, levels, columns)
    widths = _widths(bands, columns)
    are_rows = is_ruled(bands)
    if is_grid and are_rows:
        header = []
    else:
        length = header_length(bands)
        header = header_rows([cells for band in bands for cells in band][:length], columns, ruling)
        starts = accumulate(map(len, bands), initial=0)
        bands = [band[max(length - at, 0) :] for band, at in zip(bands, starts, strict=False)]
        bands = [band for band in bands if band]
    rows = list(rows_of(bands, widths, are_rows=are_rows or is_grid))
    return header + (with_spans(rows, columns, ruling._replace(levels=levels)) if is_grid else rows)


def text_of(rows: list[Row]) -> str:
    def cell(lines: list[Word]) -> str:
        whole = lines[0].text if len(lines) == 1 else unwrapped(line.text for line in lines)
        return _LEADER.sub("", whole) if whole[-1] == "." else whole

    return text.table([(at, cell(row[at])) for at in sorted(row)] for row in rows)


def _parts_rows(level: Stroke, columns: Columns, *, is_grid: bool) -> bool:
    """One under a word or a sum does not. In a grid, it is enough to cross one column."""
    bounds = columns.bounds
    if not is_grid:
        return level.length > 0.5 * (bounds[-1] - bounds[0]) and level.start < bounds[1]
    first = bisect_left(bounds, level.start - SLACK)
    return first + 1 < len(bounds) and level.covers(bounds[first + 1])


def _bands(lines: list[Line], levels: list[Stroke], columns: Columns) -> list[Band]:
    heights = [level.at for level in levels]
    bands: dict[int, list[Word]] = {}
    for line in lines:
        for phrase in line:
            bands.setdefault(bisect_left(heights, phrase.middle), []).append(phrase)
    return [list(map(columns.cells, lines_of(bands[at]))) for at in sorted(bands)]


def _widths(bands: list[Band], columns: Columns) -> Widths:
    widths: Widths = dict.fromkeys(range(len(columns.bounds)), 0)
    for band in bands:
        for cells in band:
            for at, cell in cells.items():
                widths[at] = max(widths[at], min(cell.right, columns.bounds[at + 1]) - cell.left)
    return widths
