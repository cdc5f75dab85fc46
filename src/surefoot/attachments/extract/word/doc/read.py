"""The stories of a doc, which lie one after another in its text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from surefoot.attachments.extract.office import runs, symbols
from surefoot.attachments.extract.office.lists import Counter
from surefoot.attachments.extract.office.runs import Look
from surefoot.attachments.extract.word.doc import forms, ink, numbering
from surefoot.attachments.extract.word.doc.file import Cursor, File, Table, unsigned
from surefoot.attachments.extract.word.doc.properties import (
    Properties,
    Sprm,
    Styles,
    cell_edges,
    parsed,
    value,
)
from surefoot.attachments.extract.word.doc.text import Text
from surefoot.attachments.extract.word.document import Document, Margin
from surefoot.attachments.extract.word.story import BODY_TEXT, Paragraph, Story, heading

PICTURE, COMMENT, CELL, SHAPE, LINE, PAGE, COLUMN, HYPHEN = "\x01\x05\x07\x08\x0b\x0c\x0e\x1e"
FIELD_BEGIN, FIELD_SEPARATOR, FIELD_END = "\x13\x14\x15"
CHARACTERS = {"\t": "\t", LINE: "\n", PAGE: "\n", COLUMN: "\n", HYPHEN: "-"}
PARAGRAPH_END = re.compile(f"[\r{CELL}{PAGE}]")
PIECE = re.compile("[^\0-\x1f]+|.", re.DOTALL)

SEPARATORS = 6
"""The lines above notes, which come before the headers."""
MARGINS: tuple[tuple[Margin, str], ...] = (
    *(("header", "even"), ("header", "odd"), ("footer", "even"), ("footer", "odd")),
    *(("header", "first"), ("footer", "first")),
)


def read(content: bytes) -> str:
    doc = Doc(File(content))
    body = doc.text(doc.file.stories["body"])
    doc.read_margins()
    return doc.document.text("\n".join([body, *doc.grouped_boxes()]))


class Doc:
    def __init__(self, file: File) -> None:
        self.file, self.document = file, Document()
        self._text, self._styles = Text(file), Styles(file)
        self._lists = numbering.lists(file, self._styles)
        self._section_ends = set(file.plex(Table.SECTIONS, 12)[0])
        self._notes = {
            at: (span, story == "endnotes")
            for marks, table, story in (
                (Table.FOOTNOTE_MARKS, Table.FOOTNOTES, "footnotes"),
                (Table.ENDNOTE_MARKS, Table.ENDNOTES, "endnotes"),
            )
            for at, span in zip(file.marks(marks, 2), self._spans(table, story), strict=False)
        }
        self._note_marks = [*sorted(self._notes), len(self._text.characters)]
        self._comments = dict(self._find_comments())
        self._boxes = dict(self._find_boxes(Table.BOXES, "boxes"))
        self._boxes |= self._find_boxes(Table.HEADER_BOXES, "header boxes")
        self._shapes = file.marks(Table.SHAPES, 26) | {
            file.stories["headers"].start + at: shape
            for at, shape in file.marks(Table.HEADER_SHAPES, 26).items()
        }
        self._has_backdrop = ink.has_backdrop(file, list(self._shapes.values()))
        self._ink = cache(lambda style, sprms: ink.of_run(self._styles.run(style, sprms)))

    def text(self, span: range) -> str:
        story, counter, start = Story(), Counter(), span.start
        has_ground = self._has_backdrop or span.start >= self.file.stories["boxes"].start
        for mark in self._paragraph_marks(span):
            style, sprms = self._text.paragraph(mark)
            paragraph = self._styles.paragraph(style, sprms)
            self._write(story, range(start, mark), style, has_ground or ink.has_ground(paragraph))
            self._end(story, mark, style, paragraph, counter)
            start = mark + 1
        self._write(story, range(start, min(span.stop, len(self._text.characters))), 0, has_ground)
        return story.text()

    def read_margins(self) -> None:
        sections = (
            Cursor(self.file.main, unsigned(section[2:6]))
            for section in self.file.plex(Table.SECTIONS, 12)[1]
        )
        is_shown = {
            "first": any(value(parsed(s.take(s.number(2))), Sprm.TITLE_PAGE) for s in sections),
            "even": bool(unsigned(self.file.table(Table.SETTINGS)[:1]) & 1),
            "odd": True,
        }
        for at, span in enumerate(self._spans(Table.HEADERS, "headers")[SEPARATORS:]):
            kind, pages = MARGINS[at % len(MARGINS)]
            self.document.margin(kind, self.text(span), is_shown[pages])

    def grouped_boxes(self) -> Iterator[str]:
        """Only a group as a whole has a place in the text."""
        while self._boxes:
            if text := self.text(self._boxes.pop(next(iter(self._boxes)))):
                yield runs.aside("text box", text)

    def _paragraph_marks(self, span: range) -> Iterator[int]:
        for found in PARAGRAPH_END.finditer(self._text.characters, span.start, span.stop):
            if found[0] != PAGE or found.end() in self._section_ends:
                yield found.start()

    def _write(self, story: Story, span: range, style: int, has_ground: bool) -> None:
        at = span.start
        while at < span.stop:
            sprms, stop = self._text.run(at)
            look = self._styles.look(style, sprms)
            stop = min(stop, span.stop, self._note_marks[bisect_right(self._note_marks, at)])
            if (note := self._notes.pop(at, None)) and not look.is_deleted:
                story.mark(self.document.note(self.text(note[0]), note[1]), look)
            is_faint = self._ink(style, sprms).on(has_ground).is_faint
            for found in PIECE.finditer(self._text.characters, at, stop):
                is_text = found[0] >= " " or found[0] in CHARACTERS
                own = look._replace(is_hidden=True) if is_faint and is_text else look
                self._write_piece(story, found[0], found.start(), own, parsed(sprms))
            at = stop

    def _write_piece(self, story: Story, text: str, at: int, look: Look, run: Properties) -> None:
        if text[0] >= " ":
            if symbol := run.get(Sprm.SYMBOL):
                text = text.replace("(", symbols.coded(unsigned(symbol[2:])))
            story.write(text, look)
        elif text in CHARACTERS:
            story.write(CHARACTERS[text], look._replace(font=""))
        elif text == FIELD_BEGIN:
            story.begin_field()
        elif text == FIELD_SEPARATOR:
            story.separate_field(look)
        elif text == FIELD_END:
            story.end_field(look)
        elif text == PICTURE and value(run, Sprm.HAS_FORM_DATA):
            story.set_field(forms.value(self.file.data, value(run, Sprm.DATA_OFFSET)))
        elif text == PICTURE and self._text.characters[at - 1] != SHAPE:  # else it keeps its room
            story.picture("", look)
        elif text == COMMENT and (comment := self._comments.pop(at, None)):
            story.comment(self.text(comment[0]), comment[1], look)
        elif text == SHAPE and (box := self._boxes.pop(self._shapes.get(at, b"")[:4], None)):
            story.text_box(self.text(box), look)
        elif text == SHAPE:
            story.picture("", look)

    def _end(self, story: Story, mark: int, style: int, own: Properties, counter: Counter) -> None:
        depth = value(own, Sprm.TABLE_DEPTH) or value(own, Sprm.IN_TABLE)
        if value(own, Sprm.ENDS_ROW) or value(own, Sprm.ENDS_INNER_ROW):
            story.end_row(depth, cell_edges(own))
            return
        look = self._styles.look(style, self._text.run(mark)[0])
        ends_cell = self._text.characters[mark] == CELL or value(own, Sprm.ENDS_INNER_CELL)
        if ends_cell or not look.is_deleted:  # else what is left of it joins the next
            paragraph = self._paragraph(own, counter) if story.is_counted(look) else BODY_TEXT
            story.end_paragraph(paragraph, depth)
        if ends_cell and depth:
            story.end_cell(depth)

    def _paragraph(self, own: Properties, counter: Counter) -> Paragraph:
        level = value(own, Sprm.LIST_LEVEL)
        label = counter.label(self._lists.get(value(own, Sprm.LIST)), level)
        outline = own.get(Sprm.OUTLINE_LEVEL)
        return Paragraph(label, level, heading(unsigned(outline)) if outline else 0)

    def _spans(self, table: Table, story: str, size: int = 0) -> list[range]:
        whole = self.file.stories[story]
        return [whole[start:stop] for start, stop in pairwise(self.file.plex(table, size)[0])]

    def _find_comments(self) -> Iterator[tuple[int, tuple[range, str]]]:
        names, authors = Cursor(self.file.table(Table.COMMENT_AUTHORS)), {}
        while names:
            authors[len(authors)] = names.string()
        marks = self.file.marks(Table.COMMENT_MARKS, 30).items()
        for (at, record), span in zip(marks, self._spans(Table.COMMENTS, "comments"), strict=False):
            yield at, (span, authors.get(unsigned(record[20:22]), ""))

    def _find_boxes(self, table: Table, story: str) -> Iterator[tuple[bytes, range]]:
        """By the id of their shape. The last record is a spare, as is any marked for reuse."""
        records = self.file.plex(table, 22)[1][:-1]
        for record, span in zip(records, self._spans(table, story, 22), strict=False):
            if not record[8] & 1:
                yield record[14:18], span
