"""The lines of one table, into its cells."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf

from surefoot.attachments.extract import text
from surefoot.attachments.extract.page.hyphens import unwrapped
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import SLACK, Ruling, Stroke
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.tables.columns import Cells, Columns
from surefoot.attachments.extract.page.tables.header import header_length, header_rows
from surefoot.attachments.extract.page.tables.rows import (
    Band,
    Reference,
    Row,
    Widths,
    figures_in,
    is_ruled,
    rows_of,
)
from surefoot.attachments.extract.page.tables.spans import with_spans

_LEADER = re.compile(r"(?<=[^.\s])(?: ?\.\.+|(?: \.)+)$")
_WORD = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\xff]{2}")


def rows_in(lines: list[Line], columns: Columns, ruling: Ruling, *, is_grid: bool) -> list[Row]:
    """`ruling` is what is drawn within the table. In a grid, rules of both directions meet."""
    levels = [level for level in ruling.levels if _parts_rows(level, columns, is_grid=is_grid)]
    bands = _bands(lines, levels, columns)
    _mark_references([cells for band in bands for cells in band])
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


def places_of(rows: list[Row], walls: Sequence[float] = ()) -> dict[int, int]:
    """Where each filled column is printed. A column between two `walls` is kept, if empty too."""
    starts: dict[int, float] = {}
    for row in rows:
        for at, (cell, *_) in row.items():
            starts[at] = min(starts.get(at, inf), cell.left + min(cell.width, cell.height) / 2)
    places: dict[int, int] = {}
    place, passed = -1, 0
    for at in sorted(starts):
        reached = max(bisect_left(walls, starts[at]), passed)
        places[at] = place = place + max(reached - passed, 1)
        passed = reached
    return places


def text_of(rows: list[Row], places: dict[int, int]) -> str:
    def cell(lines: list[Word]) -> str:
        whole = lines[0].text if len(lines) == 1 else unwrapped(line.text for line in lines)
        return _LEADER.sub("", whole) if whole[-1] == "." else whole

    cells = ([(places[at], cell(row[at])) for at in sorted(row)] for row in rows)
    return text.table(cells, keep_columns=True)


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


def _mark_references(lines: list[Cells]) -> None:
    """In a column of words, a number that has no label and starts under some is their rest."""
    words = Counter[int]()
    for cells in lines:
        words.update({at: 1 if _WORD.search(cell.text) else -1 for at, cell in cells.items()})
    for above, cells in pairwise(lines):
        figures = figures_in(cells)
        if 0 not in cells and all(
            words[at] > 0
            and at in above.keys() - figures_in(above)
            and abs(above[at].left - cells[at].left) < 1
            for at in figures
        ):
            cells.update({at: Reference(*cells[at]) for at in figures})


def _widths(bands: list[Band], columns: Columns) -> Widths:
    widths: Widths = dict.fromkeys(range(len(columns.bounds)), 0)
    for band in bands:
        for cells in band:
            for at, cell in cells.items():
                widths[at] = max(widths[at], min(cell.right, columns.bounds[at + 1]) - cell.left)
    return widths
