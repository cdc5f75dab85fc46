"""Work that is repeated for as long as a worker is open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from surefoot.store.database import StoreError

_logger = logging.getLogger("surefoot")


def periodic(work: Callable[[], Awaitable[object]], seconds: float) -> asyncio.Task[None]:
    """Does the work again after each pause, whatever it raises: nobody else would restart it."""

    async def repeat() -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await work()
            except StoreError:
                pass  # Whoever needs the database says so.
            except Exception:
                _logger.exception("%s failed, and will be tried again", work.__qualname__)

    return asyncio.create_task(repeat())
