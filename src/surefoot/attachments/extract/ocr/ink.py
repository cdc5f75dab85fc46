"""What the finder of lines overlooks on an upright page: rules, lone digits and minus signs.

Lengths are in pixels, and `height` is the usual line's.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import cv2
import numpy as np
from cv2.typing import MatLike

from surefoot.attachments.extract.ocr.lines import Line, covered
from surefoot.attachments.extract.page.shapes import Rule

RULE_CONTRAST, INK_CONTRAST = 20, 70
"""In shades of grey, of 255."""
MAX_STRAYS = 1000


def dark_on_light(page: MatLike, lines: Sequence[Line]) -> MatLike:
    grey = cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)
    shades = grey[covered(grey, lines, 1) > 0]
    is_ink_light = len(shades) and shades.mean() > np.median(shades) < 110
    return cv2.bitwise_not(page) if is_ink_light else page


def without_rules(
    page: MatLike, lines: Sequence[Line], height: float
) -> tuple[MatLike, list[Rule]]:
    """The page with its rules rubbed out, lest one be read as a 1 or a minus, and the rules."""
    grey = cv2.GaussianBlur(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    titles = [line for line in lines if line.height > 1.4 * height]  # their strokes are long
    text = covered(grey, lines, 0.6) | covered(grey, titles, 1)
    level, level_ink = _level_rules(grey, text, 2 * height, height)
    standing, standing_ink = _level_rules(cv2.transpose(grey), cv2.transpose(text), height, height)
    level_ink[covered(grey, lines, 0.8) > 0] = 0  # an underline would take commas' tails with it
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, _box(height / 3, height / 3))
    rubbed = cv2.dilate(level_ink | cv2.transpose(standing_ink), _box(3, 3))
    rules = [*level, *(Rule(top, left, bottom, right) for left, top, right, bottom in standing)]
    return cv2.copyTo(paper, rubbed, page.copy()), rules


def _level_rules(
    grey: MatLike, text: MatLike, shortest: float, height: float
) -> tuple[list[Rule], MatLike]:
    grey = cv2.blur(grey, (3, 1))
    strokes = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _box(1, max(5, height / 4)))
    shading = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _box(height / 2, height / 2))
    edges = cv2.morphologyEx(shading, cv2.MORPH_GRADIENT, _box(1, 5))
    # Where another rule crosses, it is no thin stroke.
    crossings = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _box(height / 3, height / 3))
    drawn = _above_noise(cv2.max(strokes, edges), RULE_CONTRAST)
    long = cv2.morphologyEx(
        drawn | _above_noise(crossings, INK_CONTRAST),
        cv2.MORPH_OPEN,
        _box(shortest, 1),
        borderValue=0,
    )
    joined = cv2.morphologyEx(long, cv2.MORPH_CLOSE, _box(height / 5, 1))
    rules, ink = list[Rule](), np.zeros_like(long)
    for left, top, right, bottom in _blots(joined):
        blot = joined[top:bottom, left:right]
        middle = top + round(np.average(range(bottom - top), weights=blot.sum(axis=1) ** 2.0))
        is_thin = blot.sum() / (right - left) < height / 3
        if is_thin and text[middle, left:right].mean() < 0.8:
            rules.append(Rule(left, middle, right, middle))
            ink[top:bottom, left:right] |= blot
    return rules, ink


def within_cells(line: Line, rules: Sequence[Rule]) -> list[Line]:
    """The line, cut wherever a rule crosses it."""
    reach = 0.3 * line.height
    cuts = sorted(
        rule.left
        for rule in rules
        if line.left < rule.left == rule.right < line.right
        and rule.top < line.y - reach < line.y + reach < rule.bottom
    )
    if not (cuts and line.is_level):
        return [line]
    pieces = pairwise([line.left, *cuts, line.right])
    return [line.between(left, right) for left, right in pieces if right - left > line.height / 2]


def with_strays(
    page: MatLike, lines: Sequence[Line], height: float
) -> tuple[list[Line], list[Line]]:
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
    return lines, strays


def _uncovered(page: MatLike, lines: Sequence[Line], height: float) -> Iterator[Rule]:
    """The ink outside the lines that is more than a speck."""
    grey = cv2.GaussianBlur(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    ink = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _box(height / 3, height / 3))
    ink = _above_noise(ink, INK_CONTRAST) & ~covered(grey, lines, 1)
    for left, top, right, bottom in _blots(
        cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _box(height / 3, 3))
    ):
        is_dash = max(height / 7, 1.4 * (bottom - top)) < right - left < 2 * height
        if is_dash or bottom - top > height / 5:
            yield Rule(left, top, right, bottom)


def _above_noise(contrasts: MatLike, least: float) -> MatLike:
    noise = float(np.median(contrasts[::4, ::4]))  # most of a page is paper
    return (contrasts > max(least, 2.5 * noise)).astype(np.uint8)


def _blots(mask: MatLike) -> Iterator[tuple[int, int, int, int]]:
    _, _, boxes, _ = cv2.connectedComponentsWithStats(mask)
    for left, top, width, height, _ in boxes[1:].tolist():
        yield left, top, left + width, top + height


def _box(width: float, height: float) -> MatLike:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)
