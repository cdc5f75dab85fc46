"""The body of an odt, and the headers and footers of its page styles."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import equations, opendocument_chart, parts
from surefoot.attachments.extract.office.package import Package
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.office.runs import PLAIN, Look
from surefoot.attachments.extract.word import tables
from surefoot.attachments.extract.word.document import Document
from surefoot.attachments.extract.word.fields import PAGE_NUMBER, TEXT_FIELD
from surefoot.attachments.extract.word.odt import forms, ink
from surefoot.attachments.extract.word.odt.numbering import Item, Numbering
from surefoot.attachments.extract.word.odt.styles import Styles
from surefoot.attachments.extract.word.story import Story

CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n", "page-number": PAGE_NUMBER}
UNSEEN = {"tracked-changes", "forms", "number", "ruby-text", "script", "desc", "binary-data"}
SHAPES = {"frame", "custom-shape", "rect", "ellipse", "circle", "line", "polygon", "path"}
SHAPES |= {"polyline", "connector", "caption"}
MAX_REPEATS = 1000


def read(content: bytes) -> str:
    package, document = Package(content), Document()
    if parts.xml(package, "META-INF/manifest.xml").find("*/encryption-data") is not None:
        raise refusals.Refusal(refusals.ENCRYPTED)
    main, named = parts.xml(package, "content.xml"), parts.xml(package, "styles.xml")
    if (body := main.find("body/text")) is None:
        raise refusals.Refusal(refusals.DAMAGED)
    has_backdrop = ink.has_backdrop(main) or ink.has_backdrop(named)

    def part(root: Element) -> Part:
        styles = Styles(named, root)
        return Part(package, document, styles, body, ink.faint_elements(root, styles, has_backdrop))

    text, margins = part(main).text(body), part(named)
    for margin in named.iterfind("master-styles/master-page/*"):
        if (kind := margin.tag.partition("-")[0]) == "header" or kind == "footer":
            document.margin(kind, margins.text(margin), margin.get("display") != "false")
    return document.text(text)


class Part:
    def __init__(
        self,
        package: Package,
        document: Document,
        styles: Styles,
        body: Element,
        faint: set[Element],
    ) -> None:
        self._package, self._document, self._styles, self._faint = package, document, styles, faint
        self._numbering = Numbering(styles)
        self._controls = {each.get("id"): each for each in body.iterfind("forms//*[@id]")}
        # A comment on a stretch of text stands at its start, and reads better at its end.
        self._ranges = {end.get("name"): end for end in body.iter("annotation-end")}
        # Deleted text is usually moved out of the body, but may be left between two marks.
        self._deletions = {each.get("id") for each in body.iterfind("tracked-changes/*[deletion]")}
        self._open_deletions: set[str | None] = set()

    def text(self, parent: Element, look: Look = PLAIN) -> str:
        story = Story()
        self._blocks(parent, story, look, None)
        return story.text()

    def _blocks(self, parent: Element, story: Story, look: Look, item: Item | None) -> None:
        for element in parent:
            match element.tag:
                case "p" | "h":
                    self._inside(element, story, self._styles.look("paragraph", element, look))
                    if not self._open_deletions:
                        story.end_paragraph(self._numbering.paragraph(element, item))
                case "list" | "numbered-paragraph":
                    for entry, inner in self._numbering.items(element, item):
                        self._blocks(entry, story, look, inner)
                case "table":
                    story.anchor(tables.text(list(self._rows(element, look))), PLAIN)
                    story.end_paragraph()
                case "section" if _is_hidden(element):
                    self._blocks(element, story, look._replace(is_hidden=True), item)
                case tag if tag in SHAPES or tag in ("control", "change-start", "change-end"):
                    self._inline(element, story, look)
                case tag if tag in UNSEEN or tag.endswith("-source"):
                    pass
                case _:
                    self._blocks(element, story, look, item)

    def _inside(self, parent: Element, story: Story, look: Look) -> None:
        if parent.find("hidden-paragraph[@is-hidden='true']") is not None:
            look = look._replace(is_hidden=True)
        own = look._replace(is_hidden=True) if parent in self._faint else look
        self._write(parent.text, story, own)
        for element in parent:
            self._inline(element, story, own if element.tag in CHARACTERS else look)
            self._write(element.tail, story, own)

    def _write(self, text: str | None, story: Story, look: Look) -> None:
        if text and not self._open_deletions:
            story.write(re.sub(r"[ \t\r\n]+", " ", text), look)

    def _inline(self, element: Element, story: Story, look: Look) -> None:
        match element.tag:
            case "change-start" if element.get("change-id") in self._deletions:
                self._open_deletions.add(element.get("change-id"))
            case "change-end":
                self._open_deletions.discard(element.get("change-id"))
            case "span" | "a":
                self._inside(element, story, self._styles.look("text", element, look))
            case tag if tag in UNSEEN or self._open_deletions:
                pass
            case tag if tag in CHARACTERS:
                story.write(CHARACTERS[tag], look._replace(font=""))
            case "note":
                text = "\n".join(map(self.text, element.findall("note-body")))
                story.mark(self._document.note(text, element.get("note-class") == "endnote"), look)
            case "annotation" if element.get("name") in self._ranges:
                self._ranges[element.get("name")] = element
            case "annotation" | "annotation-end":
                comment = self._ranges.pop(element.get("name"), element)
                story.comment(self.text(comment), comment.findtext("creator", ""), look)
            case "fieldmark-start" if element.get("type", "").endswith(TEXT_FIELD):
                story.begin_field()
                story.write(TEXT_FIELD)
                story.separate_field(look)
            case "fieldmark-end":
                story.end_field(look)
            case "hidden-text" if element.get("is-hidden") == "true":
                self._write(element.get("string-value"), story, look._replace(is_hidden=True))
            case "control" if (control := self._controls.get(element.get("control"))) is not None:
                story.mark(forms.control_value(control), look)
            case tag if tag in SHAPES:
                self._shape(element, story, look)
            case _ if value := forms.field_value(element):
                story.mark(value, look)
            case _:
                self._inside(element, story, look)

    def _shape(self, shape: Element, story: Story, look: Look) -> None:
        if (embedded := shape.find("object")) is not None:
            self._object(embedded, story, look)
        elif shape.find("object-ole") is not None:
            story.mark(marks.OBJECT, look)
        else:
            if shape.find("image") is not None:
                story.picture(shape.findtext("desc") or shape.findtext("title", ""), look)
            story.text_box(self.text(shape), look)

    def _object(self, embedded: Element, story: Story, look: Look) -> None:
        part = posixpath.normpath(posixpath.join(embedded.get("href", "none"), "content.xml"))
        root = embedded[0] if len(embedded) else parts.xml(self._package, part)
        if root.tag == "math":
            story.mark(f" {equations.mathml(root)} ", look)
        elif (chart := root.find("body/chart/chart")) is not None:
            story.anchor(opendocument_chart.read(chart), look)
        else:
            story.mark(marks.OBJECT, look)

    def _rows(self, parent: Element, look: Look) -> Iterator[tables.Row]:
        for element in parent:
            if element.tag == "table-row":
                is_hidden = look.is_hidden or element.get("visibility", "visible") != "visible"
                row = list(enumerate(self._cells(element, look._replace(is_hidden=is_hidden))))
                yield from [row] * _repeats(element, "rows")
            elif element.tag in ("table-header-rows", "table-rows", "table-row-group"):
                yield from self._rows(element, look)

    def _cells(self, row: Element, look: Look) -> Iterator[str]:
        for cell in row:
            if cell.tag.endswith("table-cell"):
                text = self.text(cell, look) if cell.tag == "table-cell" else ""
                yield from [text] * _repeats(cell, "columns")


def _repeats(element: Element, what: str) -> int:
    return min(number(element.get(f"number-{what}-repeated"), 1), MAX_REPEATS)


def _is_hidden(section: Element) -> bool:
    return section.get("display") == "none" or section.get("is-hidden") == "true"
