"""OpenTelemetry spans, as a fold of what this process commits."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from surefoot.engine.worker import Worker
from surefoot.store.database import Database


@asynccontextmanager
async def traced(database: Database, worker: Worker) -> AsyncIterator[None]:
    yield
