"""Text with a line through it. A PDF draws that line like any other."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from surefoot.attachments.extract.pdf.frames import Box, Frame
from surefoot.attachments.extract.pdf.glyphs import Glyphs
from surefoot.attachments.extract.pdf.rules import Ruling
from surefoot.attachments.extract.pdf.spans import Span, part_of

LOWEST, HIGHEST = 0.14, 0.55
"""Above the baseline, as a share of the font's size."""


def strike(
    glyphs: Glyphs, spans: list[Span], frame: Frame, ruling: Ruling, marked: Sequence[Box]
) -> tuple[list[Span], list[Box]]:
    """The spans, cut where they are struck, and the lines that strike nothing.

    `marked` are the areas of StrikeOut annotations.
    """
    lines, slashes = list(map(frame.box, ruling.lines)), set(map(frame.box, ruling.slashes))
    if not (lines or slashes or marked):
        return spans, lines
    rows = defaultdict[tuple[float, float], list[Span]](list)
    for span in spans:
        if span.setting.turn == frame.turn and not span.setting.is_slanted:
            rows[span.setting.baseline - frame.top, span.setting.size].append(span)
    level = sorted([*filter(_is_level, lines), *slashes], key=_height)
    heights = [_height(line) for line in level]
    strikes = defaultdict[int, list[Box]](list)
    crossed = defaultdict[Box, list[Span]](list)
    for (baseline, size), row in rows.items():
        first, stop = (bisect_left(heights, baseline - share * size) for share in (HIGHEST, LOWEST))
        for line in level[first:stop]:
            crossed[line] += _under(line, row, frame)
        for area in marked:
            if area.top < baseline - size / 3 < area.bottom:
                for span in _under(area, row, frame):
                    strikes[span.first].append(area)
    through = {
        line
        for line, under in crossed.items()
        if under and (_cancels if line in slashes else _fits)(line, under, frame)
    }
    for line in through:
        for span in crossed[line]:
            strikes[span.first].append(line)
    parts = [
        part for span in spans for part in _parts(glyphs, span, strikes.get(span.first), frame)
    ]
    return parts, [line for line in lines if line not in through]


def _is_level(line: Box) -> bool:
    return line.right - line.left > line.bottom - line.top


def _height(line: Box) -> float:
    return (line.top + line.bottom) / 2


def _under(line: Box, row: list[Span], frame: Frame) -> list[Span]:
    left, right = line.left + frame.left + 1, line.right + frame.left - 1
    return [span for span in row if span.left < right and span.right > left]


def _fits(line: Box, spans: list[Span], frame: Frame) -> bool:
    """A table's rule, or a chart's grid, runs on far beyond any text that it meets."""
    before = min(span.left for span in spans) - frame.left - line.left
    after = line.right + frame.left - max(span.right for span in spans)
    covered = sum(span.right - span.left for span in spans) / (line.right - line.left)
    return covered > 0.6 or max(before, after) < 1.5 * spans[0].setting.size


def _cancels(slash: Box, spans: list[Span], frame: Frame) -> bool:
    """It runs from end to end of words. A chart's line, or one that parts a cell, does not."""
    size = spans[0].setting.size
    left, right = slash.left + frame.left, slash.right + frame.left
    misses = min(s.left for s in spans) - left, max(s.right for s in spans) - right
    covered = sum(span.right - span.left for span in spans if any(map(str.isalnum, span.text)))
    is_snug = slash.bottom - slash.top < 2 * size and max(map(abs, misses)) < size
    return is_snug and covered > 0.6 * (right - left)


def _parts(glyphs: Glyphs, span: Span, strikes: list[Box] | None, frame: Frame) -> Iterator[Span]:
    if not strikes:
        yield span
        return
    starts, ends = glyphs.extents(frame.turn, span.first, span.stop)
    middles = ((start + end) / 2 - frame.left for start, end in zip(starts, ends, strict=True))
    first = span.first
    for is_struck, part in groupby(any(s.left < x < s.right for s in strikes) for x in middles):
        stop = first + len(list(part))
        yield part_of(glyphs, span, first, stop)._replace(is_struck=is_struck)
        first = stop
