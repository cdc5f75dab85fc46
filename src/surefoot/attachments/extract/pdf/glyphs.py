"""A page's characters and their places, as lists that can be worked on without a loop."""

import ctypes
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import neg

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls, right_to_left
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Content
from surefoot.attachments.extract.pdf.settings import Setting

BLANKS = frozenset(" \t\r\n\xa0\u2002\u2003\u2009\u3000")


@dataclass
class Glyphs:
    text: str
    places: list[int]
    """Where in the text each glyph is. A blank is no glyph."""
    owners: list[Handle]
    """The text object that draws it."""
    settings: list[Setting]
    is_unmapped: list[int]
    """The font gives it no Unicode, so the text has its code in the font instead."""
    left: list[float]
    top: list[float]
    right: list[float]
    bottom: list[float]

    def extents(self, turn: int, first: int, stop: int) -> tuple[list[float], list[float]]:
        """Where each starts and ends along a line, on the turned page."""
        low, high = (self.bottom, self.top) if turn % 2 else (self.left, self.right)
        if turn < 2:
            return low[first:stop], high[first:stop]
        return list(map(neg, high[first:stop])), list(map(neg, low[first:stop]))


def glyphs_of(page: pdfium.PdfPage, content: Content, settings: dict[Handle, Setting]) -> Glyphs:
    for each in content.texts:
        if not each.has_ink:
            _widen(each.handle)
    with closing(page.get_textpage()) as textpage:
        text = _characters(textpage)
        order: Sequence[int] = range(len(text))
        if right_to_left.LETTER.search(text):
            boxes = calls.char_boxes(textpage, order)
            order = right_to_left.as_drawn(text, boxes, page.get_rotation() // 90)
            text = "".join(map(f"{text} ".__getitem__, order))
        places = [place for place, character in enumerate(text) if character not in BLANKS]
        indexes = places if isinstance(order, range) else [order[place] for place in places]
        owners = calls.per_character(calls.char_object, textpage, indexes)
        is_unmapped = calls.per_character(calls.is_unmapped, textpage, indexes)
        boxes = calls.char_boxes(textpage, indexes)
    own = list(map(settings.__getitem__, owners))
    return Glyphs(text, places, owners, own, is_unmapped, *boxes)


def _widen(text: Handle) -> None:
    """PDFium skips text with no width, such as a lone Chinese character in a font that this
    machine lacks. Measured as if it were stroked, it has some.
    """
    mode = calls.render_mode(text)
    calls.set_render_mode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
    calls.set_stroke_width(text, 0.1)
    calls.transform(text, 1, 0, 0, 1, 0, 0)
    calls.set_render_mode(text, mode)


def _characters(textpage: pdfium.PdfTextPage) -> str:
    """One for each of PDFium's indexes. A hyphen that ends a line has a code of its own there."""
    count = textpage.count_chars()
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = raw.FPDFText_GetText(textpage, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "surrogatepass")
    if not len(text) == written == count:  # it skips control characters
        codes = calls.per_character(calls.unicode, textpage, range(count))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)

    def hyphen(found: re.Match[str]) -> str:
        return "-" if raw.FPDFText_IsHyphen(textpage, found.start()) else found[0]

    # A soft hyphen that is drawn is seen.
    return re.sub("[\x02\ufffe]", hyphen, text).replace("\xad", "-")
