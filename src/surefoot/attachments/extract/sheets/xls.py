"""Excel 97-2003 workbooks, through xlrd."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import xlrd
from xlrd.biffh import XLRDError
from xlrd.book import Book
from xlrd.sheet import Cell, Sheet

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.sheets import xls_records
from surefoot.attachments.extract.sheets.cells import BUILT_IN, show, show_text
from surefoot.attachments.extract.sheets.formulas import address
from surefoot.attachments.extract.sheets.rows import Row, Worksheet
from surefoot.attachments.extract.sheets.runs import look_of, marked, styled
from surefoot.attachments.extract.sheets.xlsx_asides import comment
from surefoot.attachments.extract.word.runs import PLAIN, Look

SHIFTS = {1: 1, 2: -1}


def read(content: bytes) -> Iterator[Worksheet]:
    book = Workbook(_opened(content))
    for at, records in enumerate(book.records):
        sheet = book.book.sheet_by_index(at)
        hidden = {at for at, column in sheet.colinfo_map.items() if column.hidden}
        asides = [*book.comments(sheet), *records.asides]
        yield Worksheet(
            sheet.name, bool(sheet.visibility), book.rows(sheet, records), hidden, asides
        )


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
        self.records = xls_records.read(book)
        self.is_uncalculated = xls_records.is_uncalculated(book, self.records)
        self.fonts = {
            at: look_of(bool(font.struck_out), SHIFTS.get(font.escapement, 0), font.name)
            for at, font in enumerate(book.font_list)
        }
        self._style = cache(self._style)

    def rows(self, sheet: Sheet, records: xls_records.Records) -> Iterator[Row]:
        for number, row in enumerate(sheet.get_rows()):
            runs = sheet.rich_text_runlist_map
            cells = {at: self._value(cell, runs.get((number, at))) for at, cell in enumerate(row)}
            formulas = records.formulas.get(number, {})
            if self.is_uncalculated:
                cells |= dict.fromkeys(formulas, "")
            else:
                formulas = {at: each for at, each in formulas.items() if cells.get(at, "").strip()}
            info = sheet.rowinfo_map.get(number)
            yield Row(number, cells.items(), formulas, bool(info and info.hidden))

    def comments(self, sheet: Sheet) -> Iterator[str]:
        for (row, column), note in sorted(sheet.cell_note_map.items()):
            text = self._rich(note.text, note.rich_text_runlist or [], PLAIN)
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
