"""The runs whose text is faint."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office.ink import Ink, is_tiny, is_white
from surefoot.attachments.extract.office.package import attribute
from surefoot.attachments.extract.word.docx.styles import Styles, is_on, points

EFFECTS = {"outline", "shadow", "emboss", "imprint", "glow", "textOutline", "textFill"}
"""Each gives white letters an edge or a colour."""
PROPERTIES = {"p": ("pPr", "pStyle"), "r": ("rPr", "rStyle"), "tc": ("tcPr", "")}


def faint_runs(root: Element, styles: Styles, has_backdrop: bool) -> set[Element]:
    if not _may_be_faint(root, styles):
        return set()
    return set(_faint(root, styles, Ink(has_ground=has_backdrop)))


def has_backdrop(root: Element) -> bool:
    """A page colour, or a shape or picture that text may run over."""
    colour = attribute(root, "background", "color", default="ffffff")
    return (
        not is_white(colour)
        or any(each.find("wrapNone") is not None for each in root.iter("anchor"))
        or any("z-index:-" in s.get("style", "") for each in root.iter("pict") for s in each)
    )


def _may_be_faint(root: Element, styles: Styles) -> bool:
    """Few files have such text, and the rest need not be walked."""
    used = {each.get("val", "") for tag in ("pStyle", "rStyle") for each in root.iter(tag)}
    owners = [root, *(style for id in used for style in styles.lineage(id))]
    colours = {each.get("val", "") for owner in owners for each in owner.iter("color")}
    sizes = {each.get("val", "") for owner in owners for each in owner.iter("sz")}
    return any(map(is_white, colours)) or any(is_tiny(points(size)) for size in sizes)


def _faint(parent: Element, styles: Styles, outer: Ink) -> Iterator[Element]:
    for element in parent:
        ink = outer
        if element.tag in PROPERTIES:
            for properties in _properties(element, styles):
                ink = _with(ink, properties)
        elif element.tag == "tbl":
            ink = ink.on(_is_shaded_table(element, styles))
        elif element.tag == "txbxContent":
            ink = Ink(has_ground=True)
        if element.tag == "r" and ink.is_faint and element.find("t") is not None:
            yield element
        yield from _faint(element, styles, ink)


def _properties(element: Element, styles: Styles) -> Iterator[Element]:
    """Those of its style first."""
    tag, style_tag = PROPERTIES[element.tag]
    for own in element.findall(tag):
        for style in styles.lineage(attribute(own, style_tag)) if style_tag else ():
            yield from (*style.findall("pPr"), *style.findall("rPr"))
        yield own


def _with(ink: Ink, properties: Element) -> Ink:
    for each in properties:
        if each.tag == "color":
            ink = ink._replace(is_white=is_white(each.get("val", "")))
        elif each.tag == "sz":
            ink = ink._replace(is_tiny=is_tiny(points(each.get("val", ""))))
        elif _is_shading(each) or (each.tag in EFFECTS and is_on(each)):
            ink = ink._replace(has_ground=True)
    return ink


def _is_shaded_table(table: Element, styles: Styles) -> bool:
    """A style that shades any cell is taken to shade them all."""
    lineage = styles.lineage(attribute(table, "tblPr/tblStyle"))
    shadings = [*table.findall("tblPr/shd"), *table.findall("tr/tblPrEx/shd")]
    return any(map(_is_shading, shadings + [s for style in lineage for s in style.iter("shd")]))


def _is_shading(element: Element) -> bool:
    if element.tag != "shd":
        return element.tag == "highlight" and element.get("val") not in ("none", "white")
    fill = element.get("fill", "auto")
    is_bare = is_white(fill) or (fill == "auto" and element.get("themeFill") is None)
    return not is_bare or element.get("val", "clear") not in ("clear", "nil")
