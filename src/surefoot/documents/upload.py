from pathlib import Path

from surefoot.documents.extract.limits import MAX_BYTES
from surefoot.kernel.errors import BadInput

MAX_UPLOAD_BYTES = MAX_BYTES + 1
"""One byte too many is enough for a file to be refused by name, while the others go through."""


def read_upload(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_UPLOAD_BYTES)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
