from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, PlainTextResponse

from surefoot.api.access import WithConversations, provided
from surefoot.api.bodies import DOWNLOAD, RAW_BODY, body, download
from surefoot.attachments.attach import attach, plain_name
from surefoot.attachments.extract.process import extract
from surefoot.attachments.upload import MAX_UPLOAD_BYTES
from surefoot.kernel.events import Attachment
from surefoot.store.blobs import BlobStore

router = APIRouter()

WithBlobs = Annotated[BlobStore, provided(BlobStore)]


@router.post("/attachments", status_code=201, openapi_extra=RAW_BODY)
async def upload(blobs: WithBlobs, name: str, request: Request) -> Attachment:
    """Read a file and keep it for a message. `problem` says why it could not be read."""
    return await attach(blobs, name, await body(request, MAX_UPLOAD_BYTES))


@router.post("/extract", response_class=PlainTextResponse, openapi_extra=RAW_BODY)
async def extract_text(name: str, request: Request) -> str:
    """The text that a model would get. Nothing is kept."""
    return await extract(plain_name(name), await body(request, MAX_UPLOAD_BYTES))


@router.get(
    "/conversations/{id}/artifacts/{path:path}", response_class=FileResponse, responses=DOWNLOAD
)
async def artifact(conversations: WithConversations, id: str, path: str) -> FileResponse:
    """A file that the conversation wrote, as a download under its own name."""
    return download(await conversations.artifact(id, path), path)
