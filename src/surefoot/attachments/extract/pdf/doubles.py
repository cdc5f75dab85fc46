"""Text is drawn twice, a hair apart, to look bold or to have a shadow. It is read once."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from operator import attrgetter

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Content
from surefoot.attachments.extract.pdf.frames import overlap
from surefoot.attachments.extract.pdf.glyphs import Glyphs
from surefoot.attachments.extract.pdf.settings import Setting
from surefoot.attachments.extract.pdf.spans import Span, part_of

NEAR = 0.08
"""Of the font's size. Twice as much is still less than the narrowest letter."""
MAX_ON_A_LINE = 300
"""Text objects that one is compared with."""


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


@contextmanager
def told_apart(
    content: Content, settings: dict[Handle, Setting], unseen: set[Handle]
) -> Iterator[None]:
    """PDFium itself drops a glyph that is drawn on its like, as the 0 of 750 is on that of a
    whited-out 500. So text that may be unseen is lifted off the other while it is read.
    """
    lifts = list(_lifts(content, settings, unseen)) if unseen else []
    for handle, x, y in lifts:
        calls.transform(handle, 1, 0, 0, 1, x, y)
    yield
    for handle, x, y in lifts:
        calls.transform(handle, 1, 0, 0, 1, -x, -y)


def _lifts(
    content: Content, settings: dict[Handle, Setting], unseen: set[Handle]
) -> Iterator[tuple[Handle, float, float]]:
    texts = sorted(content.texts, key=lambda text: settings[text.handle].baseline)
    baselines = [settings[text.handle].baseline for text in texts]
    for text in (text for text in texts if text.handle in unseen):
        own = settings[text.handle]
        first, stop = (bisect_left(baselines, own.baseline + n * own.size) for n in (-NEAR, NEAR))
        over = [
            other.handle in unseen
            for other in texts[first : min(stop, first + MAX_ON_A_LINE)]
            if settings[other.handle].font == own.font and overlap(other.bounds, text.bounds)
            if other.handle not in unseen or other.texts_before > text.texts_before
        ]
        if over:
            [[size]] = calls.columns(calls.font_size, 1, 1, [text.handle])
            _, _, [x], [y], _, _ = calls.columns(calls.matrix, 1, 6, [text.handle])
            lift = 2 * NEAR * size * (2 if any(over) else 1)  # it may have been retyped twice
            yield text.handle, lift * x, lift * y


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
    # It may be other text, in which a letter happens to meet its like, or one that was corrected.
    if sum(is_copy) <= len(own) / 2 or (span.setting.is_hidden and not all(is_copy)):
        yield span
        return
    first = span.first
    for is_seen, part in groupby(is_copy):
        stop = first + len(list(part))
        if not is_seen:
            yield part_of(glyphs, span, first, stop)
        first = stop
