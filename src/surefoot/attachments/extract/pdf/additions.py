"""Annotations as text: some stand on the page like its own words, and the rest follow it."""

import html
import re
from collections.abc import Callable, Sequence

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments import marks
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.pdf import ticks
from surefoot.attachments.extract.pdf.annotations import Annotation
from surefoot.attachments.extract.pdf.calls import wide_text
from surefoot.attachments.extract.pdf.fields import Fields
from surefoot.attachments.extract.pdf.frames import Box
from surefoot.attachments.extract.pdf.shapes import Shapes
from surefoot.attachments.extract.pdf.spans import FILLER

INK = marks.UNREAD.format("handwriting or drawing")
MAX_QUOTED = 60
"""Characters of the text that a comment is on."""

Entry = tuple[str, Box]
Face = Callable[[Annotation], str]
"""Gives the text that an annotation's appearance draws."""

_IN_PLACE = {raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT}
_MARKUP = {
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
}
_BOXES = {*ticks.PRINTED, "○", "◯", marks.tick(False), marks.tick(True)}


def entries_and_notes(
    page: pdfium.PdfPage,
    annotations: list[Annotation],
    shapes: Shapes,
    fields: Fields,
    face: Face,
) -> tuple[list[Entry], list[str]]:
    """What is filled in or typed, with its place, and the notes that follow the page."""
    entries: list[Entry] = []
    notes: list[str] = []
    widgets = [each for each in annotations if each.kind == raw.FPDF_ANNOT_WIDGET]
    values = fields.values(page, widgets)
    for each in annotations:
        if each.index in values:
            text = values[each.index]
        elif each.kind == raw.FPDF_ANNOT_FREETEXT:
            text = marks.aside("typed", _said(each) or face(each))
        else:
            text = _note(each, shapes, face)
        if each.is_hidden:
            notes.append(marks.aside("hidden", text))
        elif each.kind not in _IN_PLACE:
            notes.append(text)
        elif text.strip():
            entries.append((text, shapes.frame.box(each.bounds)))
    if any(each.kind == raw.FPDF_ANNOT_INK for each in annotations):
        notes.append(INK)
    return entries, notes


def with_entries(words: list[Word], entries: Sequence[Entry]) -> list[Word]:
    """Each entry takes the place of the line or the box that was printed for it."""
    if not entries:
        return words
    size = sorted(word.bottom - word.top for word in words)[len(words) // 2] if words else 10
    blanks = [word for word in words if FILLER.fullmatch(word.text) or word.text in _BOXES]
    filled = {blank for blank in blanks if any(_meet(box, blank) for _, box in entries)}
    printed = [word for word in words if word not in filled]
    return printed + [_placed(text, box, size, printed) for text, box in entries]


def _note(annotation: Annotation, shapes: Shapes, face: Face) -> str:
    said, about = _said(annotation), f"by {annotation['T']}" if annotation["T"] else ""
    if annotation.kind == raw.FPDF_ANNOT_STAMP:
        shown = " ".join(face(annotation).split())
        texts = [shown or ("" if said else annotation["Name"] or "a picture"), said]
        return marks.aside("stamp", "; ".join(filter(None, dict.fromkeys(texts))), about)
    comment = marks.aside("comment", said, f"{about} {_quote(annotation, shapes) if said else ''}")
    if annotation.kind == raw.FPDF_ANNOT_FILEATTACHMENT:
        file = raw.FPDFAnnot_GetFileAttachment(annotation.handle)
        name = wide_text(raw.FPDFAttachment_GetName, file)
        return f"{unread(name)} {'' if said == name else comment}".strip()
    return comment


def unread(name: str) -> str:
    return marks.UNREAD.format(f"embedded file {' '.join(name.split())}")


def _said(annotation: Annotation) -> str:
    if contents := annotation["Contents"].strip():
        return contents
    rich = re.sub(r"</p>|<br\b[^<>]*>", " ", annotation["RC"])
    return html.unescape(re.sub(r"<[^<>]*>", "", rich)).strip()


def _quote(annotation: Annotation, shapes: Shapes) -> str:
    areas = map(shapes.frame.box, annotation.areas) if annotation.kind in _MARKUP else ()
    text = " ".join(word.text for area in areas for word in shapes.words if _meet(area, word))
    if len(text) > MAX_QUOTED:
        text = f"{text[:MAX_QUOTED].rsplit(' ', 1)[0]}…"
    return f'on "{text}"' if text else ""


def _meet(box: Box, word: Word) -> bool:
    is_level = box.top < (word.top + word.bottom) / 2 < box.bottom
    return is_level and box.left + 1 < word.right and word.left < box.right - 1


def _placed(text: str, box: Box, size: float, words: list[Word]) -> Word:
    """On the line of the nearest word beside it, which is likely to be its label."""
    beside = [word for word in words if box.top <= (word.top + word.bottom) / 2 <= box.bottom]
    label = min(beside, key=lambda word: _distance(box, word), default=None)
    top = box.top + min(box.bottom - box.top - size, size) / 2
    top, bottom = (label.top, label.bottom) if label else (top, top + size)
    left = box.left + 1
    right = max(left, min(box.right - 1, left + len(text) * size / 2))
    return Word(" ".join(text.split()), left, top, right, bottom)


def _distance(box: Box, word: Word) -> float:
    return max(box.left - word.right, word.left - box.right, 0) + 4 * abs(word.top - box.top)
