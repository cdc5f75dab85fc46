"""The XML parts of a zipped Office file, and the links between them.

Tags lose their namespaces, in which strict and transitional files differ.
"""

import posixpath
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MB

MAX_PART_BYTES = 128 * MB
MAX_ELEMENTS = 2_000_000


class Link(NamedTuple):
    kind: str
    """The last word of its type, such as "slideLayout"."""
    part: str


class Package:
    def __init__(self, content: bytes) -> None:
        self._archive = ZipFile(BytesIO(content))
        self._names = {_folded(name): name for name in self._archive.namelist()}
        self._links: dict[str, dict[str, Link]] = {}

    def has(self, part: str) -> bool:
        return _folded(part) in self._names

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._names[_folded(part)])

    def read(self, part: str) -> bytes:
        data = self.open(part).read(MAX_PART_BYTES + 1)
        if len(data) > MAX_PART_BYTES or data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
            raise refusals.Refusal(refusals.TOO_COMPLEX)
        return data

    def xml(self, part: str) -> Element:
        return parse(self.read(part))

    def stream(self, part: str, *tags: str) -> Iterator[Element]:
        """For a part too large to hold. These elements keep their namespaces, for speed."""
        endings = tuple("}" + tag for tag in tags)
        for _, element in iterparse(self.open(part)):
            if element.tag.endswith(endings):
                yield element
                element.clear()

    def links(self, part: str) -> dict[str, Link]:
        """By their ids, without those that lead nowhere. The package's own part is ""."""
        if part not in self._links:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            self._links[part] = {
                link.attrib["Id"]: Link(posixpath.basename(link.get("Type", "")), target)
                for link in (fromstring(self.read(listing)) if self.has(listing) else ())
                if self.has(target := _resolved(folder, link.get("Target", "")))
            }
        return self._links[part]

    def linked(self, part: str, kind: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind == kind]

    def target(self, part: str, element: Element, name: str = "id") -> str | None:
        """The part that an element of `part` refers to, by an attribute such as r:id."""
        link = self.links(part).get(_link_id(element, name))
        return link.part if link else None

    def listed(self, part: str, entries: Iterable[Element]) -> Iterator[tuple[Element, str]]:
        """Sheets or slides with their parts, none of which may go missing unnoticed."""
        for entry in entries:
            if target := self.target(part, entry):
                yield entry, target
            elif _link_id(entry, "id"):
                raise refusals.Refusal(refusals.DAMAGED)


def parse(xml: bytes) -> Element:
    """Where a part offers alternatives, only the first stays."""
    root = unqualified(fromstring(xml))
    for parent in root.findall(".//AlternateContent/..") if b"AlternateContent" in xml else ():
        parent[:] = [chosen for child in parent for chosen in _chosen(child)]
    return root


def unqualified(root: Element) -> Element:
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def attribute(parent: Element, path: str, name: str = "val", default: str = "") -> str:
    found = parent.find(path)
    return default if found is None else found.get(name, default)


def is_true(value: str | None) -> bool:
    return value in ("1", "true")


def is_set(parent: Element, tag: str) -> bool:
    """A flag with no value is on."""
    return any(is_true(flag.get("val", "1")) for flag in parent.iterfind(tag))


def _chosen(element: Element) -> list[Element]:
    if element.tag != "AlternateContent":
        return [element]
    return [chosen for choice in element[:1] for child in choice for chosen in _chosen(child)]


def _link_id(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _resolved(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(folder, target.replace("\\", "/"))).lstrip("/")


def _folded(name: str) -> str:
    return unquote(name).replace("\\", "/").lower()
