"""News between processes, through LISTEN and NOTIFY.

It is a hint, and may be lost: whoever needs a fact reads it from the tables. It is sent in batches
after the commits, because Postgres commits the transactions that notify one at a time.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

import psycopg
import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from surefoot.engine.audience import Live
from surefoot.engine.routine import routine
from surefoot.store.database import Database

CHANNEL = "surefoot"
BATCH_SECONDS = 0.02
BACKLOG = 10_000
_PIECE = 7_900
"""A payload must be under 8,000 bytes."""

_News = tuple[str, Live | None]
_batches = TypeAdapter(list[_News])
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', piece) FROM unnest(CAST(:all AS text[])) piece")


class Relay:
    def __init__(self, line: Database, hear: Callable[[str, Live | None], None]) -> None:
        self._line, self._hear = line, hear
        self._outbox: list[_News] = []
        self._posted = asyncio.Event()
        self._tasks = [routine(self._send, BATCH_SECONDS), routine(self._listen, BATCH_SECONDS)]

    def tell(self, topic: str, news: Live | None = None) -> None:
        if len(self._outbox) < BACKLOG:
            self._outbox.append((topic, news))
            self._posted.set()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def _send(self) -> None:
        await self._posted.wait()
        self._posted.clear()
        batch, self._outbox = self._outbox, []
        text = json.dumps(batch, default=vars, separators=(",", ":"))
        pieces = [text[at : at + _PIECE] for at in range(0, len(text), _PIECE)]
        # One transaction's pieces arrive together. Each says how many follow it.
        payloads = [
            f"{self._line.client} {len(pieces) - number} {piece}"
            for number, piece in enumerate(pieces, 1)
        ]
        await self._line.write(lambda sql: sql.execute(_NOTIFY, {"all": payloads}))

    async def _listen(self) -> None:
        _, settings = self._line.url.get_dialect()().create_connect_args(self._line.url)
        with suppress(psycopg.Error):
            async with await psycopg.AsyncConnection.connect(autocommit=True, **settings) as ear:
                await ear.execute(f"LISTEN {CHANNEL}")
                text = ""
                async for notice in ear.notifies():
                    sender, following, piece = notice.payload.split(" ", 2)
                    if sender != self._line.client:
                        text += piece
                        if following == "0":
                            self._deliver(text)
                            text = ""
        await asyncio.sleep(1)

    def _deliver(self, text: str) -> None:
        with suppress(ValidationError):  # A newer worker may know more kinds of signal.
            for topic, news in _batches.validate_json(text):
                self._hear(topic, news)
