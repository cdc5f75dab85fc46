"""A file's text, with what it takes to say where in the file something stands."""

from dataclasses import dataclass

from surefoot.attachments.extract.process import extract
from surefoot.kernel.events import Attachment
from surefoot.kernel.journal import Blobs


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    def cell(self, line: int, column: int) -> str | None:
        """Such as "D7", where that line of the text is a spreadsheet's row. Both count from 0."""
        return None

    def follows_empty_row(self, line: int) -> bool:
        return False


async def read_source(name: str, content: bytes) -> Source:
    return Source(name, await extract(name, content))


async def source_of(blobs: Blobs, attachment: Attachment) -> Source:
    assert attachment.text
    return Source(attachment.name, (await blobs.get(attachment.text)).decode())
