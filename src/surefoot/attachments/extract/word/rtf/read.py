"""The text of an rtf. Its formatting is always written out, whatever style it comes from."""

from copy import copy

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import lists
from surefoot.attachments.extract.office.runs import Look
from surefoot.attachments.extract.word.document import Document, Margin
from surefoot.attachments.extract.word.fields import PAGE_NUMBER
from surefoot.attachments.extract.word.rtf import objects
from surefoot.attachments.extract.word.rtf.groups import Group, Word, decoded, parse
from surefoot.attachments.extract.word.rtf.header import Font, Header
from surefoot.attachments.extract.word.rtf.state import FORMATTING, State
from surefoot.attachments.extract.word.story import BODY_TEXT, Paragraph, Story

CUT_SHORT = marks.UNREAD.format("missing end of the file")
CHARACTERS = {"tab": "\t", "line": "\n", "page": "\n", "column": "\n", "~": " ", "_": "-"}
CHARACTERS |= {"emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " "}
CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "qmspace": " "}
CHARACTERS |= {"zwj": "\u200d", "zwnj": "\u200c", "chpgn": PAGE_NUMBER, "pmartabqr": "\t"}
MARGINS: dict[str, Margin] = {f"{k}{p}": k for k in ("header", "footer") for p in ("", *"lrf")}
UNSEEN = {
    *("fonttbl", "colortbl", "stylesheet", "info", "listtable", "listoverridetable", "revtbl"),
    *("nonshppict", "nonesttables", "shprslt", "xe", "tc", "pn", "sp", "footnote", "ftnsep"),
}
KNOWN = {"fldinst", "shppict", "shpinst", "do", "ud"}
"""Groups that a reader is allowed to skip, though they lead to text."""
STRUCTURE = {"par", "sect", "cell", "nestcell", "row", "trowd", "trleft", "cellx", *CHARACTERS}


def read(content: bytes) -> str:
    root, is_whole = parse(content)
    document = Document()
    text = document.text(Flow(Header(root), document).text(root))
    if not (is_whole or text):
        raise refusals.Refusal(refusals.DAMAGED)
    return text if is_whole else f"{text}\n{CUT_SHORT}"


