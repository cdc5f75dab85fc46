"""DrawingML text, as slides, charts and a sheet's text boxes hold it."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office import equations
from surefoot.attachments.extract.office.drawing_lists import Numbering, bullet, item
from surefoot.attachments.extract.office.package import attribute
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.office.rich_text import look_of, marked
from surefoot.attachments.extract.office.runs import PLAIN, Run

BULLETS = {"buNone", "buChar", "buBlip", "buAutoNum"}


def lines(body: Element, inherited: Sequence[Element] = ()) -> Iterator[str]:
    """`inherited` are the list styles of its layout and master, nearest first."""
    styles, numbering = [*body.iterfind("lstStyle"), *inherited], Numbering()
    for paragraph in body.iterfind("p"):
        level = min(8, number(attribute(paragraph, "pPr", "lvl")))
        settings = paragraph.findall("pPr")
        settings += [each for style in styles for each in style.iterfind(f"lvl{level + 1}pPr")]
        defaults = [each for setting in settings for each in setting.iterfind("defRPr")]
        if words := text(paragraph, defaults).strip():
            yield item(_label(settings, level, numbering), level, words)


def text(paragraph: Element, defaults: Sequence[Element] = ()) -> str:
    return marked(run for each in paragraph for run in _runs(each, defaults))


def _runs(element: Element, defaults: Sequence[Element]) -> Iterator[Run]:
    if element.tag == "br":
        yield "\n", PLAIN
    elif element.tag == "m":
        yield equations.omml(element), PLAIN
    elif element.tag in ("r", "fld"):
        settings = [*element.iterfind("rPr"), *defaults]
        own = {key: value for each in reversed(settings) for key, value in each.items()}
        is_struck = own.get("strike", "noStrike") != "noStrike"
        shift = number(re.sub("[.%].*", "", own.get("baseline", "")))
        # The symbol font draws only the characters of its private range.
        for at, piece in enumerate(re.split("([\uf020-\uf0ff]+)", element.findtext("t", ""))):
            fonts = [_font(settings, tag) for tag in (("sym", "latin") if at % 2 else ("latin",))]
            yield piece, look_of(is_struck, shift, *fonts)


def _label(settings: list[Element], level: int, numbering: Numbering) -> str:
    kind = next((each for setting in settings for each in setting if each.tag in BULLETS), None)
    if kind is not None and kind.tag == "buAutoNum":
        return numbering.label(level, kind.get("type", ""), number(kind.get("startAt"), 1))
    numbering.interrupt(level)
    if kind is None or kind.tag == "buNone":
        return ""
    return bullet(kind.get("char", ""), _font(settings, "buFont"))


def _font(settings: list[Element], tag: str) -> str:
    return next((font.get("typeface", "") for each in settings for font in each.iterfind(tag)), "")
