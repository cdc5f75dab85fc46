"""The body of a docx, and the parts that it refers to."""

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import equations, parts, symbols
from surefoot.attachments.extract.office.lists import Counter
from surefoot.attachments.extract.office.package import Package, attribute
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.office.runs import PLAIN, Look
from surefoot.attachments.extract.word import tables
from surefoot.attachments.extract.word.document import Document, Margin
from surefoot.attachments.extract.word.docx import forms, ink
from surefoot.attachments.extract.word.docx.drawings import Drawings, alternative
from surefoot.attachments.extract.word.docx.numbering import Numbering
from surefoot.attachments.extract.word.docx.styles import Styles, is_on
from surefoot.attachments.extract.word.story import Story

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNSEEN = {"pPr", "rPr", "tcPr", "sectPr", "sdtPr", "sdtEndPr", "rubyPr", "rt"}
MARGINS: tuple[Margin, ...] = ("header", "footer")


def read(content: bytes) -> str:
    docx = Docx(Package(content))
    root = parts.xml(docx.package, docx.main)
    if (body := root.find("body")) is None:
        raise refusals.Refusal(refusals.DAMAGED)
    docx.has_backdrop = ink.has_backdrop(root)
    docx.read_margins(list(body.iter("sectPr")))
    text = docx.text(docx.main, body)
    return docx.document.text("\n".join(filter(None, [text, docx.loose_comments()])))


