"""Tick boxes that are drawn with lines, and ticks that are drawn into printed boxes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import TypeVar

from surefoot.attachments import marks
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.pdf.frames import Bounds, Box, Frame
from surefoot.attachments.extract.pdf.rules import SMALL, Figure

PRINTED = "☐□❏❑"
TYPED = frozenset("xX×✓✔✗✘✕√")
LEAST_SIDE, LEAST_SIDE_ALONE = 6, 8
"""Points, beside a word and far from it. A chart's markers are smaller."""
MAX_SQUARES = 600
"""On one page. More are a chart's."""
PALE = 224
"""Each channel of a fill that is still an empty box's."""

Placed = TypeVar("Placed", Box, Word)
Near = Callable[[float, float], list[Placed]]


def with_ticks(
    words: list[Word], rules: list[Box], figures: list[Figure], others: list[Bounds], frame: Frame
) -> tuple[list[Word], list[Box]]:
    """The words with the boxes among them, and the rules without the boxes' sides.

    `others` are what else may be a tick: pictures and annotations.
    """
    inked = [box for box in map(frame.box, others) if max(_width(box), _height(box)) <= SMALL]
    inked += (frame.box(each.bounds) for each in figures if not each.is_box)
    ink_by = _by_height(inked)
    if inked:
        words = [_printed(word, ink_by) if word.text[:1] in PRINTED else word for word in words]
    squares = [(frame.box(each.bounds), each) for each in figures if _is_square(each)]
    if not 0 < len(squares) <= MAX_SQUARES:
        return words, rules

    words_by, rules_by = _by_height(words), _by_height(rules)
    # A browser strokes its tick on a filled square. An icon's shapes are filled.
    strokes_by = _by_height(frame.box(f.bounds) for f in figures if not (f.is_box or f.fill))
    solid = [box for box, each in squares if _is_solid(each) and not _has_tick(box, strokes_by)]
    found: list[tuple[Box, Word]] = []
    typed: set[Word] = set()
    blots_by = _by_height(frame.box(each.bounds) for each in figures if _is_solid(each))
    for box in (box for box, each in squares if each.is_stroked or _is_solid(each)):
        line = words_by(box.top, box.bottom)
        inside = {word for word in line if word.left < box.right - 1 and word.right > box.left + 1}
        label = min((w for w in line if w not in inside), key=lambda w: _gap(box, w), default=None)
        if label is None or not _is_label(label, box) or any(w.text not in TYPED for w in inside):
            continue
        is_known = any(other.holds(*_middle(box)) for other, _ in found[-2:])  # filled and stroked
        if not (is_known or _is_ruled_in(box, rules_by) or _is_in_legend(box, solid)):
            is_ticked = inside or _has_tick(box, ink_by) or _within(box, blots_by, margin=-0.5)
            mark = marks.tick(bool(is_ticked))
            found.append((box, Word(mark, box.left, label.top, box.right, label.bottom)))
            typed |= inside
    sides = {rule for box, _ in found for rule in _within(box, rules_by, margin=1)}
    words = [word for word in words if word not in typed] + [word for _, word in found]
    return words, [rule for rule in rules if rule not in sides]


def _by_height(things: Iterable[Placed]) -> Near[Placed]:
    """Finds those that have their middle between a top and a bottom."""
    ordered = sorted(things, key=lambda each: each.top + each.bottom)
    heights = [(each.top + each.bottom) / 2 for each in ordered]
    return lambda top, bottom: ordered[bisect_left(heights, top) : bisect_right(heights, bottom)]


def _printed(word: Word, ink_by: Near[Box]) -> Word:
    """Its first character is an empty box."""
    box = Box(word.left, word.top, min(word.right, word.left + _height(word)), word.bottom)
    text = f"{marks.tick(True)} {word.text[1:]}".rstrip()
    return word._replace(text=text) if _has_tick(box, ink_by) else word


def _is_square(figure: Figure) -> bool:
    left, bottom, right, top = figure.bounds
    short, long = sorted((right - left, top - bottom))
    return figure.is_box and short >= max(LEAST_SIDE, 0.8 * long)


def _is_solid(figure: Figure) -> bool:
    return figure.fill is not None and figure.fill[3] > 0 and min(figure.fill[:3]) < PALE


def _has_tick(box: Box, ink_by: Near[Box]) -> bool:
    """A tick may run over its box."""
    inks = _within(box, ink_by, margin=0.75 * _width(box))
    return any(box.holds(*_middle(ink)) for ink in inks)


def _is_label(word: Word, box: Box) -> bool:
    size, side = _height(word), _height(box)
    is_level = abs(_middle(word)[1] - _middle(box)[1]) < 0.35 * size
    is_near = _gap(box, word) < 2 * size or side >= LEAST_SIDE_ALONE
    return is_level and is_near and size / 2 < side < 2.2 * size


def _is_ruled_in(box: Box, rules_by: Near[Box]) -> bool:
    """Lines run on from a cell's top and bottom, and from the middle of a legend's marker."""

    def runs_on(height: float, within: float) -> bool:
        return any(
            _gap(box, rule) < 0.5 and (rule.left < box.left - 2 or rule.right > box.right + 2)
            for rule in rules_by(height - within, height + within)
        )

    return (runs_on(box.top, 0.3) and runs_on(box.bottom, 0.3)) or runs_on(_middle(box)[1], 1)


def _is_in_legend(box: Box, solid: list[Box]) -> bool:
    """It is a filled square, or one like it is on its line or just above or below."""
    side = _width(box)
    return any(
        abs(other.top - box.top) < 1
        or (abs(other.left - box.left) < 1 and abs(other.top - box.top) < 6 * side)
        for other in solid
        if abs(_width(other) - side) < 1
    )


def _within(box: Box, boxes_by: Near[Box], margin: float) -> list[Box]:
    wide = Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
    near = boxes_by(wide.top, wide.bottom)
    return [each for each in near if wide.holds(*each[:2]) and wide.holds(*each[2:])]


def _gap(box: Box, other: Box | Word) -> float:
    return max(other.left - box.right, box.left - other.right)


def _middle(box: Box | Word) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def _width(box: Box) -> float:
    return box.right - box.left


def _height(box: Box | Word) -> float:
    return box.bottom - box.top
