"""Raised digits and struck text, which the model reads as if they were plain."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import cv2
import numpy as np

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr.glyphs import Print, runs
from surefoot.attachments.extract.ocr.models import STRIP_HEIGHT, Character

SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", strict=True))
SHORTEST_STRIKE = STRIP_HEIGHT + 3
"""Longer than any stroke of one character."""
MOST_BLUR = 4.5
"""Beyond it, letters run together as if they were struck."""


def styled(characters: Sequence[Character], shown: Print) -> list[Character]:
    characters = list(characters)
    is_raised = False
    for at, each in reversed(list(enumerate(characters))):
        if is_raised := _is_raised(each, shown, is_raised):
            characters[at] = each._replace(
                text=SUPERSCRIPTS.get(each.text, each.text), style="raised"
            )
    for left, right in _strikes(shown) if shown.blur < MOST_BLUR else ():
        crossed = {at: each for at, each in enumerate(characters) if left < each.at < right}
        # The strokes of two or three Chinese characters can run together, as in 十一.
        if sum(1 + each.text.isascii() for each in crossed.values() if each.text.isalnum()) >= 4:
            for at, each in crossed.items():
                characters[at] = each._replace(style="struck")
    return characters


def marked(characters: Sequence[Character]) -> str:
    text = ""
    for style, backwards in groupby(reversed(characters), lambda each: each.style):
        run = "".join(each.text for each in reversed(list(backwards)))
        if style == "raised":
            run = marks.raised(run, after=text)
        text = (marks.struck(run) if style == "struck" else run) + text
    return text


def _is_raised(character: Character, shown: Print, is_next_raised: bool) -> bool:
    is_sign = character.text in "-−+" and is_next_raised
    if not (is_sign or character.text.isdecimal()):
        return character.text in SUPERSCRIPTS
    glyph = shown.glyph_of(character)
    foot, head = ((shown.baseline - y) / shown.capital for y in (glyph.bottom, glyph.top))
    return foot > 0.45 if is_sign else foot > 0.28 and head > max(0.85, foot + 0.4)


def _strikes(shown: Print) -> Iterator[tuple[int, int]]:
    """Where a thin line runs through the middle of the letters."""
    ink, _, baseline, capital, _ = shown
    kernel = np.ones((1, SHORTEST_STRIKE), np.uint8)
    strokes = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=0)
    middle = strokes[max(0, int(baseline - 0.65 * capital)) : int(baseline - 0.22 * capital)]
    for left, right in runs(middle.sum(axis=0) > 0):
        # Heavy letters touch too, but no bare line shows between them.
        is_bare = ink[:, left:right].sum(axis=0) < 0.2 * capital
        if len(runs(is_bare)) >= (right - left) / capital / 2:
            yield left, right
