"""The text, which is stored in pieces, and the properties of each of its characters."""

from bisect import bisect_right
from collections.abc import Callable
from struct import unpack_from
from typing import NamedTuple

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_CHARS
from surefoot.attachments.extract.word.doc.file import Cursor, File, Table, plex, unsigned

PAGE = 512
IS_COMPRESSED = 0x4000_0000
SHORT_SPRMS = {0x0C: 0x260A, 0x18: 0x2416, 0x19: 0x2417, 0x41: 0x0800, 0x57: 0x0837}
SHORT_SPRMS |= {0x5C: 0x083C, 0x68: 0x2A48, 0x73: 0x2A53, 0x78: 0x2640}
"""A piece with only one changed property names it in seven bits (Prm0)."""


class Piece(NamedTuple):
    start: int
    stop: int
    offset: int
    width: int
    """Bytes a character."""
    changes: bytes
    """Properties that a fast save left here."""


class Text:
    def __init__(self, file: File) -> None:
        self._pieces = _pieces(file)
        self._starts = [piece.start for piece in self._pieces]
        if sum(max(piece.stop - piece.start, 0) for piece in self._pieces) > MAX_CHARS:
            raise refusals.Refusal(refusals.TOO_LONG)
        self.characters = "".join(_decoded(file.main, piece) for piece in self._pieces)
        self._runs = Spans(file, Table.CHARACTER_PAGES, 1, _of_run)
        self._paragraphs = Spans(file, Table.PARAGRAPH_PAGES, 13, _of_paragraph)

    def run(self, at: int) -> tuple[bytes, int]:
        """The properties of the character there, and the position at which they end."""
        piece, offset = self._find(at)
        properties, size = self._runs.find(offset)
        return properties + piece.changes, min(piece.stop, at + max(size // piece.width, 1))

    def paragraph(self, mark: int) -> tuple[int, bytes]:
        """The style and properties of the paragraph that ends there."""
        piece, offset = self._find(mark)
        properties, _ = self._paragraphs.find(offset)
        return unsigned(properties[:2]), properties[2:] + piece.changes

    def _find(self, at: int) -> tuple[Piece, int]:
        piece = self._pieces[bisect_right(self._starts, at) - 1]
        return piece, piece.offset + (at - piece.start) * piece.width


class Spans:
    """Properties by the offset of their text, which come in pages (FKPs)."""

    def __init__(
        self, file: File, table: Table, entry: int, properties: Callable[[Cursor], bytes]
    ) -> None:
        spans: dict[int, bytes] = {}
        for number in dict.fromkeys(file.plex(table, 4)[1]):
            page = Cursor(file.main, (unsigned(number) & 0x3F_FFFF) * PAGE).take(PAGE)
            count = page[-1]
            *starts, end = unpack_from(f"<{count + 1}I", page)
            for start, at in zip(starts, page[4 * count + 4 :: entry], strict=False):
                spans[start] = properties(Cursor(page, 2 * at)) if at else b""
            spans.setdefault(end, b"")
        self._spans = {0: b""} | spans
        self._starts = [*sorted(self._spans), 2**32]

    def find(self, offset: int) -> tuple[bytes, int]:
        """With the number of bytes for which they still hold."""
        after = bisect_right(self._starts, offset)
        return self._spans[self._starts[after - 1]], self._starts[after] - offset


def _of_run(page: Cursor) -> bytes:
    return page.take(page.number(1))


def _of_paragraph(page: Cursor) -> bytes:
    words = page.number(1)
    return page.take(2 * words - 1 if words else 2 * page.number(1))


def _pieces(file: File) -> list[Piece]:
    table, changes = Cursor(file.table(Table.PIECES)), []
    while table.number(1) == 1:
        changes.append(table.take(table.number(2)))
    positions, records = plex(table.take(table.number(4)), 8)
    if not records or positions[0]:
        raise refusals.Refusal(refusals.DAMAGED)
    pieces = []
    for start, stop, record in zip(positions, positions[1:], records, strict=False):
        offset, modifier = unpack_from("<2xIH", record)
        place = ((offset - IS_COMPRESSED) // 2, 1) if offset & IS_COMPRESSED else (offset, 2)
        pieces.append(Piece(start, stop, *place, _changes(modifier, changes)))
    return pieces


def _changes(modifier: int, changes: list[bytes]) -> bytes:
    if modifier & 1:
        return changes[modifier >> 1]
    sprm = SHORT_SPRMS.get(modifier >> 1 & 0x7F)
    return sprm.to_bytes(2, "little") + bytes([modifier >> 8]) if sprm else b""


def _decoded(stream: bytes, piece: Piece) -> str:
    """One character for each position, so that a surrogate pair stays two."""
    length = piece.stop - piece.start
    data = stream[piece.offset : piece.offset + length * piece.width]
    if len(data) != length * piece.width:
        raise refusals.Refusal(refusals.DAMAGED)
    if piece.width == 1:
        return data.decode("cp1252", "replace")
    text = data.decode("utf-16-le", "replace")
    return text if len(text) == length else "".join(map(chr, unpack_from(f"<{length}H", data)))
