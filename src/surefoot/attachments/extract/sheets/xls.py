"""Excel 97-2003 workbooks, through xlrd."""

import sys

import xlrd
from xlrd.biffh import XLRDError
from xlrd.sheet import Cell

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.sheets.cells import BUILT_IN, show
from surefoot.attachments.extract.sheets.rows import sheet, sheets
from surefoot.attachments.layout import Layout


def read(content: bytes, layout: Layout) -> str:
    try:
        book = xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # a harmless fault that many exporters share
            logfile=sys.stderr,
        )
    except XLRDError as error:
        locked = "encrypted" in str(error)
        raise refusals.Refusal(refusals.ENCRYPTED if locked else refusals.DAMAGED) from error

    def value(cell: Cell) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
                key = book.xf_list[cell.xf_index or 0].format_key
                code = book.format_map[key].format_str or BUILT_IN.get(key, "")
                return show(float(cell.value), code, bool(book.datemode))
            case xlrd.XL_CELL_BOOLEAN:
                return "TRUE" if cell.value else "FALSE"
            case xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[int(cell.value)]
            case _:
                return str(cell.value)

    return sheets(
        (each.name, sheet(enumerate(enumerate(map(value, row)) for row in each.get_rows()), layout))
        for each in book.sheets()
        if each.visibility == 0
    )
