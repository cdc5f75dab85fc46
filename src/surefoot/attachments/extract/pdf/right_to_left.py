"""Arabic and Hebrew are drawn from left to right, like all else, and are read the other way.

PDFium turns some of a line around, ligatures included. That is undone first, so that words are
found as on any page, and each phrase is put in order last.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from surefoot.attachments.extract.page.wording import reads_leftwards

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
LETTER = re.compile(f"[{_LETTERS}]")

# These are slow to compile, and few files need them.
_NUMBER = r"[$€£₪#]?\d+(?:(?:[-+.,:/٫٬]|\^)\d+)*[%٪°]?"
_LATIN = rf"[^\W\d_{_LETTERS}]"
_LEFT_TO_RIGHT = rf"\d*{_LATIN}(?:[^{_LETTERS}()]*(?:{_LATIN}|\d))?|{_NUMBER}"
_UNIT = rf"{_LEFT_TO_RIGHT}|."
_STRETCH = rf"[{_LETTERS}](?:(?:(?!{_LATIN}).)*[{_LETTERS}])?"


class _Glyph(NamedTuple):
    indexes: list[int]
    """Of its characters. A ligature has several."""
    left: float
    right: float
    height: float
    is_sign: bool


def as_drawn(text: str, boxes: list[list[float]], turn: int) -> list[int]:
    """The indexes of the characters, each line's from left to right. `len(text)` is a blank."""
    left, top, right, bottom = boxes
    if turn % 2:
        left, top, right, bottom = bottom, right, top, left
    if turn > 1:
        left, right = [-x for x in right], [-x for x in left]
    order: list[int] = []
    for line in re.finditer(r"[^\r\n]+|[\r\n]+", text):
        if not LETTER.search(line[0]):
            order += range(*line.span())
            continue
        glyphs: list[_Glyph] = []
        # A blank with no width is PDFium's guess, and is often out of place.
        drawn = (at for at in range(*line.span()) if text[at] != " " or left[at] < right[at])
        for (start, end), alike in groupby(drawn, lambda at: (left[at], right[at])):
            own = list(alike)
            letters = "".join(text[at] for at in own)
            if len(own) > 1 and letters in _ligatures() and letters[::-1] not in _ligatures():
                own.reverse()
            is_sign = all(map(unicodedata.combining, letters))
            glyphs.append(_Glyph(own, start, end, top[own[0]] - bottom[own[0]], is_sign))
        order += _from_the_left(glyphs, blank=len(text))
    return order


@cache
def _ligatures() -> set[str]:
    """Where a font names one of these by its own code, PDFium spells it out in the right order."""
    codes = (*range(0xFB1D, 0xFDFA), *range(0xFEF5, 0xFEFD))
    return {unicodedata.normalize("NFKC", chr(code)) for code in codes}


def _from_the_left(glyphs: list[_Glyph], blank: int) -> Iterator[int]:
    """A vowel sign goes to the left of its letter, wherever over it it stands."""
    letters = sorted((g for g in glyphs if not g.is_sign), key=lambda g: g.left + g.right) or glyphs
    rights, signs = [letter.right for letter in letters], defaultdict[int, list[int]](list)
    for sign in (glyph for glyph in glyphs if glyph.is_sign and letters is not glyphs):
        signs[bisect_left(rights, (sign.left + sign.right) / 2, hi=len(rights) - 1)] += sign.indexes
    height = max(letter.height for letter in letters)
    for at, letter in enumerate(letters):
        if at and letter.left - rights[at - 1] > 0.14 * height:
            yield blank
        yield from signs[at] + letter.indexes


def as_read(drawn: str, on_such_a_page: bool) -> str:
    """Numbers and Latin words keep their own direction."""
    if not LETTER.search(drawn):
        return drawn
    if on_such_a_page or reads_leftwards(drawn):
        return _reversed(drawn)
    return re.sub(_STRETCH, lambda found: _reversed(found[0]), drawn)


def _reversed(drawn: str) -> str:
    text = "".join(reversed(re.findall(_UNIT, drawn)))
    # Some fonts name a bracket by its shape and some by its meaning, so its place decides.
    text = re.sub(r"(?<!\S)\)(?=\w)", "(", text)
    return re.sub(r"(?<=\S)\((?!\w)", ")", text)
