"""The text of one picture."""

from statistics import fmean

import cv2
import numpy as np
from PIL import Image

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr import ink, models
from surefoot.attachments.extract.ocr.lines import strip, usual_height
from surefoot.attachments.extract.ocr.upright import upright
from surefoot.attachments.extract.ocr.words import Reading, words
from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.page.text import page_text

LINE_POINTS = 13


def read(picture: Image.Image) -> str:
    """Its first line is a mark that says how sure the rest is. Empty if it holds no text."""
    page, lines = upright(cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))
    if not lines:
        return ""
    grey, height = cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), usual_height(lines)
    rules = ink.rules(grey, lines, height)
    lines, strays = ink.with_strays(grey, lines, rules, height)
    lines = [piece for line in lines for piece in ink.within_cells(line, rules)]
    strips = [strip(page, line) for line in lines + strays]
    read = models.characters(strips)
    readings = [
        each for found in zip(lines + strays, strips, read, strict=True) for each in words(*found)
    ]
    if not readings:
        return ""
    points = LINE_POINTS / height
    text = page_text(
        [_word(each, points) for each in readings],
        [Rule(*(side * points for side in rule)) for rule in rules],
    )
    sure = fmean(c.confidence for each in readings for c in each.characters) > 0.95
    return f"{marks.OCR if sure else marks.UNSURE_OCR}\n{text}"


def _word(reading: Reading, points: float) -> Word:
    line = reading.place
    half = 0.4 * line.height
    return Word(
        reading.text,
        *(side * points for side in (line.left, line.y - half, line.right, line.y + half)),
    )
