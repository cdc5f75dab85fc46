"""Who may call the API, and how much they may send."""

import secrets
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ValidationError

from surefoot.documents.extract.limits import MAX_BYTES
from surefoot.harness.core import Core

M = TypeVar("M", bound=BaseModel)

_bearer = HTTPBearer(auto_error=False)


async def _core(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Core:
    token: str = request.app.state.token
    if not given or not secrets.compare_digest(given.credentials.encode(), token.encode()):
        raise HTTPException(
            401,
            "The token is missing or wrong. It is in the file `token` in the server's data folder.",
            {"WWW-Authenticate": "Bearer"},
        )
    return request.app.state.core


Authorised = Annotated[Core, Depends(_core)]
"""A route reaches the harness only through this, so none can forget the token."""


async def body(request: Request, limit: int) -> bytes:
    """A file's bytes, under a limit of their own in place of the one that the gate sets."""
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
