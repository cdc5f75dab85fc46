from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent

from surefoot.harness.conversations import MAX_MESSAGE_CHARS, Message, Receipt
from surefoot.harness.result import Result
from surefoot.kernel.errors import SurefootError
from surefoot.server.access import Authorised
from surefoot.store.codec import encode
from surefoot.store.records import Entry

router = APIRouter()

_LAST_POSITION = 2**31 - 1


@router.post("/conversations", status_code=201)
async def start(core: Authorised, message: Message) -> Receipt:
    return await core.conversations.send(None, message)


@router.post("/conversations/{id}/messages", status_code=201)
async def send(core: Authorised, id: str, message: Message) -> Receipt:
    return await core.conversations.send(id, message)


@router.get("/conversations/{id}")
async def result(core: Authorised, id: str) -> Result:
    return await core.conversations.result(id)


@router.post("/conversations/{id}/cards/{card}", status_code=204)
async def answer(
    core: Authorised,
    id: str,
    card: str,
    answer: Annotated[str, Body(embed=True, max_length=MAX_MESSAGE_CHARS)],
) -> None:
    """Answer with an option's number or text or, for a choice, any words."""
    await core.conversations.answer(id, card, answer)


@router.post("/resume")
async def resume(core: Authorised, id: str | None = None) -> Receipt:
    """Take over what a dead process left. With no id, of the newest unfinished conversation."""
    return await core.conversations.resume(id)


@router.post("/cancel/{id}", status_code=204)
async def cancel(core: Authorised, id: str) -> None:
    """Stop a conversation, or one run with its children."""
    await core.conversations.cancel(id)


@router.get("/log/{id}")
async def log(core: Authorised, id: str) -> list[Entry]:
    """The events of a conversation or of one run."""
    return await core.conversations.log(id)


async def _located(core: Authorised, id: str) -> str:
    return await core.conversations.locate(id)


@router.get("/conversations/{id}/events", response_class=EventSourceResponse)
async def events(
    core: Authorised,
    conversation: Annotated[str, Depends(_located)],
    after: Annotated[int, Query(ge=0, le=_LAST_POSITION)] = 0,
    until_settled: bool = False,
    last_event_id: Annotated[int, Header(ge=0, le=_LAST_POSITION)] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """The log as it grows (`entry`, with its position as the id), and `live` signals between."""
    news = core.conversations.watch(
        conversation, max(after, last_event_id), until_settled=until_settled
    )
    try:
        async with aclosing(news):
            async for item in news:
                id = str(item.position) if isinstance(item, Entry) else None
                yield ServerSentEvent(raw_data=encode(item), id=id)
    except SurefootError as error:
        yield ServerSentEvent(data={"type": "error", "detail": str(error)})
