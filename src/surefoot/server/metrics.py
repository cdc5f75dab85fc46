from typing import Annotated

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import PlainTextResponse

from surefoot.api.access import provided
from surefoot.engine.worker import Worker
from surefoot.store.database import Database
from surefoot.store.statistics import statistics

router = APIRouter()


def keep_metrics(app: FastAPI, worker: Worker) -> None:
    """For `serve`. A command's own server is never scraped, and is spared the import."""
    from surefoot.monitoring.metrics import Metrics

    app.state.metrics = Metrics()
    worker.observers.append(app.state.metrics.observe)


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(
    database: Annotated[Database, provided(Database)], request: Request
) -> PlainTextResponse:
    """For Prometheus. Gauges cover the database, and the rest this process."""
    kept = request.app.state.metrics
    return PlainTextResponse(kept.text(await database.read(statistics)), media_type=kept.MEDIA_TYPE)
