"""From the characters of a line to words, each with its place."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from surefoot.attachments.extract.ocr.doubt import with_illegible
from surefoot.attachments.extract.ocr.glyphs import Glyph, printed
from surefoot.attachments.extract.ocr.lines import Line
from surefoot.attachments.extract.ocr.models import STEP, STRIP_HEIGHT, Array, Character
from surefoot.attachments.extract.ocr.signs import LONG_DASH, with_signs
from surefoot.attachments.extract.ocr.styles import marked, styled

WIDE_GAP = 0.55 * STRIP_HEIGHT
"""It parts two words though the model saw no blank."""


class Reading(NamedTuple):
    """Of one word."""

    characters: Sequence[Character]
    place: Line

    @property
    def text(self) -> str:
        return marked(self.characters)


def words(line: Line, strip: Array, characters: Sequence[Character]) -> Iterator[Reading]:
    shown = printed(strip, characters)
    if shown:
        characters = with_illegible(with_signs(characters, shown), shown)
    if not (solid := [at for at, each in enumerate(characters) if not each.text.isspace()]):
        return
    if not (shown and line.is_level):
        level = line if line.is_level else Line(line.x, line.y, line.height / 2, line.height)
        yield Reading(characters[solid[0] : solid[-1] + 1], level)
        return
    characters, pixel = styled(characters, shown), line.length / strip.shape[1]

    def reading(first: int, last: int, left: float, right: float) -> Reading:
        place = line.between(line.left + left * pixel, line.left + max(right, left + 1) * pixel)
        return Reading(characters[first : last + 1], place)

    first, start = solid[0], shown.glyphs[0].left
    for at, following in pairwise(solid):
        one, other = characters[at], characters[following]
        left, right = _widest_gap(shown.glyphs, one.at, other.at)
        is_wide = right - left > WIDE_GAP * (1 + _is_half_blank(one) + _is_half_blank(other))
        if is_wide or following > at + 1:
            yield reading(first, at, start, left)
            first, start = following, right
    yield reading(first, solid[-1], start, shown.glyphs[-1].right)


def with_ones(readings: Sequence[Reading]) -> list[Reading]:
    """A long dash that stands alone is 一 if 二 stands alone below it."""
    twos = [each.place for each in readings if each.text == "二"]

    def is_one(reading: Reading) -> bool:
        x, y = reading.place.x, reading.place.y
        return reading.text == LONG_DASH and any(
            two.left < x < two.right and two.y > y for two in twos
        )

    return [
        each._replace(characters=[Character("一", 0, 1)]) if is_one(each) else each
        for each in readings
    ]


def _widest_gap(glyphs: Sequence[Glyph], left: float, right: float) -> tuple[float, float]:
    """The whole of the blank that takes up most of the way between two places."""
    gaps = [
        (one.right, other.left)
        for one, other in pairwise(glyphs)
        if one.right < right and other.left > left
    ]
    unseen = (left + right - STEP) / 2, (left + right + STEP) / 2
    return max(gaps, key=lambda gap: min(gap[1], right) - max(gap[0], left), default=unseen)


def _is_half_blank(character: Character) -> bool:
    """As Chinese punctuation is."""
    sign = character.text[0]
    return unicodedata.category(sign)[0] == "P" and unicodedata.east_asian_width(sign) in "WFA"
