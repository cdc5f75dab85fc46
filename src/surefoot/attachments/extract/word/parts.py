"""XML parts, with tags and attributes under their local names: "p" and "val"."""

from functools import cache
from xml.etree.ElementTree import Element, fromstring

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MB
from surefoot.attachments.extract.sheets.package import Package

MAX_PART_BYTES = 128 * MB
MAX_ELEMENTS = 2_000_000


def content(package: Package, part: str) -> bytes:
    data = package.open(part).read(MAX_PART_BYTES + 1)
    if len(data) > MAX_PART_BYTES or data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise refusals.Refusal(refusals.TOO_COMPLEX)
    return data


def xml(package: Package, part: str) -> Element:
    """An empty element if there is no such part."""
    if not package.has(part):
        return Element("")
    root = fromstring(content(package, part))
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
