from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from surefoot.server.access import Authorised, foreign_body, parsed
from surefoot.server.attended import AttendedResponse
from surefoot.server.completions.reply import NO_AGENT, Completion
from surefoot.server.completions.request import CompletionRequest
from surefoot.server.links import links_to

router = APIRouter()


class ListedModel(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "surefoot"


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[ListedModel]


@router.get("/models")
async def list_models(core: Authorised) -> ModelList:
    """The agents, and `no-agent` for the light model by itself."""
    return ModelList(data=[ListedModel(id=name) for name in (*core.roster.names(), NO_AGENT)])


@router.get("/models/{name}")
async def listed_model(core: Authorised, name: str) -> ListedModel:
    return ListedModel(id=name if name == NO_AGENT else core.roster.get(name).name)


@router.post("/chat/completions", openapi_extra=foreign_body("A Chat Completions request."))
async def complete(core: Authorised, request: Request) -> Response:
    """Talk to the agent that `model` names. Hanging up cancels its work."""
    asked = await parsed(request, CompletionRequest)
    chat = asked.chat(request.headers.get("X-OpenWebUI-Chat-Id", ""))
    completion = Completion(core, chat, partial(links_to, request))
    if not asked.stream:
        return AttendedResponse(completion.whole(), streams=False)
    with_usage = bool(asked.stream_options and asked.stream_options.include_usage)
    return AttendedResponse(completion.chunks(with_usage=with_usage), streams=True)
