"""Putting new bytes in a file's place, with its mode, owner and hard links kept."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


class Replacement:
    """`prepare` changes nothing, so that the write can be logged before `apply` makes it."""

    def __init__(self, file: Path, content: bytes, draft_name: str) -> None:
        self._file, self._content, self._draft = file, content, file.with_name(draft_name)
        self._in_place = False
        """A new file could not be what the old one is, so that one is written over."""

    def prepare(self) -> None:
        if not self._file.exists():
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._write_draft(0o666)
            return
        old = self._file.stat()
        self._in_place = old.st_nlink > 1
        if not self._in_place:
            try:
                self._write_draft(0o600)
                if (old.st_uid, old.st_gid) != ((new := self._draft.stat()).st_uid, new.st_gid):
                    os.chown(self._draft, old.st_uid, old.st_gid)
                # After chown, which clears setuid. This brings access control lists along.
                shutil.copystat(self._file, self._draft)
                os.utime(self._draft)
            except PermissionError:
                self._in_place = True

    def apply(self) -> None:
        if not self._in_place:
            self._draft.replace(self._file)
            return
        before = self._file.read_bytes()
        try:
            _write_over(self._file, self._content)
        except OSError:  # Such as a full disk, where the old content still has its room.
            _write_over(self._file, before)
            raise

    def discard(self) -> None:
        with suppress(OSError):
            self._draft.unlink()

    def _write_draft(self, mode: int) -> None:
        self.discard()  # One that a crash left.
        self._draft.touch(mode, exist_ok=False)
        _write_over(self._draft, self._content)


def _write_over(file: Path, content: bytes) -> None:
    with file.open("r+b") as stream:
        stream.write(content)
        stream.truncate()
        os.fsync(stream.fileno())
