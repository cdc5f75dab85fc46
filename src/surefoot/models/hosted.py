"""A model behind a URL: asks until it has a whole reply, or a reason worth showing."""

import asyncio
import random
import re
from contextlib import aclosing
from dataclasses import replace

from surefoot.kernel.model import Delta, Listener, Reply, Request, Retry, still_wanted
from surefoot.models.chat import ChatDialect
from surefoot.models.endpoint import Endpoint
from surefoot.models.failures import Failure, raise_if_error
from surefoot.models.messages import MessagesDialect
from surefoot.models.prices import ModelInfo
from surefoot.models.text_calls import parse_text_calls
from surefoot.models.throttle import Permit, Throttle
from surefoot.models.wire import Body, Dialect, Json, Reader, join_surrogates

RETRIES = 6
RETRIES_IF_NEVER_REACHED = 2  # Most likely a wrong URL, which a person wants to hear of soon.
EXCUSED_RETRIES = 20  # Besides those, when the throttle is still finding the provider's limit.
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0
STALL_SECONDS = 300.0  # A reasoning model may think this long in silence.
DRAIN_SECONDS = 1.0  # Reading past the last event lets the connection be used again.

# Settings that a request can do without, and how a server says that it does not take them.
_DISPENSABLE = {
    "stream_options": r"stream_options|include_usage",
    "cache_control": r"cache_control",
    "temperature": r"^(?=.*temperature).*(support|deprecated|only)",
    "max_tokens": r"use .?max_completion_tokens",
    "thinking": r"thinking",
    "enable_thinking": r"enable_thinking",
    "response_format": r"format|schema",
    "tool_choice": r"",  # Refused in too many ways to list.
}


class HostedModel:
    def __init__(self, endpoint: Endpoint, throttle: Throttle) -> None:
        """Blocks while the HTTP client and the price list load."""
        if endpoint.preset.route == "litellm":
            from surefoot.models.lite_llm import LiteLlmTransport as Transport
        else:
            from surefoot.models.transport import HttpTransport as Transport

        self._endpoint = endpoint
        self._throttle = throttle
        self._transport = Transport(endpoint)
        self._info = ModelInfo(endpoint)
        self.name = endpoint.name
        self.window = self._info.window
        self._dialect: Dialect = (
            MessagesDialect(endpoint, self.window)
            if endpoint.preset.route == "messages"
            else ChatDialect(endpoint)
        )
        self._refused: set[str] = set()
        self._reached = False

    async def reply(self, request: Request, listen: Listener) -> Reply:
        throttle, refused = self._throttle, set(self._refused)
        place, served, retries, excuses = throttle.place(), throttle.served, 0, EXCUSED_RETRIES
        while True:
            if "images" in refused:
                request = replace(request, images={})
            settings = _without(refused, self._dialect.settings(request))
            try:
                reply = await self._attempt(place, request, settings, listen)
            except Failure as failure:
                reason = failure.summary(self._endpoint.key)
                setting = _refused_setting(failure, settings) or _refused_images(failure, request)
                if setting:
                    refused.add(setting)
                    listen(Retry(f"{reason}; asking without {setting}", 0))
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
                if not request.force:  # Whether a call can be forced may depend on the tool.
                    self._refused |= refused
                return parse_text_calls(reply, request.tools)

    async def close(self) -> None:
        await self._transport.close()

    async def _attempt(
        self, place: int, request: Request, settings: Json, listen: Listener
    ) -> Reply:
        async with self._throttle.permit(place) as permit:
            if confirm := still_wanted.get():
                await confirm()
            try:
                return await self._stream(permit, self._dialect.body(request, settings), listen)
            except Failure as failure:
                if failure.busy:
                    bearable = failure.wait is not None and failure.wait <= LONGEST_WAIT
                    self._throttle.refuse(permit, failure.wait if bearable else None)
                raise

    async def _stream(self, permit: Permit, body: Body, listen: Listener) -> Reply:
        reader, clock = self._dialect.reader(), asyncio.get_running_loop().time
        events = self._transport.events(body)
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
        return replace(reader.finish(), model=self.name, usage=self._info.usage(reader.tokens))

    def _wait(self, failure: Failure, retries: int) -> float | None:
        """Seconds until the next attempt, if there should be one."""
        limit = RETRIES if self._reached or failure.status else RETRIES_IF_NEVER_REACHED
        if not failure.transient or retries >= limit:
            return None
        if failure.wait is None:
            return FIRST_WAIT * 2**retries * random.uniform(0.75, 1.25)
        return failure.wait if failure.wait <= LONGEST_WAIT else None


def _read(reader: Reader, event: Json) -> str:
    try:
        raise_if_error(event)
        return reader.feed(event)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Failure(f"an event makes no sense ({event})") from None


def _refused_setting(failure: Failure, settings: Json) -> str | None:
    if failure.status not in (400, 404, 422) or failure.overflow or failure.out_of_credit:
        return None
    for setting, pattern in _DISPENSABLE.items():
        if setting in settings and re.search(pattern, failure.said, re.IGNORECASE | re.DOTALL):
            return setting
    return None


def _refused_images(failure: Failure, request: Request) -> str | None:
    """Pictures too are refused in many ways, and by llama.cpp with a 500."""
    named = failure.status == 500 and "image" in failure.said.lower()
    refused = failure.status in (400, 404, 415, 422) or named
    excused = failure.overflow or failure.out_of_credit
    return "images" if request.images and refused and not excused else None


def _without(refused: set[str], settings: Json) -> Json:
    if "max_tokens" in refused and "max_tokens" in settings:
        settings["max_completion_tokens"] = settings["max_tokens"]
    return {name: value for name, value in settings.items() if name not in refused}