class Docx:
    """What all of its parts share."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.main = next(iter(package.linked("", "officeDocument")), "word/document.xml")
        self.styles = Styles(parts.xml(package, self._part("styles")))
        self.numbering = Numbering(parts.xml(package, self._part("numbering")))
        self.document = Document()
        self.has_backdrop = False
        self._unread = {
            (kind, each.get("id")): each
            for kind in ("footnote", "endnote", "comment")
            for each in parts.xml(package, self._part(f"{kind}s"))
        }

    def text(self, part: str, root: Element) -> str:
        return Part(self, part, ink.faint_runs(root, self.styles, self.has_backdrop)).text(root)

    def take(self, kind: str, id: str | None) -> tuple[str, str]:
        """The text and author of a note or comment, the first time that it is asked for."""
        if (element := self._unread.pop((kind, id), None)) is None:
            return "", ""
        return self.text(self._part(f"{kind}s"), element), element.get("author", "")

    def loose_comments(self) -> str:
        """Those that nothing in the text refers to."""
        story = Story()
        for kind, id in list(self._unread):
            if kind == "comment":
                story.comment(*self.take(kind, id), PLAIN)
        return story.text()

    def read_margins(self, sections: list[Element]) -> None:
        settings = parts.xml(self.package, self._part("settings"))
        is_shown = {
            "first": any(is_on(section.find("titlePg")) for section in sections),
            "even": is_on(settings.find("evenAndOddHeaders")),
        }
        links = self.package.links(self.main)
        for kind in MARGINS:
            references = (each for one in sections for each in one.findall(f"{kind}Reference"))
            for id, pages in {each.get("id", ""): each.get("type") for each in references}.items():
                if link := links.get(id):
                    root = parts.xml(self.package, link.part)
                    self.has_backdrop |= ink.has_backdrop(root)
                    text = self.text(link.part, root)
                    self.document.margin(kind, text, is_shown.get(pages or "", True))

    def _part(self, kind: str) -> str:
        usual = posixpath.join(posixpath.dirname(self.main), f"{kind}.xml")
        return next(iter(self.package.linked(self.main, kind)), usual)


class Part:
    def __init__(self, docx: Docx, name: str, faint_runs: set[Element]) -> None:
        self._docx, self._name, self._faint_runs = docx, name, faint_runs
        self._counter = Counter()
        self._drawings = Drawings(docx.package, name, self.text)

    def text(self, parent: Element) -> str:
        story = Story()
        self._children(parent, story, PLAIN)
        return story.text()

    def _children(self, parent: Element, story: Story, look: Look) -> None:
        for element in parent:
            match element.tag:
                case "r":
                    self._run(element, story, self._docx.styles.run(element.find("rPr"), look))
                case "p" | "tbl" if look.is_deleted:
                    pass
                case "p":
                    self._paragraph(element, story)
                case "tbl":
                    story.anchor(tables.text(list(self._rows(element))), PLAIN)
                    story.end_paragraph()
                case "sdt":
                    self._control(element, story, look)
                case "fldSimple":
                    story.begin_field()
                    story.write(element.get("instr", ""))
                    story.separate_field(look)
                    self._children(element, story, look)
                    story.end_field(look)
                case "del" | "moveFrom":  # a field may end in there, or a comment
                    self._children(element, story, look._replace(is_deleted=True))
                case "oMath" | "oMathPara":
                    story.mark(f" {equations.omml(element)} ", look)
                case "altChunk":
                    story.anchor(self._chunk(element.get("id", "")), look)
                    story.end_paragraph()
                case "AlternateContent":
                    for choice in alternative(element):
                        self._children(choice, story, look)
                case tag if tag in UNSEEN:
                    pass
                case _:
                    self._children(element, story, look)

    def _paragraph(self, paragraph: Element, story: Story) -> None:
        properties = paragraph.find("pPr")
        style = self._docx.styles.paragraph(properties)
        self._children(paragraph, story, style.look)
        end = style.look
        if properties is not None:
            end = self._docx.styles.run(properties.find("rPr"), end)
        if story.is_counted(end):
            story.end_paragraph(self._docx.numbering.paragraph(style, self._counter))
        elif not end.is_deleted:  # else what is left of it joins the next
            story.end_paragraph()

    def _run(self, run: Element, story: Story, look: Look) -> None:
        if run in self._faint_runs:
            look = look._replace(is_hidden=True)
        for element in run:
            match element.tag:
                case "t" | "instrText":
                    story.write(element.text or "", look)
                case tag if tag in CHARACTERS:
                    story.write(CHARACTERS[tag], look._replace(font=""))
                case "sym":
                    font = symbols.font(element.get("font", ""))
                    character = symbols.coded(int(element.get("char", "20"), 16))
                    story.write(character, look._replace(font=font))
                case "fldChar":
                    _field(element, story, look)
                case "footnoteReference" | "endnoteReference" if not look.is_deleted:
                    kind = element.tag.removesuffix("Reference")
                    text, _ = self._docx.take(kind, element.get("id"))
                    story.mark(self._docx.document.note(text, kind == "endnote"), look)
                case "commentReference":
                    story.comment(*self._docx.take("comment", element.get("id")), look)
                case "drawing" | "pict" | "object" if not look.is_deleted:
                    self._drawings.write(element, story, look)
                case "AlternateContent":
                    for choice in alternative(element):
                        self._run(choice, story, look)
                case "ruby":
                    self._children(element, story, look)
                case _:
                    pass

    def _control(self, control: Element, story: Story, look: Look) -> None:
        if not (value := forms.value(control)):
            self._children(control, story, look)
            return
        story.mark(value, look)
        if control.find("sdtContent/p") is not None:
            story.end_paragraph()

    def _rows(self, table: Element) -> Iterator[tables.Row]:
        for row, _ in _within(table, "tr"):
            if row.find("trPr/del") is not None:
                continue
            cells, column = [], number(attribute(row, "trPr/gridBefore"))
            for cell, control in _within(row, "tc"):
                if cell.find("tcPr/cellDel") is None:
                    value = "" if control is None else forms.value(control)
                    cells.append((column, value or self.text(cell)))
                column += max(number(attribute(cell, "tcPr/gridSpan")), 1)
            yield cells

    def _chunk(self, id: str) -> str:
        """Another file, such as a web page, which Word merges in as it opens the document."""
        from surefoot.attachments.extract import formats

        if link := self._docx.package.links(self._name).get(id):
            content = self._docx.package.read(link.part)
            try:
                return formats.read(posixpath.splitext(link.part)[1].lower(), content)
            except refusals.Refusal as reason:
                return "" if str(reason) == refusals.EMPTY else marks.OBJECT
        return marks.OBJECT


def _field(character: Element, story: Story, look: Look) -> None:
    match character.get("fldCharType"):
        case "begin":
            story.begin_field()
            story.set_field(forms.field_value(character))
        case "separate":
            story.separate_field(look)
        case _:
            story.end_field(look)


def _within(parent: Element, tag: str) -> Iterator[tuple[Element, Element | None]]:
    """Rows or cells, each with the content control around it, if any."""
    for child in parent:
        if child.tag == tag:
            yield child, None
        elif child.tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            for found, control in _within(child, tag):
                yield found, child if control is None and child.tag == "sdt" else control
