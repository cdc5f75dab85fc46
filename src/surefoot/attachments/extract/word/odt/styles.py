"""Text styles and list styles."""

import re
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office import numerals, symbols
from surefoot.attachments.extract.office.ink import is_white
from surefoot.attachments.extract.office.lists import Level
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.office.runs import Look, Script

OUTLINE = "outline-style"
"""The list style of headings, whatever its name."""
BULLETS = dict.fromkeys(range(10), Level())
IS_SHADED = "is-shaded"
"""Our own property, for a style that paints anything behind its text."""


class Styles:
    """Each part has automatic styles of its own, over the document's named ones."""

    def __init__(self, named: Element, part: Element) -> None:
        self._styles: dict[tuple[str, str], Element] = {}
        self._lists: dict[str, dict[int, Level]] = {}
        self._properties: dict[tuple[str, str], dict[str, str]] = {}
        faces = [*named.iterfind("font-face-decls/*"), *part.iterfind("font-face-decls/*")]
        self._families = {face.get("name"): face.get("font-family", "") for face in faces}
        for style in [*named.iterfind("styles/*"), *part.iterfind("automatic-styles/*")]:
            name = style.get("name", "")
            if style.tag == "style":
                self._styles[style.get("family", ""), name] = style
            elif style.tag in ("list-style", OUTLINE):
                levels = {number(each.get("level")) - 1: self._level(each) for each in style}
                self._lists[OUTLINE if style.tag == OUTLINE else name] = levels

    def levels(self, name: str) -> dict[int, Level]:
        return self._lists.get(name, {} if name == OUTLINE else BULLETS)

    def list_of(self, paragraph: Element) -> str | None:
        """A style with the name "" turns numbering off."""
        return self.properties("paragraph", paragraph.get("style-name", "")).get("list-style-name")

    def look(self, family: str, element: Element, look: Look) -> Look:
        properties = self.properties(family, element.get("style-name", ""))
        if line := properties.get("text-line-through-style"):
            look = look._replace(is_struck=line != "none")
        if position := properties.get("text-position"):
            look = look._replace(script=_script(position))
        if properties.get("display") == "none":
            look = look._replace(is_hidden=True)
        if "font-name" in properties or "font-family" in properties:
            look = look._replace(font=self._font(properties))
        return look

    def properties(self, family: str, name: str) -> dict[str, str]:
        if (key := (family, name)) not in self._properties:
            self._properties[key] = {}  # it may be its own parent
            if (style := self._styles.get(key)) is not None:
                parent = self.properties(family, style.get("parent-style-name", ""))
                shading = {IS_SHADED: "true"} if any(map(is_shaded, style)) else {}
                self._properties[key] = parent | style.attrib | _text_properties(style) | shading
        return self._properties[key]

    def _font(self, properties: dict[str, str]) -> str:
        name = properties.get("font-name")
        return symbols.font(self._families.get(name, name) or properties.get("font-family", ""))

    def _level(self, level: Element) -> Level:
        if level.tag in ("list-level-style-bullet", "list-level-style-image"):
            font = self._font(_text_properties(level))
            return Level("bullet", level.get("bullet-char", ""), font=font)
        name = numerals.like(level.get("num-format", ""))
        if name.endswith("Letter") and level.get("num-letter-sync") != "true":
            name = name.replace("Letter", "Alpha")
        is_legal = level.get("is-legal") == "true"
        return Level(name, _pattern(level), number(level.get("start-value"), 1), is_legal=is_legal)


def is_shaded(properties: Element) -> bool:
    colour = properties.get("background-color", "transparent")
    if (fill := properties.get("fill", "none")) != "none":
        colour = properties.get("fill-color", "") if fill == "solid" else fill
    has_picture = properties.find("background-image[@href]") is not None
    return has_picture or not (colour == "transparent" or is_white(colour))


def _text_properties(style: Element) -> dict[str, str]:
    properties = style.find("text-properties")
    return {} if properties is None else properties.attrib


def _pattern(level: Element) -> str:
    if (whole := level.get("num-list-format")) is not None:
        return re.sub(r"%1?(\d)%", r"%\1", whole)
    last = min(number(level.get("level")), 10)
    first = max(last - number(level.get("display-levels"), 1), 0) + 1
    numbers = (f"%{at % 10}" for at in range(first, last + 1) if level.get("num-format"))
    return level.get("num-prefix", "") + ".".join(numbers) + level.get("num-suffix", "")


def _script(position: str) -> Script:
    """Such as "super 58%" or "-33% 100%"."""
    if re.match(r"super|\+?[1-9]", position):
        return "raised"
    return "lowered" if re.match(r"sub|-[1-9]", position) else ""
