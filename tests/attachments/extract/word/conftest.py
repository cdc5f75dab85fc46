import struct
from io import BytesIO
from zipfile import ZipFile

import pytest

SECTOR, END, FREE, OF_TABLE = 512, 0xFFFF_FFFE, 0xFFFF_FFFF, 0xFFFF_FFFD


@pytest.fixture
def zipped():
    def zipped(parts):
        with ZipFile(saved := BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return saved.getvalue()

    return zipped


@pytest.fixture
def compound():
    """An OLE file of up to three streams, each padded so that none needs the mini stream."""

    def entry(name, kind, right=FREE, child=FREE, start=END, size=0):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBBIII36xIQ", name, len(name), kind, 1, FREE, right, child, start, size
        )

    def compound(streams):
        chain, entries, body = [OF_TABLE, END], entry("Root Entry", 5, child=1), b""
        for at, name in enumerate(sorted(streams, key=len), 1):
            count = max(-(-len(streams[name]) // SECTOR), 8)
            right = at + 1 if at < len(streams) else FREE
            entries += entry(name, 2, right, start=len(chain), size=count * SECTOR)
            chain += [*range(len(chain) + 1, len(chain) + count), END]
            body += streams[name].ljust(count * SECTOR, b"\0")
        head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
            "<16x5H10x2I4x6I", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 4096, END, 0, END, 0, 0
        )
        table = struct.pack(f"<{len(chain)}I", *chain).ljust(SECTOR, b"\xff")
        return head.ljust(SECTOR, b"\xff") + table + entries.ljust(SECTOR, b"\0") + body

    return compound
