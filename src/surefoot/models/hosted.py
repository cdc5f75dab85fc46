"""A model behind a URL: asks until it has a whole reply, or a reason worth showing."""

import asyncio
import random
from contextlib import aclosing
from dataclasses import replace

from surefoot.kernel.model import Delta, Listener, Reply, Request, Retry, still_wanted
from surefoot.models import reasoning
from surefoot.models.adjustments import PICTURES, REASONING, Adjustments
from surefoot.models.chat import ChatDialect
from surefoot.models.endpoint import Endpoint
from surefoot.models.failures import Failure, raise_if_error
from surefoot.models.messages import MessagesDialect, default_max_tokens
from surefoot.models.presets import Route
from surefoot.models.prices import ModelInfo
from surefoot.models.responses import ResponsesDialect
from surefoot.models.text_calls import parse_text_calls
from surefoot.models.throttle import Permit, Throttle
from surefoot.models.wire import Body, Dialect, Json, Reader, join_surrogates

RETRIES = 6
RETRIES_BEFORE_FALLBACK = 3  # In an outage. A rate limit is still waited out.
RETRIES_IF_NEVER_REACHED = 2  # Most likely a wrong URL, which a person wants to hear of soon.
EXCUSED_RETRIES = 20  # Besides those, when the throttle is still finding the provider's limit.
FIRST_WAIT = 0.5
LONGEST_WAIT = 300.0
STALL_SECONDS = 300.0  # A reasoning model may think this long in silence.
DRAIN_SECONDS = 1.0  # Reading past the last event lets the connection be used again.


class HostedModel:
    def __init__(self, endpoint: Endpoint, throttle: Throttle, *, has_fallback: bool) -> None:
        """Blocks while the HTTP client and the price list load."""
        route = endpoint.preset.route
        if route == "litellm":
            from surefoot.models.lite_llm import LiteLlmTransport as Transport
        else:
            from surefoot.models.transport import HttpTransport as Transport

        self._endpoint = endpoint
        self._throttle = throttle
        self._has_fallback = has_fallback
        self._transport = Transport(endpoint)
        self._info = ModelInfo(endpoint)
        self.name = endpoint.name
        self.window = self._info.window
        self._dialects: dict[Route, Dialect] = {
            "chat": ChatDialect(endpoint),
            "litellm": ChatDialect(endpoint),
            "messages": MessagesDialect(endpoint),
            "responses": ResponsesDialect(endpoint),
        }
        self._adjustments = Adjustments(
            route,
            binds_reasoning=endpoint.is_claude,
            default_max_tokens=default_max_tokens(self.window) if route == "messages" else None,
            refused=frozenset([PICTURES] if endpoint.model in endpoint.preset.text_only else []),
        )
        self._reached = False

    async def reply(self, request: Request, listen: Listener) -> Reply:
        throttle, adjustments = self._throttle, (known := self._adjustments)
        place, served, retries, excuses = throttle.place(), throttle.served, 0, EXCUSED_RETRIES
        while True:
            dialect, sent = self._dialects[adjustments.route], adjustments.request(request)
            settings = adjustments.settings(dialect.settings(sent), force=sent.force)
            sent = replace(sent, tools=dialect.tools(sent, settings))
            first = _first_reasoning(sent, dialect.origin, adjustments)
            try:
                reasoned = reasoning.with_reasoning_from(first, sent)
                reply = await self._attempt(place, dialect, reasoned, settings, listen)
            except Failure as failure:
                reason = failure.summary(self._endpoint.key)
                if adjusted := adjustments.after(failure, sent, settings):
                    adjustments, how = adjusted
                    listen(Retry(f"{reason}; asking {how}", 0))
                elif (wait := self._wait(failure, retries)) is not None:
                    others_served = throttle.calls or throttle.served > served
                    if failure.busy and others_served and excuses:
                        excuses -= 1
                    else:
                        retries += 1
                    served = throttle.served
                    listen(Retry(reason, wait))
                    await asyncio.sleep(wait)
                else:
                    raise failure.explain(self._endpoint) from None
            else:
                if adjustments is not known:  # Only a reply shows that they were right.
                    self._adjustments = adjustments.lasting()
                if first or adjustments.binds_reasoning:
                    reply = reasoning.with_binding(reply, sent, dialect.origin, first)
                reply = replace(reply, missed_pictures=len(sent.images) < len(request.images))
                return parse_text_calls(reply, request.declared or request.tools, request.messages)

    async def close(self) -> None:
        await self._transport.close()

    async def _attempt(
        self, place: int, dialect: Dialect, request: Request, settings: Json, listen: Listener
    ) -> Reply:
        async with self._throttle.permit(place) as permit:
            if confirm := still_wanted.get():
                await confirm()
            try:
                return await self._stream(permit, dialect, dialect.body(request, settings), listen)
            except Failure as failure:
                if failure.busy:
                    bearable = failure.wait is not None and failure.wait <= LONGEST_WAIT
                    self._throttle.refuse(permit, failure.wait if bearable else None)
                raise

    async def _stream(
        self, permit: Permit, dialect: Dialect, body: Body, listen: Listener
    ) -> Reply:
        reader, clock = dialect.reader(), asyncio.get_running_loop().time
        events = self._transport.events(dialect.path, body)
        try:
            async with asyncio.timeout(STALL_SECONDS) as deadline, aclosing(events):
                async for event in events:
                    self._reached = True
                    if text := _read(reader, event):
                        listen(Delta(join_surrogates(text)))
                    self._throttle.accept(permit)
                    deadline.reschedule(
                        clock() + (DRAIN_SECONDS if reader.ended else STALL_SECONDS)
                    )
        except TimeoutError:
            if not reader.ended:
                raise Failure(f"nothing came for {STALL_SECONDS:g} s") from None
        except Failure:
            if not reader.ended:
                raise
        try:
            reply = reader.finish()
        except _NONSENSE as error:
            raise Failure(f"the reply makes no sense ({error!r})") from None
        return replace(reply, model=self.name, usage=self._info.usage(reader.tokens))

    def _wait(self, failure: Failure, retries: int) -> float | None:
        """Seconds until the next attempt, if there should be one."""
        rate_limited = failure.status == 429
        limit = RETRIES_BEFORE_FALLBACK if self._has_fallback and not rate_limited else RETRIES
        if not (self._reached or failure.status):
            limit = RETRIES_IF_NEVER_REACHED
        if not failure.transient or retries >= limit:
            return None
        if failure.wait is None:  # A rate limit's waits add up to more than its minute.
            return FIRST_WAIT * 2 ** (retries + rate_limited) * random.uniform(1, 1.25)
        return failure.wait if failure.wait <= LONGEST_WAIT else None


_NONSENSE = (AttributeError, LookupError, TypeError, ValueError)
"""What reading JSON of an unforeseen shape raises."""


def _read(reader: Reader, event: Json) -> str:
    try:
        raise_if_error(event)
        return reader.feed(event)
    except _NONSENSE:
        raise Failure(f"an event makes no sense ({event})") from None


def _first_reasoning(request: Request, origin: str, adjustments: Adjustments) -> int:
    if adjustments.leaves_out(REASONING):
        return len(request.messages)
    return reasoning.first_that_fits(request, origin, is_bound=adjustments.binds_reasoning)
