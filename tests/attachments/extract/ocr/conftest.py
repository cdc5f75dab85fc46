from functools import cache

import numpy as np
import pytest
from noto_cjk_sans_otc import FONT_PATH
from PIL import Image, ImageDraw, ImageFont

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr.read import read


@cache
def font(size):
    return ImageFont.truetype(str(FONT_PATH), size, index=2)  # simplified Chinese


class Sheet:
    """White paper to write on."""

    def __init__(self, width, height):
        self.picture = Image.new("RGB", (width, height), "white")
        self.draw = ImageDraw.Draw(self.picture)

    def write(self, left, baseline, text, size=24):
        """Gives the place where it ends."""
        self.draw.text((left, baseline), text, "black", font(size), anchor="ls")
        return left + font(size).getlength(text)


@pytest.fixture
def sheet():
    return Sheet


@pytest.fixture
def written():
    def written(text):
        lines = text.splitlines()
        sheet = Sheet(int(max(map(font(24).getlength, lines))) + 40, 36 * len(lines) + 30)
        for at, line in enumerate(lines):
            sheet.write(20, 42 + 36 * at, line)
        return sheet.picture

    return written


@pytest.fixture
def tabled():
    def tabled(text, *, is_ruled, padding=12, pitch=36):
        """Cells are set to the right, as figures are."""
        rows = [[cell.strip() for cell in line.split("|")] for line in text.splitlines()]
        widths = [[font(24).getlength(cell) for cell in row] for row in rows]
        edges = np.cumsum([30, *np.max(widths, axis=0) + 2 * padding])
        sheet = Sheet(int(edges[-1]) + 30, pitch * len(rows) + 60)
        for (row, column), width in np.ndenumerate(widths):
            left, right, top = edges[column], edges[column + 1], 30 + pitch * row
            sheet.write(right - padding - width, top + pitch / 2 + 9, rows[row][column])
            if is_ruled:
                sheet.draw.rectangle((left, top, right, top + pitch), outline="black")
        return sheet.picture

    return tabled


@pytest.fixture
def noisy():
    def noisy(picture, shades):
        noise = np.random.default_rng(0).normal(0, shades, picture.size[::-1])
        return Image.fromarray(
            (np.asarray(picture.convert("L")) + noise).clip(0, 255).astype(np.uint8)
        )

    return noisy


@pytest.fixture
def surely():
    """The text of a picture that is read with confidence."""

    def surely(picture):
        mark, _, text = read(picture).partition("\n")
        assert mark == marks.OCR, text
        return text

    return surely
