"""Excel workbooks, streamed a row at a time.

anydoc refuses 100,000 rows and calamine drops number formats. openpyxl gives a formula or its
value but not both, and like anydoc reads Chinese Excel's built-in dates as plain numbers.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from xml.etree.ElementTree import Element

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_CELLS, MB
from surefoot.attachments.extract.office.formulas import COLUMNS, Formula, column_of
from surefoot.attachments.extract.office.number_formats import BUILT_IN, show, show_text
from surefoot.attachments.extract.office.package import Package, attribute, is_true
from surefoot.attachments.extract.office.rich_text import styled
from surefoot.attachments.extract.office.runs import PLAIN, Look
from surefoot.attachments.extract.sheets import printed, xlsx_asides
from surefoot.attachments.extract.sheets.rows import Row, Worksheet
from surefoot.attachments.extract.sheets.xlsx_strings import String, font_look, shown, string

PLACEHOLDERS = ("0", "0.0")
"""What XlsxWriter and its kin save as the value of a formula, which they cannot calculate."""
RESULT = re.compile(rb"f>\s*<(?:\w+:)?v>(?!(?:0|0\.0)?<)")


def read(content: bytes) -> Iterator[Worksheet]:
    book = Workbook(content)
    for name, part, is_hidden in book.sheets:
        sheet = SheetPart(book, part)
        asides = chain(xlsx_asides.read(book.package, book.main, part), sheet.printed)
        yield Worksheet(name, is_hidden, sheet.rows(), sheet.hidden_columns, asides)


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.content = content
        self.package = package = Package(content)
        self.main = main = package.linked("", "officeDocument")[0]
        root = package.xml(main)
        self.since_1904 = is_true(attribute(root, "workbookPr", "date1904"))
        self.sheets = [
            (each.get("name", ""), part, each.get("state", "visible") != "visible")
            for each, part in package.listed(main, root.iterfind("sheets/sheet"))
        ]
        # Excel keeps a chain of what it has calculated.
        seems_calculated = self._survey() or bool(package.linked(main, "calcChain"))
        self.says_uncalculated = is_true(attribute(root, "calcPr", "fullCalcOnLoad")) or (
            not seems_calculated and not is_true(attribute(root, "calcPr", "calcOnSave", "1"))
        )
        """Then a zero that we cannot compute again is dropped."""
        self.doubts_zeros = self.says_uncalculated or not seems_calculated
        self.strings = [
            string(item)
            for part in package.linked(main, "sharedStrings")
            for item in package.stream(part, "si")
        ]
        self.styles = {
            str(index): look
            for part in package.linked(main, "styles")
            for index, look in enumerate(_cell_styles(package.xml(part)))
        }

    @cached_property
    def calculated(self) -> Package | None:
        from surefoot.attachments.extract.sheets.calculation import calculated

        return Package(copy) if (copy := calculated(self.content)) else None

    def _survey(self) -> bool:
        """Counts cells by their closing tags, which takes far less time than parsing them.

        Tells whether any formula has a value other than zero.
        """
        cells, has_results = 0, False
        for _, part, _ in self.sheets:
            with self.package.open(part) as xml:
                while chunk := xml.read(MB):
                    cells += chunk.count(b"</v>") + chunk.count(b"</is>") - chunk.count(b"<v></v>")
                    if cells > MAX_CELLS:
                        raise refusals.Refusal(refusals.TOO_MANY_CELLS)
                    has_results = has_results or bool(RESULT.search(chunk))
        return has_results


class SheetPart:
    def __init__(self, book: Workbook, part: str) -> None:
        self.book, self.part = book, part
        self.hidden_columns = set[int]()
        self.printed: list[str] = []
        self._shared: dict[str | None, Formula] = {}
        self._arrays: dict[int, tuple[int, Formula]] = {}
        """By column, the last row that an array formula fills."""
        self._calculated_row: tuple[int, dict[int, Element]] = (-1, {})

    def rows(self) -> Iterator[Row]:
        number = -1
        for element in self.book.package.stream(self.part, "row", "col", "headerFooter"):
            is_hidden = is_true(element.get("hidden"))
            if element.tag.endswith("row"):
                number = _row_number(element, number)
                yield self._row(element, number, is_hidden or element.get("ht") == "0")
            elif element.tag.endswith("headerFooter"):
                for each in element:
                    kind = "header" if each.tag.endswith("Header") else "footer"
                    self.printed.append(printed.read(kind, each.text or ""))
            elif is_hidden or element.get("width") == "0":
                first, last = int(element.get("min", 1)), int(element.get("max", 0))
                self.hidden_columns.update(range(max(first - 1, 0), min(last, COLUMNS)))

    def _row(self, row: Element, number: int, is_hidden: bool) -> Row:
        namespace = row.tag.removesuffix("row")
        f, v = namespace + "f", namespace + "v"
        cells: list[tuple[int, str]] = []
        formulas: dict[int, Formula] = {}
        for column, cell in _cells(row):
            saved, written = cell.findtext(v), cell.find(f)
            if written is not None:
                formula = self._formula(written, number, column)
            elif column in self._arrays and number <= self._arrays[column][0]:
                formula = self._arrays[column][1]._replace(row=number, column=column)
            else:
                cells.append((column, self._value(cell, saved)))
                continue
            value = self._result(cell, saved, number, column)
            cells.append((column, value or ""))
            if formula and (value is None or (value.strip() and written is not None)):
                formulas[column] = formula
        return Row(number, cells, formulas, is_hidden)

    def _formula(self, written: Element, row: int, column: int) -> Formula | None:
        if not written.text:
            return self._shared.get(written.get("si"))
        formula = Formula(written.text, row, column)
        if (kind := written.get("t")) == "shared":
            self._shared[written.get("si")] = formula
        elif kind == "array" and (end := re.search(r":([A-Z]{1,3})(\d+)", written.get("ref", ""))):
            columns = range(column, column_of(end[1]) + 1)
            self._arrays |= dict.fromkeys(columns, (int(end[2]) - 1, formula))
        return formula

    def _result(self, cell: Element, saved: str | None, row: int, column: int) -> str | None:
        """None where a formula has no known value."""
        book, kind = self.book, cell.get("t")
        is_text = kind == "inlineStr" or (kind == "str" and saved == "" and not book.doubts_zeros)
        is_doubted = book.doubts_zeros and saved in PLACEHOLDERS and kind != "s"
        if is_text or (saved and not is_doubted):
            return self._value(cell, saved)
        if (fresh := self._calculated(row, column)) is not None:
            return self._value(fresh, fresh.findtext("{*}v"))
        is_sound = saved is not None and (saved or kind == "str") and not book.says_uncalculated
        return self._value(cell, saved) if is_sound else None

    def _calculated(self, row: int, column: int) -> Element | None:
        """The calculated copy is streamed in step with this one."""
        while self._calculated_row[0] < row:
            self._calculated_row = next(self._calculated_rows, (row, {}))
        number, cells = self._calculated_row
        return cells.get(column) if number == row else None

    @cached_property
    def _calculated_rows(self) -> Iterator[tuple[int, dict[int, Element]]]:
        number = -1
        for row in copy.stream(self.part, "row") if (copy := self.book.calculated) else ():
            yield (number := _row_number(row, number)), dict(_cells(row))

    def _value(self, cell: Element, saved: str | None) -> str:
        code, look = self.book.styles.get(cell.get("s", "0"), ("", PLAIN))
        text: String
        match cell.get("t", "n"):
            case "inlineStr":
                text = next((string(each) for each in cell if each.tag.endswith("}is")), "")
            case _ if not saved:
                return ""
            case "n":
                return styled(show(float(saved), code, self.book.since_1904), look)
            case "s":
                text = self.book.strings[int(saved)]
            case "b":
                return styled("TRUE" if is_true(saved) else "FALSE", look)
            case _:
                text = saved
        text = shown(text, look)
        return show_text(text, code) if code else text


def _cell_styles(root: Element) -> Iterator[tuple[str, Look]]:
    codes = BUILT_IN | {
        int(entry.attrib["numFmtId"]): entry.get("formatCode", "")
        for entry in root.iterfind("numFmts/numFmt")
    }
    fonts = dict(enumerate(map(font_look, root.iterfind("fonts/*"))))
    for each in root.iterfind("cellXfs/*"):
        code = codes.get(int(each.get("numFmtId", 0)), "")
        yield code, fonts.get(int(each.get("fontId", 0)), PLAIN)


def _row_number(row: Element, previous: int) -> int:
    return int(given) - 1 if (given := row.get("r", "")).isdecimal() else previous + 1


def _cells(row: Element) -> Iterator[tuple[int, Element]]:
    column = -1
    for cell in row:
        letters = cell.get("r", "").rstrip("0123456789")
        column = column_of(letters) if letters else column + 1
        yield column, cell
