"""Turning a user's file into an attachment, whether or not it can be read."""

import asyncio
import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from surefoot.attachments.extract.process import Unreadable, extract_with_layout
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Attachment
from surefoot.store.blobs import BlobStore
from surefoot.text.decoding import encodable

MAX_ATTACHMENTS = 100
"""In one message."""


async def attach(blobs: BlobStore, name: str, content: bytes) -> Attachment:
    name = plain_name(name)
    digest = await asyncio.to_thread(hashlib.sha256, content)
    digest.update(b"\0" + name.encode())
    attachment = Attachment(f"file_{digest.hexdigest()[:32]}", name)
    try:
        text, layout = await extract_with_layout(name, content)
    except Unreadable as problem:
        attachment = replace(attachment, problem=str(problem))
        await blobs.keep_attachment(attachment, None)
    else:
        attachment = replace(attachment, text=await blobs.put(text.encode()), chars=len(text))
        if layout:
            attachment = replace(attachment, layout=await blobs.put(layout))
        await blobs.keep_attachment(attachment, content)
    return attachment


def plain_name(name: str) -> str:
    """The last part of the path, on one line."""
    name = re.split(r"[/\\]", encodable(name))[-1]
    if not (name := re.sub(r"[\x00-\x1f\x7f]", " ", name).strip()) or len(name) > 255:
        raise BadInput("An attachment needs a file name of 1 to 255 characters.")
    return name


def distinct(attachments: Iterable[Attachment]) -> tuple[Attachment, ...]:
    """One file twice counts once. Two files with one name both stay, the second numbered."""
    by_name: dict[str, Attachment] = {}
    for attachment in {a.id: a for a in attachments}.values():
        name, path, number = attachment.name, PurePath(attachment.name), 1
        while name in by_name:
            name = f"{path.stem} ({(number := number + 1)}){path.suffix}"
        by_name[name] = replace(attachment, name=name)
    return tuple(by_name.values())
