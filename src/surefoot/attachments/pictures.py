"""Pictures for a model, whether a user or a tool brings them. A worker decodes each."""

from contextlib import aclosing, suppress

from surefoot.attachments.extract.process import ask_worker
from surefoot.attachments.extract.refusals import Refusal

MAX_PICTURES = 8
"""That come with one message, or with one result of a tool."""


async def pictures_of(content: bytes, pages: list[int]) -> list[bytes]:
    """These pages of an image file or a PDF, up to the first that cannot be drawn."""
    pictures: list[bytes] = []
    with suppress(Refusal):
        async with aclosing(ask_worker("show", content, pages)) as answers:
            async for (picture,) in answers:
                pictures.append(picture)
    return pictures


async def picture_of(content: bytes) -> bytes | None:
    """None if the file is damaged, too large or of an unknown format."""
    return next(iter(await pictures_of(content, [1])), None)
