"""The small signs that the model drops or mistakes: dashes, commas, boxes and lone noughts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr.doubt import SURE
from surefoot.attachments.extract.ocr.glyphs import Glyph, Print
from surefoot.attachments.extract.ocr.models import STRIP_HEIGHT, Character, spelt

DASHES, BULLETS, CURRENCIES = tuple("-−–—一_~"), tuple("•·●。"), tuple("$€£¥￥")
LONG_DASH = "—"
MINUS = re.compile(r"(?<![^ (])[−–](?=[$€£¥￥]?\d)")
AMOUNT = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,]\d{3}){2,}\.\d\d(?![.,]?\d)")
THOUSANDS_POINT = re.compile(r"(?<=\d)(?<!\d{4})(?<!\b0)\.(?=\d{3}(?!\d))")
TICKS = {box: marks.tick(box in "☑☒") for box in "□☐☑☒"}
NARROWEST_ONE = 0.55 * STRIP_HEIGHT
"""一 is as wide as any Chinese character, and a minus is not."""


def with_signs(characters: Sequence[Character], shown: Print) -> list[Character]:
    if alone := _lone_sign(characters, shown):
        return [alone]
    characters = _with_tails(_with_commas(_with_plain_minus(characters)), shown)
    characters = _with_ticks(characters, shown)
    for glyph, following in pairwise(shown.glyphs):
        rise = (shown.baseline - (glyph.top + glyph.bottom) / 2) / shown.capital
        is_close = following.left - glyph.right < STRIP_HEIGHT / 4
        if _is_flat(glyph) and 0.25 < rise < 0.7 and is_close and glyph.width < NARROWEST_ONE:
            _put_minus(characters, glyph, following)
    return characters


def _lone_sign(characters: Sequence[Character], shown: Print) -> Character | None:
    text = "".join(each.text for each in characters).strip()
    first, last = shown.glyphs[0], shown.glyphs[-1]
    middle = (first.left + last.right) / 2
    confidence = min((each.confidence for each in characters), default=0)
    if confidence > SURE and text.strip("一").isalnum():
        return None
    if len(text) <= len(shown.glyphs) <= 3 and all(map(_is_flat, shown.glyphs)):
        return Character(LONG_DASH if first.width > NARROWEST_ONE else "-", middle, 1)
    if text in BULLETS:
        return Character("•", middle, 1)
    if text in ("O", "o"):
        return Character("0", middle, confidence)
    return None


def _with_plain_minus(characters: Sequence[Character]) -> list[Character]:
    """Which of three dashes the model names before a figure is chance."""
    places = {found.start() for found in MINUS.finditer(spelt(characters))}
    return [each._replace(text="-") if at in places else each for at, each in enumerate(characters)]


def _with_commas(characters: Sequence[Character]) -> list[Character]:
    """In small print a comma looks like a point, but an amount has only one decimal point."""
    characters = list(characters)
    for found in AMOUNT.finditer(spelt(characters)):
        groups = re.split("[.,]", found[0])
        if "," in found[0] or max(map(int, groups)) > 255:  # or it may be a network address
            for at in range(found.start(), found.end() - 3):
                if not characters[at].text.isdigit():
                    characters[at] = characters[at]._replace(text=",", confidence=1)
    return characters


def _with_tails(characters: Sequence[Character], shown: Print) -> list[Character]:
    """A point before three digits is more likely a comma if it hangs below them."""
    characters = list(characters)
    for at in (found.start() for found in THOUSANDS_POINT.finditer(spelt(characters))):
        one, other = characters[at - 1], characters[at + 1]
        level = max(shown.glyph_of(one).bottom, shown.glyph_of(other).bottom)
        between = [
            each.bottom for each in shown.glyphs if one.at < each.left < each.right < other.at
        ]
        if max(between, default=0) > level + 0.07 * shown.capital:
            characters[at] = characters[at]._replace(text=",", confidence=0.5)
    return characters


def _with_ticks(characters: Sequence[Character], shown: Print) -> list[Character]:
    """The ink says whether a box is ticked. 口 and 田 stay as the model read them."""
    characters = [each._replace(text=TICKS.get(each.text, each.text)) for each in characters]
    for glyph in shown.glyphs:
        within = [each for each in characters if glyph.left < each.at < glyph.right]
        if all(each.text in (" ", *TICKS.values()) for each in within) and _is_box(glyph, shown):
            edge = glyph.width // 4
            inside = shown.ink[
                glyph.top + edge : glyph.bottom - edge, glyph.left + edge : glyph.right - edge
            ]
            tick = Character(marks.tick(inside.mean() > 0.08), (glyph.left + glyph.right) / 2, 1)
            characters = [*(each for each in characters if each not in within), tick]
    return sorted(characters, key=lambda each: each.at)


def _is_box(glyph: Glyph, shown: Print) -> bool:
    if glyph.height < STRIP_HEIGHT / 3 or not 0.65 < glyph.width / glyph.height < 1.3:
        return False
    ink = shown.ink[glyph.top : glyph.bottom, glyph.left : glyph.right]
    sides = ink[:3], ink[-3:], ink.T[:3], ink.T[-3:]
    return all(side.any(axis=0).mean() > 0.9 for side in sides)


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
    elif not before or (before.endswith(" ") and not before.rstrip().endswith(DASHES)):
        characters.insert(at, minus)


def _is_flat(glyph: Glyph) -> bool:
    return glyph.width > max(6, 1.6 * glyph.height) and glyph.height < STRIP_HEIGHT / 5
