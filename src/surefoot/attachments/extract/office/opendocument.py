"""The styles and text that ods and odp files have in common."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import parts
from surefoot.attachments.extract.office.package import Package
from surefoot.attachments.extract.office.rich_text import look_of, marked
from surefoot.attachments.extract.office.runs import Look

Properties = dict[str, str]

BLANKS = {"s": " ", "tab": " ", "line-break": "\n"}
STRIKE = ("text-line-through-style", "text-line-through-type")
"""A style may give either, or both."""


class Document:
    def __init__(self, content: bytes) -> None:
        self.package = Package(content)
        if parts.xml(self.package, "META-INF/manifest.xml").find(".//encryption-data") is not None:
            raise refusals.Refusal(refusals.ENCRYPTED)
        if not self.package.has("content.xml"):
            raise refusals.Refusal(refusals.DAMAGED)
        self.content = parts.xml(self.package, "content.xml")
        self.shared = parts.xml(self.package, "styles.xml")
        self.styles = {
            each.attrib["name"]: each
            for root in (self.shared, self.content)
            for styles in root
            if styles.tag.endswith("styles")
            for each in styles
            if each.tag != "master-page" and "name" in each.attrib
        }
        self.masters = {each.get("name"): each for each in self.shared.iter("master-page")}
        self._properties: dict[str, Properties] = {"": {}}

    def properties(self, name: str | None) -> Properties:
        """A style's, with those that it inherits."""
        name = name or ""
        if name not in self._properties:
            self._properties[name] = {}  # which ends a circle of parents
            style = self.styles.get(name, Element(""))
            own = {key: value for group in (style, *style) for key, value in group.items()}
            if strike := [own[key] for key in STRIKE if key in own]:
                own[STRIKE[0]] = "none" if "none" in strike else "solid"
            self._properties[name] = self.properties(style.get("parent-style-name")) | own
        return self._properties[name]

    def text(self, owner: Element, around: Properties) -> str:
        return "\n".join(self.paragraph(each, around) for each in owner.iter("p"))

    def paragraph(self, paragraph: Element, around: Properties) -> str:
        return marked(self._runs(paragraph, around))

    def comment(self, annotation: Element, where: str = "") -> str:
        author = annotation.findtext("creator")
        about = f"{where} by {author}" if author else where
        return marks.aside("comment", self.text(annotation, {}), about)

    def _runs(self, element: Element, around: Properties) -> Iterator[tuple[str, Look]]:
        properties = around | self.properties(element.get("style-name"))
        look = look_in(properties)
        yield BLANKS.get(element.tag) or element.text or "", look
        for child in element:
            yield from self._runs(child, properties)
            yield child.tail or "", look


def look_in(properties: Properties) -> Look:
    position = properties.get("text-position", "0").split(" ")[0].rstrip("%")
    return look_of(
        properties.get(STRIKE[0], "none") != "none",
        {"super": 1, "sub": -1}.get(position) or parts.number(position.partition(".")[0]),
        properties.get("font-name") or properties.get("font-family", ""),
    )
