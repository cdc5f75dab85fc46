"""Sheets as text, with a layout that matches it line for line."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office.formulas import Formula, LongColumns
from surefoot.attachments.extract.text import INVISIBLE, limited, table, tidy
from surefoot.attachments.layout import Layout, Rounded, Sheet

SHORT_SHEET_ROWS = 50


class Row(NamedTuple):
    number: int
    cells: Iterable[tuple[int, str]]
    formulas: Mapping[int, Formula] = {}
    """By column. Where the cell is empty, the formula has no known value."""
    is_hidden: bool = False


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterable[Row]
    hidden_columns: Container[int]
    asides: Iterable[str]
    """Consumed after the rows, so a reader may find them on its way."""


def workbook(worksheets: Iterable[Worksheet], layout: Layout) -> str:
    """Each sheet that holds anything, under its name."""
    said = set[str]()

    def pieces() -> Iterator[str]:
        line = 0
        for each in worksheets:
            head = [
                f"[sheet {' '.join(each.name.split())}]",
                *[marks.HIDDEN_SHEET] * each.is_hidden,
            ]
            text = sheet(each.rows, layout, line + len(head), each.hidden_columns)
            asides = [aside for aside in dict.fromkeys(each.asides) if aside and aside not in said]
            said.update(aside for aside in asides if aside.startswith(("[header", "[footer")))
            if body := "\n\n".join(filter(None, [text, "\n".join(asides)])):
                yield (piece := tidy("\n".join([*head, body])))
                line += piece.count("\n") + 1

    if not (text := "\n".join(limited(pieces()))):
        raise refusals.Refusal(refusals.EMPTY)
    return text


def sheet(
    rows: Iterable[Row], layout: Layout, first_line: int = 0, hidden_columns: Container[int] = ()
) -> str:
    """Every line of the table has something visible, so that tidying it drops none."""
    placed, columns = Sheet(first_line), set[int]()

    def noted() -> Iterator[Iterable[tuple[int, str]]]:
        first_rows = list(islice(rest := _filled(rows), SHORT_SHEET_ROWS + 1))
        long_columns = LongColumns() if len(first_rows) > SHORT_SHEET_ROWS else None
        has_formulas = False
        for row, cells in chain(first_rows, rest):
            placed.rows.append(number := row.number)
            placed.exact += [(number, at, c.exact) for at, c in cells.items() if type(c) is Rounded]
            if has_formulas := has_formulas or bool(row.formulas):
                _add_formulas(row, cells, long_columns)
            for at in cells.keys() - columns:
                columns.add(at)
                cells[at] += f" {marks.HIDDEN_COLUMN}" if at in hidden_columns else ""
            if row.is_hidden:
                cells[max(cells)] += f" {marks.HIDDEN_ROW}"
            yield cells.items()

    if text := table(noted()):
        placed.columns = sorted(columns)
        layout.sheets.append(placed)
    return text


def _filled(rows: Iterable[Row]) -> Iterator[tuple[Row, dict[int, str]]]:
    for row in rows:
        cells = {
            at: cell
            for at, cell in row.cells
            if (cell if cell.isprintable() else INVISIBLE.sub("", cell)).strip()
            or at in row.formulas
        }
        if cells:
            yield row, cells


def _add_formulas(row: Row, cells: dict[int, str], long_columns: LongColumns | None) -> None:
    for at, cell in cells.items():
        formula = row.formulas.get(at)
        if formula and long_columns and cell:
            cells[at] = f"{cell} {long_columns.mark(formula, row.number, at)}"
        elif formula:
            cells[at] = f"{cell} {formula.mark(row.number, at)}"
        elif long_columns:
            long_columns.interrupt(at)
