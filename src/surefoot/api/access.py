"""Who may call the API, and how a route gets the part of the harness that it works on."""

import secrets
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from surefoot.conversations.conversations import Conversations

_bearer = HTTPBearer(auto_error=False)


async def require_token(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> None:
    """The app puts this before whole routers, so that no route can forget it."""
    token: str = request.app.state.token
    if not given or not secrets.compare_digest(given.credentials.encode(), token.encode()):
        raise HTTPException(
            401,
            "The token is missing or wrong. It is in the file `token` in the server's data folder.",
            {"WWW-Authenticate": "Bearer"},
        )


def provided(kind: type) -> Any:
    """A dependency on the app's one object of this class, such as a feature's `OpenFeature`."""

    async def part(request: Request) -> object:
        return request.app.state.parts[kind]

    return Depends(part)


WithConversations = Annotated[Conversations, provided(Conversations)]
