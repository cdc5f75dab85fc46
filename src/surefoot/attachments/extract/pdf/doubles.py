"""Text is drawn twice, a hair apart, to look bold or to have a shadow. It is read once."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from surefoot.attachments.extract.pdf.glyphs import Glyphs
from surefoot.attachments.extract.pdf.spans import Span, part_of

NEAR = 0.08
"""Of the font's size. Twice as much is still less than the narrowest letter."""


def once(glyphs: Glyphs, spans: list[Span]) -> list[Span]:
    """The copies may be cut differently, so they are compared by glyph, where spans overlap."""
    kept: dict[int, list[Span]] = {}
    for row in _rows(spans):
        row.sort(key=attrgetter("left"))
        if any(a.right - b.left > 2 * NEAR * b.setting.size for a, b in pairwise(row)):
            seen: set[tuple[str, int]] = set()
            for span in sorted(row, key=lambda span: (span.setting.is_hidden, span.first)):
                kept[span.first] = list(_unseen(glyphs, span, seen))
    return [part for span in spans for part in kept.get(span.first, (span,))] if kept else spans


def _rows(spans: list[Span]) -> Iterator[list[Span]]:
    lines = defaultdict[tuple[int, float, float], list[Span]](list)
    for setting, alike in groupby(spans, attrgetter("setting")):
        lines[setting.turn, round(setting.size, 1), setting.baseline] += alike
    row: list[Span] = []
    for turn, size, baseline in sorted(lines):
        first = row[0].setting if row else None
        if first and (first.turn != turn or abs(first.baseline - baseline) > 2 * NEAR * size):
            yield row
            row = []
        row += lines[turn, size, baseline]
    yield row


def _unseen(glyphs: Glyphs, span: Span, seen: set[tuple[str, int]]) -> Iterator[Span]:
    starts, _ = glyphs.extents(span.setting.turn, span.first, span.stop)
    step = NEAR * span.setting.size
    own = [
        (glyphs.text[place], round(start / step))
        for place, start in zip(glyphs.places[span.first : span.stop], starts, strict=True)
    ]
    is_copy = [any((text, at + off) in seen for off in (0, -1, 1)) for text, at in own]
    seen.update(own)
    if sum(is_copy) <= len(own) / 2:  # other text, in which a letter happens to meet its like
        yield span
        return
    first = span.first
    for is_seen, part in groupby(is_copy):
        stop = first + len(list(part))
        if not is_seen:
            yield part_of(glyphs, span, first, stop)
        first = stop
