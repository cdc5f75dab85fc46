from functools import partial

from fastapi import APIRouter, Request, Response

from surefoot.api.bodies import foreign_body, parsed
from surefoot.chat_apps.cancellable_response import CancellableResponse
from surefoot.chat_apps.file_links import links_to
from surefoot.harness.with_core import WithCore

router = APIRouter()


@router.post(
    "/ag-ui/{agent}",
    openapi_extra=foreign_body("An AG-UI RunAgentInput."),
)
async def run_agent(core: WithCore, agent: str, request: Request) -> Response:
    """Talk to an agent in AG-UI's events. Hanging up cancels its work."""
    from ag_ui.core import RunAgentInput

    from surefoot.chat_apps.agui.reply import events

    asked = await parsed(request, RunAgentInput)
    return CancellableResponse(events(core, agent, asked, partial(links_to, request)), streams=True)
