"""PowerPoint 97-2003 ([MS-PPT], with the shapes of [MS-ODRAW]). anydoc runs the slides together."""

from collections.abc import Iterator
from itertools import pairwise
from struct import iter_unpack
from typing import NamedTuple

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.slides import ppt_records
from surefoot.attachments.extract.slides.deck import Slide
from surefoot.attachments.extract.slides.order import ACROSS, DOWN, Area, Box
from surefoot.attachments.extract.slides.ppt_records import MISSING, Record
from surefoot.attachments.extract.slides.ppt_text import TEXT_HEADER, TITLES, Text
from surefoot.attachments.extract.text import table

LOST = marks.UNREAD.format("damaged slide")

# Kinds of record.
DOCUMENT_ATOM, SLIDE_ATOM, SLIDE_PERSIST, SHOW_INFO, DRAWING = 0x3E9, 0x3EF, 0x3F3, 0x3F9, 0x40C
OBJECT_REFERENCE, PLACEHOLDER, TEXT_REFERENCE, NUMBERS = 0xBC1, 0xBC3, 0xF9E, 0xFAC
OUTLINE_NUMBERS, FONT, STRING, MARGINS, MARGINS_ATOM = 0xFAE, 0xFB7, 0xFBA, 0xFD9, 0xFDA
SLIDE_LIST, COMMENT = 0xFF0, 0x2EE0
SHAPES, GROUP, GROUP_AREA, PROPERTIES, MORE_PROPERTIES = 0xF002, 0xF003, 0xF009, 0xF00B, 0xF122
TEXT_BOX, CHILD_ANCHOR, ANCHOR = 0xF00D, 0xF00F, 0xF010
# Properties of a shape.
WORD_ART, PICTURE, DESCRIPTION, IS_TABLE, VISIBILITY = 0xC0, 0x104, 0x381, 0x39F, 0x3BF
# Flags.
HIDDEN, HAS_FOOTER, IS_HIDDEN_SLIDE = 0x20002, 0x20, 0x4
# Instances of SLIDE_LIST, and of MARGINS.
SLIDES, MASTERS, NOTES, OF_NOTES = 0, 1, 2, 4
SLIDE_NUMBER, MARGIN_ROLES = 8, {7, 9, 10}
"""Of placeholders. The margins hold the date, the footer and the header."""


class Page(NamedTuple):
    """A slide, a master or a page of notes."""

    id: int
    record: Record
    outline: list[list[Record]]
    """The texts of its placeholders, which older files keep apart from their shapes."""


class Shape(NamedTuple):
    box: Box
    role: int = 0
    is_title: bool = False
    is_hidden: bool = False
    is_picture: bool = False


def read(content: bytes) -> Iterator[Slide]:
    deck = Deck(*ppt_records.read(content))
    pages = deck.pages[SLIDES].values()
    if pages and all(page.record is MISSING for page in pages):
        raise refusals.Refusal(refusals.DAMAGED)
    return map(deck.slide, pages)


