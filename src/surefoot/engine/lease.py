"""A worker's lease on one run: the only way in which a run that is at work writes to its log."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence

from surefoot.engine.liveness import Liveness
from surefoot.kernel import events as e
from surefoot.kernel.errors import NotFound
from surefoot.kernel.journal import Fenced
from surefoot.kernel.waiting import wait_up_to
from surefoot.store import records, workspaces
from surefoot.store.database import Database, InDoubt, StoreError
from surefoot.store.transaction import Effects, Transaction

POLL_SECONDS = 0.4
"""How soon we notice what another process did, if no word of it comes."""
RETRY_SECONDS = 2

Transact = Callable[[str, Callable[[Transaction], None]], Awaitable[Effects]]

_logger = logging.getLogger("surefoot")


class Lease:
    def __init__(
        self, run: str, conversation: str, database: Database, liveness: Liveness, write: Transact
    ) -> None:
        self.run, self.conversation = run, conversation
        self.seq = 0
        self.leaving = False
        self.stall: StoreError | None = None
        """Why its events are not stored yet. They are kept, as a reply has been paid for."""
        self._database, self._liveness, self._write = database, liveness, write
        self._retry = asyncio.Event()
        self._matches_log = True
        self._held_at = 0.0

    async def append(self, events: Sequence[e.Event], *, park: bool) -> Sequence[e.Input]:
        if not self._matches_log:
            raise Fenced  # The last append was cut off, so the run's state is ahead of its log.
        self._matches_log = False
        effects = await self._store_until_done(events, park)
        self.seq += len(events) + len(effects.arrived)
        if any(_brings_files(event) for _, event in effects.appended):
            await workspaces.catch_up(self._database, self.conversation)
        if not effects.released:
            await self.confirm()
        self._matches_log = True
        return effects.arrived

    async def confirm(self) -> None:
        """Before any effect. We may have been frozen, and taken for dead, since we last knew."""
        while not self._liveness.unbroken_since(self._held_at):
            await asyncio.sleep(0.1)
            asked = time.time()
            ours = await self._database.read(lambda sql: records.held(sql, self._liveness.id))
            if self.run not in ours:
                raise Fenced
            self._held_at = asked

    async def stall_on(self, error: StoreError) -> None:
        """Wait a little, or until `retry`."""
        _logger.debug("Could not store %s: %s", self.run, error)
        self.stall = error
        self._retry.clear()
        await wait_up_to(RETRY_SECONDS, self._retry.wait())

    def retry(self) -> None:
        self.stall = None
        self._retry.set()

    async def _store_until_done(self, events: Sequence[e.Event], park: bool) -> Effects:
        """Trying again is safe: if the last try was stored after all, this one is fenced."""
        while True:
            try:
                self._held_at = time.time()
                effects = await self._write(
                    self.conversation, lambda t: t.advance(self.run, self.seq, events, park=park)
                )
            except NotFound:
                raise Fenced from None
            except InDoubt:
                continue
            except StoreError as error:
                await self.stall_on(error)
            except Exception as error:  # Starting the run over would only pay for it again.
                await self.stall_on(StoreError(f"Could not store {self.run}: {error!r}."))
            else:
                self.stall = None
                return effects


def _brings_files(event: e.Event) -> bool:
    return isinstance(event, e.Wrote) or (isinstance(event, e.Returned) and bool(event.artifacts))
