"""A reply, as AG-UI's events."""

from collections.abc import AsyncGenerator, Iterator

from ag_ui import core as ag

from surefoot.chat_apps import markdown_cards
from surefoot.chat_apps.agui.request import chat_of
from surefoot.chat_apps.cancellable_response import data_line
from surefoot.chat_apps.exchange import Exchange, ExchangeResult, exchange
from surefoot.chat_apps.feed import FeedItem, TextPiece
from surefoot.chat_apps.file_links import Link
from surefoot.conversations.cards import Card
from surefoot.harness.core import Core
from surefoot.kernel import events as e
from surefoot.kernel.errors import SurefootError
from surefoot.kernel.model import Call, Outcome, new_id


async def events(
    core: Core, agent: str, asked: ag.RunAgentInput, link: Link
) -> AsyncGenerator[str, None]:
    async with exchange(core, chat_of(agent, asked)) as opened:
        reply = _Reply(asked, opened)
        yield _line(reply.started())
        try:
            async for item in opened.feed.follow():
                yield "".join(map(_line, reply.tell(item)))
            outcome = await opened.result()
            last = [*reply.finish(outcome, link(opened.conversation, outcome.files))]
            await opened.close(asked=reply.asked)
        except SurefootError as error:
            last = [ag.RunErrorEvent(message=str(error))]
    yield "".join(map(_line, last))


def _line(event: ag.BaseEvent) -> str:
    return data_line(event.model_dump(by_alias=True))


class _Reply:
    def __init__(self, input: ag.RunAgentInput, opened: Exchange) -> None:
        self.asked: Card | None = None
        """The card that was put into words."""
        self._input = input
        self._opened = opened
        # A client from before version 1.0 names none, and may refuse an event that it cannot read.
        self._current = bool(input.protocol_version)
        self._message: str | None = None
        """The latest of the assistant's."""
        self._writing = False
        self._children: set[str] = set()

    def started(self) -> ag.BaseEvent:
        return ag.RunStartedEvent(
            thread_id=self._input.thread_id,
            run_id=self._input.run_id,
            protocol_version=ag.PROTOCOL_VERSION,
        )

    def tell(self, item: FeedItem) -> Iterator[ag.BaseEvent]:
        if not isinstance(item, TextPiece) or item.opens:
            yield from self._pause()
        match item:
            case TextPiece(text):
                if not (self._writing and self._message):
                    self._message, self._writing = new_id("message"), True
                    yield ag.TextMessageStartEvent(message_id=self._message, role="assistant")
                yield ag.TextMessageContentEvent(message_id=self._message, delta=text)
            case Call(name, arguments, id):
                self._message = self._message or new_id("message")
                yield ag.ToolCallStartEvent(
                    tool_call_id=id, tool_call_name=name, parent_message_id=self._message
                )
                yield ag.ToolCallArgsEvent(tool_call_id=id, delta=arguments or "{}")
                yield ag.ToolCallEndEvent(tool_call_id=id)
            case Outcome(call, text):
                self._message = None
                yield ag.ToolCallResultEvent(
                    message_id=new_id("message"), tool_call_id=call.id, content=text, role="tool"
                )
            case e.Delegated(child, agent, title, call=call) if self._current:
                self._children.add(child)
                yield ag.SubagentStartedEvent(
                    subagent_run_id=child, name=agent, description=title, parent_tool_call_id=call
                )
            case e.Returned(child, ending) if child in self._children:
                self._children.remove(child)
                if ending.status == "completed":
                    yield ag.SubagentFinishedEvent(subagent_run_id=child, result=ending.answer)
                else:
                    yield ag.SubagentErrorEvent(subagent_run_id=child, message=ending.reason or "")
            case _:
                pass

    def finish(self, outcome: ExchangeResult, links: dict[str, str]) -> Iterator[ag.BaseEvent]:
        result, cards = outcome.result, outcome.cards
        for text in filter(None, (markdown_cards.links(links), self._opened.warnings(outcome))):
            yield from self.tell(TextPiece(text, opens=True))
        # A history that ended with the user's message would look like a new one when it resumes.
        if cards and not (self._current and self._message):
            self.asked = cards[0]
            yield from self.tell(TextPiece(self._opened.question(cards[0]), opens=True))
        yield from self._pause()
        for child in self._children:
            if cards:
                suspended = ag.SubagentFinishedSuspendedOutcome()
                yield ag.SubagentFinishedEvent(subagent_run_id=child, outcome=suspended)
            else:
                yield ag.SubagentErrorEvent(subagent_run_id=child, message="Its parent ended.")

        read, written = outcome.usage.input_tokens, outcome.usage.output_tokens
        usage = [
            ag.TokenUsage(input_tokens=read, output_tokens=written, total_tokens=read + written)
        ]
        # A client that knows no outcomes takes every finished run for a success.
        if result.status == "failed" or (result.status == "cancelled" and not self._current):
            yield ag.RunErrorEvent(message=result.reason or "", code=result.status, usage=usage)
            return
        yield ag.RunFinishedEvent(
            thread_id=self._input.thread_id,
            run_id=self._input.run_id,
            result={"conversation": result.conversation, "answer": result.answer, "files": links},
            outcome=self._outcome(outcome) if self._current else None,
            usage=usage,
        )

    def _outcome(self, outcome: ExchangeResult) -> ag.RunFinishedOutcome:
        if outcome.cards:
            log = (entry.event for entry in self._opened.feed.entries)
            calls = {event.card: event.call for event in log if isinstance(event, e.Asked)}
            interrupts = [_interrupt(card, calls.get(card.id)) for card in outcome.cards]
            return ag.RunFinishedInterruptOutcome(interrupts=interrupts)
        if outcome.result.status == "cancelled":
            return ag.RunFinishedCancelledOutcome()
        return ag.RunFinishedSuccessOutcome()

    def _pause(self) -> Iterator[ag.BaseEvent]:
        if self._writing and self._message:
            yield ag.TextMessageEndEvent(message_id=self._message)
        self._writing = False


def _interrupt(card: Card, call: str | None) -> ag.Interrupt:
    if card.kind == "approval":
        reason, field, schema = "tool_call", "approved", {"type": "boolean"}
    else:
        reason, field = "input_required", "answer"
        schema = {"type": "string", "examples": card.options}
    return ag.Interrupt(
        id=card.id,
        reason=reason,
        message=card.title,
        tool_call_id=call,
        response_schema={"type": "object", "properties": {field: schema}, "required": [field]},
    )
