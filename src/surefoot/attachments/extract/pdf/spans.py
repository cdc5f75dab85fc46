"""Cuts a page's glyphs into spans: text in one setting, with no gap wider than a blank."""

import re
from bisect import bisect_left
from itertools import compress, count, pairwise, repeat
from operator import gt, ne, sub
from typing import NamedTuple

from surefoot.attachments.extract.pdf.glyphs import Glyphs
from surefoot.attachments.extract.pdf.settings import Setting

WIDEST_BLANK = 0.36
"""Of the font's size."""

FILLER = re.compile(r"_{3,}|\.{5,}")
"""A line to write on, which something else may be written over."""
_AT_EVERY_BLANK = re.compile(r"\s+")
# The columns of a tight table may be only a blank apart.
_BESIDE_NUMBERS = re.compile(r"\s(?:(?<=[\d%\n].)|(?<=\n)|(?=[-+−(<$€£¥]?\d))", re.DOTALL)


class Span(NamedTuple):
    """Lengths are on the page as `setting.turn` turns it, from PDF's origin."""

    text: str
    left: float
    right: float
    setting: Setting
    follows_blank: bool
    first: int
    stop: int
    """Its glyphs are those from `first` up to here."""
    is_struck: bool = False


def spans_of(glyphs: Glyphs, by_word: bool) -> list[Span]:
    """Whole lines are cheaper than words, but only words leave room for rules and fields."""
    text, settings = glyphs.text, glyphs.settings
    if not settings:
        return []
    ends = [
        found.end() for found in (_AT_EVERY_BLANK if by_word else _BESIDE_NUMBERS).finditer(text)
    ]
    if "___" in text or "....." in text:
        ends = sorted(ends + [at for found in FILLER.finditer(text) for at in found.span()])
    cuts = list(map(bisect_left, repeat(glyphs.places), ends))
    changes = compress(count(1), map(ne, settings, settings[1:]))
    spans: list[Span] = []
    for first, stop in pairwise([0, *changes, len(settings)]):
        own = cuts[bisect_left(cuts, first) : bisect_left(cuts, stop)]
        spans += _cut(glyphs, first, stop, own)
    return spans


def part_of(glyphs: Glyphs, span: Span, first: int, stop: int) -> Span:
    starts, ends = glyphs.extents(span.setting.turn, first, stop)
    return _span(glyphs, first, stop, starts[0], ends[-1], span.setting)


def _cut(glyphs: Glyphs, first: int, stop: int, cuts: list[int]) -> list[Span]:
    setting = _as_drawn(glyphs, first, stop)
    starts, ends = glyphs.extents(setting.turn, first, stop)
    if setting.is_slanted:
        return [_span(glyphs, first, stop, starts[0], ends[-1], setting)]
    gaps = map(abs, map(sub, starts[1:], ends))
    wide = compress(count(1), map(gt, gaps, repeat(WIDEST_BLANK * setting.size)))
    # The letters of a ligature all have its box.
    cuts += (first + at for at in wide if starts[at] != starts[at - 1])
    spans = [
        _span(glyphs, start, end, starts[start - first], ends[end - 1 - first], setting)
        for start, end in pairwise(sorted({first, *cuts, stop}))
    ]
    if setting.turn == glyphs.settings[first].turn:
        return spans
    # The lines of a font that writes downward are told apart by their left edges.
    return [s._replace(setting=setting._replace(baseline=-glyphs.left[s.first])) for s in spans]


def _span(
    glyphs: Glyphs, first: int, stop: int, left: float, right: float, setting: Setting
) -> Span:
    start, text = glyphs.places[first], glyphs.text
    own = text[start : glyphs.places[stop - 1] + 1]
    follows_blank = first > 0 and start > glyphs.places[first - 1] + 1 and text[start - 1] != "\n"
    return Span(own, left, right, setting, follows_blank, first, stop)


def _as_drawn(glyphs: Glyphs, first: int, stop: int) -> Setting:
    """A font may write downward, or have a scale of its own. Only its glyphs tell."""
    setting = glyphs.settings[first]
    if setting.turn or setting.is_slanted:
        return setting
    size, left, top = setting.size, glyphs.left, glyphs.top
    if size < 2:
        return setting._replace(
            size=max(size, max(top[first:stop]) - min(glyphs.bottom[first:stop]))
        )
    if (
        stop - first > 1
        and top[first] - top[first + 1] > size / 2 > abs(left[first] - left[first + 1]) * 4
    ):
        return setting._replace(turn=3)
    return setting
