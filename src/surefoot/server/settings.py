from fastapi import APIRouter, Request
from pydantic import JsonValue

from surefoot.agents.roster import AgentView
from surefoot.config import ConfigValues
from surefoot.handwritten import MAX_BYTES
from surefoot.harness.connection import ModelForm, ModelTest, ModelView
from surefoot.server.access import RAW_BODY, Authorised, body

router = APIRouter()


@router.get("/config")
async def config(core: Authorised) -> ConfigValues:
    return (await core.config()).values()


@router.patch("/config")
async def configure(core: Authorised, changes: dict[str, JsonValue]) -> ConfigValues:
    return (await core.config(changes)).values()


@router.get("/model")
async def model(core: Authorised) -> ModelView:
    return await core.connection.view()


@router.put("/model")
async def choose_model(core: Authorised, form: ModelForm) -> ModelView:
    await core.connection.save(form)
    return await core.connection.view()


@router.post("/model/test")
async def test_model(core: Authorised, form: ModelForm) -> ModelTest:
    """Ask the model for a word, and store nothing. `problem` says why it gave none."""
    return await core.connection.test(form)


@router.get("/agents")
async def agents(core: Authorised) -> list[AgentView]:
    return [await core.roster.view(name) for name in core.roster.names()]


@router.get("/agents/{name}")
async def agent(core: Authorised, name: str) -> AgentView:
    return await core.roster.view(name)


@router.patch("/agents/{name}")
async def tune(core: Authorised, name: str, changes: dict[str, JsonValue]) -> AgentView:
    """Set `temperature`, `max_tokens` or `prompt`, or unset one with null."""
    await core.roster.tune(name, changes)
    return await core.roster.view(name)


@router.post("/agents", openapi_extra=RAW_BODY)
async def import_settings(core: Authorised, request: Request, name: str = "The file") -> list[str]:
    """Take the agents' settings from a YAML file, all or nothing. Returns the agents it names."""
    return await core.roster.import_settings(await body(request, MAX_BYTES), name)
