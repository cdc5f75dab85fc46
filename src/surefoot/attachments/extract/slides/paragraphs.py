"""DrawingML text, as slides, charts and a sheet's text boxes hold it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.sheets.runs import PLAIN, Run, Style, marked


def text(paragraph: Element) -> str:
    return marked(_runs(paragraph))


def _runs(paragraph: Element) -> Iterator[Run]:
    for run in paragraph:
        if run.tag == "br":
            yield "\n", PLAIN
        elif run.tag in ("r", "fld"):
            own = next(run.iterfind("rPr"), Element("rPr"))
            shift = round(float(own.get("baseline", "0").rstrip("%")))
            yield run.findtext("t", ""), Style(own.get("strike", "noStrike") != "noStrike", shift)
