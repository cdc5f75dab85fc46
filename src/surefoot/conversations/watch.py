"""A conversation's log as it grows, and between its events the live signals."""

import asyncio
from collections.abc import AsyncGenerator, Collection

from surefoot.engine.lease import POLL_SECONDS
from surefoot.engine.subscribers import Live
from surefoot.engine.worker import Worker
from surefoot.kernel.waiting import wait_up_to
from surefoot.store import records
from surefoot.store.database import Database
from surefoot.store.records import Entry


async def watch(
    database: Database,
    worker: Worker,
    conversation: str,
    after: int,
    *,
    until_settled: bool,
    agents: Collection[str],
) -> AsyncGenerator[Entry | Live, None]:
    """If its process dies meanwhile, we take over, provided that its agent is among `agents`."""

    async def entries(after: int) -> list[Entry]:
        return await database.read(lambda sql: records.entries(sql, conversation, after))

    with worker.subscribers.subscribe(conversation) as signals:
        settling = asyncio.create_task(worker.takeover.settle(conversation, agents))
        settling.add_done_callback(lambda _: signals.put_nowait(None))
        seen: dict[str, int] = {}
        try:
            while True:
                last = until_settled and settling.done()
                for entry in await entries(after):
                    after, seen[entry.run] = entry.position, entry.seq
                    yield entry
                if last:
                    settling.result()
                    return
                # On SQLite, another process's events come with no word.
                while live := await wait_up_to(POLL_SECONDS, signals.get()):
                    if live.seq > seen.get(live.run, -1):  # Else the log overtook it.
                        yield live
        finally:
            settling.cancel()
