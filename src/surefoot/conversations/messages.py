"""A message as it is sent, and as the event that it becomes."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt

from surefoot.attachments.attach import MAX_ATTACHMENTS, distinct
from surefoot.checks.globs import Glob
from surefoot.conversations.templates import templates_of
from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput
from surefoot.store.blobs import BlobStore

MAX_MESSAGE_CHARS = 1_000_000

_Extension = Annotated[
    e.Format, BeforeValidator(lambda x: x.lower().removeprefix(".") if isinstance(x, str) else x)
]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(default="", max_length=MAX_MESSAGE_CHARS)
    attachments: list[str] = Field(default=[], max_length=MAX_ATTACHMENTS)
    """Ids of uploaded files."""
    templates: list[str] = Field(default=[], max_length=MAX_ATTACHMENTS)
    """Ids of uploaded files whose look documents take: one for Word, and one for PowerPoint."""
    formats: list[_Extension] = Field(default=[], max_length=MAX_ATTACHMENTS)
    """The files to make, whatever the text says."""
    workspace: str | None = None
    """Of a new conversation. Over HTTP, the default is a folder of its own in the data folder."""
    agent: str | None = None
    must_pass: list[str] = []
    protect: list[Glob] = Field(default=[], max_length=100)
    """`auto`, or globs: files that the model may not change."""
    check_network: bool = False
    max_turns: PositiveInt | None = None


class Receipt(BaseModel):
    """The message is stored, and will be answered whatever happens to the process."""

    conversation: str
    after: int
    """The log's last position before it."""


@dataclass(frozen=True)
class Inbox:
    """Messages and answers that are stored, but were not yet in the log at position `after`."""

    after: int
    events: list[Annotated[e.Requested | e.Answered, Field(discriminator="type")]]


async def request_of(message: Message, blobs: BlobStore) -> e.Requested:
    templates = await templates_of(message.templates, blobs)
    sent = distinct([await blobs.attachment(id) for id in message.attachments])
    files = [x for x in sent if not any(x.original == each.original for each in templates)]
    text = message.text.strip()
    if not text and not any(file.text for file in files):
        if problems := [file.problem for file in files if file.problem]:
            raise BadInput(" ".join(["No attachment could be read.", *problems]))
        why = "A template gives only a look" if templates else "There is nothing to do"
        raise BadInput(f"{why}. Write a message, or attach a file.")
    if any(not command.strip() or "\0" in command for command in message.must_pass):
        raise BadInput("A command that must pass is empty or not text.")
    must_pass, formats = tuple(message.must_pass), tuple(dict.fromkeys(message.formats))
    return e.Requested(
        text,
        (*files, *templates),
        must_pass,
        message.max_turns,
        formats,
        tuple(message.protect),
        message.check_network,
    )


def folder_of(path: str) -> Path:
    with suppress(OSError, ValueError, RuntimeError):
        if (folder := Path(path).expanduser().resolve()).is_dir() and str(folder).encode():
            return folder
    raise BadInput(f"The workspace {path!r} is not a folder. Create it first.")


def title_of(request: e.Requested) -> str:
    words = request.text[:200] or ", ".join(
        x.name for x in request.attachments if not x.is_template
    )
    return " ".join("".join(filter(str.isprintable, word)) for word in words.split())[:80]
