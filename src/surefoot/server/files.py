from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, PlainTextResponse

from surefoot.documents.attachments import attach, plain_name
from surefoot.documents.extract import extract
from surefoot.documents.upload import MAX_UPLOAD_BYTES
from surefoot.kernel.events import Attachment
from surefoot.server.access import RAW_BODY, Authorised, body

router = APIRouter()

DOWNLOAD: dict[int | str, dict[str, Any]] = {
    200: {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}
}


@router.post("/attachments", status_code=201, openapi_extra=RAW_BODY)
async def upload(core: Authorised, name: str, request: Request) -> Attachment:
    """Read a file and keep it for a message. `problem` says why it could not be read."""
    return await attach(core.blobs, name, await body(request, MAX_UPLOAD_BYTES))


@router.post("/extract", response_class=PlainTextResponse, openapi_extra=RAW_BODY)
async def extract_text(_: Authorised, name: str, request: Request) -> str:
    """The text that a model would get. Nothing is kept."""
    return await extract(plain_name(name), await body(request, MAX_UPLOAD_BYTES))


@router.get(
    "/conversations/{id}/artifacts/{path:path}", response_class=FileResponse, responses=DOWNLOAD
)
async def artifact(core: Authorised, id: str, path: str) -> FileResponse:
    """A file that the conversation wrote, as a download under its own name."""
    return FileResponse(await core.desk.artifact(id, path), filename=path.rpartition("/")[2])
