"""Request and response bodies that are not plain JSON of our own."""

from pathlib import Path
from typing import Any, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from pydantic import BaseModel, ValidationError

from surefoot.attachments.extract.limits import MAX_BYTES

M = TypeVar("M", bound=BaseModel)


async def body(request: Request, limit: int) -> bytes:
    """A file's bytes, under a limit of their own in place of the one that JSON has."""
    request.state.body_limit = limit
    return await request.body()


async def parsed(request: Request, model: type[M]) -> M:
    """JSON with files inside, which is read only once the token has been checked."""
    try:
        return model.model_validate_json(await body(request, MAX_BYTES))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def foreign_body(description: str) -> dict[str, object]:
    """For the schema of a route whose fields another protocol describes."""
    content = {"application/json": {"schema": {"type": "object"}}}
    return {"requestBody": {"required": True, "description": description, "content": content}}


RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

DOWNLOAD: dict[int | str, dict[str, Any]] = {
    200: {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}
}


def download(file: Path, path: str) -> FileResponse:
    """Under the name that its `path` in the workspace ends with."""
    return FileResponse(file, filename=path.rpartition("/")[2])
