"""OpenDocument presentations."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office import numerals, opendocument_chart, parts
from surefoot.attachments.extract.office.drawing_lists import Numbering, bullet, item
from surefoot.attachments.extract.office.opendocument import Document, Properties
from surefoot.attachments.extract.office.package import attribute
from surefoot.attachments.extract.slides.deck import NOWHERE, Slide
from surefoot.attachments.extract.slides.order import Area, Box
from surefoot.attachments.extract.text import table

POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
LENGTH = re.compile(rf"(-?\d*\.?\d+)({'|'.join(POINTS)})")
MARGINS = ("header", "footer", "date-time")


def read(content: bytes) -> Iterator[Slide]:
    deck = Deck(Document(content))
    return map(deck.slide, deck.document.content.iterfind("body/presentation/page"))


class Deck:
    def __init__(self, document: Document) -> None:
        self.document = document
        declared = document.content.iterfind("body/presentation/*")
        self.margins = {
            each.get("name"): each.text for each in declared if each.tag.endswith("decl")
        }

    def slide(self, page: Element) -> Slide:
        document = self.document
        master = document.masters.get(page.get("master-page-name"), Element(""))
        paper, own = map(
            document.properties, (master.get("page-layout-name"), page.get("style-name"))
        )
        size = Area(0, 0, *(_length(paper.get(name)) for name in ("page-width", "page-height")))
        slide = Slide(size, own.get("visibility") == "hidden", page.find(".//image") is not None)
        for shape, is_hidden in _shapes(page):
            if (role := shape.get("class")) in MARGINS:
                slide.add_margin(self._box(shape))
            elif role != "page-number":
                slide.add(self._box(shape), is_title=role == "title", is_hidden=is_hidden)
        for name in MARGINS:
            if own.get(f"display-{name}") != "false":
                text = self.margins.get(page.get(f"use-{name}-name")) or ""
                slide.margins.append(marks.aside("header" if name == "header" else "footer", text))
        for shape, is_hidden in _shapes(master):
            if not (is_hidden or "class" in shape.attrib or shape.findall(".//page-number")):
                slide.add_margin(self._box(shape))
        slide.notes += [self._box(each).text for each in page.iterfind("notes/*[@class='notes']")]
        slide.comments += map(document.comment, page.iterfind("annotation"))
        return slide

    def _box(self, shape: Element) -> Box:
        if shape.tag == "g":
            areas = [_area(each) for each, _ in _shapes(shape) if each.tag != "g"] or [NOWHERE]
            lefts, tops, rights, bottoms = zip(*areas, strict=True)
            return Box(Area(min(lefts), min(tops), max(rights), max(bottoms)))
        around = self.document.properties(shape.get("style-name"))
        first = self.document.properties(
            next((s.get("style-name") for s in shape.iter("span")), "")
        )
        font = first.get("font-size"), first.get("font-weight") == "bold"
        return Box(_area(shape), self._content(shape, around), font)

    def _content(self, shape: Element, around: Properties) -> str:
        for grid in shape.iterfind("table"):
            return table(
                enumerate(self.document.text(cell, {}) * (cell.tag == "table-cell") for cell in row)
                for row in grid.iter("table-row")
            )
        for embedded in (*shape.iterfind("object"), *shape.iterfind("object-ole")):
            part = posixpath.normpath(f"{embedded.get('href')}/content.xml")
            charts = parts.xml(self.document.package, part).iterfind("body/chart/chart")
            return next(map(opendocument_chart.read, charts), marks.OBJECT)
        text = "\n".join(self._lines(shape, around))
        is_picture = shape.find("image") is not None
        return (
            text or marks.image(shape.findtext("desc") or shape.findtext("title", "")) * is_picture
        )

    def _lines(self, shape: Element, around: Properties) -> Iterator[str]:
        numbering = Numbering()
        for paragraph, level, style, restart in _paragraphs(shape):
            if text := self.document.paragraph(paragraph, around).strip():
                kinds = self.document.styles.get(style, Element(""))
                kind = next(kinds.iterfind(f"*[@level='{level + 1}']"), Element(""))
                yield item(_label(kind, level, restart, numbering), level, text)


def _paragraphs(
    parent: Element, level: int = -1, style: str = "", restart: str = ""
) -> Iterator[tuple[Element, int, str, str]]:
    """Each with the level and the style of its list, and any number at which it restarts."""
    for at, child in enumerate(parent):
        if child.tag in ("p", "h"):
            is_item = parent.tag == "list-item" and at == 0
            yield child, max(level, 0), style if is_item else "", restart
        elif child.tag == "list":
            yield from _paragraphs(child, level + 1, child.get("style-name", style))
        elif child.tag in ("text-box", "image", "list-item", "list-header"):
            yield from _paragraphs(child, level, style, child.get("start-value", ""))


def _shapes(parent: Element, is_hidden: bool = False) -> Iterator[tuple[Element, bool]]:
    for each in parent:
        if each.tag not in ("notes", "annotation", "forms") and each.get("placeholder") != "true":
            hides = is_hidden or each.get("display") in ("none", "printer")
            if each.tag != "a":
                yield each, hides
            if each.tag in ("g", "a"):
                yield from _shapes(each, hides)


def _label(kind: Element, level: int, restart: str, numbering: Numbering) -> str:
    if sample := kind.get("num-format"):
        start = parts.number(restart or kind.get("start-value"), 1)
        numeral = numerals.written(numbering.count(level, sample, start), numerals.like(sample))
        return kind.get("num-prefix", "") + numeral + kind.get("num-suffix", "")
    numbering.interrupt(level)
    if not kind.tag.endswith(("bullet", "image")):
        return ""
    return bullet(kind.get("bullet-char", ""), attribute(kind, "*[@font-family]", "font-family"))


def _area(shape: Element) -> Area:
    """A turned shape has its place in its transform."""
    moved = re.search(r"translate *\((\S+) +([^)]+)", shape.get("transform", ""))
    left, top = map(_length, moved.groups() if moved else (shape.get("x"), shape.get("y")))
    return Area(left, top, left + _length(shape.get("width")), top + _length(shape.get("height")))


def _length(text: str | None) -> float:
    return float(found[1]) * POINTS[found[2]] if (found := LENGTH.match(text or "")) else 0
