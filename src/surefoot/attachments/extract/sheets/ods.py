"""OpenDocument spreadsheets, whose cells hold the text that they show."""

from collections.abc import Iterable, Iterator
from itertools import product
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_CELLS
from surefoot.attachments.extract.office.formulas import COLUMNS, Formula, address
from surefoot.attachments.extract.office.number_formats import plain
from surefoot.attachments.extract.office.opendocument import Document, Properties, look_in
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.office.rich_text import styled
from surefoot.attachments.extract.sheets import ods_values, printed, uncalculated
from surefoot.attachments.extract.sheets.rows import Row, Worksheet
from surefoot.attachments.extract.sheets.uncalculated import Content, Results

FILLED_IN = {"page-number", "page-count", "sheet-name", "date", "time", "file-name", "title"}
"""Fields whose saved text in a header is only a sample."""


def read(content: bytes) -> Iterator[Worksheet]:
    document = Document(content)
    tables = [Table(document, each) for each in document.content.iterfind("body/spreadsheet/table")]
    if sum(table.size for table in tables) > MAX_CELLS:
        raise refusals.Refusal(refusals.TOO_MANY_CELLS)
    formulas = document.content.findall(".//table-cell[@formula]")
    results = None
    if formulas and not any(map(ods_values.stored, formulas)):
        results = uncalculated.results({table.name: table.contents() for table in tables})
    for table in tables:
        is_hidden = table.properties.get("display") == "false"
        hidden = {at for at, column in table.columns.items() if _is_hidden(column)}
        yield Worksheet(table.name, is_hidden, table.rows(results), hidden, table.asides())


class Table:
    def __init__(self, document: Document, table: Element) -> None:
        self.document, self.table, self.name = document, table, table.get("name", "")
        self.properties = document.properties(table.get("style-name"))
        self.columns = {
            at: column
            for column, span in _spans(table.iter("table-column"), "columns")
            for at in range(span.start, min(span.stop, COLUMNS))
        }
        self.filled = [
            (row, numbers, cells)
            for row, numbers in _spans(table.iter("table-row"), "rows")
            if (cells := [each for each in _spans(row, "columns") if _is_filled(each[0])])
        ]
        self.size = sum(
            len(rows) * len(span) for _, rows, cells in self.filled for _, span in cells
        )

    def rows(self, results: Results | None) -> Iterator[Row]:
        for row, numbers, cells in self.filled:
            texts: dict[int, str] = {}
            formulas: dict[int, Formula] = {}
            for cell, columns in cells:
                texts |= dict.fromkeys(columns, self._shown(cell, row, columns.start))
                if formula := _formula(cell, numbers.start, columns.start):
                    formulas |= dict.fromkeys(columns, formula)
            for at in numbers:
                saved = Row(at, texts.items(), formulas, _is_hidden(row))
                yield uncalculated.settled(saved, self.name, results)

    def contents(self) -> Iterator[Content]:
        for row, numbers, cells in self.filled:
            for cell, columns in cells:
                value = _formula(cell, numbers.start, columns.start) or ods_values.stored(cell)
                code = ods_values.format_of_zero(cell)
                look = look_in(self._style(cell, row, columns.start))
                yield from (Content(*at, value, code, look) for at in product(numbers, columns))

    def asides(self) -> Iterator[str]:
        for _, numbers, cells in self.filled:
            for cell, columns in cells:
                for shape in (each for each in cell if each.tag != "p"):
                    yield self._drawn(shape, address(numbers.start, columns.start))
        yield from (self._drawn(shape, "") for shape in self.table.iterfind("shapes/*"))
        for each in self.document.masters.get(self.properties.get("master-page-name"), []):
            if each.tag.startswith(("header", "footer")) and each.get("display") != "false":
                for field in (field for field in each.iter() if field.tag in FILLED_IN):
                    field.text = printed.FIELD
                kind = "header" if each.tag.startswith("header") else "footer"
                yield printed.aside(kind, self.document.text(each, {}))

    def _shown(self, cell: Element, row: Element, column: int) -> str:
        style = self._style(cell, row, column)
        if date := cell.get("date-value"):
            return styled(date[:19].replace("T", " ").removesuffix(" 00:00:00"), look_in(style))
        shown = "\n".join(self.document.paragraph(each, style) for each in cell.iterfind("p"))
        if not shown.strip("# ") and (value := cell.get("value")):  # not saved, or too wide
            return styled(plain(float(value)), look_in(style))
        return shown

    def _style(self, cell: Element, row: Element, column: int) -> Properties:
        lines = (row, self.columns.get(column, row))
        names = (cell.get("style-name"), *(each.get("default-cell-style-name") for each in lines))
        return self.document.properties(next(filter(None, names), None))

    def _drawn(self, shape: Element, cell: str) -> str:
        if shape.tag == "annotation":
            return self.document.comment(shape, f"on {cell}")
        return marks.aside("text box", self.document.text(shape, {}), cell and f"at {cell}")


def _spans(elements: Iterable[Element], of: str) -> Iterator[tuple[Element, range]]:
    """One element stands for a run of like rows, columns or cells."""
    start = 0
    for element in elements:
        stop = start + max(1, number(element.get(f"number-{of}-repeated"), 1))
        yield element, range(start, stop)
        start = stop


def _formula(cell: Element, row: int, column: int) -> Formula | None:
    written = cell.get("formula")
    return Formula(ods_values.formula(written), row, column) if written else None


def _is_filled(cell: Element) -> bool:
    has_content = len(cell) > 0 or "value-type" in cell.attrib or "formula" in cell.attrib
    return has_content and cell.tag == "table-cell"


def _is_hidden(line: Element) -> bool:
    return line.get("visibility", "visible") != "visible"
