"""Lists of changed properties (sprms), and the styles that they start from."""

from enum import IntEnum
from functools import cache
from struct import unpack_from
from typing import NamedTuple

from surefoot.attachments.extract.office import symbols
from surefoot.attachments.extract.office.runs import Look, Script
from surefoot.attachments.extract.word.doc.file import Cursor, File, Table, signed, unsigned

Properties = dict[int, bytes]

OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
SCRIPTS: dict[int, Script] = {1: "raised", 2: "lowered"}
AS_STYLE, AGAINST_STYLE = 0x80, 0x81
PARAGRAPH_STYLE = 1
OUTLINE_LEVELS = {heading: heading - 1 for heading in range(1, 10)} | {62: 0}
"""Of the built-in styles Heading 1 to 9, and Title."""


class Sprm(IntEnum):
    DELETED = 0x0800
    HAS_FORM_DATA = 0x0806
    STRIKE = 0x0837
    VANISH = 0x083C
    SCRIPT = 0x2A48
    DOUBLE_STRIKE = 0x2A53
    POSITION = 0x4845
    CHARACTER_STYLE = 0x4A30
    FONT = 0x4A4F
    DATA_OFFSET = 0x6A03
    SYMBOL = 0x6A09
    SIZE = 0x4A43
    COLOUR = 0x6870
    PALETTE_COLOUR = 0x2A42
    HIGHLIGHT = 0x2A0C
    RUN_SHADING = 0xCA71
    RUN_PALETTE_SHADING = 0x4866
    OUTLINE = 0x0838
    SHADOW = 0x0839
    IMPRINT = 0x0854
    EMBOSS = 0x0858
    SHADING = 0xC64D
    PALETTE_SHADING = 0x442D
    IN_TABLE = 0x2416
    ENDS_ROW = 0x2417
    ENDS_INNER_CELL = 0x244B
    ENDS_INNER_ROW = 0x244C
    LIST_LEVEL = 0x260A
    OUTLINE_LEVEL = 0x2640
    LIST = 0x460B
    MORE_PROPERTIES = 0x6646
    TABLE_DEPTH = 0x6649
    TABS = 0xC615
    CELLS = 0xD608
    TITLE_PAGE = 0x300A


class Style(NamedTuple):
    paragraph: Properties
    run: Properties


@cache
def parsed(sprms: bytes) -> Properties:
    cursor, properties = Cursor(sprms), {}
    while cursor:
        sprm = cursor.number(2)
        properties[sprm] = cursor.take(OPERAND_SIZES[sprm >> 13] or _size(sprm, cursor))
    return properties


def value(properties: Properties, sprm: Sprm) -> int:
    return unsigned(properties.get(sprm, b""))


def cell_edges(row: Properties) -> list[int]:
    cells = Cursor(row.get(Sprm.CELLS, b""))
    return [signed(cells.take(2)) for _ in range(cells.number(1))]


class Styles:
    def __init__(self, file: File) -> None:
        self._data = file.data
        self._fonts = _fonts(Cursor(file.table(Table.FONTS)))
        sheet = Cursor(file.table(Table.STYLES))
        count, self._head_size = unpack_from("<HH", sheet.take(sheet.number(2)).ljust(4, b"\0"))
        self._records = {index: sheet.take(sheet.number(2)) for index in range(count)}
        self._styles: dict[int, Style] = {}
        self.look = cache(self._look)

    def paragraph(self, style: int, sprms: bytes) -> Properties:
        own = parsed(sprms)
        if Sprm.MORE_PROPERTIES in own:  # too many for their page
            data = Cursor(self._data, value(own, Sprm.MORE_PROPERTIES))
            own = own | parsed(data.take(data.number(2)))
        return self._style(style).paragraph | own

    def font(self, index: bytes | None) -> str:
        return "" if index is None else self._fonts.get(unsigned(index[:2]), "")

    def run(self, paragraph_style: int, sprms: bytes) -> Properties:
        run, own = self._style(paragraph_style).run, parsed(sprms)
        if Sprm.CHARACTER_STYLE in own:
            run = _applied(run, self._style(value(own, Sprm.CHARACTER_STYLE)).run)
        return _applied(run, own)

    def _look(self, paragraph_style: int, sprms: bytes) -> Look:
        run = self.run(paragraph_style, sprms)

        def is_on(*sprms: Sprm) -> bool:
            return any(value(run, sprm) & 1 for sprm in sprms)

        return Look(
            is_on(Sprm.DELETED),
            is_on(Sprm.VANISH),
            is_on(Sprm.STRIKE, Sprm.DOUBLE_STRIKE),
            SCRIPTS.get(value(run, Sprm.SCRIPT), ""),
            signed(run.get(Sprm.POSITION, b"")) / 2,
            self.font(run.get(Sprm.SYMBOL) or run.get(Sprm.FONT)),
        )

    def _style(self, index: int) -> Style:
        if index not in self._styles:
            self._styles[index] = Style({}, {})  # it may be based on itself
            if record := self._records.get(index):
                self._styles[index] = self._parse(record)
        return self._styles[index]

    def _parse(self, record: bytes) -> Style:
        identity, family = unpack_from("<HH", record)
        paragraph, run = self._style(family >> 4)
        cursor = Cursor(record, self._head_size)
        cursor.ended_string()
        if family & 0xF == PARAGRAPH_STYLE:
            paragraph = paragraph | parsed(cursor.take(size := cursor.number(2))[2:])
            cursor.take(size % 2)
        if (level := OUTLINE_LEVELS.get(identity & 0xFFF)) is not None:
            paragraph = paragraph | {Sprm.OUTLINE_LEVEL: bytes([level])}
        return Style(paragraph, _applied(run, parsed(cursor.take(cursor.number(2)))))


def _applied(style: Properties, own: Properties) -> Properties:
    properties = style | own
    if Sprm.PALETTE_COLOUR in own and Sprm.COLOUR not in own:
        properties.pop(Sprm.COLOUR, None)
    for sprm in (Sprm.STRIKE, Sprm.DOUBLE_STRIKE, Sprm.VANISH):
        if (toggle := value(own, sprm)) in (AS_STYLE, AGAINST_STYLE):
            properties[sprm] = bytes([(value(style, sprm) ^ toggle) & 1])
    return properties


def _size(sprm: int, cursor: Cursor) -> int:
    if sprm == Sprm.CELLS:
        return max(cursor.number(2) - 1, 0)
    if (size := cursor.number(1)) == 255 and sprm == Sprm.TABS:
        cursor.take(4 * cursor.number(1))
        return 3 * cursor.number(1)
    return size


def _fonts(table: Cursor) -> dict[int, str]:
    count, _ = table.number(2), table.take(2)
    records = (table.take(table.number(1)) for _ in range(count))
    names = (record[39:].decode("utf-16-le", "replace").partition("\0")[0] for record in records)
    return dict(enumerate(map(symbols.font, names)))
