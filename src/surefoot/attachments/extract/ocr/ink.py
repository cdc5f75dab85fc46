"""What the finder of lines overlooks on an upright page: rules, lone digits and minus signs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike

from surefoot.attachments.extract.ocr.lines import Line
from surefoot.attachments.extract.page.shapes import Rule

RULE_CONTRAST, INK_CONTRAST = 24, 70
"""In shades of grey, of 255."""
MAX_STRAYS = 500


def rules(grey: MatLike, lines: Sequence[Line], height: float) -> list[Rule]:
    """In pixels. `height` is the usual line's."""
    grey = cv2.GaussianBlur(grey, (3, 3), 0)
    text = _covered(grey, [line._replace(height=0.6 * line.height) for line in lines])
    level = _level_rules(grey, text, 2 * height, height)
    standing = _level_rules(cv2.transpose(grey), cv2.transpose(text), 1.1 * height, height)
    return [*level, *(Rule(top, left, bottom, right) for left, top, right, bottom in standing)]


def _level_rules(grey: MatLike, text: MatLike, shortest: float, height: float) -> Iterator[Rule]:
    # An edge, unlike a dark stroke, is also found around shading and in white on black.
    along = cv2.blur(grey, (5, 1))
    edges = cv2.morphologyEx(along, cv2.MORPH_GRADIENT, _box(1, max(3, height / 8)))
    edges = (edges > RULE_CONTRAST).astype(np.uint8)
    long = cv2.morphologyEx(edges, cv2.MORPH_OPEN, _box(shortest, 1))
    for left, top, right, bottom in _blots(
        cv2.morphologyEx(long, cv2.MORPH_CLOSE, _box(height / 3, 3))
    ):
        middle = (top + bottom) // 2
        is_thin = long[top:bottom, left:right].sum() / (right - left) < height / 2
        if is_thin and text[middle, left:right].mean() < 0.7:
            yield Rule(left, middle, right, middle)


def within_cells(line: Line, rules: Sequence[Rule]) -> list[Line]:
    """The line, cut wherever a rule crosses it."""
    if not line.is_level:
        return [line]
    reach, clear = 0.4 * line.height, 0.06 * line.height
    cuts = sorted(
        rule.left
        for rule in rules
        if line.left < rule.left == rule.right < line.right
        and rule.top < line.y - reach
        and rule.bottom > line.y + reach
    )
    return [
        line.between(left + clear, right - clear)
        for left, right in pairwise([line.left - clear, *cuts, line.right + clear])
        if not cuts or right - left > 0.6 * line.height
    ]


def with_strays(
    grey: MatLike, lines: Sequence[Line], rules: Sequence[Rule], height: float
) -> tuple[list[Line], list[Line]]:
    """The lines, drawn out over ink that adjoins them, and new ones for other ink in their rows."""
    ink = cv2.morphologyEx(
        cv2.GaussianBlur(grey, (3, 3), 0), cv2.MORPH_BLACKHAT, _box(height / 2, height / 2)
    )
    ink = (ink > INK_CONTRAST).astype(np.uint8)
    for left, top, right, bottom in rules:
        cv2.line(
            ink, (int(left), int(top)), (int(right), int(bottom)), 0, max(3, round(height / 4))
        )
    ink[_covered(grey, lines) > 0] = 0
    lines, strays = list(lines), list[Line]()
    for left, top, right, bottom in _blots(
        cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _box(height / 3, 3))
    ):
        if max(right - left, bottom - top) < height / 7 or len(strays) == MAX_STRAYS:
            continue
        row = [
            (max(line.left - right, left - line.right), at)
            for at, line in enumerate(lines)
            if line.is_level
            and line.y - 0.45 * line.height < top < bottom < line.y + 0.45 * line.height
            and abs((top + bottom) / 2 - line.y) < 0.2 * line.height
        ]
        if not row:
            continue
        gap, at = min(row)
        line, margin = lines[at], lines[at].height / 4
        if gap < margin:
            lines[at] = line.between(min(line.left, left - margin), max(line.right, right + margin))
        else:
            strays.append(Line((left + right) / 2, line.y, right - left + 2 * margin, line.height))
    return lines, strays


def _covered(grey: MatLike, lines: Sequence[Line]) -> MatLike:
    mask = np.zeros_like(grey)
    for line in lines:
        cv2.fillConvexPoly(mask, line.corners(), 1)
    return mask


def _blots(mask: MatLike) -> Iterator[tuple[int, int, int, int]]:
    _, _, boxes, _ = cv2.connectedComponentsWithStats(mask)
    for left, top, width, height, _ in boxes[1:].tolist():
        yield left, top, left + width, top + height


def _box(width: float, height: float) -> MatLike:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)
