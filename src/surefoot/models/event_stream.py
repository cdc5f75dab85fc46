"""Server-sent events, from bytes that may be split anywhere."""


class EventStream:
    def __init__(self) -> None:
        self._line: list[bytes] = []
        self._data: list[bytes] = []
        self._after_cr = False

    def feed(self, piece: bytes) -> list[str]:
        """The data of each event that the piece completes. No provider needs the other fields."""
        if self._after_cr:
            piece = piece.removeprefix(b"\n")
        self._after_cr = piece.endswith(b"\r")
        events: list[str] = []
        for part in piece.splitlines(keepends=True):
            self._line.append(part)
            if not part.endswith((b"\n", b"\r")):
                break
            line, self._line = b"".join(self._line).removeprefix(b"\xef\xbb\xbf"), []
            if line.startswith(b"data:"):
                self._data.append(line[5:])
            elif line.isspace():
                events.append(b"".join(self._data).decode(errors="replace").strip())
                self._data = []
        return [data for data in events if data]
