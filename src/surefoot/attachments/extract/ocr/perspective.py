"""In a photograph taken at a slant, the rows of a page run together, and so do its columns."""

import math
from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from surefoot.attachments.extract.ocr.lines import Line, covered
from surefoot.attachments.extract.ocr.models import Array

SIDE = 1200
"""Of the picture in which straight edges are sought."""
STEEPEST, TOLERANCE = 0.4, 0.008
"""Slopes: of an edge that may be one of the page's, and between edges that agree."""


def flattening(page: Array, lines: Sequence[Line], height: float) -> Array | None:
    """The matrix that makes them parallel again, if they are not. The page is roughly upright."""
    size = max(page.shape[:2])
    middle = np.array(page.shape[1::-1]) / 2
    text = [_ends(line) for line in lines if line.length > 6 * line.height]
    segments = np.array([*text, *_edges(page, lines, height)]).reshape(-1, 2, 2)
    segments = (segments - middle) / size
    tilt, rows_meet = _fan(segments, 8 * height / size)
    lean, columns_meet = _fan(segments[:, :, ::-1], 8 * height / size)
    if not (tilt or rows_meet or lean or columns_meet):
        return None
    slant = np.array([[1, lean, 0], [tilt, 1, 0], [-rows_meet, -columns_meet, 1]])
    placed = np.array([[size, 0, middle[0]], [0, size, middle[1]], [0, 0, 1]])
    return placed @ np.linalg.inv(placed @ slant)


def _fan(segments: Array, least: float) -> tuple[float, float]:
    """The slope that most near-level segments have at the middle, and its growth downwards."""
    run, rise = (segments[:, 1] - segments[:, 0]).T
    near = np.abs(rise) < STEEPEST * np.abs(run)
    x, y = segments[near].mean(axis=1).T
    lengths, slopes = np.abs(run[near]), rise[near] / run[near]
    places = y - slopes * x

    def agree(slope: float, growth: float) -> Array:
        return np.abs(slope + growth * places - slopes) < TOLERANCE

    fans = [
        np.polyfit(places[pair], slopes[pair], 1)[::-1]
        for pair in map(list, combinations(np.argsort(-lengths)[:20], 2))
        if np.ptp(places[pair]) > max(0.1, 1.5 * np.ptp(slopes[pair]))
    ]
    if not fans:
        return 0, 0
    best = max((agree(*fan) for fan in fans), key=lambda agreeing: lengths[agreeing].sum())
    if lengths[best].sum() < max(least, 1.5 * lengths[agree(0, 0)].sum(), lengths.sum() / 2):
        return 0, 0
    growth, slope = np.polyfit(places[best], slopes[best], 1, w=lengths[best])
    return slope, growth


def _edges(page: Array, lines: Sequence[Line], height: float) -> Array:
    """Of rules, and of the paper."""
    scale = min(1, SIDE / max(page.shape[:2]))
    grey = cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)
    size = [math.ceil(side * scale) for side in grey.shape[::-1]]
    small = cv2.GaussianBlur(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), (3, 3), 0)
    least = max(40, 4 * float(np.median(np.abs(cv2.Sobel(small, cv2.CV_32F, 1, 0)))))  # over noise
    edges = cv2.Canny(small, least, 2.5 * least)
    edges[cv2.resize(covered(grey, lines, 0.8), size) > 0] = 0
    shortest = max(40, round(4 * height * scale))
    found = cv2.HoughLinesP(edges, 1, math.pi / 720, shortest // 2, None, shortest, 6)
    return np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2) / scale


def _ends(line: Line) -> Array:
    reach = np.array([math.cos(line.angle), math.sin(line.angle)]) * line.length / 2
    return np.add((line.x, line.y), [-reach, reach])
