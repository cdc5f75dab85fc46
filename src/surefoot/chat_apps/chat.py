"""What an app sends, in neither protocol's words."""

import base64
import mimetypes
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from surefoot.attachments.attach import attach
from surefoot.kernel.errors import BadInput
from surefoot.kernel.events import Attachment
from surefoot.store.blobs import BlobStore

# What Open WebUI puts before a message and LobeChat after it, often for one request only.
_ADDED = re.compile(r"\A### Task:.*</(context|user_query)>|<!-- SYSTEM CONTEXT .*", re.DOTALL)


@dataclass(frozen=True)
class File:
    name: str
    data: str | None
    """In base64. With none, `name` is the id of an upload."""

    @classmethod
    def inline(cls, data: str, name: str | None = None, media_type: str = "") -> Self:
        """`data` may be a data URL."""
        if data.startswith("data:"):
            header, _, data = data.partition(",")
            media_type = header.removeprefix("data:")
        suffix = mimetypes.guess_extension(media_type.partition(";")[0]) or ""
        return cls(name or f"attachment{suffix}", data)

    async def attached(self, blobs: BlobStore) -> Attachment:
        if self.data is None:
            return await blobs.attachment(self.name)
        try:
            content = base64.b64decode("".join(self.data.split()), validate=True)
        except ValueError:
            raise BadInput(f"The data of {self.name} is not base64. Encode it so.") from None
        return await attach(blobs, self.name, content)


@dataclass(frozen=True)
class Turn:
    role: Literal["user", "assistant"]
    text: str
    files: tuple[File, ...] = ()

    @classmethod
    def of(cls, role: Literal["user", "assistant"], parts: Iterable[str | File]) -> Self:
        parts = list(parts)
        text = "\n\n".join(part for part in parts if isinstance(part, str) and part).strip()
        return cls(role, text, tuple(part for part in parts if isinstance(part, File)))

    @property
    def typed(self) -> str:
        """The user's own words."""
        return _ADDED.sub("", self.text).strip()


@dataclass(frozen=True)
class Chat:
    agent: str
    turns: Sequence[Turn]
    """The last is the new message, unless only `answers` are new."""
    instructions: str = ""
    context: Sequence[tuple[str, str]] = ()
    """What the app adds to the new message, such as the page that it shows."""
    owner: str = ""
    """Chats with different owners never share a conversation."""
    threaded: bool = False
    """`owner` names this very chat, so the user's messages are enough to find a place in it."""
    answers: Mapping[str, str | None] = field(default_factory=dict)
    """By card. None sets the card aside."""
    is_retry: bool = False
    """The app's library is sending it again, and no person asked for that."""

    @property
    def message(self) -> Turn | None:
        return self.turns[-1] if self.turns and self.turns[-1].role == "user" else None

    @property
    def earlier(self) -> Sequence[Turn]:
        return self.turns[:-1] if self.message else self.turns
