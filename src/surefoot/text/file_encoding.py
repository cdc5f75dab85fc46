"""Which encoding a file is to be read and written back in."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from surefoot.text.decoding import guessed_encoding

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16's, with which it starts.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# A file that needs nothing of the wider one may be read by a program that knows only the narrower.
_NARROWER = {"gb18030": "gbk", "big5hkscs": "big5", "cp932": "shift_jis", "cp1252": "iso8859-1"}
_DECLARATION = re.compile(
    rb"(?:(?:#[^\r\n]*+)?\r?\n)?#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
    rb"|<\?xml[^>]*?encoding=[\"']([-\w.]+)"
    rb"|\s*<(?s:.*?)<meta[^>]*?charset=[\"']?([-\w.]+)",
    re.IGNORECASE,
)
_TWO_BYTE = ("gb18030", "big5", "big5hkscs", "cp932", "cp949")
# In `señor`, ñ and o also make a Chinese character, but one would not stand inside a word.
_UNLIKE_LATIN = re.compile(rb"[\x80-\x9f]|[\xa0-\xff]{2}|(?<![A-Za-z0-9])[\xa0-\xff](?![a-z]{2})")
_SAMPLE_BYTES = 4096


def decoded_exactly(content: bytes, stated: str | None) -> tuple[bytes, str, str] | None:
    """Its byte order mark, its encoding, and a text that encodes to as many bytes as it has."""
    bom = next((bom for bom in _BOMS if content.startswith(bom)), b"")
    body = content[len(bom) :]
    for encoding in [_BOMS[bom]] if bom else _candidates(body, stated):
        with suppress(UnicodeError):
            text = body.decode(encoding, errors := error_handler(encoding))
            # A log may hold a stray NUL. Binary data is full of them.
            if len(text.encode(encoding, errors)) == len(body) and not _is_binary(text):
                return bom, encoding, text
    return None


def error_handler(encoding: str) -> str:
    """The one that loses no byte."""
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def declared_encoding(content: bytes) -> str | None:
    """As a script, an XML file or a web page names it at its start."""
    if found := _DECLARATION.match(content, 0, 1024):
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(found[found.lastindex or 0].decode()).name
            # It was legible as ASCII, so a claim to be UTF-16 is false.
            if found[0].decode("ascii", "ignore").encode(name).isascii():
                return "gbk" if name == "gb2312" else name
    return None


def _candidates(body: bytes, stated: str | None) -> Iterator[str]:
    if stated:
        yield codecs.lookup(stated).name
    if body.isascii():
        yield declared_encoding(body) or "utf-8"
    elif _is_utf8(body):
        yield "utf-8"
    if b"\0" in body:
        guess = guessed_encoding(body[:_SAMPLE_BYTES])
        yield from [guess] if guess in ("utf-16-le", "utf-16-be") else []
    elif declared := declared_encoding(body):
        yield declared
    if b"\0" not in body and (guess := guessed_encoding(body)):
        is_latin = guess in _TWO_BYTE and not _UNLIKE_LATIN.search(body)
        yield _narrowed(body, "cp1252" if is_latin else guess)
        yield "iso8859-1"


def _is_utf8(body: bytes) -> bool:
    """Also with a few damaged bytes. In other encodings, most bytes are invalid as UTF-8."""
    valid = body.decode(errors="ignore")
    beyond_ascii = len(valid) - len(valid.encode("ascii", "ignore"))
    return (len(body) - len(valid.encode())) * 4 <= beyond_ascii


def _narrowed(body: bytes, encoding: str) -> str:
    narrower = _NARROWER.get(encoding, encoding)
    is_enough = body.decode(narrower, "replace") == body.decode(encoding, "replace")
    return narrower if is_enough else encoding


def _is_binary(text: str) -> bool:
    return text.count("\0") > len(text) / 20
