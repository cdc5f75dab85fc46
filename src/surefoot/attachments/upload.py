"""Reading a file or a folder of the user's, to send it."""

import os
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_BYTES, MAX_FILES
from surefoot.kernel.errors import BadInput
from surefoot.text.decoding import encodable

MAX_UPLOAD_BYTES = MAX_BYTES + 1
"""One byte too many is enough for a file to be refused by name, while the others go through."""


class Upload(NamedTuple):
    name: str
    content: bytes


def upload_of(path: Path) -> Upload:
    """A folder travels as a zip file."""
    if not (folder := path.expanduser()).is_dir():
        return Upload(path.name, read_upload(path))
    try:
        if not any(folder.iterdir()):
            raise BadInput(f"The folder {path} is empty. Check that it is the right one.")
        return Upload(f"{folder.resolve().name}.zip", _packed(folder))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def read_upload(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_UPLOAD_BYTES)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def _packed(folder: Path) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as archive:
        # Far enough past the limit that the litter, which does not count, cannot hide it.
        for path in islice(_files(folder), 3 * MAX_FILES):
            entry = ZipInfo(encodable(path.relative_to(folder).as_posix()))
            content, refusal = _content(path)
            entry.comment = refusal.encode()
            archive.writestr(entry, content)
            if packed.tell() > MAX_BYTES:
                break
    return packed.getvalue()[:MAX_UPLOAD_BYTES]


def _files(folder: Path) -> Iterator[Path]:
    """A folder that is hidden, linked or closed to us counts as one file."""
    for path in sorted(folder.iterdir()):
        is_entered = path.is_dir() and not (path.is_symlink() or path.name.startswith("."))
        yield from _files(path) if is_entered and os.access(path, os.R_OK | os.X_OK) else [path]


def _content(path: Path) -> tuple[bytes, str]:
    """Or why it is left out. What is hidden may be secret, so only its name leaves the machine."""
    if path.name.startswith("."):
        return b"", ""
    if path.is_symlink() or not (path.is_file() or path.is_dir()):
        return b"", refusals.NOT_A_FILE
    try:
        return (
            (b"", refusals.TOO_BIG) if path.stat().st_size > MAX_BYTES else (path.read_bytes(), "")
        )
    except OSError:
        return b"", refusals.FORBIDDEN
