"""The headers and footers that Excel prints, which are written in codes such as &C and &P."""

import re
from collections.abc import Iterator
from typing import Literal

from surefoot.attachments import marks
from surefoot.attachments.extract.office.rich_text import marked
from surefoot.attachments.extract.office.runs import PLAIN, Run

PIECE = re.compile(r'&("[^"]*"|K[0-9A-Fa-f+-]{6}|P[+-]\d+|\[\w+\]|\d+|.)|[^&]+', re.DOTALL)
FIELD = "\0"
"""Stands for the page's number, the date or the file's name, which printing fills in."""
WITH_ITS_WORDS = re.compile(
    r"(?i)(?:\b(?:page|seite|p[aá]gina|страница) *|[第共] *)?\0"
    r"(?: *[页頁][，,]?| *(?:of|von|de|/)(?= *\0))?"
)


def read(kind: Literal["header", "footer"], codes: str) -> str:
    return aside(kind, marked(_runs(codes)))


def aside(kind: Literal["header", "footer"], text: str) -> str:
    """Nothing, if it only numbers the pages."""
    text = WITH_ITS_WORDS.sub("", text)
    return marks.aside(kind, text) if re.search(r"\w", text) else ""


def _runs(codes: str) -> Iterator[Run]:
    look = PLAIN
    for piece in PIECE.finditer(codes):
        match piece[1] and piece[1][0]:
            case None:
                yield piece[0], look
            case "&":
                yield "&", look
            case "L" | "C" | "R":
                yield " ", (look := PLAIN)
            case "S":
                look = look._replace(is_struck=not look.is_struck)
            case "X" | "Y" as code:
                script = "raised" if code == "X" else "lowered"
                look = look._replace(script="" if look.script else script)
            case "P" | "N" | "D" | "T" | "F" | "A" | "Z" | "[":
                yield FIELD, PLAIN
            case _:
                pass
