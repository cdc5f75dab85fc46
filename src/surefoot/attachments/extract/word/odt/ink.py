"""The paragraphs and spans whose own text is faint."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office.ink import Ink, is_tiny, is_white
from surefoot.attachments.extract.web.css import points
from surefoot.attachments.extract.word.odt.styles import IS_SHADED, Styles, is_shaded

FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
FAMILIES |= {tag: tag for tag in ("table", "table-row", "table-cell", "section")}
EFFECTS = ("text-outline", "text-shadow", "font-relief")
"""Each gives white letters an edge."""


def faint_elements(root: Element, styles: Styles, has_backdrop: bool) -> set[Element]:
    return set(_faint(root, styles, Ink(has_ground=has_backdrop)))


def has_backdrop(root: Element) -> bool:
    """A page colour, or a shape or picture that text may run over."""
    pages = [*root.iter("page-layout-properties"), *root.iter("drawing-page-properties")]
    over = root.find("automatic-styles/*/graphic-properties[@wrap='run-through']")
    return over is not None or any(map(is_shaded, pages))


def _faint(parent: Element, styles: Styles, outer: Ink) -> Iterator[Element]:
    for element in parent:
        if family := FAMILIES.get(element.tag):
            ink = _with(outer, styles.properties(family, element.get("style-name", "")))
        elif element.tag in ("note", "annotation"):
            ink = Ink(has_ground=outer.has_ground)
        else:
            ink = Ink(has_ground=True) if "anchor-type" in element.attrib else outer
        if ink.is_faint:
            yield element
        yield from _faint(element, styles, ink)


def _with(ink: Ink, properties: dict[str, str]) -> Ink:
    if colour := properties.get("color"):
        ink = ink._replace(is_white=is_white(colour))
    if properties.get("use-window-font-color") == "true":
        ink = ink._replace(is_white=False)
    if (size := properties.get("font-size", "")).endswith("pt"):
        ink = ink._replace(is_tiny=is_tiny(points(size)))
    has_edge = any(properties.get(each, "none") not in ("none", "false") for each in EFFECTS)
    return ink.on(has_edge or IS_SHADED in properties)
