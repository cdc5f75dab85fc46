"""Calculates an xls or an ods that has no result for any formula, by way of an xlsx copy.

LibreOffice carries a placeholder 0 into them when it converts a workbook.
"""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from typing import NamedTuple

from surefoot.attachments.extract.office.formulas import Formula
from surefoot.attachments.extract.office.runs import Look
from surefoot.attachments.extract.sheets.rows import Row

Results = dict[tuple[str, int, int], str]
"""By sheet, row and column, as shown. Empty text is a result, and a missing cell has none."""


class Content(NamedTuple):
    row: int
    column: int
    value: Formula | float | str | bool
    code: str
    look: Look


def results(sheets: dict[str, Iterable[Content]]) -> Results:
    from xlsxwriter.exceptions import XlsxWriterException

    from surefoot.attachments.extract.sheets import xlsx

    try:
        copy = _as_xlsx(sheets)
    except XlsxWriterException:  # a sheet's name that Excel does not allow
        return {}
    return {
        (sheet.name, row.number, at): cell
        for sheet in xlsx.read(copy)
        for row in sheet.rows
        for at, cell in row.cells
        if cell or at not in row.formulas
    }


def settled(row: Row, sheet: str, results: Results | None) -> Row:
    """With these results in place of the saved ones, and no formula whose result is blank."""
    if not row.formulas:
        return row
    cells = dict(row.cells)
    values = {
        at: cells.get(at, "") if results is None else results.get((sheet, row.number, at))
        for at in row.formulas
    }
    cells |= {at: value or "" for at, value in values.items()}
    formulas = {
        at: row.formulas[at] for at, value in values.items() if value is None or value.strip()
    }
    return row._replace(cells=cells.items(), formulas=formulas)


def _as_xlsx(sheets: dict[str, Iterable[Content]]) -> bytes:
    from xlsxwriter import Workbook

    options = {"in_memory": True, "nan_inf_to_errors": True, "use_future_functions": True}
    with Workbook(saved := BytesIO(), options) as book:
        style = cache(
            lambda code, is_struck: book.add_format(
                {"num_format": code, "font_strikeout": is_struck}
            )
        )
        for name, contents in sheets.items():
            sheet = book.add_worksheet(name)
            for row, column, value, code, look in contents:
                if isinstance(value, Formula):
                    sheet.write_formula(
                        row, column, value.at(row, column), style(code, look.is_struck)
                    )
                elif isinstance(value, str):
                    sheet.write_string(row, column, value)
                else:
                    sheet.write(row, column, value)
    return saved.getvalue()
