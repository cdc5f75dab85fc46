"""Rich text, of which only the styles that change its meaning are kept."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from surefoot.attachments import marks


class Style(NamedTuple):
    is_struck: bool = False
    shift: int = 0
    """Above 0 for raised text, and below 0 for lowered text."""


PLAIN = Style()

Run = tuple[str, Style]


def marked(runs: Iterable[Run]) -> str:
    """Neighbours of one style share a mark, wherever an editor happened to split them."""
    spans = [
        ("".join(text for text, _ in alike), style)
        for style, alike in groupby((run for run in runs if run[0]), key=lambda run: run[1])
    ]
    texts = ["", *(text for text, _ in spans), ""]
    shifted = [
        (_shifted(text, style.shift, texts[at], texts[at + 2]), style.is_struck)
        for at, (text, style) in enumerate(spans)
    ]
    return "".join(
        (marks.struck if is_struck else str)("".join(text for text, _ in alike))
        for is_struck, alike in groupby(shifted, key=lambda span: span[1])
    )


def _shifted(text: str, shift: int, before: str, after: str) -> str:
    if shift > 0:
        return marks.raised(text, after)
    return marks.lowered(text, before, after) if shift else text
