"""A llama.cpp server of our own, as a Model."""

import json
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace

import httpx2

from surefoot.kernel.errors import ContextOverflow, ModelError
from surefoot.kernel.model import Call, Delta, Listener, Outcome, Reply, Request, ToolSpec, Usage
from surefoot.models.chat import ChatDialect
from surefoot.models.endpoint import Endpoint
from surefoot.models.failures import Failure, raise_if_error
from surefoot.models.local.known import Known, known
from surefoot.models.local.text_tools import (
    TAG,
    TOOLS,
    force_prompt,
    text_before_call,
    with_tools_as_text,
)
from surefoot.models.presets import Preset
from surefoot.models.text_calls import parse_text_calls
from surefoot.models.wire import Json, join_surrogates, sendable

AGENTS_REMEMBERED = 32
FORCED_TOKENS = 2048
"""A forced call may hold a whole document, and is of no use unless it ends."""
NO_CALL = {"grammar": "%llguidance {}\nstart: /[^<\\s](.|\\n)*/", "stop": [TAG]}


class LocalModel:
    def __init__(
        self, name: str, client: httpx2.AsyncClient, props: Json, resources: AsyncExitStack
    ) -> None:
        self.name = f"local/{name}"
        self.window: int = props["default_generation_settings"]["n_ctx"]
        # Some templates, such as Granite's, list the tools but drop calls from the history.
        template = props["chat_template_caps"]
        self._template_has_tools = template["supports_tools"] and template["supports_tool_calls"]
        model = known(name)
        self._sampling = _sampling(model)
        self._tools_prompt = model.tools_prompt if model else TOOLS
        self._dialect = ChatDialect(Endpoint("local", name, Preset(), str(client.base_url)))
        self._client = client
        self._resources = resources
        self._last_offered: dict[str, Sequence[ToolSpec]] = {}

    async def reply(self, request: Request, listen: Listener) -> Reply:
        if request.force:
            return await self._force(request)
        self._remember_tools(request)
        received = shown = ""

        def show(text: str) -> None:
            nonlocal shown
            if text.startswith(shown) and text != shown:
                listen(Delta(text[len(shown) :]))
                shown = text

        def on_text(piece: str) -> None:
            nonlocal received
            received += piece
            show(text_before_call(received) if request.tools else received.strip())

        reply = await self._generate(request, {}, on_text)
        reply = parse_text_calls(reply, request.tools, request.messages)
        if (
            request.tools
            and not self._template_has_tools
            and not shown
            and _is_useless_call(reply, request)
        ):
            received, spent = "", reply.usage
            reply = await self._generate(request, NO_CALL, on_text)
            written = spent.output_tokens + reply.usage.output_tokens
            reply = replace(reply, usage=replace(reply.usage, output_tokens=written))
        reply = replace(reply, text=reply.text.strip())
        show(reply.text)
        return reply

    async def close(self) -> None:
        await self._resources.aclose()

    def _remember_tools(self, request: Request) -> None:
        self._last_offered.pop(request.system, None)
        self._last_offered[request.system] = request.tools
        if len(self._last_offered) > AGENTS_REMEMBERED:
            del self._last_offered[next(iter(self._last_offered))]

    async def _force(self, request: Request) -> Reply:
        """A grammar holds the reply to the tool's arguments; llama.cpp's `tool_choice` does not.

        Tools come before the history, so offering only this one would have it all read again.
        """
        (tool,) = request.tools
        offered = self._last_offered.get(request.system, ())
        asked = replace(
            request,
            tools=offered if any(tool.name == other.name for other in offered) else [tool],
            messages=[*request.messages, force_prompt(tool)],
            max_tokens=request.max_tokens or max(FORCED_TOKENS, self._sampling["max_tokens"]),
            force=False,
        )
        schema = {"additionalProperties": False, **tool.parameters}
        constraint = {
            "tool_choice": "none",
            "response_format": {"type": "json_schema", "json_schema": {"schema": schema}},
        }
        reply = await self._generate(asked, constraint, lambda _: None)
        return replace(reply, text="", calls=(Call(tool.name, reply.text),))

    async def _generate(
        self, request: Request, constraint: Json, on_text: Callable[[str], None]
    ) -> Reply:
        missed_pictures, request = bool(request.images), replace(request, images={})
        if not self._template_has_tools:
            request = with_tools_as_text(request, self._tools_prompt)
        settings = self._sampling | self._dialect.settings(request) | constraint
        body, reader = b"".join(self._dialect.body(request, settings)), self._dialect.reader()
        try:
            # Leaving this block closes the connection, which is what stops llama.cpp.
            async with self._client.stream("POST", "/v1/chat/completions", content=body) as stream:
                if stream.is_error:
                    raise Failure((await stream.aread()).decode(), stream.status_code)
                async for event in httpx2.EventSource(stream):
                    if event.data and event.data != "[DONE]":
                        raise_if_error(chunk := json.loads(event.data))
                        on_text(join_surrogates(reader.feed(chunk)))
            reply = reader.finish()
        except Failure as failure:
            kind = ContextOverflow if failure.overflow else ModelError
            raise kind(f"{self.name} gave no reply: {failure.summary()}.") from None
        except httpx2.TransportError as error:
            raise ModelError(
                f"{self.name} has stopped, perhaps for lack of memory. Start surefoot again."
            ) from error
        usage = Usage(reader.tokens.input, reader.tokens.output, cost_usd=0.0)
        return replace(reply, model=self.name, usage=usage, missed_pictures=missed_pictures)


def _sampling(model: Known | None) -> Json:
    if model is None:
        return {"max_tokens": 4096}
    # No repetition penalty: it makes the model change a figure that it is quoting.
    return {
        "temperature": 0.2,
        "max_tokens": model.max_tokens,
        # Else a forced call's grammar lets Granite think first, for minutes on a CPU.
        "reasoning_format": "none",
    }


def _is_useless_call(reply: Reply, request: Request) -> bool:
    """Small models call no real tool, or the one they just had a result from, in place of words."""
    if not reply.calls:
        return reply.text.lstrip().startswith(TAG)
    last = request.messages[-1]
    return isinstance(last, Outcome) and [*map(sendable, reply.calls)] == [sendable(last.call)]