class Deck:
    def __init__(self, document: Record, objects: dict[int, Record]) -> None:
        self.document = document
        self.size = Area(0, 0, *document.child(DOCUMENT_ATOM).numbers("ii"))
        self.fonts = {font.instance: font.string() for font in document.find(FONT)}
        self.pages: dict[int, dict[int, Page]] = {SLIDES: {}, MASTERS: {}, NOTES: {}}
        for listed in document.children(SLIDE_LIST):
            self.pages[listed.instance] = {page.id: page for page in _pages(listed, objects)}
        self.outline_numbers = {
            (*header.numbers("I"), header.instance): numbers
            for each in document.find(OUTLINE_NUMBERS)
            for header, numbers in pairwise(each.children())
            if numbers.kind == NUMBERS
        }

    def slide(self, page: Page) -> Slide:
        record = page.record
        slide = Slide(self.size, bool(record.child(SHOW_INFO).numbers("10xH")[0] & IS_HIDDEN_SLIDE))
        if record is MISSING:
            slide.add(Box(self.size, LOST))
        for shape in self._shapes(page):
            slide.has_pictures |= shape.is_picture
            if shape.role in MARGIN_ROLES:
                slide.add_margin(shape.box)
            elif shape.role != SLIDE_NUMBER:
                slide.add(shape.box, is_title=shape.is_title, is_hidden=shape.is_hidden)
        for margins in [*record.children(MARGINS)] or self.document.children(MARGINS):
            is_shown = (
                margins.instance != OF_NOTES
                and margins.child(MARGINS_ATOM).numbers("2xH")[0] & HAS_FOOTER
            )
            slide.margins += [marks.aside("footer", _string(margins, 2))] if is_shown else []
        master, notes, follows_master = record.child(SLIDE_ATOM).numbers("12xIIH")
        for shape in self._shapes(self.pages[MASTERS].get(master)) if follows_master & 1 else ():
            if not (shape.role or shape.is_hidden):
                slide.add_margin(shape.box)
        for shape in self._shapes(self.pages[NOTES].get(notes)):
            slide.notes += [] if shape.role in {*MARGIN_ROLES, SLIDE_NUMBER} else [shape.box.text]
        for each in record.find(COMMENT):
            author = _string(each, 0)
            slide.comments.append(
                marks.aside("comment", _string(each, 1), author and f"by {author}")
            )
        return slide

    def _shapes(self, page: Page | None) -> Iterator[Shape]:
        if page:
            for each in page.record.child(DRAWING).child(SHAPES).child(GROUP).children():
                yield from self._within(page, each, self.size, self.size)

    def _within(self, page: Page, record: Record, inner: Area, outer: Area) -> Iterator[Shape]:
        """The area `inner` of its group's own coordinates is drawn at `outer`."""
        if record.kind != GROUP:
            yield self._shape(page, record, _area(record, inner, outer))
            return
        head, *members = record.children()
        whole = self._shape(page, head, _area(head, inner, outer))
        inner = Area(*head.child(GROUP_AREA).numbers("4i"))
        shapes = [each for m in members for each in self._within(page, m, inner, whole.box.area)]
        if _properties(head)[0].get(IS_TABLE, 0) & 1:
            yield whole._replace(box=Box(whole.box.area, _table([each.box for each in shapes])))
        else:
            yield whole
            yield from (s._replace(is_hidden=s.is_hidden or whole.is_hidden) for s in shapes)

    def _shape(self, page: Page, shape: Record, area: Area) -> Shape:
        records = [*shape.child(TEXT_BOX).children()]
        numbers = next(shape.find(NUMBERS), MISSING)
        for reference in shape.child(TEXT_BOX).children(TEXT_REFERENCE):
            (at,) = reference.numbers("I")
            records = page.outline[at] if at < len(page.outline) else []
            numbers = self.outline_numbers.get((page.id, at), numbers)
        text, (values, strings) = Text(records, numbers, self.fonts), _properties(shape)
        words = "\n".join(text.lines()) or strings.get(WORD_ART, "")
        if any(shape.find(OBJECT_REFERENCE)):
            words = words or marks.OBJECT
        elif PICTURE in values:
            words = words or marks.image(strings.get(DESCRIPTION, ""))
        return Shape(
            Box(area, words, text.font),
            role=next(shape.find(PLACEHOLDER), MISSING).numbers("4xB")[0],
            is_title=bool(records) and text.kind in TITLES,
            is_hidden=values.get(VISIBILITY, 0) & HIDDEN == HIDDEN,
            is_picture=PICTURE in values,
        )


def _pages(listed: Record, objects: dict[int, Record]) -> list[Page]:
    pages: list[Page] = []
    for record in listed.children():
        if record.kind == SLIDE_PERSIST:
            stored, number = record.numbers("I8xI")
            pages.append(Page(number, objects.get(stored, MISSING), []))
        elif pages and record.kind == TEXT_HEADER:
            pages[-1].outline.append([record])
        elif pages and pages[-1].outline:
            pages[-1].outline[-1].append(record)
    return pages


def _area(shape: Record, inner: Area, outer: Area) -> Area:
    if anchor := next(shape.children(ANCHOR), None):
        top, left, right, bottom = anchor.numbers("4h" if len(anchor.data) == 8 else "4i")
        return Area(left, top, right, bottom)
    edges = zip(shape.child(CHILD_ANCHOR).numbers("4i"), (ACROSS, DOWN) * 2, strict=True)
    return Area(
        *(
            outer[axis] + (edge - inner[axis]) * outer.size(axis) / (inner.size(axis) or 1)
            for edge, axis in edges
        )
    )


def _properties(shape: Record) -> tuple[dict[int, int], dict[int, str]]:
    """Numbers come first. A long property's number is its size, and its data follows them all."""
    values: dict[int, int] = {}
    strings: dict[int, str] = {}
    for record in shape.children(PROPERTIES, MORE_PROPERTIES):
        at = 6 * min(record.instance, len(record.data) // 6)
        for key, value in iter_unpack("<HI", record.data[:at]):
            values[key & 0x3FFF] = value
            if key & 0x8000:
                strings[key & 0x3FFF] = record._replace(data=record.data[at : at + value]).string()
                at += value
    return values, strings


def _table(boxes: list[Box]) -> str:
    """A table is a group of a box for each cell."""
    cells = sorted((round(b.area.top), round(b.area.left), b.text) for b in boxes if b.text)
    rows: dict[int, list[tuple[int, str]]] = {}
    for top, left, text in cells:
        rows.setdefault(top, []).append((left, text))
    return table(rows.values())


def _string(parent: Record, instance: int) -> str:
    return "".join(each.string() for each in parent.children(STRING) if each.instance == instance)
