"""A file's text, with what it takes to say where in the file something stands."""

import asyncio
from dataclasses import dataclass, field
from functools import cached_property

from surefoot.attachments import marks
from surefoot.attachments.extract.reading import read_file, read_whole
from surefoot.attachments.extract.scans import Ocr
from surefoot.attachments.layout import Layout
from surefoot.kernel.events import Attachment
from surefoot.kernel.journal import Blobs


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    layout: Layout = field(default_factory=Layout, compare=False, repr=False)

    @cached_property
    def live(self) -> str:
        """The text, with blanks for what is struck out, for formulas and for the marks of notes."""
        return marks.live(self.text)

    def cell(self, line: int, column: int) -> str | None:
        """Such as "D7", where that line of the text is a spreadsheet's row. Both count from 0."""
        sheet = self.layout.sheet_at(line)
        if not sheet or column >= len(sheet.columns):
            return None
        return f"{_letters(sheet.columns[column])}{sheet.rows[line - sheet.first_line] + 1}"

    def follows_empty_row(self, line: int) -> bool:
        if not (sheet := self.layout.sheet_at(line)) or not (at := line - sheet.first_line):
            return False
        return sheet.rows[at] > sheet.rows[at - 1] + 1

    def exact_numbers(self, lines: range) -> dict[int, dict[int, float]]:
        """By column and line, the stored numbers that these rows of one sheet show rounded."""
        found: dict[int, dict[int, float]] = {}
        if (sheet := self.layout.sheet_at(lines.start)) and sheet.exact:
            line_of = {row: line for line, row in enumerate(sheet.rows, sheet.first_line)}
            column_of = {column: at for at, column in enumerate(sheet.columns)}
            for row, column, number in sheet.exact:
                if line_of[row] in lines:
                    found.setdefault(column_of[column], {})[line_of[row]] = number
        return found


async def read_source(name: str, content: bytes) -> Source:
    file = await read_whole(name, content)
    return await _source(name, file.text, file.layout)


async def read_sources(name: str, content: bytes, ocr: Ocr) -> list[Source]:
    """One for each file of an archive that can be read."""
    files = (await read_file(name, content, ocr)).readable()
    return [await _source(each.name, each.text, each.layout) for each in files]


async def source_of(blobs: Blobs, attachment: Attachment) -> Source:
    assert attachment.text
    text = (await blobs.get(attachment.text)).decode()
    layout = await blobs.get(attachment.layout) if attachment.layout else b""
    return await _source(attachment.name, text, layout)


async def _source(name: str, text: str, layout: bytes) -> Source:
    return Source(name, text, await asyncio.to_thread(Layout.decode, layout))


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
