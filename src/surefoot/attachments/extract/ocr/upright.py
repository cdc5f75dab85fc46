"""Turns a picture until its text is level and the right way up."""

import math
from collections.abc import Sequence
from statistics import fmean

import cv2
import numpy as np
from cv2.typing import MatLike

from surefoot.attachments.extract.ocr import models
from surefoot.attachments.extract.ocr.lines import (
    Line,
    around,
    cores,
    slope,
    strip,
    usual_height,
    weighted_median,
)

FIRST_LOOK, CLOSEST_LOOK = 1_200_000, 8_000_000
"""Pixels in which the finder is shown a page."""
LEAST_HEIGHT, GOOD_HEIGHT = 14, 20
"""Of a line, in those pixels. Lower lines run together."""


def upright(picture: MatLike) -> tuple[MatLike, list[Line]]:
    """The picture, turned, and the lines in it."""
    area = picture.shape[0] * picture.shape[1]
    scale = min(1.5, math.sqrt(FIRST_LOOK / area))
    if not (found := cores(picture, scale)):
        return picture, []
    angle, height = _angle_and_height(picture, found, scale)
    picture, turn = _turned(picture, angle)
    if height * scale < LEAST_HEIGHT:
        scale = min(GOOD_HEIGHT / height, math.sqrt(CLOSEST_LOOK / area))
        found = cores(picture, scale)
    elif math.cos(angle) < 0.98:  # the finder does best on upright text
        found = cores(picture, scale)
    else:
        found = [cv2.transform(core, turn) for core in found]
    return picture, [_line(core, scale) for core in found]


def _angle_and_height(
    picture: MatLike, found: Sequence[MatLike], scale: float
) -> tuple[float, float]:
    """Of most of the text."""
    lines = [around(core, slope(core), scale) for core in found]
    # The longer a line, the surer its angle.
    weights = [(line.length / line.height - 1) ** 2 + 1e-6 for line in lines]
    angle = weighted_median([line.angle for line in lines], weights)
    along = [line for line in lines if abs(line.angle - angle) < 0.1]
    samples = sorted(along, key=lambda line: line.height / line.length)[:4]
    if samples[0].length < 2 * samples[0].height:  # a lone character points nowhere
        return 0, usual_height(lines)
    samples = [line._replace(length=min(line.length, 7 * line.height)) for line in samples]
    as_found = _legibility(picture, samples)
    if (
        as_found < 0.98
        and _legibility(picture, [line.upside_down() for line in samples]) > as_found
    ):
        angle += math.pi
    return angle, usual_height(along)


def _legibility(picture: MatLike, lines: Sequence[Line]) -> float:
    readings = models.characters([strip(picture, line) for line in lines])
    return fmean(fmean([each.confidence for each in reading] or [0]) for reading in readings)


def _turned(picture: MatLike, angle: float) -> tuple[MatLike, MatLike]:
    """The picture with no corner lost, and the matrix that took it there."""
    height, width = picture.shape[:2]
    quarters = round(angle / (math.pi / 2)) * math.pi / 2
    if abs(angle - quarters) < 0.001:  # not worth the blur
        angle = quarters
    turn = cv2.getRotationMatrix2D((0, 0), math.degrees(angle), 1)
    corners = np.array([(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)])
    moved = corners @ turn[:, :2].T
    turn[:, 2] = -moved.min(axis=0)
    size = (np.ptp(moved, axis=0).round().astype(int) + 1).tolist()
    paper = np.median(picture[::16, ::16], axis=(0, 1)).tolist()
    return cv2.warpAffine(picture, turn, size, flags=cv2.INTER_CUBIC, borderValue=paper), turn


def _line(core: MatLike, scale: float) -> Line:
    """Only a long line keeps an angle of its own, as on a curled page or up a chart's axis."""
    own = around(core, slope(core), scale)
    return own if own.length > (5 if own.is_level else 2) * own.height else around(core, 0, scale)
