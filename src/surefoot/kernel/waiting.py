import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


async def wait_up_to(seconds: float, result: Awaitable[T]) -> T | None:
    """Python 3.11's `asyncio.wait_for` loses a cancellation that comes with the result."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await result
    return None
