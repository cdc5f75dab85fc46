"""Who may call the API, and how much they may send."""

import secrets
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from surefoot.harness.core import Core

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


RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
