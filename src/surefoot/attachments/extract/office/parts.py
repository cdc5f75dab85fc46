"""XML parts, with tags and attributes under their local names: "p" and "val"."""

from functools import cache
from xml.etree.ElementTree import Element, fromstring

from surefoot.attachments.extract.office.package import Package


def xml(package: Package, part: str) -> Element:
    """An empty element if there is no such part."""
    if not package.has(part):
        return Element("")
    root = fromstring(package.read(part))
    for element in root.iter():
        element.tag = _local(element.tag)
        if attributes := element.items():
            element.attrib = {_local(name): value for name, value in attributes}
    return root


def number(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


@cache
def _local(name: str) -> str:
    return name.rpartition("}")[2]
