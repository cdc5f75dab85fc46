"""Links to artifacts that a browser can follow with no token. Each opens one file."""

import hmac
from collections.abc import Callable, Iterable
from contextlib import suppress
from urllib.parse import quote, urlsplit

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from surefoot.api.access import WithConversations
from surefoot.api.bodies import DOWNLOAD, download
from surefoot.kernel.errors import BadInput, NotFound
from surefoot.settings.environment import variable

Link = Callable[[str, Iterable[str]], dict[str, str]]
"""`links_to`, for one request."""

router = APIRouter()


def public_hosts() -> list[str]:
    """The name in `SUREFOOT_PUBLIC_URL`, if that is set. The server must answer to it."""
    if not (url := variable("PUBLIC_URL")):
        return []
    with suppress(ValueError):
        if (parts := urlsplit(url)).scheme in ("http", "https") and parts.hostname:
            return [parts.hostname]
    raise BadInput(f"SUREFOOT_PUBLIC_URL is {url!r}. Write it like https://host:port.")


def links_to(request: Request, conversation: str, paths: Iterable[str]) -> dict[str, str]:
    root = (variable("PUBLIC_URL") or str(request.base_url)).rstrip("/")
    return {
        path: f"{root}/files/{conversation}/{_signature(request, conversation, path)}/{quote(path)}"
        for path in paths
    }


@router.get("/files/{id}/{signature}/{path:path}", response_class=FileResponse, responses=DOWNLOAD)
async def linked_artifact(
    conversations: WithConversations, request: Request, id: str, signature: str, path: str
) -> FileResponse:
    """A file that a chat app was given a link to. The signature stands for the token."""
    if not hmac.compare_digest(signature.encode(), _signature(request, id, path).encode()):
        raise NotFound(
            "This link opens no file. It is mistyped, or the server's token has changed."
        )
    return download(await conversations.artifact(id, path), path)


def _signature(request: Request, conversation: str, path: str) -> str:
    key, signed = request.app.state.token.encode(), ascii([conversation, path]).encode()
    return hmac.new(key, signed, "sha256").hexdigest()[:32]
