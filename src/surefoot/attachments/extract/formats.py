"""Picks a reader by what the file is, since names lie: many an .xls is a web page.

Readers are imported once chosen, so that a file pays only for its own parser.
"""

import re
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.images import is_image
from surefoot.attachments.extract.limits import MAX_UNPACKED_BYTES
from surefoot.attachments.extract.members import Member, of_archive, pictures_of
from surefoot.attachments.extract.refusals import Refusal
from surefoot.attachments.extract.text import tidy
from surefoot.attachments.layout import Layout
from surefoot.text.decoding import decoded

ZIP, OLE, RTF, PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-"

OFFICE = {".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx"}
BINARY = {*OFFICE, ".pdf", ".epub", ".msg"}
PROSE = {".md", ".markdown", ".txt"}
ARCHIVES = {".7z", ".gz", ".rar", ".tar", ".tgz", ".zip"}

ENCODINGS = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "big5hkscs", "sjis": "cp932"}
"""A name such as notes.big5.txt states the file's encoding. So does any code page, as .cp1251."""


def read(
    suffix: str,
    content: bytes,
    layout: Layout | None = None,
    members: list[Member] | None = None,
    encoding: str | None = None,
) -> str:
    """A spreadsheet's reader also fills in the layout, and a container's the members."""
    layout, members = layout or Layout(), [] if members is None else members
    if content.startswith(PDF) or (suffix == ".pdf" and PDF in content[:1024]):
        from surefoot.attachments.extract.pdf import read as pdf

        return tidy(pdf.read(content))
    if is_image(suffix, content):
        return _read_image(suffix, content)
    if suffix == ".zip" and content.startswith(b"PK"):
        members += of_archive(content)
        return ""
    if suffix in ARCHIVES:
        raise Refusal(refusals.DAMAGED if suffix == ".zip" else refusals.ARCHIVE)
    if suffix == ".msg" and content.startswith(OLE):
        from surefoot.attachments.extract import outlook

        return tidy(outlook.read(content, members))
    if content.startswith((ZIP, OLE, RTF)):
        try:
            return _read_container(suffix, content, layout)
        except refusals.OnlyPictures as document:
            if not (content.startswith(ZIP) and (pictures := pictures_of(content))):
                raise
            members += pictures
            return document.margins and tidy(document.margins)
    # A web page saved as one file is a MIME message, and wikis export those as .doc.
    if suffix in {".eml", ".mht", ".mhtml"} or (
        suffix in OFFICE and re.search(rb"(?im)^MIME-Version:", content[:1024])
    ):
        from surefoot.attachments.extract import mail

        return tidy(mail.read(content, members if suffix == ".eml" else []))
    with suppress(UnicodeError):
        text, guess = (content.decode(encoding, "replace"), None) if encoding else decoded(content)
        if text.count("\0") <= len(text) / 20:  # a log may hold a stray NUL; binary data is rife
            text = _read_text(suffix, text, layout)
            return _guessed(text, guess, suffix, layout) if guess else text
    raise Refusal(refusals.DAMAGED if suffix in BINARY else refusals.UNSUPPORTED)


def stated_encoding(name: str) -> str | None:
    stated = name.lower().rpartition(".")[0].rpartition(".")[2] if name.count(".") > 1 else ""
    if re.fullmatch(
        r"gb18030|utf-?8|euc-(?:kr|jp)|koi8-[ru]|cp(?:125\d|874|93[26]|949|950)", stated
    ):
        return stated
    return ENCODINGS.get(stated)


def _guessed(text: str, guess: str, suffix: str, layout: Layout) -> str:
    names = " or ".join(f"name.{encoding}{suffix or '.txt'}" for encoding in ("gbk", "big5"))
    for sheet in layout.sheets:
        sheet.first_line += 1
    mark = marks.GUESSED.format(guess, f"save it as UTF-8, or state its encoding, as in {names}")
    return f"{mark}\n{text}"


def _read_image(suffix: str, content: bytes) -> str:
    from surefoot.attachments.extract.ocr.pictures import page_count

    if not (pages := page_count(content)):
        raise Refusal(refusals.IMAGE if suffix in {".heic", ".heif"} else refusals.DAMAGED)
    if pages == 1:
        return marks.SCAN
    return "\n".join(f"[page {number}]\n{marks.SCAN}" for number in range(1, pages + 1))


def _read_container(suffix: str, content: bytes, layout: Layout) -> str:
    # zipfile stops at a part's declared size, so lying won't help.
    if content.startswith(ZIP):
        parts = ZipFile(BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refusal(refusals.TOO_BIG_UNPACKED)
        if any(part.flag_bits & 1 for part in parts):
            raise Refusal(refusals.ENCRYPTED)

    from surefoot.attachments.extract.office import kinds

    match kinds.kind_of(content):
        case "xlsx" | "ods" as kind:
            from surefoot.attachments.extract.sheets import read as sheets

            return sheets.read(content, kind, suffix, layout)
        case "pptx" | "ppt" | "odp" as kind:
            from surefoot.attachments.extract.slides import read as slides

            return tidy(slides.read(content, kind))
        case None if suffix not in BINARY:
            raise Refusal(refusals.UNSUPPORTED)
        case kind:
            from surefoot.attachments.extract.word import read as word

            # An encrypted package hides its kind. Tried as any, it is found to be encrypted.
            return tidy(word.read(content, kind or "docx"))


def _read_text(suffix: str, text: str, layout: Layout) -> str:
    head = text[:4096].lstrip().lower()
    markup = head.startswith("<")
    if suffix in {".html", ".htm", ".xhtml"} or (
        suffix in OFFICE and markup and re.search("<(html|body|table)", head)
    ):
        from surefoot.attachments.extract.web import read as web

        return tidy(web.read(text))
    if suffix in {".csv", ".tsv"} or (suffix == ".xls" and not markup and re.search("[\t,]", head)):
        from surefoot.attachments.extract.sheets import delimited

        return delimited.read(text, "," if suffix == ".csv" else "\t", layout)
    if suffix in BINARY:
        raise Refusal(refusals.DAMAGED)
    return tidy(text, keep_spacing=suffix not in PROSE)
