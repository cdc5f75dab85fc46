import os
import socket
import sys

from fastapi import APIRouter, Request
from pydantic import BaseModel, JsonValue

from surefoot.agents.editor import AgentView
from surefoot.api.bodies import RAW_BODY, body
from surefoot.harness.with_core import WithCore
from surefoot.models.ping import ModelTest
from surefoot.models.settings import ModelForm, ModelView
from surefoot.settings.config import ConfigValues
from surefoot.settings.work_variables import work_variables
from surefoot.text.decoding import encodable
from surefoot.text.user_files import MAX_BYTES

router = APIRouter()


class Environment(BaseModel):
    host: str
    prefix: str
    """The Python environment that it is installed in."""
    variables: dict[str, str]


@router.get("/environment")
async def environment(core: WithCore) -> Environment:
    """The variables that decide how this server works, stored models included, with no secret."""
    in_effect = work_variables({**os.environ, **(await core.model_settings.choice()).variables()})
    shown = {name: encodable(value) for name, value in in_effect.items()}
    prefix = encodable(os.path.realpath(sys.prefix))
    return Environment(host=socket.gethostname(), prefix=prefix, variables=shown)


@router.get("/config")
async def config(core: WithCore) -> ConfigValues:
    return (await core.config()).values()


@router.patch("/config")
async def configure(core: WithCore, changes: dict[str, JsonValue]) -> ConfigValues:
    return (await core.config(changes)).values()


@router.get("/model")
async def model(core: WithCore) -> ModelView:
    return await core.model_settings.view()


@router.put("/model")
async def choose_model(core: WithCore, form: ModelForm) -> ModelView:
    await core.model_settings.save(form)
    return await core.model_settings.view()


@router.post("/model/test")
async def test_model(core: WithCore, form: ModelForm) -> ModelTest:
    """Ask the model for a word, and store nothing. `problem` says why it gave none."""
    return await core.model_settings.test(form)


@router.get("/agents")
async def agents(core: WithCore) -> list[AgentView]:
    return [await core.agent_editor.view(name) for name in core.agents.names()]


@router.get("/agents/{name}")
async def agent(core: WithCore, name: str) -> AgentView:
    return await core.agent_editor.view(name)


@router.patch("/agents/{name}")
async def tune(core: WithCore, name: str, changes: dict[str, JsonValue]) -> AgentView:
    """Set `temperature`, `max_tokens` or `prompt`, or unset one with null."""
    await core.agent_editor.update(name, changes)
    return await core.agent_editor.view(name)


@router.post("/agents", openapi_extra=RAW_BODY)
async def import_settings(core: WithCore, request: Request, name: str = "The file") -> list[str]:
    """Take the agents' settings from a YAML file, all or nothing. Returns the agents it names."""
    return await core.agent_editor.import_settings(await body(request, MAX_BYTES), name)
