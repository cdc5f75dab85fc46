"""The streams of a doc, and the tables that its first bytes (the FIB) point to."""

from enum import IntEnum
from io import BytesIO
from itertools import accumulate
from struct import unpack_from

from olefile import OleFileIO

from surefoot.attachments.extract import refusals

WORD_97 = 0xC0
IS_ENCRYPTED, USES_TABLE_1 = 0x0100, 0x0200
STORIES = (
    "body",
    "footnotes",
    "headers",
    "macros",
    "comments",
    "endnotes",
    "boxes",
    "header boxes",
)
"""In the order in which they share the one run of character positions."""


class Table(IntEnum):
    """Its place in FibRgFcLcb97."""

    STYLES = 1
    FOOTNOTE_MARKS = 2
    FOOTNOTES = 3
    COMMENT_MARKS = 4
    COMMENTS = 5
    SECTIONS = 6
    HEADERS = 11
    CHARACTER_PAGES = 12
    PARAGRAPH_PAGES = 13
    FONTS = 15
    SETTINGS = 31
    PIECES = 33
    COMMENT_AUTHORS = 36
    SHAPES = 40
    HEADER_SHAPES = 41
    ENDNOTE_MARKS = 46
    ENDNOTES = 47
    DRAWINGS = 50
    BOXES = 56
    HEADER_BOXES = 58
    LISTS = 73
    LIST_OVERRIDES = 74


class Cursor:
    """Reads bytes in order."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self._data, self.at = data, at

    def __bool__(self) -> bool:
        return self.at < len(self._data)

    def take(self, size: int) -> bytes:
        self.at += size
        return self._data[self.at - size : self.at]

    def number(self, size: int) -> int:
        return unsigned(self.take(size))

    def count(self, size: int) -> int:
        """Of the things that follow, which cannot be more than the bytes."""
        return min(self.number(size), len(self._data))

    def string(self) -> str:
        return self.take(2 * self.number(2)).decode("utf-16-le", "replace")

    def ended_string(self) -> str:
        text = self.string()
        self.take(2)
        return text


class File:
    def __init__(self, content: bytes) -> None:
        with OleFileIO(BytesIO(content)) as ole:

            def stream(name: str) -> bytes:
                return ole.openstream(name).read() if ole.exists(name) else b""

            self.main = stream("WordDocument")
            version, flags = unpack_from("<2xH6xH", self.main)
            if flags & IS_ENCRYPTED:
                raise refusals.Refusal(refusals.ENCRYPTED)
            if version < WORD_97:
                raise refusals.Refusal(refusals.UNSUPPORTED)
            self.tables = stream("1Table" if flags & USES_TABLE_1 else "0Table")
            self.data = stream("Data")
        starts = [0, *accumulate(unpack_from("<8I", self.main, 0x4C))]
        self.stories = dict[str, range](zip(STORIES, map(range, starts, starts[1:]), strict=True))

    def place(self, table: Table) -> tuple[int, int]:
        start, size = unpack_from("<II", self.main, 0x9A + 8 * table)
        return start, size

    def table(self, table: Table) -> bytes:
        start, size = self.place(table)
        return self.tables[start : start + size]

    def plex(self, table: Table, size: int = 0) -> tuple[list[int], list[bytes]]:
        return plex(self.table(table), size)

    def marks(self, table: Table, size: int) -> dict[int, bytes]:
        """The records of a plex, by their positions."""
        return dict(zip(*self.plex(table, size), strict=False))


def plex(data: bytes, size: int) -> tuple[list[int], list[bytes]]:
    """Positions, and a record of that size for each but the last."""
    if (count := (len(data) - 4) // (4 + size)) <= 0:
        return [], []
    records = Cursor(data, 4 * (count + 1))
    return list(unpack_from(f"<{count + 1}I", data)), [records.take(size) for _ in range(count)]


def unsigned(data: bytes) -> int:
    return int.from_bytes(data, "little")


def signed(data: bytes) -> int:
    return int.from_bytes(data, "little", signed=True)
