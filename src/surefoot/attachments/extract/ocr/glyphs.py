"""The ink of one strip, against which the model's reading is checked. Lengths are in its pixels."""

from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

import cv2
import numpy as np

from surefoot.attachments.extract.ocr.models import STEP, STRIP_HEIGHT, Array, Character

SPECK_AREA = 7


class Glyph(NamedTuple):
    """The ink between two blank columns: one character, or several that touch."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


class Print(NamedTuple):
    ink: Array
    glyphs: Sequence[Glyph]
    """From left to right."""
    baseline: float
    capital: float
    """How far the tall letters rise above the baseline."""
    blur: float

    def glyph_of(self, character: Character) -> Glyph:
        at = character.at
        return min(self.glyphs, key=lambda glyph: max(glyph.left - at, at - glyph.right))


def printed(strip: Array, characters: Sequence[Character]) -> Print | None:
    """None if the strip is blank."""
    ink = _ink(strip)
    letters = ink & (ink.mean(axis=1, keepdims=True) < 0.85)  # not an underline
    # The margins may hold the edge of the next cell's text.
    end = ink.shape[1]
    first, last = (characters[0].at, characters[-1].at) if characters else (0, end)
    first, last = min(first - STEP, STRIP_HEIGHT / 2), max(last + STEP, end - STRIP_HEIGHT / 2)
    glyphs = [
        Glyph(left, int(rows[0]), right, int(rows[-1]) + 1)
        for left, right in runs(letters.any(axis=0))
        if (left > 0 or right > first) and (right < end or left < last)
        for rows in [np.flatnonzero(letters[:, left:right].any(axis=1))]
    ]
    if not glyphs:
        return None
    tall = 0.65 * max(glyph.height for glyph in glyphs)
    baseline = median_high(glyph.bottom for glyph in glyphs if glyph.height > tall)
    capital = baseline - float(np.quantile([glyph.top for glyph in glyphs], 0.1))
    return Print(ink, glyphs, baseline, max(1, capital), blur(strip))


def blur(strip: Array) -> float:
    """Over how many pixels ink fades to paper."""
    return 1 / max(0.01, float(np.quantile(_steps(strip), 0.98)))


def grain(strip: Array) -> float:
    """The usual step from one pixel to the next, which on clean paper is none."""
    return float(np.median(_steps(strip)))


def runs(flags: Array) -> list[tuple[int, int]]:
    """Where each run of true flags starts and ends."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def _ink(strip: Array) -> Array:
    """Dark on light or light on dark, without specks and the tails of other lines."""
    _, is_light = cv2.threshold(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY), 0, 1, cv2.THRESH_OTSU)
    ink = is_light ^ (is_light.mean() > 0.5)
    _, blots, sizes, _ = cv2.connectedComponentsWithStats(ink)
    _, tops, widths, heights, areas = sizes.T
    margin = np.where(widths > 2 * heights, 0.25, 0.16) * STRIP_HEIGHT  # more, for bits of rules
    reaches_in = (tops + heights > margin) & (tops < STRIP_HEIGHT - margin)
    return (ink > 0) & (reaches_in & (areas > SPECK_AREA))[blots]


def _steps(strip: Array) -> Array:
    """Between neighbouring pixels, as shares of the contrast of ink and paper."""
    grey = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.abs(np.diff(grey)) / max(1, np.ptp(np.quantile(grey, [0.02, 0.98])))
