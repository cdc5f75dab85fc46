"""Reading a file of the user's, to send it."""

from pathlib import Path

from surefoot.attachments.extract.limits import MAX_BYTES
from surefoot.kernel.errors import BadInput

MAX_UPLOAD_BYTES = MAX_BYTES + 1
"""One byte too many is enough for a file to be refused by name, while the others go through."""


def read_upload(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_UPLOAD_BYTES)
    except IsADirectoryError:
        raise BadInput(f"{path} is a folder. Name each file that you mean.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
