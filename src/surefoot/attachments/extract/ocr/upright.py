"""Turns a picture until its text is level and the right way up."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from surefoot.attachments.extract.ocr.lines import (
    Line,
    around,
    cores,
    slope,
    usual_height,
    weighted_median,
)
from surefoot.attachments.extract.ocr.models import Array
from surefoot.attachments.extract.ocr.perspective import flattening
from surefoot.attachments.extract.ocr.pictures import MAX_PIXELS, MAX_SIDE
from surefoot.attachments.extract.ocr.standing import legibility, readable, stacked_digits

FIRST_LOOK, CLOSEST_LOOK = (100_000, 1_200_000), 8_000_000
"""In how many pixels the finder is shown a page: at first, and at most if its print is small."""
LEAST_HEIGHT, GOOD_HEIGHT = 17, 26
"""Of a line, in those pixels. Lower lines run together."""
MOST_ZOOM = 3
TALLEST = 200
"""Of a line, in the picture's own pixels. The cost of finding rules grows with it."""


def upright(picture: Array) -> tuple[Array, list[Line]]:
    """The picture, turned, and the lines in it."""
    area = picture.shape[0] * picture.shape[1]
    scale = min(MOST_ZOOM, math.sqrt(np.clip(area, *FIRST_LOOK) / area))
    if not (found := cores(picture, scale)):
        return picture, []
    angle, height = _angle_and_height(picture, found, scale)
    if height > TALLEST:
        size = [math.ceil(side * TALLEST / height / 2) for side in picture.shape[1::-1]]
        return upright(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    picture, turn = _warped(picture, _turning(angle))
    lines = [_line(cv2.perspectiveTransform(core, turn), scale) for core in found]
    if (slant := flattening(picture, lines, height)) is not None:
        picture, _ = _warped(picture, slant)
    if is_small := height * scale < LEAST_HEIGHT:
        scale = min(MOST_ZOOM, GOOD_HEIGHT / height, math.sqrt(CLOSEST_LOOK / area))
    if is_small or slant is not None or math.cos(angle) < 0.98:  # it does best on upright text
        lines = [_line(core, scale) for core in cores(picture, scale)]
    return picture, [each for line in lines for each in readable(picture, line)]


def _angle_and_height(picture: Array, found: Sequence[Array], scale: float) -> tuple[float, float]:
    """Of most of the text."""
    lines = [around(core, slope(core), scale) for core in found]
    # The longer a line, the surer its angle.
    weights = [np.clip(line.length / line.height - 1, 0.01, 10) ** 2 for line in lines]
    angle = weighted_median([line.angle for line in lines], weights)
    along = [line for line in lines if abs(line.angle - angle) < 0.1]
    samples = sorted(along, key=lambda line: line.height / line.length)[:4]
    if samples[0].length < 2 * samples[0].height:  # a lone character points nowhere
        return 0, usual_height(lines)
    if not samples[0].is_level and (digits := stacked_digits(picture, samples[0])):
        return angle - math.pi / 2, usual_height(digits)
    samples = [line._replace(length=min(line.length, 7 * line.height)) for line in samples]
    as_found = legibility(picture, samples)
    if as_found < 0.98 and legibility(picture, [line.upside_down() for line in samples]) > as_found:
        angle += math.pi
    return angle, usual_height(along)


def _turning(angle: float) -> Array:
    quarters = round(angle / (math.pi / 2)) * math.pi / 2
    if abs(angle - quarters) < 0.001:  # not worth the blur
        angle = quarters
    return np.vstack([cv2.getRotationMatrix2D((0, 0), math.degrees(angle), 1), (0, 0, 1)])


def _warped(picture: Array, matrix: Array) -> tuple[Array, Array]:
    """The picture with no corner lost, and the matrix that took it there."""
    bottom, right = picture.shape[0] - 1, picture.shape[1] - 1
    corners = np.array([[(0, 0), (right, 0), (0, bottom), (right, bottom)]], np.float64)
    moved = cv2.perspectiveTransform(corners, matrix)[0]
    (left, top), size = moved.min(axis=0), np.ptp(moved, axis=0).round() + 1
    shrunk = min(1, math.sqrt(MAX_PIXELS / size.prod()), MAX_SIDE / size.max())
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1 / shrunk]]) @ matrix
    paper = np.median(picture[::16, ::16], axis=(0, 1)).tolist()
    size = np.ceil(size * shrunk).astype(int).tolist()
    warped = cv2.warpPerspective(picture, matrix, size, flags=cv2.INTER_CUBIC, borderValue=paper)
    return warped, matrix


def _line(core: Array, scale: float) -> Line:
    """Only a long line keeps an angle of its own, as on a curled page or up a chart's axis."""
    own = around(core, slope(core), scale)
    return own if own.length > (5 if own.is_level else 2) * own.height else around(core, 0, scale)
