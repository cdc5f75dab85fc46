"""The lists of numbering.xml."""

from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office import numerals
from surefoot.attachments.extract.office.lists import Counter, Level, List
from surefoot.attachments.extract.office.package import attribute
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.word.docx.styles import Style, font, is_on
from surefoot.attachments.extract.word.story import Paragraph


class Numbering:
    def __init__(self, root: Element) -> None:
        abstracts = {each.get("abstractNumId", ""): each for each in root.findall("abstractNum")}
        by_style = {attribute(each, "styleLink"): each for each in abstracts.values()}
        self._lists: dict[str, List] = {}
        self._style_levels: dict[tuple[str, str], int] = {}
        for num in root.findall("num"):
            if (abstract := abstracts.get(attribute(num, "abstractNumId"))) is None:
                continue
            if link := attribute(abstract, "numStyleLink"):
                abstract = by_style.get(link, abstract)
            id = num.get("numId", "")
            self._lists[id] = _list(num, abstract)
            for level in abstract.findall("lvl[pStyle]"):
                self._style_levels[id, attribute(level, "pStyle")] = number(level.get("ilvl"))

    def paragraph(self, style: Style, counter: Counter) -> Paragraph:
        level = style.level
        if level is None:
            level = self._style_levels.get((style.list_id, style.id), style.usual_level)
        return Paragraph(counter.label(self._lists.get(style.list_id), level), level, style.heading)


def _list(num: Element, abstract: Element) -> List:
    levels = {number(each.get("ilvl")): _level(each) for each in abstract.findall("lvl")}
    items = List(levels, abstract.get("abstractNumId"))
    for override in num.findall("lvlOverride"):
        at = number(override.get("ilvl"))
        if (level := override.find("lvl")) is not None:
            levels[at] = _level(level)
        if at in levels and (start := attribute(override, "startOverride")):
            levels[at] = levels[at]._replace(start=number(start))
            items.restarts[at] = number(start)
    return items


def _level(level: Element) -> Level:
    sample = attribute(level, ".//numFmt", "format")
    restart = attribute(level, "lvlRestart")
    fonts = level.find("rPr/rFonts")
    return Level(
        numerals.like(sample) if sample else attribute(level, ".//numFmt", default="decimal"),
        attribute(level, "lvlText"),
        number(attribute(level, "start")),
        "" if fonts is None else font(fonts),
        is_on(level.find("isLgl")),
        number(restart) if restart else None,
    )
