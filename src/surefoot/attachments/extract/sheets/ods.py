"""OpenDocument spreadsheets, whose cells hold the text that they show."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_CELLS
from surefoot.attachments.extract.sheets import printed
from surefoot.attachments.extract.sheets.cells import plain
from surefoot.attachments.extract.sheets.formulas import Formula, address
from surefoot.attachments.extract.sheets.opendocument import FILLED_IN, Document, look_in
from surefoot.attachments.extract.sheets.rows import Row, Worksheet
from surefoot.attachments.extract.sheets.runs import styled
from surefoot.attachments.extract.word.parts import number

COLUMNS = 16384
REFERENCE = re.compile(r'"[^"]*"|\[([^\]]*)\]')


def read(content: bytes) -> Iterator[Worksheet]:
    document = Document(content)
    cells = 0

    def counted(rows: Iterator[Row]) -> Iterator[Row]:
        nonlocal cells
        for row in rows:
            if (cells := cells + len([*row.cells])) > MAX_CELLS:
                raise refusals.Refusal(refusals.TOO_MANY_CELLS)
            yield row

    for table in document.content.iterfind("body/spreadsheet/table"):
        sheet = Table(document, table)
        is_hidden = sheet.properties.get("display") == "false"
        hidden = {at for at, column in sheet.columns.items() if _is_hidden(column)}
        yield Worksheet(
            table.get("name", ""), is_hidden, counted(sheet.rows()), hidden, sheet.asides()
        )


class Table:
    def __init__(self, document: Document, table: Element) -> None:
        self.document, self.table = document, table
        self.properties = document.properties(table.get("style-name"))
        self.columns = {
            at: column
            for column, span in _spans(table.iter("table-column"), "columns")
            for at in range(span.start, min(span.stop, COLUMNS))
        }
        self._laid_over = [*self._drawn(table.findall("shapes/*"), "")]

    def rows(self) -> Iterator[Row]:
        for row, numbers in _spans(self.table.iter("table-row"), "rows"):
            cells: list[tuple[int, str]] = []
            formulas: dict[int, Formula] = {}
            for cell, columns in _spans(iter(row), "columns"):
                first = numbers.start, columns.start
                self._laid_over += self._drawn([*cell], address(*first)) if len(cell) else ()
                value = self._value(cell, row, columns.start) if cell.tag == "table-cell" else ""
                formula = cell.get("formula") if value or "value-type" not in cell.attrib else None
                if formula:
                    formulas[columns.start] = Formula(_as_typed(formula), *first)
                if value or formula:
                    cells += [(at, value) for at in columns[:COLUMNS]]
            for at in numbers if cells else ():
                yield Row(at, cells, formulas, _is_hidden(row))

    def asides(self) -> Iterator[str]:
        yield from self._laid_over
        for each in self.document.masters.get(self.properties.get("master-page-name"), []):
            if each.tag.startswith(("header", "footer")) and each.get("display") != "false":
                for field in (field for field in each.iter() if field.tag in FILLED_IN):
                    field.text = printed.FIELD
                kind = "header" if each.tag.startswith("header") else "footer"
                yield printed.aside(kind, self.document.text(each, {}))

    def _value(self, cell: Element, row: Element, column: int) -> str:
        if len(cell) == 0 and "value-type" not in cell.attrib:
            return ""
        defaults = (row, self.columns.get(column, row))
        names = (
            cell.get("style-name"),
            *(each.get("default-cell-style-name") for each in defaults),
        )
        properties = self.document.properties(next(filter(None, names), None))
        if date := cell.get("date-value"):
            moment = date[:19].replace("T", " ").removesuffix(" 00:00:00")
            return styled(moment, look_in(properties))
        shown = "\n".join(self.document.paragraph(each, properties) for each in cell.iterfind("p"))
        if not shown.strip("# ") and (value := cell.get("value")):  # not saved, or too wide
            return styled(plain(float(value)), look_in(properties))
        return shown

    def _drawn(self, shapes: list[Element], cell: str) -> Iterator[str]:
        for shape in shapes:
            if shape.tag == "annotation":
                yield self.document.comment(shape, f"on {cell}")
            elif shape.tag != "p":
                yield marks.aside("text box", self.document.text(shape, {}), cell and f"at {cell}")


def _spans(elements: Iterator[Element], of: str) -> Iterator[tuple[Element, range]]:
    """One element stands for a run of like rows, columns or cells."""
    start = 0
    for element in elements:
        stop = start + max(1, number(element.get(f"number-{of}-repeated"), 1))
        yield element, range(start, stop)
        start = stop


def _is_hidden(line: Element) -> bool:
    return line.get("visibility", "visible") != "visible"


def _as_typed(formula: str) -> str:
    """of:=SUM([$Costs.A1:.A9]) is SUM(Costs.A1:A9)."""
    return REFERENCE.sub(
        lambda found: re.sub(r"^\$|(?<![^:])\.", "", found[1]) if found[1] else found[0],
        formula.partition("=")[2],
    )
