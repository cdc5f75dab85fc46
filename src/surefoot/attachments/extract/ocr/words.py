"""From the characters of a line to words, each with its place and the model's confidence."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from surefoot.attachments.extract.ocr.lines import Line
from surefoot.attachments.extract.ocr.models import STRIP_HEIGHT, Character

WIDE_GAP = 0.55
"""Of a line's height. It parts two words though the model saw no blank."""


class Reading(NamedTuple):
    """Of one word."""

    characters: Sequence[Character]
    place: Line

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.characters)


def words(line: Line, strip: MatLike, characters: Sequence[Character]) -> Iterator[Reading]:
    if not line.is_level:
        yield Reading(characters, line)
        return
    inked = _ink(strip).any(axis=0)
    pixel = line.length / len(inked)
    columns = np.flatnonzero(inked)
    start, end = (columns[0], columns[-1] + 1) if len(columns) else (0, len(inked))
    printed = [at for at, each in enumerate(characters) if not each.text.isspace()]
    if not printed:
        return
    first = printed[0]
    for at, following in pairwise(printed):
        one, other = characters[at], characters[following]
        left, right = _widest_gap(inked, int(one.at), int(other.at))
        wide = WIDE_GAP * line.height * (1 + _is_half_blank(one) + _is_half_blank(other))
        if following > at + 1 or (right - left) * pixel > wide:
            yield Reading(
                characters[first : at + 1],
                line.between(line.left + start * pixel, line.left + left * pixel),
            )
            first, start = following, right
    yield Reading(
        characters[first : printed[-1] + 1],
        line.between(line.left + start * pixel, line.left + end * pixel),
    )


def _ink(strip: MatLike) -> MatLike:
    """Dark on light or light on dark, without rules and the tails of other lines."""
    grey = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY)
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    ink = ink != (ink.mean() > 0.5)
    ink[ink.mean(axis=1) > 0.85] = False
    ink[: STRIP_HEIGHT // 6] = ink[-STRIP_HEIGHT // 6 :] = False
    return ink


def _widest_gap(inked: MatLike, left: int, right: int) -> tuple[int, int]:
    """The whole of the widest blank that reaches between two columns."""
    columns = np.flatnonzero(inked)
    starts, ends = columns[:-1] + 1, columns[1:]
    widths = np.minimum(ends, right) - np.maximum(starts, left)
    if not len(widths) or widths.max() <= 0:
        return (left + right) // 2 - 2, (left + right) // 2 + 2
    return starts[widths.argmax()], ends[widths.argmax()]


def _is_half_blank(character: Character) -> bool:
    """As Chinese punctuation is."""
    sign = character.text[0]
    return unicodedata.category(sign)[0] == "P" and unicodedata.east_asian_width(sign) in "WFA"
