"""Where the lines of text are in a picture. Lengths are in pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from surefoot.attachments.extract.ocr import models
from surefoot.attachments.extract.ocr.models import STEP, STRIP_HEIGHT, Array

MAX_STRIP_WIDTH = 4800


class Line(NamedTuple):
    """A box around text, with a margin."""

    x: float
    y: float
    """Its middle."""
    length: float
    height: float
    angle: float = 0
    """Of the way it reads, in radians clockwise from level."""

    @property
    def left(self) -> float:
        return self.x - self.length / 2

    @property
    def right(self) -> float:
        return self.x + self.length / 2

    @property
    def is_level(self) -> bool:
        return math.cos(self.angle) > 0.9

    def between(self, left: float, right: float) -> "Line":
        """The same line, shortened or drawn out."""
        shift = (left + right) / 2 - self.x
        x, y = self.x + shift * math.cos(self.angle), self.y + shift * math.sin(self.angle)
        return self._replace(x=x, y=y, length=right - left)

    def upside_down(self) -> "Line":
        return self._replace(angle=self.angle + math.pi)

    def corners(self) -> Array:
        box = (self.x, self.y), (self.length, self.height), math.degrees(self.angle)
        return cv2.boxPoints(box).round().astype(np.int32)


def cores(picture: Array, scale: float) -> list[Array]:
    """The outline of the core of each line, as found in the picture at that scale."""
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    chances = models.text_map(cv2.resize(picture, size, interpolation=smoothing))
    outlines, _ = cv2.findContours(
        (chances > 0.3).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    return [
        ((outline + 0.5) * (width / size[0], height / size[1])).astype(np.float32)
        for outline in outlines
        if cv2.contourArea(outline) >= 6
    ]


def slope(core: Array) -> float:
    """The angle of its long axis, from -45 to 135 degrees."""
    moments = cv2.moments(core)
    angle = math.atan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
    return angle + math.pi if angle < -math.pi / 4 else angle


def around(core: Array, angle: float, scale: float) -> Line:
    """The line of which the finder marked the core."""
    cos, sin = math.cos(angle), math.sin(angle)
    axes = np.array([[cos, -sin], [sin, cos]])
    points = core.reshape(-1, 2) @ axes
    length, height = np.ptp(points, axis=0) + 1 / scale  # an outline runs through pixels' middles
    x, y = axes @ (points.min(axis=0) + points.max(axis=0)) / 2
    margins = 1.6 * length * height / (length + height)  # by which the finder learnt to shrink it
    return Line(x, y, length + margins, height + margins, angle)


def without_overlaps(lines: Sequence[Line]) -> list[Line]:
    """So that no character is read twice."""
    kept: list[Line] = []
    for line in sorted(lines, key=lambda line: -line.length):
        at = next((at for at, other in enumerate(kept) if _runs_into(line, other)), None)
        if at is None:
            kept.append(line)
        elif line.is_level:
            other = kept[at]
            kept[at] = other.between(min(line.left, other.left), max(line.right, other.right))
    return kept


def _runs_into(line: Line, other: Line) -> bool:
    overlap = min(line.right, other.right) - max(line.left, other.left)
    tall = line.height if line.is_level else line.length
    is_in_row = abs(line.y - other.y) < 0.2 * other.height and tall < 1.5 * other.height
    return other.is_level and is_in_row and overlap > 0.3 * other.height


def usual_height(lines: Sequence[Line]) -> float:
    return weighted_median(
        [line.height for line in lines], [line.length / line.height for line in lines]
    )


def weighted_median(values: Sequence[float], weights: Sequence[float]) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def covered(grey: Array, lines: Sequence[Line], share: float) -> Array:
    """A mask of the lines, each trimmed all round until that share of its height is left."""
    mask = np.zeros_like(grey)
    for line in lines:
        margins = (1 - share) * line.height
        inner = line._replace(length=max(1, line.length - margins), height=line.height - margins)
        cv2.fillConvexPoly(mask, inner.corners(), 1)
    return mask


def strip(picture: Array, line: Line) -> Array:
    """The line cut out and laid level, at the size that the model reads."""
    cos, sin = math.cos(line.angle), math.sin(line.angle)
    length, height = math.ceil(line.length), math.ceil(line.height)
    along, down = (length - 1) / 2, (height - 1) / 2
    x, y = line.x - 0.5 - cos * along + sin * down, line.y - 0.5 - sin * along - cos * down
    cut = cv2.warpAffine(
        picture,
        np.array([[cos, -sin, x], [sin, cos, y]]),
        (length, height),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    steps = math.ceil(length / height * STRIP_HEIGHT / STEP)
    size = min(max(steps, 2) * STEP, MAX_STRIP_WIDTH), STRIP_HEIGHT
    smoothing = cv2.INTER_AREA if height > STRIP_HEIGHT else cv2.INTER_CUBIC
    return cv2.resize(cut, size, interpolation=smoothing)
