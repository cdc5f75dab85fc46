"""Text that wastes no tokens."""

import re
from collections.abc import Iterable

from surefoot.documents.extract import refusals
from surefoot.documents.extract.limits import MAX_CHARS

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff]")
DATA_URI = re.compile(r"data:[\w/+.;=-]{0,80};base64,[A-Za-z0-9+/=]+")
PADDING = re.compile(r"(?<=\S) {2,}")
LONG_RULE = re.compile(r"([-=_.*─])\1{5,}")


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
