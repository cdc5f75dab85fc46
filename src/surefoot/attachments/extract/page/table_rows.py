"""Which of a table's lines make up one row, where no rule says."""

import re
from itertools import pairwise
from statistics import median

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.page.wording import FIGURE

Cells = dict[int, Word]
"""One line's text, by column."""

_YEAR = re.compile(r"(?:FY ?)?(?:19|20)\d\d(?:[-–/]\d{2,4})?(?:\^\S+|\*)?|\(\d{1,2}\)")


def figures_in(cells: Cells) -> set[int]:
    return {at for at, cell in cells.items() if FIGURE.fullmatch(cell.text)}


def is_record(cells: Cells) -> bool:
    """A line with figures beside a label, or beside each other."""
    return len(cells) > 1 and bool(figures_in(cells) - {0})


def header_length(lines: list[Cells]) -> int:
    """The lines above the first figures, unless they are rows of their own."""
    labels = 0
    for at, cells in enumerate(lines[:8]):
        if any(not _YEAR.fullmatch(cells[column].text) for column in figures_in(cells) - {0}):
            while at and lines[at - 1].keys() == {0}:
                at -= 1
            return at
        labels += len(cells) > 1 and 0 in cells and not cells[0].text[0].islower()
        if labels > 1:
            break
    return 0


def rows_of(lines: list[Cells], widths: dict[int, float]) -> list[list[Cells]]:
    """`widths` are those of each column's widest text."""
    gaps = [_gap(above, below) for above, below in pairwise(lines)]
    fullest = max(map(len, lines), default=0)
    between_rows = [
        gap
        for gap, cells in zip(gaps, lines[1:], strict=True)
        if 0 in cells and 2 * len(cells) > fullest
    ]
    usual = median(between_rows) if between_rows else 0
    rows = [[cells] for cells in lines[:1]]
    row = dict(lines[0]) if lines else {}
    for gap, cells in zip(gaps, lines[1:], strict=True):
        is_tight = gap < -0.35 or (gap < usual - 0.25 and gap < 0.5)
        if (figures_in(row) & cells.keys() or gap > max(usual, 0.3) + 0.3) or not (
            _carries_on(row, cells, widths, is_tight=is_tight)
        ):
            rows.append([])
            row = {}
        rows[-1].append(cells)
        row |= cells
    return rows


def _gap(above: Cells, below: Cells) -> float:
    """In heights of a line."""
    upper, lower = next(iter(above.values())), next(iter(below.values()))
    return (lower.top - upper.bottom) / lower.height


def _carries_on(row: Cells, cells: Cells, widths: dict[int, float], *, is_tight: bool) -> bool:
    """`row` has the last line of each of its cells so far."""
    shared = row.keys() & cells.keys()
    if figures_in(cells) & shared:
        return False
    if is_tight and (len(shared) < len(cells) or len(cells) < len(row) or len(row) == 1):
        return not (row.keys() == {0} and row[0].text.endswith(":"))

    def wraps(at: int) -> bool:
        above, below = row[at], cells[at]
        first = below.width * len(below.text.partition(" ")[0]) / len(below.text)
        is_full = above.width + first + above.height > widths[at]
        if wording.CHINESE.match(below.text):
            return wording.is_wordy(above.text) and above.width > 0.9 * widths[at]
        if wording.runs_on(above.text, below.text) or below.text[0] == "(":
            return is_full or not above.text[0].islower()
        hangs = below.left > above.left + 1 and not above.text.endswith(":")
        return is_full and wording.is_wordy(above.text) and (at > 0 or hangs)

    if 0 not in cells:
        return not figures_in(cells) and shared == cells.keys() and len(cells) < len(row)
    if 0 not in row or not wraps(0):
        return False
    if figures_in(cells):
        return not figures_in(row)
    return len(cells) < len(row) or all(wraps(at) and " " in row[at].text for at in shared)
