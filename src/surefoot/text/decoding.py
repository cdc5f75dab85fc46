"""A user's bytes as characters, and characters that can be bytes."""

import re
from itertools import islice
from typing import NamedTuple

# Among all the encodings that chardet knows, a short file often fits an obscure one best.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1252"),
)

# The second byte of a two-byte character may look like a letter or a sign.
_NOT_ASCII = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff]++[\x40-\x7e]*+)++")
_MOST_WORDS = 50_000
_CONTROL = re.compile(rb"[\x00-\x08]")


class Decoded(NamedTuple):
    text: str
    guess: str | None
    """The encoding that was used, if another fits almost as well."""


def decode(content: bytes) -> str:
    """Raises UnicodeError if the bytes are not text."""
    return decoded(content).text


def decoded(content: bytes) -> Decoded:
    if content.isascii() and not _has_control_bytes(content):
        return Decoded(content.decode(), None)

    import chardet  # It takes longer to load than most files take to read.

    best, *others = chardet.detect_all(
        _evidence(content), ignore_threshold=True, include_encodings=ENCODINGS
    )
    # It names none for what looks binary.
    if not (encoding := best["encoding"]):
        return Decoded(content.decode(), None)
    # Where UTF-8 fits, it wins outright.
    rivals = (other["confidence"] for other in others if other["encoding"] != "utf-8")
    close = max(rivals, default=0) > best["confidence"] / 2 and not content.isascii()
    return Decoded(content.decode(encoding, errors="replace"), encoding if close else None)


def encodable(text: str) -> str:
    """A lone surrogate, which a model or a file name can bring and UTF-8 cannot hold, becomes ?."""
    return text.encode(errors="replace").decode()


def _has_control_bytes(content: bytes) -> bool:
    """As UTF-16, UTF-32 and binary files do."""
    return bool(_CONTROL.search(content, 0, 4096))


def _evidence(content: bytes) -> bytes:
    """Each word that is not ASCII, once. A table's digits and repeats would drown them out."""
    if _has_control_bytes(content):  # Every byte counts.
        return content
    words = dict.fromkeys(word[0] for word in islice(_NOT_ASCII.finditer(content), _MOST_WORDS))
    # Without an end, "café" could be UTF-8 that was cut short.
    return b",".join(words) + (b"," if content[-1:].isascii() else b"")
