"""CSV and TSV, whatever separates the cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_CHARS
from surefoot.attachments.extract.sheets.rows import Row, sheet
from surefoot.attachments.extract.text import tidy
from surefoot.attachments.layout import Layout


def read(text: str, usual: str, layout: Layout) -> str:
    # However it is split into cells, all but these characters stay.
    if len(text) - sum(map(text.count, ' \t\r\n,;|"')) > MAX_CHARS:
        raise refusals.Refusal(refusals.TOO_LONG)
    csv.field_size_limit(MAX_CHARS)
    if hint := re.match(r"sep=(.)[\r\n]", text):  # Excel's way to name the separator
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _separator(text[:65536], usual)
    try:
        table = sheet(_numbered(_rows(text, separator, strict=True)), layout)
    except csv.Error:  # a stray quote, which must not swallow the rows after it
        table = sheet(_numbered(_rows(text, separator, quoted=False)), layout)
    return tidy(table)


def _numbered(rows: Iterator[list[str]]) -> Iterator[Row]:
    return (Row(number, enumerate(cells)) for number, cells in enumerate(rows))


def _separator(sample: str, usual: str) -> str:
    """The one that gives most rows the same width. A title above the header fools csv.Sniffer."""

    def fit(separator: str) -> tuple[int, int]:
        widths = [len(row) for row in _rows(sample, separator) if row]
        agreeing = ((rows, width) for width, rows in Counter(widths).items() if width > 1)
        rows, width = max(agreeing, default=(0, 0))
        return (rows, width) if separator == usual or 2 * rows >= len(widths) else (0, 0)

    return max((usual, "\t", ";", ",", "|"), key=fit)


def _rows(
    text: str, separator: str, *, strict: bool = False, quoted: bool = True
) -> Iterator[list[str]]:
    return csv.reader(
        StringIO(text, newline=""),
        delimiter=separator,
        quotechar='"' if quoted else None,
        skipinitialspace=True,
        strict=strict,
    )
