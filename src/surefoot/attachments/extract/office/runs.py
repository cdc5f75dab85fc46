"""Runs of text, with those of their looks that change what they mean."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from surefoot.attachments import marks

Script = Literal["", "raised", "lowered"]

LEAST_SHIFT = 1.5
"""In points. Less than this only evens out a line."""
MOST_SHIFTED = 6
"""Characters. More are moved to line them up with a picture, and not as an exponent."""


class Look(NamedTuple):
    is_deleted: bool = False
    is_hidden: bool = False
    is_struck: bool = False
    script: Script = ""
    rise: float = 0
    """In points: text may be moved off the line without being called a superscript."""
    font: str = ""
    """Only if it is a symbol font."""

    def of_mark(self) -> "Look":
        """A mark of ours is deleted, hidden or struck with the text around it, and no more."""
        return Look(self.is_deleted, self.is_hidden, self.is_struck)


PLAIN = Look()
Run = tuple[str, Look]


def joined(runs: list[Run]) -> str:
    """Neighbours that look alike share one mark."""
    if all(look == PLAIN for _, look in runs):
        return "".join([text for text, _ in runs])
    if _is_small_print(runs):
        runs = [(text, look._replace(script="")) for text, look in runs]
    baseline = min((look.rise for text, look in runs if text.strip()), key=abs, default=0)
    pieces = []
    for is_hidden, alike in groupby(runs, lambda run: run[1].is_hidden):
        text = "".join(_with_strikes(alike, baseline))
        pieces.append(aside("hidden", text) if is_hidden else text)
    return "".join(pieces)


def aside(kind: marks.Kind, text: str) -> str:
    """Each line apart, so that the rows of a table stay rows."""
    return re.sub(r"\S(?:[^\n]*\S)?", lambda line: marks.aside(kind, line[0]), text)


def _is_small_print(runs: list[Run]) -> bool:
    """Forms raise a whole line of words, such as "(name in full)", only to make it small."""
    scripts = {look.script for text, look in runs if text.strip()}
    return len(scripts) == 1 and len("".join(text for text, _ in runs).split()) > 1


def _with_strikes(runs: Iterator[Run], baseline: float) -> Iterator[str]:
    for is_struck, alike in groupby(runs, lambda run: run[1].is_struck):
        text = "".join(_with_scripts(alike, baseline))
        yield marks.struck(text) if is_struck else text


def _with_scripts(runs: Iterator[Run], baseline: float) -> Iterator[str]:
    groups = groupby(runs, lambda run: _script(*run, baseline))
    pieces = [(script, "".join(text for text, _ in alike)) for script, alike in groups]
    texts = ["", *(text for _, text in pieces), ""]
    for (script, text), before, after in zip(pieces, texts, texts[2:], strict=False):
        match script:
            case "raised":
                yield marks.raised(text, after)
            case "lowered":
                yield marks.lowered(text, before, after)
            case _:
                yield text


def _script(text: str, look: Look, baseline: float) -> Script:
    if look.script or abs(look.rise - baseline) < LEAST_SHIFT or len(text.strip()) > MOST_SHIFTED:
        return look.script
    return "raised" if look.rise > baseline else "lowered"
