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
from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.page.text import page_text
from surefoot.attachments.extract.pdf import additions, pictures, right_to_left
from surefoot.attachments.extract.pdf.annotations import annotations_of, drawn_text
from surefoot.attachments.extract.pdf.calls import wide_text
from surefoot.attachments.extract.pdf.content import Content
from surefoot.attachments.extract.pdf.fields import Fields
from surefoot.attachments.extract.pdf.shapes import shown
from surefoot.attachments.extract.text import limited

IMAGE = "[image]"
XFA = "[XFA form, not read]"

# A stream's dictionary is never compressed, so a form XObject's layer can be seen in the bytes.
_LAYERED_FORM = re.compile(rb"/OC\s*(?:<<|\d+\s+\d+\s+R)")


def read(content: bytes) -> str:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise refusals.Refusal(refusals.ENCRYPTED if locked else refusals.DAMAGED) from error
    with closing(document), closing(Fields(document)) as fields:
        if len(document) > MAX_PAGES:
            raise refusals.Refusal(refusals.TOO_MANY_PAGES)
        has_layered_forms = bool(_LAYERED_FORM.search(content))
        texts = (_page(document, at, fields, has_layered_forms) for at in range(len(document)))
        pages = [
            f"[page {number}]\n{text}" for number, text in enumerate(limited(texts), 1) if text
        ]
        return "\n".join([*_unread(document), *pages])


def _unread(document: pdfium.PdfDocument) -> Iterator[str]:
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        yield XFA
    for at in range(document.count_attachments()):
        yield additions.unread(
            wide_text(raw.FPDFAttachment_GetName, raw.FPDFDoc_GetAttachment(document, at))
        )


def _page(document: pdfium.PdfDocument, index: int, fields: Fields, has_layered_forms: bool) -> str:
    with closing(document[index]) as page, annotations_of(page) as annotations:
        content = Content(page)
        strikes = (each for each in annotations if each.kind == raw.FPDF_ANNOT_STRIKEOUT)
        struck_out = [area for each in strikes if not each.is_hidden for area in each.areas]
        shapes = shown(page, content, struck_out, bool(annotations), has_layered_forms)
        drawn = partial(drawn_text, document, index)
        entries, notes = additions.of(page, annotations, shapes, fields, drawn)
        if not shapes.is_readable or pictures.needs_ocr(page, content, shapes.characters):
            lines = [marks.SCAN, _laid_out(additions.with_entries([], entries), [])]
        else:
            words = additions.with_entries(shapes.words, entries)
            lines = [_laid_out(*block) for block in [(words, shapes.rules), *shapes.apart]]
            lines += [*shapes.slanted, IMAGE if pictures.has_large_picture(content) else ""]
    hidden = [marks.aside("hidden", _laid_out(words, [])) for words in shapes.hidden]
    return "\n".join(filter(None, [*lines, *notes, *hidden])).strip("\n")


def _laid_out(words: list[Word], rules: list[Rule]) -> str:
    """An Arabic or Hebrew page is read as the mirror image of any other."""
    if words and right_to_left.prevails("".join(word.text for word in words)):
        edge = max(word.right for word in words) + min(word.left for word in words)
        words = [word._replace(left=edge - word.right, right=edge - word.left) for word in words]
        rules = [rule._replace(left=edge - rule.right, right=edge - rule.left) for rule in rules]
    return page_text(words, rules) if words else ""
