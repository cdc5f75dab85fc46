"""The runs that are at work in this process, each as a task."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable

from surefoot.engine.hold import Hold

Tasks = dict[Hold, asyncio.Task[None]]


class Holds:
    def __init__(self) -> None:
        self._by_conversation: dict[str, Tasks] = {}

    def all(self) -> Tasks:
        return {h: task for tasks in self._by_conversation.values() for h, task in tasks.items()}

    def of(self, conversation: str) -> Tasks:
        return self._by_conversation.get(conversation, {})

    def task(self, conversation: str, run: str) -> asyncio.Task[None] | None:
        newest_first = reversed(self.of(conversation).items())
        return next((task for hold, task in newest_first if hold.run == run), None)

    def start(self, hold: Hold, work: Callable[[Hold], Awaitable[None]]) -> None:
        earlier = self.task(hold.conversation, hold.run)

        async def in_turn() -> None:
            if earlier:  # A run may be woken again while its last hold is still ending.
                await asyncio.wait([earlier])
            await work(hold)

        # A fresh context, so that tools do not find themselves inside a request or a job.
        task = asyncio.create_task(in_turn(), context=contextvars.Context())
        task.add_done_callback(lambda _: self._end(hold))
        self._by_conversation.setdefault(hold.conversation, {})[hold] = task

    def _end(self, hold: Hold) -> None:
        del self._by_conversation[hold.conversation][hold]
        if not self.of(hold.conversation):
            del self._by_conversation[hold.conversation]


def interrupt(task: asyncio.Task[None]) -> None:
    """Once, so that its clean-up is not cut short too."""
    if not task.cancelling():
        task.cancel()