class Flow:
    """Reads one story."""

    def __init__(self, header: Header, document: Document, is_boxed: bool = False) -> None:
        self._header, self._document, self._is_boxed = header, document, is_boxed
        self._story, self._counter = Story(), lists.Counter()
        self._label = self._author = ""
        self._edges = [0]

    def text(self, group: Group, font: Font | None = None) -> str:
        font = font or self._header.font(None)
        self._items(group, state := State(font, Look(font=font.symbols)))
        if self._label:
            self._end_paragraph(state, state.depth)
        return self._story.text()

    def _apart(self, group: Group, font: Font | None = None) -> str:
        return Flow(self._header, self._document).text(group, font)

    def _items(self, group: Group, state: State) -> None:
        for item in group:
            if isinstance(item, Word):
                if item.name in FORMATTING:
                    state.apply(item, self._header)
                elif item.name in STRUCTURE:
                    self._word(item, state)
            elif isinstance(item, Group):
                self._group(item, copy(state))
            else:
                is_eastern = state.is_double_byte and state.font.encoding == "cp1252"
                encoding = self._header.encoding if is_eastern else state.font.encoding
                self._story.write(decoded(item, encoding), self._text_look(state))

    def _text_look(self, state: State) -> Look:
        """Any table counts as a ground, as its shading may be given only after its text."""
        if not state.ink.is_faint:
            return state.look
        has_ground = state.is_shaded or state.depth > 0 or self._is_boxed
        is_faint = state.ink.on(has_ground or self._header.has_backdrop).is_faint
        return state.look._replace(is_hidden=True) if is_faint else state.look

    def _group(self, group: Group, state: State) -> None:
        story, look, encoding = self._story, state.look, self._header.encoding
        match name := group.name:
            case "field":
                story.begin_field()
                self._items(group, state)
                story.end_field(self._code_look(group, state))
            case "fldrslt":
                story.separate_field(look)
                self._items(group, state)
            case "formfield":
                story.set_field(objects.form_value(group, encoding))
            case "listtext" | "pntext":
                self._label = self._apart(group, state.font)
            case "footnote" if not look.is_deleted:
                story.mark(self._document.note(self._apart(group), "ftnalt" in group.words()), look)
            case "atnauthor":
                self._author = group.text(encoding)
            case "annotation":
                story.comment(self._apart(group), self._author, look)
            case "shptxt" | "dptxbxtext":
                story.text_box(Flow(self._header, self._document, is_boxed=True).text(group), look)
            case "shpinst":
                self._shape(group, state)
            case "pict":
                story.picture(objects.shape_property(group, "wzDescription", encoding), look)
            case "object":
                story.mark(marks.OBJECT, look)
            case "mmath":
                story.mark(f" {objects.equation(group, encoding)} ", look)
            case "nesttableprops":
                edges = [w.value or 0 for w in group if isinstance(w, Word) and w.name == "cellx"]
                story.end_row(max(state.depth, 2), [group.words().get("trleft", 0), *edges])
            case "upr":  # the same twice, the second time in Unicode
                self._items(next(group.find("ud"), group), state)
            case _ if name in MARGINS:
                switch = {"l": "facingp", "f": "titlepg"}.get(name[-1], "rtf")
                is_shown = switch in self._header.words
                self._document.margin(MARGINS[name], self._apart(group), is_shown)
            case _ if name in UNSEEN or (group.is_optional and name not in KNOWN):
                pass
            case _:
                self._items(group, state)

    def _code_look(self, field: Group, state: State) -> Look:
        """Word formats a field's code and its result, and not the field as a whole."""
        code = next(field.find("fldinst"), Group())
        for item in [*code, *next((g for g in code.groups() if not g.is_optional), ())]:
            if isinstance(item, Word):
                state.apply(item, self._header)
        return state.look

    def _shape(self, shape: Group, state: State) -> None:
        encoding = self._header.encoding
        properties = Group(group for group in shape.groups() if group.name == "sp")
        word_art = objects.shape_property(properties, "gtextUNICODE", encoding)
        self._story.text_box(word_art, state.look)
        if any(properties.find("pict")):
            description = objects.shape_property(properties, "wzDescription", encoding)
            self._story.picture(description, state.look)
        self._items(Group(shape.groups()), state)

    def _word(self, word: Word, state: State) -> None:
        name, value = word
        match name:
            case "par" | "sect" if not state.look.is_deleted:
                self._end_paragraph(state, state.depth)
            case "par":  # what is left of it joins the next
                self._label = ""
            case "cell" | "nestcell":
                depth = 1 if name == "cell" else max(state.depth, 2)
                self._end_paragraph(state, depth)
                self._story.end_cell(depth)
            case "row":
                self._story.end_row(1, self._edges)
            case "trowd":
                self._edges = [0]
            case "trleft":
                self._edges[0] = value or 0
            case "cellx":
                self._edges.append(value or 0)
            case _:
                look = self._text_look(state)._replace(font="")
                self._story.write(CHARACTERS.get(name, ""), look)

    def _end_paragraph(self, state: State, depth: int) -> None:
        paragraph = BODY_TEXT
        if self._story.is_counted(state.look):
            counted = self._counter.label(self._header.lists.get(state.list), state.level)
            paragraph = Paragraph(_label(self._label) or counted, state.level, state.heading)
        self._story.end_paragraph(paragraph, depth)
        self._label = ""


def _label(text: str) -> str:
    """As the writer spelled it out. That is surer than its list tables, which may be lossy."""
    is_number = any(map(str.isalnum, text)) and text != "o" and not text.startswith("[symbol")
    return text if is_number or not text else lists.bullet(text)
