"""Whether spans are exported, which the standard `OTEL_*` variables decide."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from surefoot.engine.worker import Worker
from surefoot.store.database import Database

_logger = logging.getLogger("surefoot")


@asynccontextmanager
async def traced(database: Database, worker: Worker) -> AsyncIterator[None]:
    if not _wanted():
        yield
        return
    from surefoot.monitoring.tracer import Tracer

    capture = _variable("INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT")
    try:
        tracer = Tracer(database, content=capture in ("true", "span_only", "span_and_event"))
    except ValueError as error:
        _logger.warning("No spans are sent, as an OTEL_* variable is wrong: %s", error)
        yield
        return
    worker.observers.append(tracer.observe)
    try:
        yield
    finally:
        worker.observers.remove(tracer.observe)
        await tracer.close()


def _wanted() -> bool:
    has_endpoint = _variable("EXPORTER_OTLP_TRACES_ENDPOINT") or _variable("EXPORTER_OTLP_ENDPOINT")
    exporters = _variable("TRACES_EXPORTER") or ("otlp" if has_endpoint else "none")
    if exporters == "none" or _variable("SDK_DISABLED") == "true":
        return False
    protocol = _variable("EXPORTER_OTLP_TRACES_PROTOCOL") or _variable("EXPORTER_OTLP_PROTOCOL")
    if "otlp" in map(str.strip, exporters.split(",")) and protocol in ("", "http/protobuf"):
        return True
    _logger.warning(
        "No spans are sent: surefoot speaks only OTLP over HTTP. "
        "Set OTEL_TRACES_EXPORTER=otlp and OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf."
    )
    return False


def _variable(name: str) -> str:
    return os.environ.get(f"OTEL_{name}", "").strip().lower()
