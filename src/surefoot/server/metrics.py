from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from surefoot.server.access import Authorised
from surefoot.store.census import census

router = APIRouter()


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(core: Authorised, request: Request) -> PlainTextResponse:
    """For Prometheus. Gauges cover the database, and the rest this process."""
    from surefoot.server.exposition import MEDIA_TYPE, exposition

    text = exposition(await core.database.read(census), request.app.state.tally)
    return PlainTextResponse(text, media_type=MEDIA_TYPE)
