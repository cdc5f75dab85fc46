"""The few CSS properties that change what text means."""

import re
from collections.abc import Callable
from functools import cache
from typing import Literal

from lxml.html import HtmlElement

from surefoot.attachments.extract.office import symbols
from surefoot.attachments.extract.office.runs import Look, Script

Style = dict[str, str]

PROPERTIES = (
    "display|visibility|text-decoration|vertical-align|list-style|position|top|bottom|float"
    "|font(?:-family|-size)?|color|opacity|animation|text-shadow|background(?:-color|-image)?"
    "|(?:margin|padding)(?:-left|-right)?"
)
DECLARATION = re.compile(rf"(?i)(?:^|;)\s*({PROPERTIES})(?:-line|-type)?\s*:([^;!]*)(!)?")
TAG_STYLES: dict[str, Style] = {
    "del": {"text-decoration": "line-through"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
"""A style sheet may draw these in another way, but they mean the same."""
SHIFTS: dict[str, Script] = {"super": "raised", "sub": "lowered"}
BLANK = 3
"""Its width in points."""
POINTS = {"pt": 1, "px": 0.75, "em": 12, "rem": 12, "ex": 6, "%": 0.12}


class Styles:
    def __init__(self, page: HtmlElement, linked: Callable[[str], str]) -> None:
        sheets = [
            (each.text or " ") if each.tag == "style" else linked(each.get("href", ""))
            for each in page.xpath("//style | //link[contains(@rel, 'stylesheet')]")
            if is_for_desktop(each.get("media", "")) and not each.xpath("ancestor::noscript")
        ]
        self.are_complete = all(sheet and "@import" not in sheet for sheet in sheets)
        """No sheet is missing, so that what has no background here has none."""
        self._matched: dict[tuple[HtmlElement, str | None], list[str]] = {}
        self.of = cache(self._of)
        if any(sheets):
            from surefoot.attachments.extract.web import style_sheets as style_sheets

            self._matched = style_sheets.matched(page, tuple(sheets))

    def blanks(self, element: HtmlElement) -> tuple[str, str]:
        """Before and after it. Only CSS may part a label from its value, or two numbers."""
        style = self.of(element)
        if _is_box(element, style, self.of(element.getparent())):
            return " ", " "
        return (
            (" " * _has_gap(style, "left"), " " * _has_gap(style, "right")) if style else ("", "")
        )

    def _of(self, element: HtmlElement) -> Style:
        style = _cascade(*self._matched.get((element, None), ()), element.get("style", ""))
        if element.get("hidden") is not None:
            style = {"display": "none"} | style
        if element.tag == "font" and (face := element.get("face")):
            style = {"font-family": face} | style
        if style.get("vertical-align") in ("top", "text-top") and _is_cents(element, style):
            style = style | TAG_STYLES["sup"]
        return style | TAG_STYLES[element.tag] if element.tag in TAG_STYLES else style

    def generated(self, element: HtmlElement, side: Literal["before", "after"]) -> str:
        """The text of its ::before or ::after, such as a minus sign or a currency."""
        if not (blocks := self._matched.get((element, side))) or is_hidden(_cascade(*blocks)):
            return ""
        from surefoot.attachments.extract.web import style_sheets as style_sheets

        return style_sheets.content(element, blocks)


def is_for_desktop(media: str) -> bool:
    """A page is read as a wide screen shows it."""
    queries = media.lower().split(",")
    return any(not re.search("print|speech|max-|amzn|dark", query) for query in queries)


def is_hidden(style: Style) -> bool:
    return style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")


def _is_box(element: HtmlElement, style: Style, outer: Style) -> bool:
    if style.get("float") in ("left", "right"):
        return not re.fullmatch(r"\W?[^\W\d]", element.text or "")  # a drop capital
    display = style.get("display", "inline-block" if element.tag == "button" else "inline")
    return (
        display not in ("inline", "none", "contents", "inherit", "initial", "unset")
        or outer.get("display", "").endswith(("flex", "grid", "box"))
        or style.get("position") in ("absolute", "fixed")
    )


def _has_gap(style: Style, side: Literal["left", "right"]) -> bool:
    """Its margin and padding on that side are as wide as a blank."""
    gap = 0.0
    for name in ("margin", "padding"):
        sides = style.get(name, "").split() or [""]
        short = sides[3] if side == "left" and len(sides) > 3 else sides[min(1, len(sides) - 1)]
        gap += points(style.get(f"{name}-{side}", short))
    return gap >= BLANK


def look(style: Style, outer: Look, is_inline: bool) -> Look:
    if not style:
        return outer
    family = style.get("font-family")
    return outer._replace(
        is_hidden=outer.is_hidden or is_hidden(style),
        is_struck=outer.is_struck or "line-through" in style.get("text-decoration", ""),
        script=(is_inline and SHIFTS.get(style.get("vertical-align", ""))) or outer.script,
        rise=outer.rise + (_rise(style) if is_inline else 0),
        font=symbols.font(family.partition(",")[0]) if family else outer.font,
    )


def _is_cents(element: HtmlElement, style: Style) -> bool:
    """As in a price. Anything else is aligned at the top for the sake of layout."""
    return "display" not in style and bool(re.fullmatch(r"\d{1,2}", element.text or ""))


def _rise(style: Style) -> float:
    rise = points(style.get("vertical-align", ""))
    if style.get("position") == "relative":
        rise += -points(style.get("top", "")) or points(style.get("bottom", ""))
    return rise


def points(length: str) -> float:
    found = re.fullmatch(r"([-+]?(?:\d+\.?\d*|\.\d+))(pt|px|r?em|ex|%)", length)
    return float(found[1]) * POINTS[found[2]] if found else 0


@cache
def _cascade(*blocks: str) -> Style:
    """From the weakest block of declarations to the strongest."""
    found = [each for block in blocks for each in DECLARATION.findall(block)]
    found.sort(key=lambda declaration: declaration[2])  # the important ones last
    return {name.lower(): value.strip().lower() for name, value, _ in found}
