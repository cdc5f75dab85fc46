"""The records of an xls that xlrd skips: formulas, text boxes, headers and footers ([MS-XLS])."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from struct import unpack_from

from xlrd.biffh import unpack_unicode
from xlrd.book import Book

from surefoot.attachments import marks
from surefoot.attachments.extract.office.formulas import Formula
from surefoot.attachments.extract.sheets import printed
from surefoot.attachments.extract.sheets.xls_formulas import decompile

FORMULA, EOF, HEADER, FOOTER, CONTINUE, OBJ, BOUND_SHEET = 0x6, 0xA, 0x14, 0x15, 0x3C, 0x5D, 0x85
TXO, ARRAY, SHARED_FORMULA, BOF = 0x1B6, 0x221, 0x4BC, 0x809
WORKSHEET = 0
NOTE_OBJECT = 0x19
POINTER_TOKEN = b"\1"
BLANK = 3


@dataclass
class Records:
    formulas: dict[int, dict[int, Formula]] = field(default_factory=dict)
    """By row and column."""
    asides: list[str] = field(default_factory=list)
    has_results: bool = False


def read(book: Book) -> list[Records]:
    """For each worksheet. The records of Excel 95 and older have other shapes."""
    if book.biff_version < 80:
        return [Records() for _ in range(book.nsheets)]
    starts = [
        unpack_from("<I", data)[0]
        for kind, data in _substream(book, 0)
        if kind == BOUND_SHEET and data[5] == WORKSHEET
    ]
    return [_sheet(book, start) for start in starts]


def _sheet(book: Book, start: int) -> Records:
    found = Records()
    shared: dict[tuple[int, int], Formula] = {}
    pointers: dict[tuple[int, int], tuple[int, int]] = {}
    cell, is_note = (0, 0), False
    records = _substream(book, start)
    for kind, data in records:
        if kind == FORMULA:
            cell = row, column = unpack_from("<HH", data)
            found.has_results |= _has_result(data)
            if data[22:23] == POINTER_TOKEN:
                pointers[cell] = unpack_from("<HH", data, 23)
            else:
                formula = Formula(decompile(book, data[20:]), *cell)
                found.formulas.setdefault(row, {})[column] = formula
        elif kind == SHARED_FORMULA:
            shared[cell] = Formula(decompile(book, data[8:], cell), *cell)
        elif kind == ARRAY:
            found.formulas.setdefault(cell[0], {})[cell[1]] = Formula(
                decompile(book, data[12:]), *cell
            )
        elif kind in (HEADER, FOOTER) and len(data) > 3:
            codes = unpack_unicode(data, 0)
            found.asides.append(printed.read("header" if kind == HEADER else "footer", codes))
        elif kind == OBJ:
            is_note = data[4:5] == bytes([NOTE_OBJECT])
        elif kind == TXO and not is_note:
            found.asides.append(marks.aside("text box", _box_text(data, records)))
    for (row, column), first in pointers.items():
        if first in shared:
            found.formulas.setdefault(row, {})[column] = shared[first]
    return found


def _has_result(formula: bytes) -> bool:
    """Other than the blank or the 0 that is left by a program which cannot calculate."""
    is_number = formula[12:14] != b"\xff\xff"
    return any(formula[6:14]) if is_number else formula[6] != BLANK


def _box_text(header: bytes, records: Iterator[tuple[int, bytes]]) -> str:
    text, (length,) = b"", unpack_from("<H", header, 10)
    while len(text) < 2 * length and (record := next(records, None)) and record[0] == CONTINUE:
        is_wide, piece = record[1][:1] == b"\1", record[1][1:]
        text += piece if is_wide else piece.decode("latin-1").encode("utf-16-le")
    return text.decode("utf-16-le", "replace")


def _substream(book: Book, start: int) -> Iterator[tuple[int, bytes]]:
    """Without the substreams of charts, which stand inside a sheet's."""
    stream: bytes = book.mem or b""
    at, depth = book.base + start, 0
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        at += 4 + size
        depth += (kind == BOF) - (kind == EOF)
        if depth == 1:
            yield kind, stream[at - size : at]
        elif depth <= 0:
            return
