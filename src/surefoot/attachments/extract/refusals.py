"""Why a file is not read. Each reason ends a sentence that starts with the file's name."""

from surefoot.attachments.extract.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_CHARS,
    MAX_DEPTH,
    MAX_FILES,
    MAX_PAGES,
    MAX_SECONDS,
    MAX_UNPACKED_BYTES,
    MB,
)


class Refusal(Exception):
    """Raised by a reader, with one of the reasons below."""


class OnlyPictures(Refusal):
    """The body of a document holds nothing else. They go to OCR, where they can be taken out."""

    def __init__(self, margins: str = "") -> None:
        super().__init__(PICTURES_INSIDE)
        self.margins = margins


PICTURES_INSIDE = "holds only pictures (scanned?), which OCR cannot reach. Save it as PDF."
SCANNED = "holds only pictures (scanned?), and OCR found no text in them. Send a sharper scan."
ENCRYPTED = "is encrypted (password-protected). Save a copy without the password."
DAMAGED = "is damaged, or is not what its name says. Open it and save a new copy."
EMPTY = "is empty: it holds no text. Check that it is the right file."
UNSUPPORTED = "is in an unsupported format. Save its text as PDF, DOCX, XLSX or UTF-8 text."
IMAGE = "is an image of a kind that is unsupported. Save it as PNG or JPEG."
ARCHIVE = "is an archive of a kind that is unsupported. Unpack it, or make a zip file of it."
HIDDEN = "is hidden, so it was skipped. Attach it by its own name if you mean it."
NOT_A_FILE = "is a link or a device, so it was skipped. Attach the file itself."
FORBIDDEN = "could not be opened. Check its permissions."

_SPLIT = "Split it into smaller files."
TOO_BIG = f"is too large (over {MAX_BYTES // MB} MB). {_SPLIT}"
TOO_BIG_UNPACKED = f"is too large (over {MAX_UNPACKED_BYTES // MB} MB unpacked). {_SPLIT}"
TOO_LONG = f"is too large (over {MAX_CHARS:,} characters of text). {_SPLIT}"
TOO_MANY_CELLS = f"is too large (over {MAX_CELLS:,} filled cells). {_SPLIT}"
TOO_MANY_PAGES = f"is too large (over {MAX_PAGES:,} pages). {_SPLIT}"
TOO_COMPLEX = f"is too large or too complex to read within the memory limit. {_SPLIT}"
TOO_SLOW = f"took too long to read (over {MAX_SECONDS} seconds). {_SPLIT}"
TOO_MANY_FILES = f"is too large (over {MAX_FILES} files, with those beside it). Send fewer at once."
TOO_DEEP = f"is nested inside more than {MAX_DEPTH} files, so it was skipped. Attach it by itself."
