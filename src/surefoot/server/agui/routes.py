from functools import partial

from fastapi import APIRouter, Request, Response

from surefoot.server.access import Authorised, foreign_body, parsed
from surefoot.server.attended import AttendedResponse
from surefoot.server.links import links_to

router = APIRouter()


@router.post(
    "/ag-ui/{agent}",
    openapi_extra=foreign_body("An AG-UI RunAgentInput."),
)
async def run_agent(core: Authorised, agent: str, request: Request) -> Response:
    """Talk to an agent in AG-UI's events. Hanging up cancels its work."""
    from ag_ui.core import RunAgentInput

    from surefoot.server.agui.reply import events

    asked = await parsed(request, RunAgentInput)
    return AttendedResponse(events(core, agent, asked, partial(links_to, request)), streams=True)
