"""A SmartArt diagram as the outline that its text pane shows."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office import drawing_text
from surefoot.attachments.extract.office.drawing_lists import item
from surefoot.attachments.extract.office.parts import number


def read(data: Element) -> str:
    points = data.findall("ptLst/pt")
    texts = {
        each.get("modelId"): " ".join(map(drawing_text.text, each.iterfind("t/p"))).strip()
        for each in points
    }
    children = defaultdict[str | None, list[Element]](list)
    for link in sorted(data.iterfind("cxnLst/cxn"), key=lambda each: number(each.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link)

    def outline(parent: str | None, level: int) -> Iterator[str]:
        for link in children.pop(parent, ()):
            # The arrows to a node and from it may have words too.
            ids = (link.get(name) for name in ("parTransId", "destId", "sibTransId"))
            if text := " ".join(filter(None, map(texts.get, ids))):
                yield item("-", level, text)
            yield from outline(link.get("destId"), level + 1)

    roots = (each.get("modelId") for each in points if each.get("type") == "doc")
    return "\n".join(line for root in roots for line in outline(root, 0))
