"""Tables whose cells hold paragraphs, or other tables."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from surefoot.attachments.extract.text import table

Row = list[tuple[int, str]]
"""Each cell's column and text."""


class RuledRow(NamedTuple):
    """doc and rtf have no columns: each row says where its own cells are."""

    cells: list[str]
    edges: list[int]
    """The left edge of each cell."""


def text(rows: list[Row]) -> str:
    if all(len(row) <= 1 for row in rows):  # a frame around paragraphs
        return "\n".join(cell for row in rows for _, cell in row if cell)
    return table([(column, _with_rows_apart(cell)) for column, cell in row] for row in rows)


def ruled(rows: list[RuledRow]) -> str:
    """The columns are those of the fullest row, as edges seldom line up exactly."""
    fullest = max(rows, key=lambda row: len(row.cells))
    grid = sorted(fullest.edges[: len(fullest.cells)])
    return text([list(zip(_columns(row, grid), row.cells, strict=True)) for row in rows])


def _columns(row: RuledRow, grid: list[int]) -> Iterator[int]:
    column = -1
    for at in range(len(row.cells)):
        nearest = _nearest(row.edges[at], grid) if at < len(row.edges) else at
        last_with_room = len(grid) - len(row.cells) + at
        column = max(column + 1, min(nearest, last_with_room))
        yield column


def _nearest(edge: int, grid: list[int]) -> int:
    after = bisect_left(grid, edge)
    around = [at for at in (after - 1, after) if 0 <= at < len(grid)]
    return min(around, key=lambda at: abs(grid[at] - edge), default=0)


def _with_rows_apart(cell: str) -> str:
    """The rows of an inner table, which are about to share a line."""
    *lines, last = cell.split("\n")
    return " ".join([*(f"{line};" if " | " in line else line for line in lines), last])
