"""Bytes to characters, and characters to text that wastes no tokens."""

import re
from collections.abc import Iterable

from surefoot.documents.extract import refusals
from surefoot.documents.extract.limits import MAX_BYTES, MAX_CHARS

# Among all the encodings that chardet knows, a short file often fits an obscure one best.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1252"),
)

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff]")
DATA_URI = re.compile(r"data:[\w/+.;=-]{0,80};base64,[A-Za-z0-9+/=]+")
PADDING = re.compile(r"(?<=\S) {2,}")
LONG_RULE = re.compile(r"([-=_.*─])\1{5,}")


def decode(content: bytes) -> str:
    """Raises UnicodeError if the bytes are not text."""
    import chardet

    encoding = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    # It names none for a file that starts like a binary one, as "BMI,age" does.
    return content.decode(encoding, errors="replace") if encoding else content.decode()


def tidy(text: str, *, keep_spacing: bool = False) -> str:
    """Indentation always stays. `keep_spacing` is for code, where the rest may matter too."""
    text = DATA_URI.sub("data:", text)
    if len(text) > MAX_CHARS:
        raise refusals.Refusal(refusals.TOO_LONG)
    text = INVISIBLE.sub("", text)
    if not keep_spacing:
        text = LONG_RULE.sub(r"\1\1\1", PADDING.sub(" ", text.replace("\xa0", " ")))
    text = "\n".join(line.rstrip() for line in text.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", text).strip("\n")
    if not text:
        raise refusals.Refusal(refusals.EMPTY)
    return text


def table(rows: Iterable[Iterable[tuple[int, str]]]) -> str:
    """A line for each row of (column, text) cells, without empty rows or empty columns."""
    filled: list[dict[int, str]] = []
    size = 0
    for row in rows:
        cells = {at: " ".join(words) for at, cell in row if (words := cell.split())}
        if cells:
            filled.append(cells)
            size += sum(map(len, cells.values())) + len(" | ") * (len(cells) - 1)
        if size > MAX_CHARS:  # now, rather than after a million more rows
            raise refusals.Refusal(refusals.TOO_LONG)
    columns = sorted(set[int]().union(*filled))
    widths = {at: width for width, at in enumerate(columns, 1)}
    return "\n".join(
        " | ".join(
            row.get(at, "").replace("|", r"\|") for at in columns[: widths[max(row)]]
        ).strip()
        for row in filled
    )
