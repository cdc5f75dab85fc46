"""A user's bytes as characters, and characters that can be bytes."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

# Among all the encodings that chardet knows, a short file often fits an obscure one best.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1252"),
)
_RARER = (
    *("euc_jis_2004", "iso8859-2", "koi8-r", "cp874"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
)

# The second byte of a two-byte character may look like a letter or a sign.
_NOT_ASCII = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff]++[\x40-\x7e]*+)++")
_MOST_WORDS = 50_000
_SHORT_BYTES = 16
"""Beyond ASCII. From so few, chardet can be sure and wrong."""
_SURE = 0.055
_COMMON_CHINESE = {
    "GB18030": re.compile(rb"(?:[\xa1\xa3\xb0-\xd7][\xa1-\xfe]|[\0-\x7f])+"),
    "Big5": re.compile(rb"(?:[\xa1-\xc6][\x40-\x7e\xa1-\xfe]|[\0-\x7f])+"),
}
# Two bytes of Chinese can also be one letter of UTF-8: 女 is Ů.
_SURELY_UTF8 = re.compile(r"[A-Za-z\u0800-\U0010ffff]|\A[,\xa0-\xbf×÷]+\Z")
_OF_AN_ALPHABET = re.compile(r"(?!.*(.)\1)(?:(?:[à-ÿ]|[Ά-ώ]++|[Ѐ-џ]++|[\u05d0-\u06ff]++)(?:,|\Z))+")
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
    if not (guess := _guess(content)):
        return Decoded(content.decode(), None)
    encoding, in_doubt = guess
    return Decoded(content.decode(encoding, errors="replace"), encoding if in_doubt else None)


def guessed_encoding(content: bytes) -> str | None:
    """By Python's name for it, and a rarer one if that fits far better. None if it looks binary."""
    import chardet

    if not (guess := _guess(content)):
        return None
    encoding, evidence = guess[0], _evidence(content)
    if sum(byte > 0x7F for byte in evidence[:1000]) > _SHORT_BYTES:
        common = chardet.detect(evidence, include_encodings=ENCODINGS)
        rare = chardet.detect(evidence, include_encodings=ENCODINGS + _RARER)
        if rare["encoding"] and rare["confidence"] > max(2 * common["confidence"], _SURE):
            encoding = rare["encoding"]
    return codecs.lookup(encoding).name


def _guess(content: bytes) -> tuple[str, bool] | None:
    """The encoding, and whether another fits almost as well."""
    import chardet  # It takes longer to load than most files take to read.

    best, *others = chardet.detect_all(
        evidence := _evidence(content), ignore_threshold=True, include_encodings=ENCODINGS
    )
    # It names none for what looks binary.
    if not (encoding := best["encoding"]):
        return None
    # Where UTF-8 fits, it wins outright.
    rival = max((x["confidence"] for x in others if x["encoding"] != "utf-8"), default=0)
    in_doubt = rival > best["confidence"] / 2 and not content.isascii()
    if 0 < sum(byte > 0x7F for byte in evidence[:1000]) <= _SHORT_BYTES:
        is_sure = best["confidence"] >= max(_SURE, 3 * rival)
        if second := _second_look(evidence, encoding, is_sure=is_sure):
            encoding, in_doubt = second, True
    return encoding, in_doubt


def _second_look(evidence: bytes, encoding: str, *, is_sure: bool) -> str | None:
    """The best guess for a few words, if they could well be Chinese in another encoding."""
    fitting = [name for name, common in _COMMON_CHINESE.items() if common.fullmatch(evidence)]
    if _has_control_bytes(evidence) or not (others := [x for x in fitting if x != encoding]):
        return None
    if encoding.lower().startswith("utf-8"):
        if _SURELY_UTF8.search(words := evidence.decode(errors="replace")):
            return None
        return encoding if _OF_AN_ALPHABET.fullmatch(words) else others[0]
    if encoding not in _COMMON_CHINESE:
        return encoding
    return others[0] if encoding not in fitting else None if is_sure else encoding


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
