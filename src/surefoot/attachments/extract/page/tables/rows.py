"""Which of a table's lines make up one row."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.lines import LEADER
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.page.tables.columns import Cells
from surefoot.attachments.extract.page.wording import FIGURE

Row = dict[int, list[Word]]
"""The lines of each cell, by column."""
Band = list[Cells]
"""The lines between two level rules."""
Widths = dict[int, float]
"""Of each column's widest text."""

OVERLAP = -0.35
"""Lines with less of a gap are halfway between each other, as in cells that are centred."""


class Reference(Word):
    """A number that is part of a text, as a cheque's is."""


def figures_in(cells: Cells) -> set[int]:
    """The first column holds labels, even if they are years."""
    figures = (at for at, cell in cells.items() if at and FIGURE.fullmatch(cell.text))
    return {at for at in figures if not isinstance(cells[at], Reference)}


def is_ruled(bands: list[Band]) -> bool:
    """Whether rules part the rows, and not only the header, the total and groups of rows."""
    return len(bands) > 3 and 2 * sum(map(_holds_records, bands)) < len(bands)


def rows_of(bands: list[Band], widths: Widths, *, are_rows: bool) -> Iterator[Row]:
    """If bands `are_rows`, one is cut only where it plainly holds several."""
    length = sum(map(len, bands))
    for band in bands:
        is_most = len(band) > length / 2 and sum(0 in cells for cells in band) > 2
        if len(band) == 1 or (are_rows and not (is_most or _holds_records(band) or _is_list(band))):
            yield _row(band)
        else:
            yield from map(_row, _cut(band, widths))


def _row(lines: list[Cells]) -> Row:
    row: Row = {}
    for cells in lines:
        for at, cell in cells.items():
            row.setdefault(at, []).append(cell)
    return row


def _holds_records(band: Band) -> bool:
    """Figures under figures are rows of their own."""
    if len(band) < 2:
        return False
    records = [
        (cells, figures) for cells in band if len(cells) > 1 and (figures := figures_in(cells))
    ]
    return any(
        not _is_one_cell(above[at].text, below[at].text)
        for (above, upper), (below, lower) in pairwise(records)
        for at in upper & lower
    )


def _is_list(band: Band) -> bool:
    """Several lines that fill the same columns, each with a few words of its own."""
    if len(band) < 3 or len(band[0]) < 2 or any(each.keys() != band[0].keys() for each in band):
        return False
    return not any(
        wording.runs_on(above[at].text, below[at].text)
        or wording.is_wordy(above[at].text)
        or wording.has_no_capitals(above[at].text)
        for above, below in pairwise(band)
        for at in above
    )


def _is_one_cell(above: str, below: str) -> bool:
    """As a count is with its share in brackets, or the two ends of a range."""
    return below[0] in "([" or above[-1] in "-–," or wording.is_broken_amount(above, below)


def _cut(band: Band, widths: Widths) -> list[list[Cells]]:
    gaps = [_gap(above, below) for above, below in pairwise(band)]
    usual = _usual_gap(band, gaps)
    wrapped = [
        gap
        for gap, (above, below) in zip(gaps, pairwise(band), strict=True)
        if 0 in above and below.keys() == {0} and below[0].text[0].islower()
    ]
    widest = min(max(usual, 0.3) + 0.3, max(wrapped, default=inf) + 0.6)  # within a row
    indents = {round(b[0].left) for a, b in pairwise(band) if 0 in b and len(a) > 1 and len(b) > 1}
    rows, row = [band[:1]], dict(band[0])
    for gap, cells in zip(gaps, band[1:], strict=True):
        if gap > widest or _clash(row, cells, gap):
            carries_on = False
        elif gap < OVERLAP or gap < min(usual - 0.25, 0.5):
            carries_on = not (row.keys() == {0} and row[0].text.endswith(":"))
        else:
            carries_on = _carries_on(row, cells, widths, indents)
        if not carries_on:
            rows.append([])
            row = {}
        rows[-1].append(cells)
        row |= cells
    return rows


def _usual_gap(band: Band, gaps: list[float]) -> float:
    """Above a row. Its figures may be beside its label's first line, or beside a later one."""
    fullest = max(map(len, band))
    labelled = [(gap, cells) for gap, cells in zip(gaps, band[1:], strict=True) if 0 in cells]
    starts = [(gap, cells) for gap, cells in labelled if not cells[0].text[0].islower()] or labelled
    full = [gap for gap, cells in starts if 2 * len(cells) > fullest]
    known = sorted(full or [gap for gap, _ in starts] or gaps)
    return known[len(known) // 2]


def _gap(above: Cells, below: Cells) -> float:
    """In heights of a line."""
    upper, lower = next(iter(above.values())), next(iter(below.values()))
    return (lower.top - upper.bottom) / lower.height


def _clash(row: Cells, cells: Cells, gap: float) -> bool:
    """No cell has two figures, and none goes on after its leader."""
    upper, lower = figures_in(row), figures_in(cells)
    if upper & cells.keys() or lower & row.keys() or (upper and lower and gap > OVERLAP):
        return True
    return any(row[at].text.endswith(LEADER) for at in row.keys() & cells.keys())


def _carries_on(row: Cells, cells: Cells, widths: Widths, indents: set[int]) -> bool:
    """Going by the words. `row` has the last line of each cell, and rows start at `indents`."""
    shared = row.keys() & cells.keys()
    wrapped = {at for at in shared if _wraps(row[at], cells[at], widths[at])}
    if 0 not in cells:
        figures = figures_in(cells)
        is_under = cells.keys() - figures <= shared
        return is_under and (bool(wrapped) if figures else len(cells) < max(len(row), 2))
    if 0 not in row or FIGURE.fullmatch(cells[0].text):
        return False
    above, below = row[0], cells[0]
    hangs = below.left > above.left + 1 and round(below.left) not in indents
    if 0 not in wrapped and not (hangs and _is_full(above, below, widths[0])):
        return False
    if figures_in(cells) or len(cells) < len(row):
        return not above.text.endswith(":")
    # Two words may be a whole heading, though they end as "Bill to" does.
    is_open = any(cells[at].text[0].islower() or row[at].text.count(" ") > 1 for at in shared)
    return is_open and all(at in wrapped and " " in row[at].text for at in shared)


def _wraps(above: Word, below: Word, width: float) -> bool:
    if wording.CHINESE.match(below.text):
        return wording.is_wordy(above.text) and above.width > 0.9 * width
    is_open = wording.runs_on(above.text, below.text) or below.text[0] == "("
    return is_open and _is_full(above, below, 0.75 * width)


def _is_full(above: Word, below: Word, width: float) -> bool:
    """Whether the next word would not have fitted."""
    first = below.width * len(below.text.partition(" ")[0]) / len(below.text)
    return above.width + first + 2 * above.height > width
