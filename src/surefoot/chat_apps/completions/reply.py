"""A reply, whole or in chunks."""

import time
from collections.abc import AsyncGenerator

from surefoot.api.errors import openai_error, status_of
from surefoot.chat_apps import markdown_cards
from surefoot.chat_apps.cancellable_response import data_line
from surefoot.chat_apps.chat import Chat
from surefoot.chat_apps.direct_completion import complete_directly
from surefoot.chat_apps.exchange import Exchange, ExchangeResult, exchange
from surefoot.chat_apps.feed import TextPiece
from surefoot.chat_apps.file_links import Link
from surefoot.harness.core import Core
from surefoot.kernel.errors import ModelError, SurefootError
from surefoot.kernel.events import Delegated
from surefoot.kernel.limits import CUT_OFF
from surefoot.kernel.model import Call, Usage, new_id
from surefoot.store.codec import encode

NO_AGENT = "no-agent"
"""The `light` model by itself."""


class Completion:
    def __init__(self, core: Core, chat: Chat, link: Link) -> None:
        self._core = core
        self._chat = chat
        self._link = link
        self._head = {"id": new_id("chatcmpl"), "created": int(time.time()), "model": chat.agent}

    async def whole(self) -> AsyncGenerator[str, None]:
        if self._chat.agent == NO_AGENT:
            reply = await complete_directly(self._core, self._chat)
            text, usage, cut_off = reply.text, reply.usage, reply.cut_off
        else:
            async with exchange(self._core, self._chat) as opened:
                said = "".join([_spoken(x) async for x in opened.feed.follow()]).lstrip()
                outcome = await opened.result()
                # A program wants the answer alone. Whoever must choose needs all that was said.
                text = said if outcome.cards else outcome.result.answer
                text = (text + await self._closing(opened, outcome, text)).lstrip()
                usage, cut_off = outcome.usage, outcome.result.reason == CUT_OFF
        message = {"role": "assistant", "content": text}
        choices = [{"index": 0, "message": message, "finish_reason": _finish(cut_off)}]
        yield encode(
            {**self._head, "object": "chat.completion", "choices": choices, "usage": _counts(usage)}
        )

    async def chunks(self, *, with_usage: bool) -> AsyncGenerator[str, None]:
        if self._chat.agent == NO_AGENT:
            reply = await complete_directly(self._core, self._chat)
            yield self._chunk({"role": "assistant", "content": reply.text})
            usage, cut_off = reply.usage, reply.cut_off
        else:
            async with exchange(self._core, self._chat) as opened:
                yield self._chunk({"role": "assistant", "content": ""})
                said: list[str] = []
                try:
                    async for item in opened.feed.follow():
                        if text := _spoken(item):
                            said.append(text if said else text.lstrip())
                            yield self._chunk({"content": said[-1]})
                        elif step := _step(item):
                            yield self._chunk({"reasoning_content": f"{step}\n\n"})
                    outcome = await opened.result()
                    closing = await self._closing(opened, outcome, "".join(said))
                except SurefootError as error:
                    yield data_line(openai_error(status_of(error), str(error)))
                    return
            if closing:
                yield self._chunk({"content": closing if said else closing.lstrip()})
            usage, cut_off = outcome.usage, outcome.result.reason == CUT_OFF
        yield self._chunk({}, _finish(cut_off))
        if with_usage:
            yield self._framed(choices=[], usage=_counts(usage))
        yield "data: [DONE]\n\n"

    async def _closing(self, opened: Exchange, outcome: ExchangeResult, said: str) -> str:
        """Links to new files, warnings, and the first card that waits. A failed run is an error."""
        if outcome.result.status in ("failed", "cancelled"):
            await opened.close()
            raise ModelError(f"The run in {opened.conversation} ended: {outcome.result.reason}")
        card = next(iter(outcome.cards), None)
        links = markdown_cards.links(self._link(opened.conversation, outcome.files))
        parts = (links, opened.warnings(outcome), card and opened.question(card))
        closing = "".join(f"\n\n{part}" for part in parts if part)
        await opened.close(said + closing, card)
        return closing

    def _chunk(self, delta: dict[str, str], finish: str | None = None) -> str:
        return self._framed(choices=[{"index": 0, "delta": delta, "finish_reason": finish}])

    def _framed(self, **fields: object) -> str:
        return data_line({**self._head, "object": "chat.completion.chunk", **fields})


def _finish(cut_off: bool) -> str:
    return "length" if cut_off else "stop"


def _spoken(item: object) -> str:
    return "\n\n" * item.opens + item.text if isinstance(item, TextPiece) else ""


def _step(item: object) -> str:
    match item:
        case Call(name):
            return name
        case Delegated(title=title):
            return title
        case _:
            return ""


def _counts(usage: Usage) -> dict[str, int]:
    return {
        "prompt_tokens": usage.input_tokens,
        "completion_tokens": usage.output_tokens,
        "total_tokens": usage.input_tokens + usage.output_tokens,
    }
