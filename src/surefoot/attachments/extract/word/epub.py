"""An e-book is a series of web pages."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import unquote

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import parts
from surefoot.attachments.extract.office.package import Package, attribute
from surefoot.attachments.extract.text import limited
from surefoot.attachments.extract.web import read as web

MISSING = marks.UNREAD.format("missing chapter")
TITLE = re.compile(r"<title\b[^<>]*(?:/>|>[^<]*</title>)")
SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]++)([^<>]*)/>")


def read(content: bytes) -> str:
    package = Package(content)
    listing = attribute(parts.xml(package, "META-INF/container.xml"), ".//rootfile", "full-path")
    book = parts.xml(package, listing)
    if book.find("spine") is None:
        raise refusals.Refusal(refusals.DAMAGED)
    files = {item.get("id"): item.get("href", "") for item in book.iterfind("manifest/item")}
    ids = dict.fromkeys(each.get("idref") for each in book.iterfind("spine/itemref"))
    chapters = [_beside(listing, files.get(id, "")) for id in ids]
    locked = parts.xml(package, "META-INF/encryption.xml").iter("CipherReference")
    if {unquote(each.get("URI", "")) for each in locked} & set(chapters):
        raise refusals.Refusal(refusals.ENCRYPTED)
    if not any(map(package.has, chapters)):
        raise refusals.Refusal(refusals.DAMAGED)
    text = "\n".join(limited(filter(None, _texts(package, chapters))))
    kinds = (item.get("media-type", "") for item in book.iterfind("manifest/item"))
    if not text and any(kind.startswith("image/") for kind in kinds):
        raise refusals.OnlyPictures
    title = book.findtext("metadata/title", "").strip()
    return f"# {title}\n{text}" if title and text else text


def _texts(package: Package, chapters: list[str]) -> Iterator[str]:
    @cache
    def sheet(part: str) -> str:
        return _decoded(package.read(part)) if package.has(part) else ""

    for chapter in chapters:
        if not package.has(chapter):
            yield MISSING
            continue
        # A title is not on the page, and HTML has no <a/> that closes itself.
        markup = TITLE.sub("", _decoded(package.read(chapter)), 1)
        markup = SELF_CLOSED.sub(r"<\1\2></\1>", markup)
        yield web.read(markup, lambda link, chapter=chapter: sheet(_beside(chapter, link)))


def _beside(part: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link)))


def _decoded(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", "replace")
    declared = re.match(rb"<\?xml[^>]*encoding=[\"']([\w-]+)", content)
    try:
        return content.decode(declared[1].decode() if declared else "utf-8-sig", "replace")
    except LookupError:
        return content.decode(errors="replace")
