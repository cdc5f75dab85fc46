"""Text that nobody can read on the page: white on no background, transparent, or tiny."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from surefoot.attachments.extract.office.ink import TINY
from surefoot.attachments.extract.web.css import Style, points

USUAL = 12
"""Points."""

_BLANK = re.compile(
    r"white|transparent|#fff|#?(?:f[89a-f]){3}|rgba?\((?:\s*(?:24[89]|25\d)[\s,]*){3}(?:[\d./ ]*)\)"
)
_GROUNDS = ("background", "background-color", "background-image", "text-shadow")


class Ink(NamedTuple):
    """An element inherits it, and may make legible again what its parent did not."""

    size: float = USUAL
    is_white: bool = False
    is_transparent: bool = False
    has_ground: bool = False
    """Something other than the bare page is behind it, or may be."""

    @property
    def is_faint(self) -> bool:
        return self.size < TINY or self.is_transparent or (self.is_white and not self.has_ground)

    def inside(self, element: HtmlElement, style: Style) -> "Ink":
        if not (style or element.attrib or element.tag == "table"):
            return self
        colour = style.get("color") or _own_colour(element)
        return Ink(
            _size(style, USUAL if element.tag == "table" else self.size),  # as old pages have it
            self.is_white if colour in ("", "inherit") else bool(_BLANK.fullmatch(colour)),
            self.is_transparent or (style.get("opacity") == "0" and "animation" not in style),
            self.has_ground or _has_ground(element, style),
        )


def _own_colour(element: HtmlElement) -> str:
    if element.tag == "a" and element.get("href") is not None:
        return "blue"
    return element.get("text" if element.tag == "body" else "color", "").lower()


def _size(style: Style, outer: float) -> float:
    if not (size := style.get("font-size", "")):
        return USUAL if "font" in style else outer
    if not (found := re.fullmatch(r"(\d+\.?\d*|\.\d+)(\w*|%)", size)):
        return USUAL
    if found[2] in ("em", "%"):
        return outer * points(size) / USUAL
    return points(size) if found[2] in ("px", "pt") or not float(found[1]) else USUAL


def _has_ground(element: HtmlElement, style: Style) -> bool:
    """What is positioned may lie over a picture."""
    grounds = [style.get(name, "") for name in _GROUNDS]
    grounds += (element.get(name, "").lower() for name in ("bgcolor", "background"))
    is_painted = any(each not in ("", "none") and not _BLANK.fullmatch(each) for each in grounds)
    return is_painted or style.get("position", "static") != "static"
