"""A worker's hold on one run: the only way in which a run that is at work writes to its log."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from surefoot.engine.presence import Presence
from surefoot.kernel import events as e
from surefoot.kernel.errors import NotFound
from surefoot.kernel.journal import Fenced
from surefoot.store import workspaces
from surefoot.store.database import Database, InDoubt, StoreError
from surefoot.store.transaction import Change, Transaction

RETRY_SECONDS = 2

Transact = Callable[[str, Callable[[Transaction], None]], Awaitable[Change]]

_logger = logging.getLogger("surefoot")


class Hold:
    def __init__(
        self, run: str, conversation: str, database: Database, presence: Presence, write: Transact
    ) -> None:
        self.run, self.conversation = run, conversation
        self.seq = 0
        self.leaving = False
        self.stall: StoreError | None = None
        """Why its events are not stored yet. They are kept, as a reply has been paid for."""
        self._database, self._presence, self._write = database, presence, write
        self._retry = asyncio.Event()
        self._in_step = True

    async def append(self, events: Sequence[e.Event], *, park: bool) -> Sequence[e.Input]:
        if not self._in_step:
            raise Fenced  # The last append was cut off, so the run's state is ahead of its log.
        self._in_step, arrived = False, []
        while True:
            began = time.time()
            change = await self._insist(events, park)
            self.seq += len(events) + len(change.arrived)
            arrived += change.arrived
            if any(_brings_files(event) for _, event in change.appended):
                await workspaces.catch_up(self._database, self.conversation)
            if change.released or self._presence.unbroken_since(began):
                break
            # We may have been frozen since that commit. No tool starts until we know.
            events, park = (), False
            await asyncio.sleep(0.1)
        self._in_step = True
        return arrived

    async def stall_on(self, error: StoreError) -> None:
        """Wait a little, or until `retry`."""
        _logger.debug("Could not store %s: %s", self.run, error)
        self.stall = error
        self._retry.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._retry.wait(), RETRY_SECONDS)

    def retry(self) -> None:
        self.stall = None
        self._retry.set()

    async def _insist(self, events: Sequence[e.Event], park: bool) -> Change:
        """Trying again is safe: if the last try was stored after all, this one is fenced."""
        while True:
            try:
                change = await self._write(
                    self.conversation, lambda t: t.advance(self.run, self.seq, events, park=park)
                )
            except NotFound:
                raise Fenced from None
            except InDoubt:
                continue
            except StoreError as error:
                await self.stall_on(error)
            else:
                self.stall = None
                return change


def _brings_files(event: e.Event) -> bool:
    return isinstance(event, e.Wrote) or (isinstance(event, e.Returned) and bool(event.artifacts))
