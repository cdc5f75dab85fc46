"""A CLI's output, split into its JSON messages and whatever else it prints."""

import json
from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any

from surefoot.tools.process import Stream
from surefoot.workflows.drivers.job import JobStopped

Json = dict[str, Any]


class JsonLines:
    def __init__(self, max_line_bytes: int) -> None:
        self.unread = deque[Json | tuple[Stream, bytes]]()
        self.ended = False
        self._line, self._max_line_bytes = bytearray(), max_line_bytes

    def add(self, chunk: tuple[Stream, bytes] | None) -> None:
        """None is the end of the output."""
        if chunk is None:
            self.ended = True
            self._end_line()
        elif chunk[0] == "stderr":
            self.unread.append(chunk)
        else:
            for piece in chunk[1].splitlines(keepends=True):
                self._extend_line(piece)

    def holds(self, fields: Json, after: int = 0) -> bool:
        """Whether an unread message, past the first `after`, has these fields."""
        latest = islice(reversed(self.unread), len(self.unread) - after)
        return any(isinstance(line, dict) and fields.items() <= line.items() for line in latest)

    def _extend_line(self, piece: bytes) -> None:
        self._line += piece
        if len(self._line) > self._max_line_bytes:
            reason = f"The CLI printed a line of over {self._max_line_bytes // 2**20} MiB."
            raise JobStopped("driver_failed", reason)
        if piece.endswith(b"\n"):
            self._end_line()

    def _end_line(self) -> None:
        line = bytes(self._line)
        self._line.clear()
        with suppress(ValueError):
            if isinstance(message := json.loads(line), dict) and "type" in message:
                self.unread.append(message)
                return
        self.unread.append(("stdout", line))
