import asyncio
import logging
from collections.abc import Awaitable, Callable

from surefoot.store.database import StoreError

_logger = logging.getLogger("surefoot")


def routine(chore: Callable[[], Awaitable[object]], pause: float) -> asyncio.Task[None]:
    """Does the chore again after each pause, whatever it raises: nobody else would restart it."""

    async def repeat() -> None:
        while True:
            await asyncio.sleep(pause)
            try:
                await chore()
            except StoreError:
                pass  # Whoever needs the database says so.
            except Exception:
                _logger.exception("%s failed, and will be tried again", chore.__qualname__)

    return asyncio.create_task(repeat())
