"""Arabic and Hebrew are drawn from left to right, like all else, and are read the other way.

PDFium turns some of a line around, ligatures included. That is undone first, so that words are
found as on any page, and each phrase is put in order last.
"""

import re
import unicodedata
from itertools import groupby

from surefoot.attachments.extract.page.wording import reads_leftwards

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
LETTER = re.compile(f"[{_LETTERS}]")

# PDFium spells these out in the right order if the font has one character for them.
_SPELLED_OUT = re.compile("ل[اأإآ]|ا?لله")
_NUMBER = r"[$€£₪#]?\d+(?:(?:[-+.,:/٫٬]|\^)\d+)*[%٪°]?"
_LATIN = rf"[^\W\d_{_LETTERS}]"
_LEFT_TO_RIGHT = rf"\d*{_LATIN}(?:[^{_LETTERS}()]*(?:{_LATIN}|\d))?|{_NUMBER}"
_UNIT = re.compile(rf"{_LEFT_TO_RIGHT}|.", re.DOTALL)
_STRETCH = re.compile(rf"[{_LETTERS}](?:(?:(?!{_LATIN}).)*[{_LETTERS}])?")


def as_drawn(text: str, boxes: list[list[float]], turn: int) -> list[int]:
    """The indexes of the characters, with those of each line from left to right."""
    left, top, right, bottom = boxes
    low, high = (bottom, top) if turn % 2 else (left, right)
    middles = [(a + b) * (0.5 if turn < 2 else -0.5) for a, b in zip(low, high, strict=True)]
    order: list[int] = []
    for line in re.finditer(r"[^\r\n]+|[\r\n]+", text):
        indexes = range(*line.span())
        if not LETTER.search(line[0]):
            order += indexes
            continue
        glyphs = [list(glyph) for _, glyph in groupby(indexes, lambda at: (low[at], high[at]))]
        for glyph in glyphs:
            if _SPELLED_OUT.fullmatch("".join(text[at] for at in glyph)):
                glyph.reverse()
        order += (at for glyph in _by_place(glyphs, text, middles) for at in glyph)
    return order


def _by_place(glyphs: list[list[int]], text: str, middles: list[float]) -> list[list[int]]:
    """A vowel sign goes to the left of its letter, wherever over it it stands."""
    glyphs.sort(key=lambda glyph: middles[glyph[0]])
    is_sign = [unicodedata.combining(text[glyph[0]]) and len(glyph) == 1 for glyph in glyphs]

    def place(at: int) -> tuple[int, bool]:
        near = range(max(at - 3, 0), min(at + 4, len(glyphs))) if is_sign[at] else ()
        letters = (n for n in near if not is_sign[n] and text[glyphs[n][0]] != " ")
        middle = middles[glyphs[at][0]]
        nearest = min(letters, key=lambda n: abs(middles[glyphs[n][0]] - middle), default=at)
        return nearest, not is_sign[at]

    return [glyphs[at] for at in sorted(range(len(glyphs)), key=place)]


def as_read(drawn: str, on_such_a_page: bool) -> str:
    """Numbers and Latin words keep their own direction."""
    if not LETTER.search(drawn):
        return drawn
    if on_such_a_page or reads_leftwards(drawn):
        return _reversed(drawn)
    return _STRETCH.sub(lambda found: _reversed(found[0]), drawn)


def _reversed(drawn: str) -> str:
    text = "".join(reversed(_UNIT.findall(drawn)))
    # Some fonts name a bracket by its shape and some by its meaning, so its place decides.
    text = re.sub(r"(?<!\S)\)(?=\w)", "(", text)
    return re.sub(r"(?<=\S)\((?!\w)", ")", text)
