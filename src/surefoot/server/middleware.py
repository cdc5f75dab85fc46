"""What every request passes first: where it may come from, and how large it may be."""

import re
from collections.abc import Collection

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from surefoot.api.errors import problem

MAX_JSON_BYTES = 8 * 2**20

# DNS rebinding needs a name. A request to an address was sent to this very server.
_OUR_HOSTS = re.compile(r"localhost|\d+\.\d+\.\d+\.\d+|\[[0-9a-f:.]+\]")
_HEADERS = {
    # The page has a policy of its own. Nothing else, an artifact least of all, may run.
    "Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class RequestGuard:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = problem(scope["path"], 403, refusal) if refusal else self._app
        return await app(scope, _limited(scope, receive), send_guarded)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        name = re.sub(r":\d+$", "", host)
        if name not in self._hosts and not _OUR_HOSTS.fullmatch(name):
            return f"This server does not answer to {name!r}. Start it with --allow-host NAME."
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            return "The request comes from another site's page."
        return None


def _limited(scope: Scope, receive: Receive) -> Receive:
    """Refuses by the declared length before a byte is read, and else as the bytes come."""
    declared, received = int(Headers(scope=scope).get("content-length", 0)), 0
    state = scope.setdefault("state", {})

    def check(size: int) -> None:
        if size > (limit := state.get("body_limit", MAX_JSON_BYTES)):
            raise HTTPException(413, f"The request is larger than the limit of {limit >> 20} MB.")

    async def receive_limited() -> Message:
        nonlocal received
        check(declared)
        message = await receive()
        check(received := received + len(message.get("body", b"")))
        return message

    return receive_limited
