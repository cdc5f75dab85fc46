"""A response that is worked out while the client waits, and is given up when the client leaves.

FastAPI's own event streams send 200 before their first event, and a route that has one cannot
answer with plain JSON instead. Chat apps need an error's real status, and choose per request.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from fastapi import Response
from starlette.types import Receive, Scope, Send

from surefoot.store.codec import encode

PING_SECONDS = 15
"""A proxy drops a stream that stays silent for long."""


# JSON leaves these as they are, and some readers end a line at them.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def data_line(value: object) -> str:
    """One server-sent event."""
    return f"data: {encode(value).translate(_LINE_ENDS)}\n\n"


class CancellableResponse(Response):
    """The status is sent with the first chunk, so an error before that is an ordinary one."""

    def __init__(self, chunks: AsyncGenerator[str, None], *, streams: bool) -> None:
        super().__init__(media_type="text/event-stream" if streams else "application/json")
        del self.headers["content-length"]
        self.headers["X-Accel-Buffering"] = "no"
        self._chunks = chunks
        self._streams = streams
        self._started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The request has been read, so all that can still arrive is the disconnection.
        leaving, work = asyncio.ensure_future(receive()), asyncio.create_task(self._respond(send))
        try:
            while not work.done() and not leaving.done():
                done, _ = await asyncio.wait(
                    [work, leaving], timeout=PING_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )
                if not done and self._streams and self._started:
                    await _send(send, ": ping\n\n")
        finally:
            leaving.cancel()
            work.cancel()
            await asyncio.wait([work])
        if not work.cancelled():
            work.result()
            await send({"type": "http.response.body"})

    async def _respond(self, send: Send) -> None:
        async with aclosing(self._chunks):
            async for chunk in self._chunks:
                if not self._started:
                    await send(
                        {"type": "http.response.start", "status": 200, "headers": self.raw_headers}
                    )
                    self._started = True
                await _send(send, chunk)


async def _send(send: Send, text: str) -> None:
    await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
