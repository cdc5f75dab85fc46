"""What the finder of lines overlooks: a lone digit or dash, and a minus at the start of a line."""

from collections.abc import Iterator, Sequence
from itertools import islice

import cv2

from surefoot.attachments.extract.ocr.ink import Blot, blots, box, ink_of, smooth_grey
from surefoot.attachments.extract.ocr.lines import Line, covered, without_overlaps
from surefoot.attachments.extract.ocr.models import Array

MAX_STRAYS = 1000


def with_strays(page: Array, lines: Sequence[Line], height: float) -> tuple[list[Line], list[Line]]:
    """The lines, drawn out over ink that adjoins them, and new ones for other ink in their rows."""
    # The model cannot read a dash from a box that fits it closely.
    lines = [
        line for line in lines if line.height > 0.7 * height or line.length > 1.5 * line.height
    ]
    strays: list[Line] = []
    for left, top, right, bottom in islice(_uncovered(page, lines, height), MAX_STRAYS):
        row = [
            (max(line.left - right, left - line.right), at)
            for at, line in enumerate(lines)
            if line.is_level
            and abs((top + bottom) / 2 - line.y) < 0.2 * line.height
            and bottom - top < 0.9 * line.height
        ]
        if not row:
            continue
        gap, at = min(row)
        line, margin = lines[at], lines[at].height / 4
        if gap < margin:
            lines[at] = line.between(min(line.left, left - margin), max(line.right, right + margin))
        else:
            strays.append(Line((left + right) / 2, line.y, right - left + 2 * margin, line.height))
    return without_overlaps(lines), strays


def _uncovered(page: Array, lines: Sequence[Line], height: float) -> Iterator[Blot]:
    """The ink outside the lines that is more than a speck."""
    grey = smooth_grey(page)
    ink = cv2.subtract(ink_of(grey, height), covered(grey, lines, 1))
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, box(height / 3, 3))
    for left, top, right, bottom in blots(joined):
        is_dash = max(height / 8, 1.4 * (bottom - top)) < right - left < 2 * height
        if is_dash or bottom - top > height / 5:
            yield left, top, right, bottom
