"""A step's process, as its run watches it.

A permission request becomes an ordinary approval card, and the run parks like any other. The
process waits meanwhile, for as long as this server lives and the run may still come back to it.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable

from surefoot.engine.lease import POLL_SECONDS
from surefoot.kernel import events as e
from surefoot.kernel import permission
from surefoot.kernel.run import Run
from surefoot.workflows.drivers import JobResult, Session
from surefoot.workflows.drivers.events import DriverEvent, Notice, ToolCall
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.facts import note
from surefoot.workflows.tasks.hosted_tools import hosted_tools

WITHDRAWN = "withdrawn"
"""Closes a card in place of a person's answer."""


def last_answer(run: Run) -> tuple[str, bool]:
    """The latest request, and whether it was granted."""
    outcome = run.state.outcomes[-1]
    return json.loads(outcome.call.arguments)["request"], not outcome.error


class StepProcess:
    def __init__(
        self,
        run: Run,
        context: AttemptContext,
        prompt: str,
        resume: Session | None,
        *,
        granted: str | None,
        may_return: Callable[[], Awaitable[bool]],
        post: Callable[[e.Answered], Awaitable[object]],
    ) -> None:
        """`granted`: a request that was allowed to an earlier process, which ended first."""
        self._run, self._context = run, context
        self._granted, self._may_return, self._post = granted, may_return, post
        self._asked, self._answered = asyncio.Event(), asyncio.Event()
        self._card: e.Asked | None = None
        self.work = asyncio.create_task(self._drive(prompt, resume))

    def asked_last(self, run: Run) -> bool:
        """Whether the run's latest answer is to this process's request."""
        return self._card is not None and run.state.outcomes[-1].call.id == self._card.call

    async def watch(self, run: Run) -> JobResult | None:
        """Until the process ends or, with None, asks for a person."""
        self._run = run
        self._asked.clear()
        self._answered.set()
        asked = asyncio.create_task(self._asked.wait())
        try:
            await asyncio.wait([self.work, asked], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            await self.stop()
            raise
        finally:
            asked.cancel()
        return self.work.result() if self.work.done() else None

    async def stop(self) -> None:
        self.work.cancel()
        await asyncio.wait([self.work])

    async def event(self, event: DriverEvent, /) -> None:
        self._run.journal.record(note(event))
        await self._run.journal.commit()

    async def session(self, id: str, /) -> None:
        await self._context.sessions.put(self._context.assigned.session or "", id)

    async def permit(self, call: ToolCall, /) -> bool:
        decided = asyncio.create_task(self._decide(call))
        try:
            return await asyncio.shield(decided)
        except asyncio.CancelledError:
            if not self.work.cancelling():  # The process goes on, so its run has to come back.
                if self._card and not self._answered.is_set():
                    await self._post(e.Answered(self._card.card, WITHDRAWN))
                await decided
            raise
        finally:
            decided.cancel()

    async def _decide(self, call: ToolCall) -> bool:
        request = f"{call.tool}: {call.arguments}"
        if request == self._granted:
            self._granted, granted = None, True
        else:
            granted = await self._ask(request)
            if self._card and e.Answered(self._card.card, WITHDRAWN) in self._run.state.events:
                await self.event(Notice(f"The agent withdrew its request to run {call.tool}."))
                return False
        # Stored before the process hears it: from here on, a crash leaves the effects unknown.
        await self.event(Notice(f"The user {'allowed' if granted else 'refused'} {call.tool}."))
        return granted

    async def _drive(self, prompt: str, resume: Session | None) -> JobResult:
        if not (tools := hosted_tools(self._context)):
            return await self._context.drive(prompt, resume, self, None)
        from surefoot.workflows.mcp_server import serve_tools

        async with serve_tools(tools, self._run_once_answered) as host_socket:
            return await self._context.drive(prompt, resume, self, host_socket)

    async def _run_once_answered(self) -> Run:
        """While a card is open the run is parked, and what was noted in it would be lost."""
        await self._answered.wait()
        return self._run

    async def _ask(self, request: str) -> bool:
        title = f"Step {self._context.step.id} wants to run {request}"
        self._card = permission.ask(self._run, request, title)
        self._answered.clear()
        self._asked.set()
        while not self._answered.is_set():
            if not await self._may_return():
                self.work.cancel()
            await asyncio.sleep(POLL_SECONDS)
        return last_answer(self._run)[1]
