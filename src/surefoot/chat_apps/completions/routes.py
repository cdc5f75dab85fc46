from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from surefoot.api.bodies import foreign_body, parsed
from surefoot.chat_apps.cancellable_response import CancellableResponse
from surefoot.chat_apps.completions.reply import NO_AGENT, Completion
from surefoot.chat_apps.completions.request import CompletionRequest
from surefoot.chat_apps.file_links import links_to
from surefoot.harness.with_core import WithCore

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
async def list_models(core: WithCore) -> ModelList:
    """The agents, and `no-agent` for the light model by itself."""
    return ModelList(data=[ListedModel(id=name) for name in (*core.agents.names(), NO_AGENT)])


@router.get("/models/{name}")
async def listed_model(core: WithCore, name: str) -> ListedModel:
    return ListedModel(id=name if name == NO_AGENT else core.agents.get(name).name)


@router.post("/chat/completions", openapi_extra=foreign_body("A Chat Completions request."))
async def complete(core: WithCore, request: Request) -> Response:
    """Talk to the agent that `model` names. Hanging up cancels its work."""
    asked = await parsed(request, CompletionRequest)
    is_retry = request.headers.get("X-Stainless-Retry-Count", "0") != "0"  # OpenAI's SDKs.
    chat = asked.chat(request.headers.get("X-OpenWebUI-Chat-Id", ""), is_retry=is_retry)
    completion = Completion(core, chat, partial(links_to, request))
    if not asked.stream:
        return CancellableResponse(completion.whole(), streams=False)
    with_usage = bool(asked.stream_options and asked.stream_options.include_usage)
    return CancellableResponse(completion.chunks(with_usage=with_usage), streams=True)
