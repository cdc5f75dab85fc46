"""The straight lines and the small figures that a page's paths draw."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import NamedTuple

from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.content import (
    Colour,
    Content,
    Drawn,
    fill_colours,
    is_blank,
    matrices,
)
from surefoot.attachments.extract.pdf.frames import Bounds, overlap

THIN = 3.0
"""Points. A filled rectangle that is no thicker is a line."""
SMALL = 24.0
"""Points. A figure that is no larger may be a tick, or its box."""
MAX_CURVED_SEGMENTS = 24
"""Enough for a box with round corners. A path with curves and more segments is a drawing."""
MAX_TICK_BOX_SEGMENTS = 64
"""A browser draws each of its corners as several curves."""

Point = tuple[float, float]


class Figure(NamedTuple):
    bounds: Bounds
    is_box: bool
    is_stroked: bool
    fill: Colour | None


class Ruling(NamedTuple):
    lines: list[Bounds]
    edges: list[Bounds]
    """Of boxes and of shaded areas."""
    slashes: list[Bounds]
    """Single lines that are neither level nor upright."""
    figures: list[Figure]


def ruling_of(content: Content) -> Ruling:
    ruling, paths = Ruling([], [], [], []), content.paths
    handles = [path.handle for path in paths]
    fills, strokes = calls.columns(calls.draw_mode, len(paths), 2, handles, code="i")
    shaded = deque[tuple[Colour, Bounds]](maxlen=8)
    every = zip(paths, fills, strokes, fill_colours(paths), strict=True)
    for path, is_filled, is_stroked, colour in every:
        count = calls.count_segments(path.handle)
        if count <= 5 and _is_thin(path.bounds):  # most are, and their points need not be read
            ruling.lines.append(path.bounds)
            continue
        for points, sides in _outlines(path, count):
            xs, ys = zip(*points, strict=True)
            area = (min(xs), min(ys), max(xs), max(ys))
            if not _is_thin(area) and max(area[2] - area[0], area[3] - area[1]) <= SMALL:
                fill = colour if is_filled else None
                ruling.figures.append(Figure(area, len(sides) >= 4, bool(is_stroked), fill))
            if not sides:
                if is_stroked and len(points) == 2 and count <= 4:  # a chart's line has more
                    ruling.slashes.append(area)
            elif _is_thin(area):
                ruling.lines.append(area)
            elif is_stroked:
                ruling.edges.extend(sides)
            elif len(sides) >= 4 and _is_new_shade(colour, area, shaded):
                shaded.append((colour, area))
                ruling.edges.extend(sides)
    lines = [line for line in ruling.lines if max(line[2] - line[0], line[3] - line[1]) > THIN]
    return ruling._replace(lines=lines)


def _outlines(path: Drawn, count: int) -> Iterator[tuple[list[Point], list[Bounds]]]:
    """The points of each subpath, and those of its straight sides that are level or upright."""
    most = MAX_TICK_BOX_SEGMENTS if _is_small_square(path.bounds) else MAX_CURVED_SEGMENTS
    start = map(calls.segment, repeat(path.handle), range(min(count, most)))
    if count > most and raw.FPDF_SEGMENT_BEZIERTO in map(calls.segment_kind, start):
        return
    segments = list(map(calls.segment, repeat(path.handle), range(count)))
    kinds = list(map(calls.segment_kind, segments))
    [(a, b, c, d, e, f)] = matrices([path])
    xs, ys = calls.columns(calls.segment_point, len(segments), 2, segments)
    points = [(a * x + c * y + e, b * x + d * y + f) for x, y in zip(xs, ys, strict=True)]
    moves = [at for at, kind in enumerate(kinds) if kind == raw.FPDF_SEGMENT_MOVETO]
    for first, stop in pairwise([*moves, count]):
        own = points[first:stop]
        sides = [
            (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            for ((x0, y0), (x1, y1)), kind in zip(
                pairwise(own), kinds[first + 1 : stop], strict=True
            )
            if kind == raw.FPDF_SEGMENT_LINETO
            and min(abs(x1 - x0), abs(y1 - y0)) < 0.5
            and max(abs(x1 - x0), abs(y1 - y0)) > THIN
        ]
        if sides or count <= MAX_CURVED_SEGMENTS:
            yield own, sides


def _is_thin(bounds: Bounds) -> bool:
    return bounds[2] - bounds[0] <= THIN or bounds[3] - bounds[1] <= THIN


def _is_small_square(bounds: Bounds) -> bool:
    width, height = bounds[2] - bounds[0], bounds[3] - bounds[1]
    return 2 * THIN < width <= SMALL and abs(width - height) < 0.1


def _is_new_shade(colour: Colour, area: Bounds, shaded: deque[tuple[Colour, Bounds]]) -> bool:
    """Word shades a cell, and then each line of text in it again."""
    whole = 0.95 * overlap(area, area)
    is_inside = any(colour == same and overlap(area, outer) > whole for same, outer in shaded)
    return not is_inside and not is_blank(colour)
