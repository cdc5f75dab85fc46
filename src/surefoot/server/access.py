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
    refusal = HTTPException(413, f"The file is larger than the limit of {limit >> 20} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > limit:
            raise refusal
    return bytes(content)


RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
