"""Dashes, which the model drops, or takes for the Chinese 一, when little stands beside them."""

from collections.abc import Sequence
from itertools import pairwise

from surefoot.attachments.extract.ocr.glyphs import Glyph, Print
from surefoot.attachments.extract.ocr.models import STRIP_HEIGHT, Character

DASHES, BULLETS, CURRENCIES = "-−–—一_~", "•·●。", "$€£¥￥"
NARROWEST_ONE = 0.55 * STRIP_HEIGHT
"""一 is as wide as any Chinese character, and a minus is not."""


def with_signs(characters: Sequence[Character], shown: Print) -> list[Character]:
    text = "".join(each.text for each in characters).strip()
    if len(shown.glyphs) == 1 and len(text) < 2:
        (glyph,) = shown.glyphs
        middle = (glyph.left + glyph.right) / 2
        if _is_flat(glyph):
            is_one = text == "一" and glyph.width > NARROWEST_ONE
            return [Character("一" if is_one else "-", middle, 1)]
        if text and text in BULLETS:
            return [Character("•", middle, 1)]

    characters = list(characters)
    for glyph, following in pairwise(shown.glyphs):
        rise = (shown.baseline - (glyph.top + glyph.bottom) / 2) / shown.capital
        is_close = following.left - glyph.right < STRIP_HEIGHT / 4
        if _is_flat(glyph) and 0.25 < rise < 0.7 and is_close and glyph.width < NARROWEST_ONE:
            _put_minus(characters, glyph, following)
    return characters


def _put_minus(characters: list[Character], glyph: Glyph, following: Glyph) -> None:
    """If a figure starts after the glyph, and the model read no sign before it."""
    starts = (
        at for at, each in enumerate(characters) if each.at > glyph.right and each.text != " "
    )
    if (at := next(starts, None)) is None or characters[at].at > following.right:
        return
    if not (characters[at].text.isdigit() or characters[at].text in CURRENCIES):
        return
    before = "".join(each.text for each in characters[:at])
    minus = Character("-", (glyph.left + glyph.right) / 2, 1)
    if before.endswith("一"):
        characters[at - 1] = minus
    elif not before or (before.endswith(" ") and not before.rstrip().endswith(tuple(DASHES))):
        characters.insert(at, minus)


def _is_flat(glyph: Glyph) -> bool:
    return glyph.width > max(6, 1.6 * glyph.height) and glyph.height < STRIP_HEIGHT / 5
