"""Turning a user's file into an attachment, whether or not it can be read."""

import asyncio
import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.images import is_image
from surefoot.attachments.extract.reading import MAX_NAME_CHARS, File, read_file
from surefoot.attachments.extract.scans import Ocr, scanned_pages
from surefoot.attachments.pictures import pictures_of
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Attachment
from surefoot.kernel.journal import Blobs
from surefoot.store.blobs import BlobStore
from surefoot.text.decoding import encodable

MAX_ATTACHMENTS = 100
"""In one message."""
_USED_UNREAD = {".docx", ".dotx", ".pptx", ".potx", ".png", ".jpg", ".jpeg", ".gif", ".webp"}
"""A template or a picture is of use even with no text."""


async def attach(blobs: BlobStore, name: str, content: bytes) -> Attachment:
    """OCR can take an hour, so it is left to the run, which survives a restart."""
    return await _kept(blobs, await read_file(plain_name(name), content))


async def with_ocr(blobs: Blobs, attachment: Attachment, ocr: Ocr, pictures: int) -> Attachment:
    """With the text of its scanned pages, and the pictures of the first so many."""
    assert attachment.scan and attachment.text
    content = await blobs.get(attachment.scan)
    wanted = scanned_pages((await blobs.get(attachment.text)).decode())[:pictures]
    drawn = tuple([await blobs.put(each) for each in await pictures_of(content, wanted)])
    file = await read_file(attachment.name, content, ocr)
    if drawn and file.refusal == refusals.SCANNED and is_image(file.name, content):
        read = Attachment(attachment.id, file.name)  # A photo needs no text to be of use.
    else:
        read = await _attachment(blobs, attachment.id, file)
    return replace(read, pictures=drawn, original=attachment.original)


async def _kept(blobs: BlobStore, file: File) -> Attachment:
    digest = await asyncio.to_thread(hashlib.sha256, file.content)
    digest.update(b"\0" + file.name.encode())
    attachment = await _attachment(blobs, f"file_{digest.hexdigest()[:32]}", file)
    if members := tuple([await _kept(blobs, member) for member in file.members]):
        attachment = replace(attachment, members=members, chars=sum(x.chars for x in members))
    elif file.content and (file.text or PurePath(file.name).suffix.lower() in _USED_UNREAD):
        attachment = replace(attachment, original=await blobs.put(file.content))
    await blobs.keep_attachment(attachment)
    return attachment


async def _attachment(blobs: Blobs, id: str, file: File) -> Attachment:
    if file.problem or file.members:
        return Attachment(id, file.name, problem=file.problem)
    return Attachment(
        id,
        file.name,
        text=await blobs.put(file.text.encode()),
        chars=len(file.text),
        layout=await blobs.put(file.layout) if file.layout else None,
        scan=await blobs.put(file.content) if file.needs_ocr else None,
    )


def plain_name(name: str) -> str:
    """The last part of the path, on one line."""
    name = re.split(r"[/\\]", encodable(name))[-1]
    if not (name := re.sub(r"[\x00-\x1f\x7f]", " ", name).strip()) or len(name) > MAX_NAME_CHARS:
        raise BadInput(f"An attachment needs a file name of 1 to {MAX_NAME_CHARS} characters.")
    return name


def distinct(attachments: Iterable[Attachment]) -> tuple[Attachment, ...]:
    """Archives give way to their files. One twice counts once, and a namesake is numbered."""
    by_name: dict[str, Attachment] = {}
    for file in {x.id: x for each in attachments for x in each.members or [each]}.values():
        name, suffix, number = file.name, PurePath(file.name).suffix, 1
        while name in by_name:
            name = f"{file.name.removesuffix(suffix)} ({(number := number + 1)}){suffix}"
        by_name[name] = replace(file, name=name)
    return tuple(by_name.values())
