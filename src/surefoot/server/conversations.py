from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from surefoot.engine.audience import Live
from surefoot.harness.conversations import MAX_MESSAGE_CHARS, Message, Receipt
from surefoot.harness.desk import Inbox
from surefoot.harness.forks import Fork, fork
from surefoot.harness.result import Result
from surefoot.kernel.errors import SurefootError
from surefoot.server.access import Authorised
from surefoot.store.catalogue import Listing
from surefoot.store.codec import encode
from surefoot.store.records import Entry

router = APIRouter()

_LAST_POSITION = 2**31 - 1


class ForkPoint(BaseModel, extra="forbid", use_attribute_docstrings=True):
    at: int | None = None
    """The position of the last event to keep. Default: the latest."""
    workspace: str | None = None
    """Default: a copy of the original's if the server made that, and else the same folder."""


@router.get("/conversations")
async def listings(
    core: Authorised,
    search: Annotated[str, Query(max_length=200)] = "",
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
) -> list[Listing]:
    """Newest first. `search` looks in messages, answers and the names of attachments."""
    return await core.desk.listings(search, limit)


@router.post("/conversations", status_code=201)
async def start(core: Authorised, message: Message) -> Receipt:
    return await core.desk.send(None, message)


@router.post("/conversations/{id}/messages", status_code=201)
async def send(core: Authorised, id: str, message: Message) -> Receipt:
    return await core.desk.send(id, message)


@router.get("/conversations/{id}")
async def result(core: Authorised, id: str) -> Result:
    return await core.conversations.result(id)


@router.delete("/conversations/{id}", status_code=204)
async def delete(core: Authorised, id: str) -> None:
    """Stop it and erase it, with its workspace if the server made that."""
    await core.desk.delete(id)


@router.post("/conversations/{id}/fork", status_code=201)
async def fork_at(core: Authorised, id: str, point: ForkPoint | None = None) -> Fork:
    """Copy it up to an event. The copy does nothing until it gets a message or an answer."""
    point = point or ForkPoint()
    return await fork(core, id, point.at, point.workspace)


@router.get("/conversations/{id}/inbox")
async def inbox(core: Authorised, id: str) -> Inbox:
    """What was sent while a run was busy. It enters the log at that run's next step."""
    return await core.desk.inbox(id)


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


@router.get(
    "/conversations/{id}/events",
    response_class=EventSourceResponse,
    responses={200: {"model": Entry | Live}},
)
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
