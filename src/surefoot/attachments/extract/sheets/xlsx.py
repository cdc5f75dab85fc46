"""Excel workbooks, streamed a row at a time.

anydoc refuses 100,000 rows and calamine drops number formats. openpyxl gives a formula or its
value but not both, and like anydoc reads Chinese Excel's built-in dates as plain numbers.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache, reduce
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_CELLS, MB
from surefoot.attachments.extract.sheets.cells import BUILT_IN, show
from surefoot.attachments.extract.sheets.rows import sheet, sheets
from surefoot.attachments.layout import Layout


def read(content: bytes, layout: Layout) -> str:
    book = Workbook(ZipFile(BytesIO(content)))
    return sheets((name, sheet(book.rows(part), layout)) for name, part in book.sheets)


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        main = self._links("")["officeDocument"]
        links = self._links(main)
        root = fromstring(archive.read(main))
        self.since_1904 = any(
            settings.get("date1904") in ("1", "true") for settings in root.iterfind("{*}workbookPr")
        )
        self.sheets = [
            (each.get("name", ""), links[link])
            for each in root.iterfind("{*}sheets/{*}sheet")
            for attribute, link in each.items()
            if attribute.endswith("}id") and each.get("state", "visible") == "visible"
        ]
        self._count_cells()
        self.strings = [_string(item) for item in self._stream(links.get("sharedStrings"), "si")]
        custom = {
            int(entry.attrib["numFmtId"]): entry.get("formatCode", "")
            for entries in self._stream(links.get("styles"), "numFmts")
            for entry in entries
        }
        codes = BUILT_IN | custom
        self.formats = {
            str(index): codes.get(int(style.get("numFmtId", 0)), "")
            for styles in self._stream(links.get("styles"), "cellXfs")
            for index, style in enumerate(styles)
        }

    def rows(self, part: str) -> Iterator[tuple[int, Iterator[tuple[int, str]]]]:
        number = 0
        for row in self._stream(part, "row"):
            number = int(given) if (given := row.get("r", "")).isdecimal() else number + 1
            yield number - 1, self._cells(row)

    def _count_cells(self) -> None:
        """By their closing tags, which takes far less time than parsing them."""
        cells = 0
        for _, part in self.sheets:
            with self.archive.open(part) as xml:
                while chunk := xml.read(MB):
                    cells += chunk.count(b"</v>") + chunk.count(b"</is>") - chunk.count(b"<v></v>")
                    if cells > MAX_CELLS:
                        raise refusals.Refusal(refusals.TOO_MANY_CELLS)

    def _cells(self, row: Element) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _column(letters) if letters else column + 1
            yield column, self._value(cell)

    def _value(self, cell: Element) -> str:
        namespace = cell.tag.removesuffix("c")
        value, kind = cell.findtext(namespace + "v"), cell.get("t", "n")
        if kind == "inlineStr":
            return "".join(map(_string, cell))
        if not value:
            # A program that writes a formula seldom calculates it. The formula beats a gap.
            formula = cell.findtext(namespace + "f")
            return f"={formula}" if formula and kind != "str" else ""
        match kind:
            case "s":
                return self.strings[int(value)]
            case "b":
                return "TRUE" if value == "1" else "FALSE"
            case "n":
                return show(float(value), self.formats.get(cell.get("s", "0"), ""), self.since_1904)
            case _:
                return value

    def _links(self, part: str) -> dict[str, str]:
        """The parts that `part` refers to, by the id of the link and also by its type."""
        folder, name = posixpath.split(part)
        links = fromstring(self.archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
        return {
            key: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in links
            for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
        }

    def _stream(self, part: str | None, tag: str) -> Iterator[Element]:
        if part is None:
            return
        ending = "}" + tag
        for _, element in iterparse(self.archive.open(part)):
            if element.tag.endswith(ending):
                yield element
                element.clear()


@cache
def _column(letters: str) -> int:
    return reduce(lambda before, letter: before * 26 + int(letter, 36) - 9, letters, 0) - 1


def _string(item: Element) -> str:
    """Its runs of text, without their phonetic guides."""
    runs = (child for child in item if child.tag.endswith(("}t", "}r")))
    text = "".join(piece for run in runs for piece in run.itertext())
    return re.sub(r"_x([0-9A-F]{4})_", lambda escape: chr(int(escape[1], 16)), text)
