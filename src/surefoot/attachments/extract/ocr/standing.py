"""Lines that stand on end: an axis's title, Chinese written downwards, or a column of digits."""

from collections.abc import Sequence
from statistics import fmean, median

from surefoot.attachments.extract.ocr import models
from surefoot.attachments.extract.ocr.glyphs import printed
from surefoot.attachments.extract.ocr.lines import Line, strip
from surefoot.attachments.extract.ocr.models import Array


def readable(picture: Array, line: Line) -> list[Line]:
    """The line, or what to read in its place."""
    if line.is_level:
        return [line]
    ways = line, line.upside_down()
    return stacked_digits(picture, line) or [max(ways, key=lambda way: legibility(picture, [way]))]


def legibility(picture: Array, lines: Sequence[Line]) -> float:
    readings = models.characters([strip(picture, line) for line in lines])
    return fmean(fmean([each.confidence for each in reading] or [0]) for reading in readings)


def stacked_digits(picture: Array, line: Line) -> list[Line]:
    """A line for each, if it runs down the digits of a table, which would read as one number."""
    (characters,) = models.characters([cut := strip(picture, line)])
    shown = printed(cut, characters)
    if not (shown and characters and "".join(each.text for each in characters).isascii()):
        return []
    if median(glyph.width / glyph.height for glyph in shown.glyphs) < 1.2:
        return []  # They stand along the line, since a digit is taller than it is wide.
    pixel = line.length / cut.shape[1]
    height = 1.6 * pixel * median(glyph.width for glyph in shown.glyphs)
    places = (
        line.between(line.left + each.left * pixel, line.left + each.right * pixel)
        for each in shown.glyphs
    )
    return [Line(place.x, place.y, 1.3 * line.height, height) for place in places]
