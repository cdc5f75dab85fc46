"""PDF, a page at a time, through PDFium."""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_PAGES
from surefoot.attachments.extract.page.tables.sequels import Sequels
from surefoot.attachments.extract.page.text import page_text
from surefoot.attachments.extract.pdf import additions, pictures
from surefoot.attachments.extract.pdf.annotations import annotations_of, drawn_text
from surefoot.attachments.extract.pdf.calls import wide_text
from surefoot.attachments.extract.pdf.content import Content
from surefoot.attachments.extract.pdf.fields import Fields
from surefoot.attachments.extract.pdf.shapes import shown
from surefoot.attachments.extract.text import limited

XFA = marks.UNREAD.format("XFA form")

# A stream's dictionary is never compressed, so a form XObject's layer can be seen in the bytes.
_LAYERED_FORM = re.compile(rb"/OC\s*(?:<<|\d+\s+\d+\s+R)")


def read(content: bytes) -> str:
    """A page that needs OCR has the line `marks.SCAN` in place of its text."""
    with closing(_opened(content)) as document, closing(Fields(document)) as fields:
        if len(document) > MAX_PAGES:
            raise refusals.Refusal(refusals.TOO_MANY_PAGES)
        pages = _Pages(document, fields, has_layered_forms=bool(_LAYERED_FORM.search(content)))
        texts = list(limited(map(pages.text, range(len(document)))))
        # A few are a report's figures. Many are scans, and what the file is about.
        if len(pages.mostly_pictures) > len(texts) / 2:
            for index, as_scan in pages.mostly_pictures.items():
                texts[index] = as_scan
        marked = (f"[page {number}]\n{text}" for number, text in enumerate(texts, 1) if text)
        return "\n".join([*_unread(document, fields), *marked])


def _opened(content: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise refusals.Refusal(refusals.ENCRYPTED if locked else refusals.DAMAGED) from error


def _unread(document: pdfium.PdfDocument, fields: Fields) -> Iterator[str]:
    kind = document.get_formtype()
    if kind == raw.FORMTYPE_XFA_FULL or (
        kind == raw.FORMTYPE_XFA_FOREGROUND and not fields.were_found
    ):
        yield XFA
    for at in range(document.count_attachments()):
        file = raw.FPDFDoc_GetAttachment(document, at)
        yield additions.unread(wide_text(raw.FPDFAttachment_GetName, file))


class _Pages:
    def __init__(
        self, document: pdfium.PdfDocument, fields: Fields, has_layered_forms: bool
    ) -> None:
        self._document, self._fields, self._has_layered_forms = document, fields, has_layered_forms
        self._sequels = Sequels()
        self.mostly_pictures: dict[int, str] = {}
        """The text that each such page has if it is taken for a scan."""

    def text(self, index: int) -> str:
        with closing(self._document[index]) as page, annotations_of(page) as annotations:
            content = Content(page)
            shapes = shown(page, content, annotations, self._has_layered_forms)
            face = partial(drawn_text, self._document, index)
            entries, notes = additions.entries_and_notes(
                page, annotations, shapes, self._fields, face
            )
            notes += (marks.aside("hidden", page_text(words)) for words in shapes.hidden)

            def as_scan() -> str:
                return _lines(marks.SCAN, page_text(additions.with_entries([], entries)), *notes)

            if not shapes.is_readable or pictures.needs_ocr(page, content, shapes.characters):
                return as_scan()
            if pictures.is_mostly_picture(content, shapes.characters):
                self.mostly_pictures[index] = as_scan()
            return _lines(
                page_text(
                    additions.with_entries(shapes.words, entries), shapes.rules, self._sequels
                ),
                *(page_text(words, rules) for words, rules in shapes.apart),
                *shapes.slanted,
                marks.IMAGE if pictures.has_large_picture(content) else "",
                *notes,
            )


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines)).strip("\n")
