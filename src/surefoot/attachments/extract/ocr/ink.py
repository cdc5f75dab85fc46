"""Tells ink from paper. A mask has 1 for ink, and `height` is the usual line's, in pixels."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from surefoot.attachments.extract.ocr.lines import Line, covered
from surefoot.attachments.extract.ocr.models import Array

CONTRAST = 60
"""In shades of grey, of 255."""

Blot = tuple[int, int, int, int]
"""The left, top, right and bottom of ink that hangs together."""


def dark_on_light(page: Array, lines: Sequence[Line]) -> Array:
    grey = cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)
    shades = grey[covered(grey, lines, 1) > 0]
    paper = np.median(shades)
    is_ink_light = paper < min(110, shades.mean())
    return cv2.bitwise_not(page) if is_ink_light else page


def smooth_grey(page: Array) -> Array:
    return cv2.GaussianBlur(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), (3, 3), 0)


def ink_of(grey: Array, height: float) -> Array:
    """What is darker than the paper around it, however that is lit."""
    darkness = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, box(height / 3, height / 3))
    return above_noise(darkness, CONTRAST)


def above_noise(contrasts: Array, least: float) -> Array:
    noise = float(np.median(contrasts[::4, ::4]))  # most of a page is paper
    return (contrasts > max(least, 2.5 * noise)).astype(np.uint8)


def blots(mask: Array) -> Iterator[Blot]:
    _, _, boxes, _ = cv2.connectedComponentsWithStats(mask)
    for left, top, width, height, _ in boxes[1:].tolist():
        yield left, top, left + width, top + height


def box(width: float, height: float) -> Array:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)
