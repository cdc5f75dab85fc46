"""PowerPoint, from its XML. Importing python-pptx alone costs more than reading most decks."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office import chart, drawing_text, smart_art
from surefoot.attachments.extract.office.package import Package, attribute, is_true
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.slides import placement
from surefoot.attachments.extract.slides.deck import NOWHERE, Slide
from surefoot.attachments.extract.slides.order import Area, Box
from surefoot.attachments.extract.text import table

SHAPES = {"sp", "cxnSp", "pic", "graphicFrame", "grpSp"}
TITLES, MARGINS = {"title", "ctrTitle"}, {"hdr", "ftr", "dt"}
OFF = ("0", "false")


class Shape(NamedTuple):
    element: Element
    groups: tuple[Element, ...]
    """Their transforms, innermost first."""
    is_hidden: bool

    @property
    def role(self) -> str:
        return _role(self.element)


def read(content: bytes) -> Iterator[Slide]:
    deck = Deck(Package(content))
    return (deck.slide(part) for part in deck.slide_parts)


class Deck:
    def __init__(self, package: Package) -> None:
        self.package = package
        main = package.linked("", "officeDocument")[0]
        root = package.xml(main)
        self.page = Area(0, 0, *(number(attribute(root, "sldSz", name)) for name in ("cx", "cy")))
        self.slide_parts = [part for _, part in package.listed(main, root.iterfind("sldIdLst/*"))]
        self.authors = {
            author.get("id"): author.get("name", "")
            for kind in ("commentAuthors", "authors")
            for part in package.linked(main, kind)
            for author in package.xml(part)
        }
        self._template = cache(package.xml)
        self._standing_text = cache(self._standing_text)

    def slide(self, part: str) -> Slide:
        root, linked = self.package.xml(part), self.package.linked
        slide = Slide(self.page, root.get("show") in OFF, bool(linked(part, "image")))
        layouts = linked(part, "slideLayout")[:1]
        templates = layouts + [each for layout in layouts for each in linked(layout, "slideMaster")]
        for shape in _shapes(root):
            box = self._box(part, shape, [*map(self._template, templates)])
            if shape.role in MARGINS and not shape.is_hidden:
                slide.add_margin(box)
            elif shape.role != "sldNum":
                slide.add(box, is_title=shape.role in TITLES, is_hidden=shape.is_hidden)
        for template in templates:
            if root.get("showMasterSp") in OFF:
                break
            root = self._template(template)
            for box in self._standing_text(template):
                slide.add_margin(box)
        slide.notes += [note for notes in linked(part, "notesSlide") for note in self._notes(notes)]
        slide.comments += [each for of in linked(part, "comments") for each in self._comments(of)]
        return slide

    def _box(self, part: str, shape: Shape, templates: list[Element]) -> Box:
        element = shape.element
        models = [*_models(element, templates)]
        transforms = (found for each in (element, *models) for found in _transforms(each))
        area = next((placement.area(each, shape.groups) for each in transforms), NOWHERE)
        if (body := element.find("txBody")) is None:
            return Box(area, self._graphic(part, element))
        styles = [style for model in models for style in model.iterfind("txBody/lstStyle")]
        if shape.role and shape.role not in MARGINS:
            path = "txStyles/titleStyle" if shape.role in TITLES else "txStyles/bodyStyle"
            styles += [style for template in templates for style in template.iterfind(path)]
        font = attribute(body, "p/r/rPr", "sz"), is_true(attribute(body, "p/r/rPr", "b"))
        return Box(area, "\n".join(drawing_text.lines(body, styles)), font)

    def _graphic(self, part: str, element: Element) -> str:
        if element.tag == "pic":
            return marks.image(attribute(element, "*/cNvPr", "descr"))
        for data in element.iterfind("graphic/graphicData/*"):
            if data.tag == "tbl":
                return table(enumerate(map(_cell, row.iterfind("tc"))) for row in data.iter("tr"))
            if data.tag == "chart" and (drawn := self.package.target(part, data)):
                return chart.read(self.package.read(drawn))
            if data.tag == "relIds" and (model := self.package.target(part, data, "dm")):
                return smart_art.read(self.package.xml(model))
            return marks.OBJECT
        return ""

    def _standing_text(self, part: str) -> list[Box]:
        """What a layout or master prints on its slides, such as "Confidential"."""
        return [
            self._box(part, shape, [])
            for shape in _shapes(self._template(part))
            if not (shape.role or shape.is_hidden)
            and attribute(shape.element, "txBody/p/fld", "type") != "slidenum"
        ]

    def _notes(self, part: str) -> Iterator[str]:
        for shape in _shapes(self.package.xml(part)):
            if shape.role in ("body", ""):
                yield self._box(part, shape, []).text

    def _comments(self, part: str) -> Iterator[str]:
        for each in self.package.xml(part).iter():
            if each.tag in ("cm", "reply"):
                texts = [
                    each.findtext("text", ""),
                    *map(drawing_text.text, each.iterfind("txBody/p")),
                ]
                author = self.authors.get(each.get("authorId"))
                yield marks.aside("comment", " ".join(texts), f"by {author}" if author else "")


def _shapes(root: Element) -> Iterator[Shape]:
    def within(group: Element, transforms: tuple[Element, ...], is_hidden: bool) -> Iterator[Shape]:
        for each in group:
            if each.tag in SHAPES:
                hides = is_hidden or is_true(attribute(each, "*/cNvPr", "hidden"))
                yield Shape(each, transforms, hides)
                if each.tag == "grpSp":
                    yield from within(each, (*_transforms(each), *transforms), hides)

    for tree in root.iterfind("cSld/spTree"):
        yield from within(tree, (), False)


def _models(shape: Element, templates: list[Element]) -> Iterator[Element]:
    """The placeholders that this one inherits from: by index in a layout, or else by role."""
    for template in templates if _role(shape) else ():
        placeholders = [each for each in template.iterfind("cSld/spTree/*") if _role(each)]
        same_index = (each for each in placeholders if _index(each) == _index(shape))
        same_role = (each for each in placeholders if _family(each) == _family(shape))
        found = [*(same_index if template.tag == "sldLayout" else ()), *same_role]
        if found:
            yield (shape := min(found, key=lambda each: _family(each) != _family(shape)))


def _role(shape: Element) -> str:
    """Empty unless it is a placeholder."""
    return next((each.get("type", "obj") for each in shape.iterfind("*/nvPr/ph")), "")


def _family(shape: Element) -> str:
    role = _role(shape)
    return "title" if role in TITLES else role if role in {*MARGINS, "sldNum"} else "body"


def _index(shape: Element) -> str:
    return attribute(shape, "*/nvPr/ph", "idx", "0")


def _transforms(shape: Element) -> list[Element]:
    return [*shape.findall("xfrm"), *shape.findall("spPr/xfrm"), *shape.findall("grpSpPr/xfrm")]


def _cell(cell: Element) -> str:
    if is_true(cell.get("hMerge")) or is_true(cell.get("vMerge")):
        return ""
    return " ".join(line for body in cell.iterfind("txBody") for line in drawing_text.lines(body))
