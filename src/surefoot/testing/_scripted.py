"""A scripted model in this process."""

import asyncio
from dataclasses import replace
from inspect import isawaitable

from surefoot.kernel.errors import ContextOverflow, ModelError, Unavailable
from surefoot.kernel.model import Call, Delta, Listener, Reply, Request, Retry, new_id
from surefoot.models.failures import Failure
from surefoot.models.hosted import RETRIES
from surefoot.testing._rules import BadRequest, Overflow
from surefoot.testing._script import Fault, Script, ScriptRunner, Step, pieces


class ScriptedModel:
    """A `Model` that answers from a list of steps, or from a function of the request.

    It treats a `Fault` as a hosted model would, but never waits.
    """

    name = "scripted"

    def __init__(self, script: Script, window: int = 200_000) -> None:
        self.window = window
        self._runner = ScriptRunner(script, window)
        self._ids: set[str] = set()
        self.requests: list[Request] = self._runner.requests

    async def reply(self, request: Request, listen: Listener) -> Reply:
        request = replace(request, messages=tuple(request.messages))  # The caller's list may grow.
        retries = 0
        while isinstance(step := await self._step(request), Fault):
            failure = Failure(step.message, None if step.cut else step.status)
            if step.cut:
                listen(Delta(step.message))
            if not failure.transient or retries == RETRIES:
                error = Unavailable if failure.outage or failure.out_of_credit else ModelError
                error = ContextOverflow if failure.overflow else error
                raise error(f"{self.name} failed: {failure.summary()}.")
            retries += 1
            listen(Retry(failure.summary(), step.retry_after or 0))

        reply = self._runner.reply(step, request)
        self._runner.issue(reply, self.name)
        for piece in pieces(reply.text):
            listen(Delta(piece))
        calls = tuple(map(self._with_unused_id, reply.calls))
        return replace(reply, calls=calls, model=reply.model or self.name)

    async def close(self) -> None:
        """There is nothing to release."""

    async def _step(self, request: Request) -> Step:
        await asyncio.sleep(0)  # Like a real model, let other tasks run and cancel this one.
        try:
            step = self._runner.step(request, self.name)
        except BadRequest as reason:
            error = ContextOverflow if isinstance(reason, Overflow) else ModelError
            raise error(f"{self.name} refused the request: {reason}") from None
        return await step if isawaitable(step) else step

    def _with_unused_id(self, call: Call) -> Call:
        """A script may play one Call many times."""
        if call.id in self._ids:
            call = replace(call, id=new_id("call"))
        self._ids.add(call.id)
        return call
