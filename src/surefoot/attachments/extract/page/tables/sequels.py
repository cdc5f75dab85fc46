"""A table that runs on keeps its columns, also those that are empty on its next page."""

from bisect import bisect_left
from typing import NamedTuple

from surefoot.attachments.extract.page.rules import Stroke
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.tables.columns import Columns, columns_of
from surefoot.attachments.extract.page.wording import FIGURE

MAX_OPEN = 3
"""Of a page's last tables. Its foot may have small ones of its own."""
HEAD_LINES = 6
"""So many may stand above a table that runs on."""


class Opening(NamedTuple):
    """A table as it was on its first page."""

    lines: list[Line]
    columns: Columns
    places: dict[int, int]
    """Where each column is printed in a row."""

    def shared(self, lines: list[Line], uprights: list[Stroke]) -> Columns | None:
        """The columns of both together, if these lines add none and are aligned with them."""
        columns = columns_of(self.lines + lines, uprights, is_grid=False)
        if not len(columns.bounds) == len(self.columns.bounds) == len(self.places) + 1:
            return None
        cells: dict[int, list[Word]] = {}
        for line in self.lines:
            for at, cell in columns.cells(line).items():
                cells.setdefault(at, []).append(cell)
        edges = {at: list(map(sorted, zip(*map(_edges, cells[at]), strict=True))) for at in cells}
        fits: list[bool] = []
        for line in (line for line in lines if len(line) > 1):
            row = columns.cells(line)
            if len(row) < len(line) or not row.keys() <= cells.keys():
                return None
            # A column that has had only its heading does not show how its figures are set.
            fits += (
                len(cells[at]) == 1 or any(map(_is_among, _edges(cell), edges[at]))
                for at, cell in row.items()
            )
        return columns if sum(fits) > 0.8 * len(fits) else None


class Sequels:
    """What a file's pages, read in order, know of the page before."""

    def __init__(self) -> None:
        self._open: list[Opening] = []
        self._found: list[tuple[float, Opening]] = []
        self._margins: list[Word] = []
        self._margins_before: list[Word] = []
        self._top = 0.0

    def turn_to(self, lines: list[Line]) -> None:
        lowest = sorted(self._found, key=lambda found: -found[0])[:MAX_OPEN]
        self._open, self._found = [opening for _, opening in lowest], []
        self._margins_before = self._margins
        self._margins = [line[0] for line in lines[:HEAD_LINES] + lines[-HEAD_LINES:]]
        self._top = max((line[0].bottom for line in lines[: HEAD_LINES + 1]), default=0)

    def note(self, opening: Opening, lines: list[Line]) -> None:
        """These are the table's lines on this page."""
        self._found.append((lines[-1][0].bottom, opening))

    def headings(self) -> Line:
        """Of the tables that may go on."""
        headers = (max(opening.lines[:3], key=len) for opening in self._open)
        texts = (cell for line in headers for cell in line[1:] if not FIGURE.fullmatch(cell.text))
        return sorted(texts, key=lambda cell: cell.left)

    def continued(
        self, lines: list[Line], uprights: list[Stroke]
    ) -> tuple[Opening, Columns] | None:
        """The table that the lines belong to, and their columns in it."""
        full = [line for line in lines if len(line) > 1]
        if lines[0][0].middle > self._top or (len(full) == 1 and not self._is_row(full[0])):
            return None
        for opening in self._open:
            if columns := opening.shared(lines, uprights):
                self._open.remove(opening)
                return opening, columns
        return None

    def _is_row(self, line: Line) -> bool:
        """And not a running title with the page's number."""
        first = line[0]
        is_repeated = any(
            first.text.startswith(word.text) and abs(first.top - word.top) < 1
            for word in self._margins_before
        )
        has_figure = any(FIGURE.fullmatch(cell.text) for cell in line[1:])
        return has_figure and not (is_repeated and len(line) == 2)


def _edges(cell: Word) -> tuple[float, float, float]:
    return cell.left, cell.centre, cell.right


def _is_among(edge: float, edges: list[float]) -> bool:
    return bisect_left(edges, edge - 1) < bisect_left(edges, edge + 1)
