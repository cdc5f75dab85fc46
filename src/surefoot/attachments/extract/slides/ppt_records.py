"""The tree of records in a PowerPoint 97-2003 file ([MS-PPT] 2.1 and 2.3)."""

from collections.abc import Iterator
from io import BytesIO
from struct import unpack_from
from typing import NamedTuple

from olefile import OleFileIO

from surefoot.attachments.extract import refusals

ENCRYPTED_TOKEN = 0xF3D1C4DF
BINARY_TAG_DATA = 0x138B
"""It holds the records of later versions, and poses as an atom to the earlier ones."""


class Record(NamedTuple):
    kind: int
    instance: int
    is_container: bool
    data: memoryview

    def children(self, *kinds: int) -> Iterator["Record"]:
        at = 0
        while self.is_container and at + 8 <= len(self.data):
            child = _record(self.data, at)
            at += 8 + len(child.data)
            if not kinds or child.kind in kinds:
                yield child

    def child(self, kind: int) -> "Record":
        return next(self.children(kind), MISSING)

    def find(self, kind: int) -> Iterator["Record"]:
        """At any depth."""
        for child in self.children():
            yield from [child] if child.kind == kind else child.find(kind)

    def numbers(self, shape: str) -> tuple[int, ...]:
        """Zeros for what it lacks."""
        return unpack_from(f"<{shape}", bytes(self.data[:32]).ljust(32, b"\0"))

    def string(self) -> str:
        return str(self.data, "utf-16-le", "replace").partition("\0")[0]


MISSING = Record(0, 0, False, memoryview(b""))


def read(content: bytes) -> tuple[Record, dict[int, Record]]:
    """The document, and every object by its id. A quick save appends newer ones to the old."""
    with OleFileIO(BytesIO(content)) as file:
        user = file.openstream("Current User").read()
        stream = memoryview(file.openstream("PowerPoint Document").read())
    token, edit = unpack_from("<II", user, 12)
    if token == ENCRYPTED_TOKEN or len(_record(stream, edit).data) >= 32:
        raise refusals.Refusal(refusals.ENCRYPTED)
    (document,) = _record(stream, edit).numbers("16xI")
    offsets: dict[int, int] = {}
    seen = {0}
    while edit not in seen:
        seen.add(edit)
        edit, directory = _record(stream, edit).numbers("8xII")
        for number, offset in _entries(_record(stream, directory).data):
            offsets.setdefault(number, offset)
    objects = {
        number: _record(stream, at) for number, at in offsets.items() if at + 8 <= len(stream)
    }
    return objects[document], objects


def _entries(directory: memoryview) -> Iterator[tuple[int, int]]:
    words = iter(unpack_from(f"<{len(directory) // 4}I", directory))
    for word in words:
        count, first = divmod(word, 1 << 20)
        yield from zip(range(first, first + count), words, strict=False)


def _record(data: memoryview, at: int) -> Record:
    head, kind, size = unpack_from("<HHI", data, at)
    is_container = head & 0xF == 0xF or kind == BINARY_TAG_DATA
    return Record(kind, head >> 4, is_container, data[at + 8 : at + 8 + size])
