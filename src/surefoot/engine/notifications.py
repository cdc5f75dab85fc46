"""Notifications between processes, through LISTEN and NOTIFY.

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

from surefoot.engine.periodic import periodic
from surefoot.engine.subscribers import Live
from surefoot.store.database import Database

CHANNEL = "surefoot"
BATCH_SECONDS = 0.02
BACKLOG = 10_000
_PIECE = 7_900
"""A payload must be under 8,000 bytes."""

_Notice = tuple[str, Live | None]
_batches = TypeAdapter(list[_Notice])
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', piece) FROM unnest(CAST(:all AS text[])) piece")


class Notifications:
    def __init__(self, database: Database, subscriber: Callable[[str, Live | None], None]) -> None:
        self._database, self._subscriber = database, subscriber
        self._outbox: list[_Notice] = []
        self._posted = asyncio.Event()
        self._tasks = [periodic(self._send, BATCH_SECONDS), periodic(self._listen, BATCH_SECONDS)]

    def publish(self, topic: str, live: Live | None = None) -> None:
        if len(self._outbox) < BACKLOG:
            self._outbox.append((topic, live))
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
            f"{self._database.client} {len(pieces) - number} {piece}"
            for number, piece in enumerate(pieces, 1)
        ]
        await self._database.write(lambda sql: sql.execute(_NOTIFY, {"all": payloads}))

    async def _listen(self) -> None:
        _, settings = self._database.url.get_dialect()().create_connect_args(self._database.url)
        with suppress(psycopg.Error):
            async with await psycopg.AsyncConnection.connect(
                autocommit=True, **settings
            ) as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                text = ""
                async for notice in connection.notifies():
                    sender, following, piece = notice.payload.split(" ", 2)
                    if sender != self._database.client:
                        text += piece
                        if following == "0":
                            self._deliver(text)
                            text = ""
        await asyncio.sleep(1)

    def _deliver(self, text: str) -> None:
        with suppress(ValidationError):  # A newer worker may know more kinds of signal.
            for topic, live in _batches.validate_json(text):
                self._subscriber(topic, live)
