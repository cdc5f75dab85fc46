"""The formatting in force. A group begins with that of the group around it."""

from dataclasses import dataclass

from surefoot.attachments.extract.office.ink import BLACK, Ink, is_tiny
from surefoot.attachments.extract.office.runs import PLAIN, Look
from surefoot.attachments.extract.word.rtf.groups import Word
from surefoot.attachments.extract.word.rtf.header import Font, Header
from surefoot.attachments.extract.word.story import heading

OF_PARAGRAPHS = {"pard", "intbl", "itap", "s", "outlinelevel", "ls", "ilvl", "cbpat", "shading"}
OF_FONTS = {"plain", "f", "loch", "hich", "dbch"}
OF_LOOKS = {"deleted", "mvf", "v", "strike", "striked", "super", "sub", "nosupersub", "up", "dn"}
OF_INK = {"cf", "fs", "highlight", "cb", "chcbpat", "chshdng", "outl", "shad", "embo", "impr"}
FORMATTING = OF_PARAGRAPHS | OF_FONTS | OF_LOOKS | OF_INK
USUAL_SHIFT = 6
"""In half points."""


@dataclass(slots=True)
class State:
    font: Font
    look: Look = PLAIN
    ink: Ink = BLACK
    is_shaded: bool = False
    is_double_byte: bool = False
    depth: int = 0
    heading: int = 0
    list: int | None = None
    level: int = 0

    def apply(self, word: Word, header: Header) -> None:
        if word.name in OF_PARAGRAPHS:
            self._apply_to_paragraph(word.name, word.value or 0, header)
        elif word.name in OF_FONTS:
            self._apply_to_font(word, header)
        elif word.name in OF_INK:
            self.ink = _inked(self.ink, word, header)
        else:
            self.look = _changed(self.look, word)

    def _apply_to_paragraph(self, name: str, value: int, header: Header) -> None:
        match name:
            case "pard":
                self.depth, self.heading, self.list, self.level = 0, 0, None, 0
                self.is_shaded = False
            case "cbpat":
                self.is_shaded |= header.is_shading(value)
            case "shading":
                self.is_shaded |= value > 0
            case "intbl":
                self.depth = max(self.depth, 1)
            case "itap":
                self.depth = value
            case "s":
                self.heading = header.headings.get(value, self.heading)
            case "outlinelevel":
                self.heading = heading(value)
            case "ls":
                self.list = value
            case _:
                self.level = value

    def _apply_to_font(self, word: Word, header: Header) -> None:
        if word.name == "plain":
            self.look, self.ink = PLAIN, BLACK
        if word.name in ("plain", "f"):
            self.font = header.font(word.value)
        if word.name != "f":
            self.is_double_byte = word.name == "dbch"
        if self.look.font != self.font.symbols:
            self.look = self.look._replace(font=self.font.symbols)


def _inked(ink: Ink, word: Word, header: Header) -> Ink:
    match word.name:
        case "cf":
            return ink._replace(is_white=header.is_white(word.value or 0))
        case "fs":
            return ink._replace(is_tiny=is_tiny((word.value or 0) / 2))
        case "highlight" | "cb" | "chcbpat":
            return ink.on(header.is_shading(word.value or 0))
        case _:  # a pattern behind the letters, or an edge around them
            return ink.on(word.value != 0)


def _changed(look: Look, word: Word) -> Look:
    is_on = word.value != 0
    match word.name:
        case "deleted" | "mvf":
            return look._replace(is_deleted=is_on)
        case "v":
            return look._replace(is_hidden=is_on)
        case "strike" | "striked":
            return look._replace(is_struck=is_on)
        case "super" if is_on:
            return look._replace(script="raised")
        case "sub" if is_on:
            return look._replace(script="lowered")
        case "super" | "sub" | "nosupersub":
            return look._replace(script="")
        case "up" | "dn":
            points = (USUAL_SHIFT if word.value is None else word.value) / 2
            return look._replace(rise=points if word.name == "up" else -points)
        case _:
            return look
