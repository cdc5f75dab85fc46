"""PDF, a page at a time, through PDFium."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_PAGES
from surefoot.attachments.extract.text import limited

# A scanner stamps a page number or its brand on the picture. That much text is no text layer.
STAMP_CHARS = 30

# Chinese wraps mid-word. A long unspaced run tells a wrapped line from a heading or a table row.
CHINESE = r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
CHINESE_WRAP = re.compile(rf"\r\n(?<=\S{{11}}{CHINESE}\r\n)(?<![。！？：；]\r\n)(?={CHINESE})")
# Elsewhere, a line has wrapped if it ends in running words and the next starts in lower case.
LATIN_WRAP = re.compile(r"\r\n(?<=[^\d\r\n]{12}[A-Za-z,]\r\n)(?=[a-z])")

# Fonts map glyphs back to radicals (⼈ for 人) and ligatures (ﬁ), which no one would search for.
LOOKALIKE = re.compile(r"[\u2f00-\u2fdf\ufb00-\ufb06]")


def read(content: bytes) -> str:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)
        raise refusals.Refusal(refusals.ENCRYPTED if locked else refusals.DAMAGED) from error
    if len(document) > MAX_PAGES:
        raise refusals.Refusal(refusals.TOO_MANY_PAGES)

    scans: list[int] = []

    def texts() -> Iterator[str]:
        for number, page in enumerate(document, 1):
            with closing(page):
                if _is_scan(page, text := _text(page)):
                    scans.append(number)
            yield text

    pages = {number: text for number, text in enumerate(limited(texts()), 1) if text}
    if scans and pages.keys() <= set(scans):
        raise refusals.Refusal(refusals.SCANNED)
    note = [f"[no text layer (scanned?) on {_name_pages(scans)}]"] if scans else []
    return "\n".join(note + [f"[page {number}]\n{text}" for number, text in pages.items()])


def _text(page: pdfium.PdfPage) -> str:
    text = page.get_textpage().get_text_range().replace(" \r\n", "\r\n")
    text = LATIN_WRAP.sub(" ", CHINESE_WRAP.sub("", text))
    return LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).strip()


def _is_scan(page: pdfium.PdfPage, text: str) -> bool:
    if not text:
        return any(page.get_objects())  # else it is just a blank page
    if len(text) > STAMP_CHARS:
        return False
    width, height = page.get_size()
    pictures = (image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return covered > 0.7 * width * height


def _name_pages(numbers: list[int]) -> str:
    """[2, 3, 4, 9] is "pages 2-4, 9"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    spans = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs)
    return f"pages {spans}" if len(numbers) > 1 else f"page {spans}"
