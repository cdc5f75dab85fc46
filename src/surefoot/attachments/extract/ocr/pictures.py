"""A page of a PDF or of an image file, as the picture that a viewer shows."""

import math
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import cast

from PIL import ExifTags, Image, ImageOps, ImageSequence, TiffImagePlugin

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_PAGES
from surefoot.attachments.extract.refusals import Refusal

# Pillow opens dozens more, and hands EPS to Ghostscript.
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "AVIF")
PNG = b"\x89PNG\r\n\x1a\n"
MAX_STORED_PIXELS = 100_000_000
MAX_PIXELS, MAX_SIDE = 12_000_000, 30_000
"""Of a picture that is returned. OpenCV turns nothing longer than 32,767."""
FAINT = 230
"""Of 255. Ink that is lighter is lost on white."""
DPI = 240
"""At which ordinary print is as tall as the model wants it."""


def page_count(content: bytes) -> int:
    """Of an image file, or 0 if it is none."""
    try:
        with _opened(content) as image:
            return sum(1 for _ in _pages(image))
    except (OSError, SyntaxError, ValueError, TypeError):  # each is how Pillow meets a bad header
        return 0


def picture(content: bytes, number: int, *, annotated: bool = True) -> Image.Image:
    """In RGB. Pages count from 1. `annotated`: with what was filled in or added to a PDF."""
    try:
        with _opened(content) as image:
            return _shown(next(page for at, page in enumerate(_pages(image), 1) if at == number))
    except Image.UnidentifiedImageError:
        return _rendered(content, number, annotated)
    except OSError as error:
        raise Refusal(refusals.DAMAGED) from error


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of size
            image = Image.open(BytesIO(_without_damaged_metadata(content)), formats=FORMATS)
            if image.width * image.height > MAX_STORED_PIXELS:  # A JPEG decodes at half its size.
                image.draft(None, (image.width // 2, image.height // 2))
            yield image
    except Image.DecompressionBombError as error:
        raise Refusal(refusals.TOO_COMPLEX) from error


def _without_damaged_metadata(content: bytes) -> bytes:
    """Pillow refuses a PNG for a wrong checksum on any chunk, which viewers pass over."""
    if not content.startswith(PNG):
        return content
    kept, start = bytearray(PNG), len(PNG)
    while start < len(content):
        chunk = content[start : start + 12 + int.from_bytes(content[start : start + 4])]
        is_metadata = chunk[4:5].islower()
        if not is_metadata or zlib.crc32(chunk[4:-4]).to_bytes(4) == chunk[-4:]:
            kept += chunk
        start += len(chunk)
    return bytes(kept)


def _pages(image: Image.Image) -> Iterator[Image.Image]:
    for at, page in enumerate(ImageSequence.Iterator(image)):
        if at >= MAX_PAGES:
            raise Refusal(refusals.TOO_MANY_PAGES)
        if page.width * page.height > MAX_STORED_PIXELS:
            raise Refusal(refusals.TOO_COMPLEX)
        if not isinstance(page, TiffImagePlugin.TiffImageFile):
            yield page
            return  # Other frames are an animation's, or a camera's previews.
        is_thumbnail = page.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & 1
        if not (at and is_thumbnail):
            yield page


def _shown(page: Image.Image) -> Image.Image:
    across, down = map(float, page.info.get("dpi", (0, 0)))
    stretch = across / down if down and 0.4 < across / down < 2.5 else 1  # a fax has 204 by 98
    is_on_its_side = page.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    ImageOps.exif_transpose(page, in_place=True)
    width, height = page.size
    width, height = (width * stretch, height) if is_on_its_side else (width, height * stretch)
    scale = min(1, _largest_scale(width, height))
    size = max(1, int(width * scale)), max(1, int(height * scale))
    return _opaque(page).resize(size, Image.Resampling.LANCZOS).convert("RGB")


def _opaque(page: Image.Image) -> Image.Image:
    """With eight bits a channel, on white paper, or on black if it would not show on white."""
    if page.mode.startswith(("I", "F")):  # `convert` alone would clip these to white
        page = page.convert("F")
        brightest = cast("float", page.getextrema()[1]) or 1
        return page.point(lambda level: level * (255 / brightest)).convert("L")
    if page.has_transparency_data:
        page = page.convert("RGBA")
        paper = _on("white", page)
        return paper if any(paper.convert("L").histogram()[:FAINT]) else _on("black", page)
    return page.convert("L" if page.mode in ("1", "L") else "RGB")


def _on(colour: str, page: Image.Image) -> Image.Image:
    paper = Image.new("RGB", page.size, colour)
    paper.paste(page, mask=page)
    return paper


def _rendered(content: bytes, number: int, annotated: bool) -> Image.Image:
    import pypdfium2 as pdfium

    with closing(pdfium.PdfDocument(content)) as document:
        document.init_forms()
        if document.formenv:
            pdfium.raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
        page = document[number - 1]
        scale = min(DPI / 72, _largest_scale(*page.get_size()))
        drawn = page.render(scale, draw_annots=annotated, may_draw_forms=annotated)  # pyright: ignore[reportArgumentType]
        return drawn.to_pil().convert("RGB")


def _largest_scale(width: float, height: float) -> float:
    return min(math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / max(width, height))
