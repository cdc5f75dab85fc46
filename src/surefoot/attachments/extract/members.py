"""Files inside a file: those of a zip archive, and the pictures of a document with no text."""

import re
import stat
import zlib
from io import BytesIO
from lzma import LZMAError
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import MAX_BYTES, MAX_FILES, MAX_UNPACKED_BYTES
from surefoot.text.decoding import decode

LEFT_OUT = (refusals.TOO_BIG, refusals.NOT_A_FILE, refusals.FORBIDDEN)
"""Where a folder was packed, an empty entry with one of these as its comment stands for a file."""

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$|\._)")
_HIDDEN = re.compile(r"(?:.*?/)??\.[^/]+")
_PICTURE = re.compile(r"(?i)(?:.+/media|Pictures|.*images?)/.+\.(?:png|jpe?g|tiff?|bmp|gif|webp)")


class Member(NamedTuple):
    name: str
    content: bytes = b""
    refusal: str = ""
    is_picture: bool = False
    """It stands in the text, so it need hold none of its own."""


def of_archive(content: bytes) -> list[Member]:
    archive = ZipFile(BytesIO(content))
    entries: dict[str, ZipInfo] = {}
    hidden: dict[str, None] = {}
    for name, entry in zip(_names(archive.infolist()), archive.infolist(), strict=True):
        if _LITTER.search(name):
            continue
        if found := _HIDDEN.match(name):  # such as .env, or all of .git
            hidden[found[0]] = None
        elif not entry.is_dir():
            entries[name if name not in entries else f"{len(entries)}/{name}"] = entry
    if len(entries) + len(hidden) > MAX_FILES:
        raise refusals.Refusal(refusals.TOO_MANY_FILES)
    sizes = (entry.file_size for entry in entries.values() if entry.file_size <= MAX_BYTES)
    if sum(sizes) > MAX_UNPACKED_BYTES:
        raise refusals.Refusal(refusals.TOO_BIG_UNPACKED)
    members = [_member(archive, name, entries[name]) for name in sorted(entries, key=_by_number)]
    return members + [Member(name, refusal=refusals.HIDDEN) for name in hidden]


def pictures_of(document: bytes) -> list[Member]:
    archive = ZipFile(BytesIO(document))
    names = sorted(filter(_PICTURE.fullmatch, archive.namelist()), key=_by_number)
    return [Member(PurePosixPath(x).name, archive.read(x), is_picture=True) for x in names]


def _names(entries: list[ZipInfo]) -> list[str]:
    """Windows writes them in its own code page, which shows best from all of them together."""
    legacy = [entry for entry in entries if not entry.flag_bits & _UTF8_NAME]
    joined = b"\n".join(x.orig_filename.replace("\n", " ").encode("cp437") for x in legacy)
    decoded = dict(zip(legacy, decode(joined).split("\n"), strict=False))
    paths = (re.split(r"[/\\]", decoded.get(entry, entry.filename)) for entry in entries)
    return ["/".join(part for part in path if part.strip(".")) for path in paths]


def _member(archive: ZipFile, name: str, entry: ZipInfo) -> Member:
    if (comment := entry.comment.decode(errors="replace")) in LEFT_OUT:
        return Member(name, refusal=comment)
    if stat.S_ISLNK(entry.external_attr >> 16):
        return Member(name, refusal=refusals.NOT_A_FILE)
    if entry.flag_bits & _ENCRYPTED:
        return Member(name, refusal=refusals.ENCRYPTED)
    if entry.file_size > MAX_BYTES:
        return Member(name, refusal=refusals.TOO_BIG)
    try:
        with archive.open(entry) as file:  # No further than it says, whatever it really holds.
            return Member(name, file.read(entry.file_size + 1))
    except (BadZipFile, zlib.error, LZMAError, OSError, EOFError, NotImplementedError):
        return Member(name, refusal=refusals.DAMAGED)


def _by_number(name: str) -> list[str]:
    """Page 2 comes before page 10."""
    return [re.sub(r"\d+", lambda x: x[0].zfill(20), part) for part in name.casefold().split("/")]
