"""Pictures, shapes, charts and SmartArt, in DrawingML or the older VML."""

from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office import parts
from surefoot.attachments.extract.office.package import Package
from surefoot.attachments.extract.office.runs import Look
from surefoot.attachments.extract.word.story import Story


class Drawings(NamedTuple):
    package: Package
    part: str
    read_story: Callable[[Element], str]

    def write(self, element: Element, story: Story, look: Look, description: str = "") -> None:
        match element.tag:
            case "object":
                story.mark(marks.OBJECT, look)
                return
            case "txbxContent":
                story.text_box(self.read_story(element), look)
                return
            case "textpath":  # WordArt, and so watermarks
                story.text_box(element.get("string", ""), look)
            case "t":
                story.text_box(element.text or "", look)
            case "blip" | "imagedata" if element.attrib.keys() - {"title"}:  # else a blank fill
                story.picture(description, look)
                return
            case "chart" if part := self._target(element.get("id")):
                from surefoot.attachments.extract.office import chart

                story.anchor(chart.read(self.package.read(part)), look)
            case "relIds" if part := self._target(element.get("dm")):
                from surefoot.attachments.extract.office import smart_art

                story.anchor(f"[diagram]\n{smart_art.read(parts.xml(self.package, part))}", look)
            case _:
                pass
        if (labels := element.find("docPr")) is not None:
            description = labels.get("descr") or labels.get("title", "")
            look = look._replace(is_hidden=look.is_hidden or labels.get("hidden") in ("1", "true"))
        for child in alternative(element) if element.tag == "AlternateContent" else element:
            self.write(child, story, look, element.get("alt", description))

    def _target(self, id: str | None) -> str:
        link = self.package.links(self.part).get(id or "")
        return link.part if link else ""


def alternative(choices: Element) -> list[Element]:
    """The same thing is stored twice, for new and old programs, and is to be read once."""
    if choices.find("Choice//txbxContent") is None and choices.find("Choice//chart") is None:
        return choices.findall("Fallback") or choices[:1]
    return choices[:1]
