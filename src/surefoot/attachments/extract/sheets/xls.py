"""Excel 97-2003 workbooks, through xlrd."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import cast

import xlrd
from xlrd.biffh import XLRDError
from xlrd.book import Book
from xlrd.sheet import Cell, Sheet

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office.formulas import address
from surefoot.attachments.extract.office.number_formats import BUILT_IN, show, show_text
from surefoot.attachments.extract.office.rich_text import look_of, marked, styled
from surefoot.attachments.extract.office.runs import PLAIN, Look
from surefoot.attachments.extract.sheets import uncalculated, xls_records
from surefoot.attachments.extract.sheets.rows import Row, Worksheet
from surefoot.attachments.extract.sheets.uncalculated import Content, Results
from surefoot.attachments.extract.sheets.xls_records import Records
from surefoot.attachments.extract.sheets.xlsx_asides import comment

SHIFTS = {1: 1, 2: -1}
DAYS_TO_1904 = 1462


def read(content: bytes) -> Iterator[Worksheet]:
    opened = _opened(content)
    book, sheets = Workbook(opened), [*zip(opened.sheets(), xls_records.read(opened), strict=True)]
    results = None
    if any(r.formulas for _, r in sheets) and not any(r.has_results for _, r in sheets):
        results = uncalculated.results({each.name: book.contents(each, r) for each, r in sheets})
    for sheet, records in sheets:
        rows = book.rows(sheet, records, results)
        hidden = {at for at, column in sheet.colinfo_map.items() if column.hidden}
        asides = [*book.comments(sheet), *records.asides]
        yield Worksheet(sheet.name, bool(sheet.visibility), rows, hidden, asides)


def _opened(content: bytes) -> Book:
    try:
        return xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,  # which keeps the records at hand
            ignore_workbook_corruption=True,  # a harmless fault that many exporters share
            logfile=sys.stderr,
        )
    except XLRDError as error:
        locked = "encrypted" in str(error)
        raise refusals.Refusal(refusals.ENCRYPTED if locked else refusals.DAMAGED) from error


class Workbook:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.fonts = {
            at: look_of(bool(font.struck_out), SHIFTS.get(font.escapement, 0), font.name)
            for at, font in enumerate(book.font_list)
        }
        self._style = cache(self._style)

    def rows(self, sheet: Sheet, records: Records, results: Results | None) -> Iterator[Row]:
        runs = sheet.rich_text_runlist_map
        for number, row in enumerate(sheet.get_rows()):
            cells = [(at, self._value(cell, runs.get((number, at)))) for at, cell in enumerate(row)]
            info = sheet.rowinfo_map.get(number)
            saved = Row(number, cells, records.formulas.get(number, {}), bool(info and info.hidden))
            yield uncalculated.settled(saved, sheet.name, results)

    def contents(self, sheet: Sheet, records: Records) -> Iterator[Content]:
        days = DAYS_TO_1904 * self.book.datemode
        for number, row in enumerate(sheet.get_rows()):
            for at, cell in enumerate(row):
                value = records.formulas.get(number, {}).get(at) or _stored(cell, days)
                if value != "":
                    yield Content(number, at, value, *self._style(cell.xf_index or 0))

    def comments(self, sheet: Sheet) -> Iterator[str]:
        for (row, column), note in sorted(sheet.cell_note_map.items()):
            text = self._rich(
                note.text, cast(list[tuple[int, int]], note.rich_text_runlist or []), PLAIN
            )
            yield comment(text, address(row, column), note.author)

    def _value(self, cell: Cell, runs: list[tuple[int, int]] | None) -> str:
        if cell.value == "":
            return ""
        code, look = self._style(cell.xf_index or 0)
        match cell.ctype:
            case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
                return styled(show(float(cell.value), code, bool(self.book.datemode)), look)
            case xlrd.XL_CELL_BOOLEAN:
                return styled("TRUE" if cell.value else "FALSE", look)
            case xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[int(cell.value)]
            case _:
                text = str(cell.value)
                return show_text(self._rich(text, runs, look) if runs else styled(text, look), code)

    def _style(self, index: int) -> tuple[str, Look]:
        xf = self.book.xf_list[index]
        code = self.book.format_map[xf.format_key].format_str or BUILT_IN.get(xf.format_key, "")
        return code, self.fonts.get(xf.font_index, PLAIN)

    def _rich(self, text: str, runs: list[tuple[int, int]], first: Look) -> str:
        """A run is where a font starts, in UTF-16 units."""
        units = text.encode("utf-16-le", "surrogatepass")
        edges = pairwise([0, *(2 * start for start, _ in runs), len(units)])
        texts = (units[start:end].decode("utf-16-le", "replace") for start, end in edges)
        styles = [first, *(self.fonts.get(font, PLAIN) for _, font in runs)]
        return marked(zip(texts, styles, strict=True))


def _stored(cell: Cell, days_since_1900: int) -> float | str | bool:
    match cell.ctype:
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[int(cell.value)]
        case xlrd.XL_CELL_DATE if float(cell.value) >= 1:
            return float(cell.value) + days_since_1900
        case _:
            return cell.value
