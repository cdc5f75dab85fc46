from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from surefoot.api.access import WithConversations
from surefoot.api.caller import Cwd
from surefoot.conversations.forks import Fork
from surefoot.conversations.messages import MAX_MESSAGE_CHARS, Inbox, Message, Receipt
from surefoot.conversations.result import Result
from surefoot.engine.subscribers import Live
from surefoot.kernel.errors import SurefootError
from surefoot.store.codec import encode
from surefoot.store.listings import Listing
from surefoot.store.records import Entry

router = APIRouter()

_LAST_POSITION = 2**31 - 1


class ForkPoint(BaseModel, extra="forbid", use_attribute_docstrings=True):
    at: int | None = None
    """The position of the last event to keep. Default: the latest."""
    workspace: str | None = None
    """Default: a copy of the original's if the server made that, and else the same folder."""


class Workspace(BaseModel, use_attribute_docstrings=True):
    path: str
    is_here: bool
    """The conversation counts as one of the folder `cwd`."""


@router.get("/conversations")
async def listings(
    conversations: WithConversations,
    search: Annotated[str, Query(max_length=200)] = "",
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
) -> list[Listing]:
    """Newest first. `search` looks in messages, answers and the names of attachments."""
    return await conversations.listings(search, limit)


@router.post("/conversations", status_code=201)
async def start(conversations: WithConversations, message: Message, cwd: Cwd) -> Receipt:
    return await conversations.send_from_app(None, message, cwd)


@router.post("/conversations/{id}/messages", status_code=201)
async def send(conversations: WithConversations, id: str, message: Message) -> Receipt:
    return await conversations.send_from_app(id, message)


@router.get("/conversations/{id}")
async def result(conversations: WithConversations, id: str) -> Result:
    return await conversations.result(id)


@router.delete("/conversations/{id}", status_code=204)
async def delete(conversations: WithConversations, id: str) -> None:
    """Stop it and erase it, with its workspace if the server made that."""
    await conversations.delete(id)


@router.post("/conversations/{id}/fork", status_code=201)
async def fork_at(
    conversations: WithConversations, id: str, point: ForkPoint | None = None
) -> Fork:
    """Copy it up to an event. The copy does nothing until it gets a message or an answer."""
    point = point or ForkPoint()
    return await conversations.fork(id, point.at, point.workspace)


@router.get("/conversations/{id}/workspace")
async def workspace(conversations: WithConversations, id: str, cwd: Cwd) -> Workspace:
    is_here = cwd is not None and await conversations.belongs_to(id, cwd)
    return Workspace(path=str(await conversations.workspace(id)), is_here=is_here)


@router.get("/conversations/{id}/inbox")
async def inbox(conversations: WithConversations, id: str) -> Inbox:
    """What was sent while a run was busy. It enters the log at that run's next step."""
    return await conversations.inbox(id)


@router.post("/conversations/{id}/cards/{card}", status_code=204)
async def answer(
    conversations: WithConversations,
    id: str,
    card: str,
    answer: Annotated[str, Body(embed=True, max_length=MAX_MESSAGE_CHARS)],
) -> None:
    """Answer with an option's number or text or, for a choice, any words."""
    await conversations.answer(id, card, answer)


@router.post("/resume")
async def resume(conversations: WithConversations, cwd: Cwd, id: str | None = None) -> Receipt:
    """Take over what a dead process left. With no id, of the newest unfinished conversation of
    `cwd` or, with neither, of the workspaces that the server made."""
    return await conversations.resume(id, cwd)


@router.post("/cancel/{id}", status_code=204)
async def cancel(conversations: WithConversations, id: str) -> None:
    """Stop a conversation, or one run with its children."""
    await conversations.cancel(id)


@router.get("/log/{id}")
async def log(conversations: WithConversations, id: str) -> list[Entry]:
    """The events of a conversation or of one run."""
    return await conversations.log(id)


async def _located(conversations: WithConversations, id: str) -> str:
    return await conversations.locate(id)


@router.get(
    "/conversations/{id}/events",
    response_class=EventSourceResponse,
    responses={200: {"model": Entry | Live}},
)
async def events(
    conversations: WithConversations,
    conversation: Annotated[str, Depends(_located)],
    after: Annotated[int, Query(ge=0, le=_LAST_POSITION)] = 0,
    until_settled: bool = False,
    last_event_id: Annotated[int, Header(ge=0, le=_LAST_POSITION)] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """The log as it grows (`entry`, with its position as the id), and `live` signals between."""
    items = conversations.watch(
        conversation, max(after, last_event_id), until_settled=until_settled
    )
    try:
        async with aclosing(items):
            async for item in items:
                id = str(item.position) if isinstance(item, Entry) else None
                yield ServerSentEvent(raw_data=encode(item), id=id)
    except SurefootError as error:
        yield ServerSentEvent(data={"type": "error", "detail": str(error)})
