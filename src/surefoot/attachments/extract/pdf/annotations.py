"""What has been added to a page: fields, typed text, stamps and comments."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf.calls import wide_text
from surefoot.attachments.extract.pdf.frames import Bounds

_SILENT = {raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP}
"""A popup only shows its parent's text."""
_DRAWINGS = {raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYLINE}


@dataclass
class Annotation:
    handle: Any
    kind: int
    index: int

    def __getitem__(self, key: str) -> str:
        """A string or a name of its dictionary, or ""."""
        return wide_text(raw.FPDFAnnot_GetStringValue, self.handle, key.encode())

    def __contains__(self, key: str) -> bool:
        return bool(raw.FPDFAnnot_HasKey(self.handle, key.encode()))

    @property
    def is_hidden(self) -> bool:
        unseen = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
        return bool(raw.FPDFAnnot_GetFlags(self.handle) & unseen)

    @property
    def strikes_out(self) -> bool:
        return self.kind == raw.FPDF_ANNOT_STRIKEOUT and not self.is_hidden

    @property
    def is_drawing(self) -> bool:
        return self.kind in _DRAWINGS and not self.is_hidden

    @property
    def bounds(self) -> Bounds:
        raw.FPDFAnnot_GetRect(self.handle, rect := raw.FS_RECTF())
        return _around((rect.left, rect.right), (rect.bottom, rect.top))

    @property
    def areas(self) -> list[Bounds]:
        """One for each line of the text that it marks."""
        areas: list[Bounds] = []
        for at in range(raw.FPDFAnnot_CountAttachmentPoints(self.handle)):
            raw.FPDFAnnot_GetAttachmentPoints(self.handle, at, q := raw.FS_QUADPOINTSF())
            areas.append(_around((q.x1, q.x2, q.x3, q.x4), (q.y1, q.y2, q.y3, q.y4)))
        return areas or [self.bounds]

    @property
    def appearance(self) -> str:
        """The content stream that draws it."""
        return wide_text(raw.FPDFAnnot_GetAP, self.handle, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)

    def set(self, key: str, value: str) -> None:
        wide = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le"))
        raw.FPDFAnnot_SetStringValue(
            self.handle, key.encode(), ctypes.cast(wide, raw.FPDF_WIDESTRING)
        )


@contextmanager
def annotations_of(page: pdfium.PdfPage) -> Iterator[list[Annotation]]:
    handles = [raw.FPDFPage_GetAnnot(page, at) for at in range(raw.FPDFPage_GetAnnotCount(page))]
    try:
        every = enumerate(map(raw.FPDFAnnot_GetSubtype, handles))
        yield [
            Annotation(handles[at], kind, at) for at, kind in every if kind and kind not in _SILENT
        ]
    finally:
        for handle in handles:
            raw.FPDFPage_CloseAnnot(handle)


def drawn_text(document: pdfium.PdfDocument, page_index: int, annotation: Annotation) -> str:
    """PDFium reads no text from an appearance, so it is merged into an emptied copy of the page."""
    if not raw.FPDFAnnot_GetObjectCount(annotation.handle):
        return ""
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(document, [page_index])
        with closing(copy[0]) as page:
            for at in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
                if at != annotation.index:
                    raw.FPDFPage_RemoveAnnot(page, at)
            own = raw.FPDFPage_CountObjects(page)
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        with closing(copy[0]) as page:
            for at in range(own):
                raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(page, at), False)
            return page.get_textpage().get_text_range().replace("\ufffe", "-").strip()


def _around(xs: tuple[float, ...], ys: tuple[float, ...]) -> Bounds:
    return min(xs), min(ys), max(xs), max(ys)
