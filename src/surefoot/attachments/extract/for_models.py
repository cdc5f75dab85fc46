"""A picture, in a size and a format that every provider takes."""

import math
from io import BytesIO

from PIL import Image

MAX_SIDE = 1568
"""Anthropic scales a longer side down, and refuses one of over 2,000 in a request with many."""
MIN_SIDE = 28
"""Qwen's servers refuse a shorter one."""
MAX_PNG_BYTES, MAX_JPEG_BYTES = 500_000, 1_000_000
"""Far below any provider's limit, since each picture is sent again with every turn."""


def encoded(picture: Image.Image) -> bytes:
    """As PNG, which keeps print sharp, unless that is large, as a photo's is."""
    picture = _fitted(picture)
    picture.save(file := BytesIO(), "PNG")
    if file.tell() > MAX_PNG_BYTES:
        for quality in (85, 60, 30):
            picture.save(file := BytesIO(), "JPEG", quality=quality)
            if file.tell() <= MAX_JPEG_BYTES:
                break
    return file.getvalue()


def _fitted(picture: Image.Image) -> Image.Image:
    """An icon is enlarged. A thin strip, which cannot be, gets a margin."""
    picture.thumbnail((MAX_SIDE, MAX_SIDE))
    times = min(math.ceil(MIN_SIDE / min(picture.size)), MAX_SIDE // max(picture.size))
    width, height = picture.width * times, picture.height * times
    # A new image also leaves behind the file's metadata, such as where a photo was taken.
    paper = Image.new("RGB", (max(width, MIN_SIDE), max(height, MIN_SIDE)), "white")
    paper.paste(picture.resize((width, height), Image.Resampling.NEAREST))
    return paper
