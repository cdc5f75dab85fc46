"""In a grid, a cell that spans others has its text in its first row and column."""

from itertools import pairwise

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.rules import SLACK, Ruling, between
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.page.tables.columns import Columns
from surefoot.attachments.extract.page.tables.rows import Row


def with_spans(rows: list[Row], columns: Columns, ruling: Ruling) -> list[Row]:
    for row in rows:
        for at in sorted(row):
            first = at
            while first and first - 1 not in row and _is_open(first, row, at, columns, ruling):
                first -= 1
            row[first] = row.pop(at)
    gaps = [_unruled(above, below, columns, ruling) for above, below in pairwise(rows)]
    for at in set[int]().union(*gaps):
        spans = [rows[:1]]
        for row, gap in zip(rows[1:], gaps, strict=True):
            if at not in gap:
                spans.append([])
            spans[-1].append(row)
        for span in spans:
            filled = [row for row in span if at in row]
            if filled and _is_one_text([row[at] for row in filled], len(span)):
                span[0][at] = [line for row in filled for line in row.pop(at)]
    return [row for row in rows if row]


def _is_open(column: int, row: Row, cell: int, columns: Columns, ruling: Ruling) -> bool:
    """Whether the rule that is elsewhere on a column's left is missing beside a row's cell."""
    phrase, edge = row[cell][0], columns.bounds[column]
    here = between(ruling.uprights, edge - 3 * SLACK, edge + 3 * SLACK)
    if not here or any(rule.start < phrase.middle < rule.end for rule in here):
        return False
    if len(row) == 1 and not wording.FIGURE.fullmatch(phrase.text):
        return True
    # With no rule beside it at all, it is an unshaded row between shaded ones.
    inner = between(ruling.uprights, columns.bounds[0], columns.bounds[-1])
    return any(rule.start < phrase.middle < rule.end for rule in inner)


def _unruled(above: Row, below: Row, columns: Columns, ruling: Ruling) -> set[int]:
    """The columns that the rule between two rows stops short of."""
    top = min(cell[-1].middle for cell in above.values())
    bottom = max(cell[0].middle for cell in below.values())
    levels = between(ruling.levels, top, bottom)
    return {
        at
        for at in range(len(columns.bounds) - 1 if levels else 0)
        if not any(level.covers(columns.centre(at)) for level in levels)
    }


def _is_one_text(cells: list[list[Word]], rows: int) -> bool:
    """Or else the column is merely not ruled, and each of its rows has its own text."""
    return all(
        wording.runs_on(above[-1].text, below[0].text)
        or (
            below[0].top - above[-1].bottom < 0.7 * below[0].height
            and (len(cells) < rows or rows == 2)
            and not wording.FIGURE.fullmatch(below[0].text)
        )
        for above, below in pairwise(cells)
    )
