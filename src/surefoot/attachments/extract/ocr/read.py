"""The text of one picture."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr import doubt, models
from surefoot.attachments.extract.ocr.ink import dark_on_light
from surefoot.attachments.extract.ocr.lines import strip, usual_height
from surefoot.attachments.extract.ocr.rules import within_cells, without_rules
from surefoot.attachments.extract.ocr.strays import with_strays
from surefoot.attachments.extract.ocr.upright import upright
from surefoot.attachments.extract.ocr.words import Reading, with_ones, words
from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.page.text import page_text

LINE_POINTS = 13
"""A picture has no size, so its usual line is taken to be as high as one of 10-point type."""


def read(picture: Image.Image) -> str:
    """Its first line is a mark that says how sure the rest is. Empty if it holds no text."""
    page, lines = upright(cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))
    if not lines:
        return ""
    height = usual_height(lines)
    page, rules = without_rules(dark_on_light(page, lines), lines, height)
    lines, strays = with_strays(page, lines, height)
    lines = [piece for line in lines for piece in within_cells(line, rules)] + strays
    strips = [strip(page, line) for line in lines]
    readings = [
        reading
        for line, cut, characters in zip(lines, strips, models.characters(strips), strict=True)
        for reading in words(line, cut, characters)
        if line not in strays or not doubt.is_dirt(reading.characters)
    ]
    characters = [each for reading in readings for each in reading.characters]
    if not doubt.is_text(characters, lines):
        return ""
    is_unsure = doubt.is_doubtful_text([each.characters for each in readings])
    mark = marks.UNSURE_OCR if is_unsure or doubt.is_poor_picture(strips, height) else marks.OCR
    return f"{mark}\n{_laid_out(with_ones(readings), rules, height).strip()}"


def _laid_out(readings: Sequence[Reading], rules: Sequence[Rule], height: float) -> str:
    def points(*pixels: float) -> list[float]:
        return [float(each * LINE_POINTS / height) for each in pixels]

    def word(reading: Reading) -> Word:
        characters, line = reading
        text = reading.text + f" {marks.DOUBTFUL}" * doubt.is_doubtful_word(characters)
        # Boxes around type of one size differ by a third, with its letters and with chance.
        half = 0.4 * (height if 0.7 < line.height / height < 1.35 else line.height)
        return Word(text, *points(line.left, line.y - half, line.right, line.y + half))

    return page_text([word(each) for each in readings], [Rule(*points(*rule)) for rule in rules])
