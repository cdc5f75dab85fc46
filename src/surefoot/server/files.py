import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse, PlainTextResponse
from fastapi.sse import EventSourceResponse

from surefoot.api.access import WithConversations, provided
from surefoot.api.bodies import DOWNLOAD, RAW_BODY, body, download
from surefoot.attachments.attach import attach, plain_name
from surefoot.attachments.extract.reading import Unreadable, extract
from surefoot.attachments.extract.scans import PROGRESS
from surefoot.attachments.upload import MAX_UPLOAD_BYTES, Upload
from surefoot.kernel.events import Attachment
from surefoot.kernel.model import Progress
from surefoot.store.blobs import BlobStore

router = APIRouter()

WithBlobs = Annotated[BlobStore, provided(BlobStore)]


@dataclass(frozen=True)
class Extraction:
    text: str
    type: Literal["text", "unreadable"]
    """If the file is unreadable, `text` says why."""


async def _upload(name: str, request: Request) -> Upload:
    return Upload(plain_name(name), await body(request, MAX_UPLOAD_BYTES))


WithUpload = Annotated[Upload, Depends(_upload)]


@router.post("/attachments", status_code=201, openapi_extra=RAW_BODY)
async def upload(blobs: WithBlobs, file: WithUpload) -> Attachment:
    """Read a file and keep it for a message. `problem` says why it could not be read."""
    return await attach(blobs, *file)


@router.post("/extract", response_class=PlainTextResponse, openapi_extra=RAW_BODY)
async def extract_text(file: WithUpload) -> str:
    """The text that a model would get. Nothing is kept."""
    return await extract(*file)


@router.post("/extract/events", response_class=EventSourceResponse, openapi_extra=RAW_BODY)
async def extract_events(file: WithUpload) -> AsyncIterator[Progress | Extraction]:
    """The same, after an event for each page that OCR starts on."""
    news = asyncio.Queue[Progress | None]()
    work = asyncio.create_task(
        extract(*file, lambda *page: news.put_nowait(Progress(PROGRESS.format(*page))))
    )
    work.add_done_callback(lambda _: news.put_nowait(None))
    try:
        while progress := await news.get():
            yield progress
        yield Extraction(work.result(), "text")
    except Unreadable as problem:
        yield Extraction(str(problem), "unreadable")
    finally:
        work.cancel()


@router.get(
    "/conversations/{id}/artifacts/{path:path}", response_class=FileResponse, responses=DOWNLOAD
)
async def artifact(conversations: WithConversations, id: str, path: str) -> FileResponse:
    """A file that the conversation wrote, as a download under its own name."""
    return download(await conversations.artifact(id, path), path)
