"""The lines that are drawn on an upright page, in pixels. `height` is the usual line of text's."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from surefoot.attachments.extract.ocr.glyphs import runs
from surefoot.attachments.extract.ocr.ink import above_noise, blots, box, ink_of, smooth_grey
from surefoot.attachments.extract.ocr.lines import Line, covered
from surefoot.attachments.extract.ocr.models import Array
from surefoot.attachments.extract.page.shapes import Rule

CONTRAST = 20
"""In shades of grey, of 255."""


def without_rules(page: Array, lines: Sequence[Line], height: float) -> tuple[Array, list[Rule]]:
    """The page with its rules rubbed out, lest one be read as a 1 or a minus, and the rules."""
    grey = smooth_grey(page)
    ink = ink_of(grey, height)
    titles = covered(grey, [line for line in lines if line.height > 1.4 * height], 1)

    # The tops and feet of heavy Chinese characters run together into long strokes.
    text = cv2.max(covered(grey, lines, 0.9), titles)
    level, level_ink = _rules(_long(grey, ink, 2 * height, height), text, 0.97, height)
    upright = cv2.transpose(_long(cv2.transpose(grey), cv2.transpose(ink), height, height))
    for left, top, right, bottom in blots(upright):
        # A letter's stem and some dirt can be as long as a cell is high, but join no two rules.
        is_met = level_ink[max(0, top - 3) : bottom + 3, left:right].sum(axis=1) > 0
        if bottom - top < 2 * height and len(runs(is_met)) < 2:
            upright[top:bottom, left:right] = 0
    text = cv2.max(covered(grey, lines, 0.6), titles)
    standing, standing_ink = _rules(cv2.transpose(upright), cv2.transpose(text), 0.85, height)

    # What stays is a line that strikes text out, and the tail of a comma that crosses an underline.
    tails = cv2.morphologyEx(ink, cv2.MORPH_OPEN, box(1, height / 5))
    kept = cv2.max(covered(grey, lines, 0.4), cv2.min(covered(grey, lines, 0.9), tails))
    rubbed = cv2.subtract(cv2.dilate(level_ink, box(3, 3)), kept)
    rubbed = cv2.max(rubbed, cv2.dilate(cv2.transpose(standing_ink), box(3, 3)))
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, box(height / 3, height / 3))
    rules = [*level, *(Rule(top, left, bottom, right) for left, top, right, bottom in standing)]
    return cv2.copyTo(paper, rubbed, page.copy()), rules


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


def _long(grey: Array, ink: Array, shortest: float, height: float) -> Array:
    """A mask of the long level strokes, however faint, and edges of shading."""
    grey = cv2.blur(grey, (3, 1))
    strokes = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, box(1, max(5, height / 4)))
    shading = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, box(height / 2, height / 2))
    edges = cv2.morphologyEx(shading, cv2.MORPH_GRADIENT, box(1, 5))
    # Ink of any shape counts too, since where two rules cross is no thin stroke.
    drawn = cv2.max(above_noise(cv2.max(strokes, edges), CONTRAST), ink)
    long = cv2.morphologyEx(drawn, cv2.MORPH_OPEN, box(shortest, 1), borderValue=0)
    return cv2.morphologyEx(long, cv2.MORPH_CLOSE, box(height / 5, 1))


def _rules(long: Array, text: Array, most: float, height: float) -> tuple[list[Rule], Array]:
    """The level strokes that are thin and have at most that share in the text, and their mask."""
    rules, mask = list[Rule](), np.zeros_like(long)
    for left, top, right, bottom in blots(long):
        blot = long[top:bottom, left:right]
        middle = top + round(np.average(range(bottom - top), weights=blot.sum(axis=1) ** 2.0))
        if blot.sum() / (right - left) < height / 3 and text[middle, left:right].mean() < most:
            rules.append(Rule(left, middle, right, middle))
            mask[top:bottom, left:right] |= blot
    return rules, mask
