"""A request, as a chat. Its sampling fields and its tools are ignored: the agent has its own."""

from typing import Literal

from pydantic import BaseModel

from surefoot.chat_apps.chat import Chat, File, Turn
from surefoot.kernel.errors import BadInput


class _Image(BaseModel):
    url: str


class _File(BaseModel):
    filename: str | None = None
    file_data: str | None = None
    file_id: str | None = None


class _Part(BaseModel):
    type: str
    text: str | None = None
    refusal: str | None = None
    image_url: _Image | None = None
    file: _File | None = None

    def read(self) -> str | File:
        match self:
            case _Part(text=str(text)) | _Part(refusal=str(text)):
                return text
            case _Part(image_url=_Image(url=url)):
                return File.inline(url) if url.startswith("data:") else url  # Never fetched.
            case _Part(file=_File(file_data=str(data), filename=name)):
                return File.inline(data, name)
            case _Part(file=_File(file_id=str(id))):
                return File(id, None)
            case _:
                raise BadInput(f"A part of type {self.type!r} cannot be read. Send text or a file.")


class _Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: list[_Part] | str | None = None

    def parts(self) -> list[str | File]:
        if isinstance(self.content, list):
            return [part.read() for part in self.content]
        return [self.content or ""]


class _StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(BaseModel):
    model: str
    messages: list[_Message]
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    n: Literal[1] | None = None
    user: str | None = None

    def chat(self, thread: str, *, is_retry: bool) -> Chat:
        system = [x for x in self.messages if x.role in ("system", "developer")]
        return Chat(
            self.model,
            [Turn.of(x.role, x.parts()) for x in self.messages if x.role in ("user", "assistant")],
            instructions=Turn.of("user", (part for x in system for part in x.parts())).text,
            owner=f"completions {self.user} {thread}",
            is_retry=is_retry,
        )
