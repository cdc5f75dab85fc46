"""What a run or a paragraph is like, once its styles are applied."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office import symbols
from surefoot.attachments.extract.office.package import attribute
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.office.runs import PLAIN, Look, Script
from surefoot.attachments.extract.word.story import HEADINGS, heading

SCRIPTS: dict[str, Script] = {"superscript": "raised", "subscript": "lowered"}


class Style(NamedTuple):
    id: str = ""
    look: Look = PLAIN
    heading: int = 0
    list_id: str = ""
    level: int | None = None
    """As the paragraph itself gives it."""
    usual_level: int = 0
    """As its style gives it, which counts only if no level of the list names the style."""


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {each.get("styleId", ""): each for each in root.findall("style")}
        self._styles: dict[tuple[str, Look], Style] = {}
        defaults = (id for id, each in self._elements.items() if _is_default_paragraph(each))
        self._default = next(defaults, "")

    def paragraph(self, properties: Element | None) -> Style:
        if properties is None:
            return self._style(self._default)
        style = self._style(attribute(properties, "pStyle", default=self._default))
        return _with_paragraph(style, properties)

    def run(self, properties: Element | None, look: Look) -> Look:
        if properties is None:
            return look
        if style_id := attribute(properties, "rStyle"):
            look = self._style(style_id, look).look
        return _with_run(look, properties)

    def lineage(self, id: str) -> list[Element]:
        """The style, after those that it is based on."""
        styles: dict[str, Element] = {}
        while id not in styles and (element := self._elements.get(id)) is not None:
            styles[id], id = element, attribute(element, "basedOn")
        return list(reversed(styles.values()))

    def _style(self, id: str, look: Look = PLAIN) -> Style:
        if (id, look) not in self._styles:
            self._styles[id, look] = style = Style(id, look)  # it may be based on itself
            if (element := self._elements.get(id)) is not None:
                if parent := attribute(element, "basedOn"):
                    style = self._style(parent, look)._replace(id=id)
                self._styles[id, look] = _with_style(style, element)
        return self._styles[id, look]


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "off")


def font(fonts: Element) -> str:
    return symbols.font(fonts.get("ascii") or fonts.get("hAnsi", ""))


def _is_default_paragraph(style: Element) -> bool:
    return style.get("type") == "paragraph" and style.get("default") in ("1", "true", "on")


def _with_style(style: Style, element: Element) -> Style:
    if level := HEADINGS.get(attribute(element, "name").lower()):
        style = style._replace(heading=level)
    for properties in element.findall("pPr"):
        style = _with_paragraph(style, properties)
        if style.level is not None:
            style = style._replace(level=None, usual_level=style.level)
    for properties in element.findall("rPr"):
        style = style._replace(look=_with_run(style.look, properties))
    return style


def _with_paragraph(style: Style, properties: Element) -> Style:
    if outline := attribute(properties, "outlineLvl"):
        style = style._replace(heading=heading(number(outline)))
    if (numbering := properties.find("numPr")) is not None:
        style = style._replace(list_id=attribute(numbering, "numId", default=style.list_id))
        if level := attribute(numbering, "ilvl"):
            style = style._replace(level=number(level))
    return style


def _with_run(look: Look, properties: Element) -> Look:
    is_struck_here = False
    for each in properties:
        match each.tag:
            case "strike" | "dstrike":  # either may be turned off beside the other
                is_struck_here |= is_on(each)
                look = look._replace(is_struck=is_struck_here)
            case "vanish":
                look = look._replace(is_hidden=is_on(each))
            case "del" | "moveFrom":
                look = look._replace(is_deleted=True)
            case "vertAlign":
                look = look._replace(script=SCRIPTS.get(each.get("val", ""), ""))
            case "position":
                look = look._replace(rise=points(each.get("val", "")))
            case "rFonts" if {"ascii", "hAnsi", "asciiTheme"} & each.attrib.keys():
                if (name := font(each)) != look.font:
                    look = look._replace(font=name)
            case _:
                pass
    return look


def points(measure: str) -> float:
    return number(measure.partition(".")[0].removesuffix("pt")) / (1 if "pt" in measure else 2)
