"""Exports a span for each event that ends one. Nothing is kept open: the log says when it began.

A top-level run is a trace. Its id, and the id of each run's span, are hashes of the run's id, so
that a process which wakes the run days later adds to the same trace.
"""

import asyncio
import hashlib
import logging
import secrets
import time
from importlib.metadata import version

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status, StatusCode, TraceFlags

from surefoot.kernel.events import Ended, Event
from surefoot.monitoring.spans import ENDS_A_SPAN, Span, span_of
from surefoot.store.database import Database
from surefoot.store.event_origins import origin
from surefoot.store.records import RunRow
from surefoot.store.transaction import Effects
from surefoot.text.decoding import encodable

_logger = logging.getLogger("surefoot")


class Tracer:
    def __init__(self, database: Database, *, content: bool) -> None:
        self._database = database
        self._content = content
        self._scope = InstrumentationScope("surefoot", version("surefoot"))
        ours = Resource.create({"service.name": "surefoot", "service.version": version("surefoot")})
        self._resource = ours.merge(OTELResourceDetector().detect())
        # The global provider is left to the program that embeds us.
        self._sampler = TracerProvider(shutdown_on_exit=False).sampler
        self._processor = BatchSpanProcessor(OTLPSpanExporter())
        self._tasks: set[asyncio.Task[None]] = set()

    def observe(self, effects: Effects) -> None:
        for run, event in effects.appended:
            if isinstance(event, ENDS_A_SPAN):
                self._tasks.add(task := asyncio.create_task(self._export(run, event, time.time())))
                task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        await asyncio.gather(*self._tasks)
        await asyncio.to_thread(self._processor.shutdown)

    async def _export(self, run: str, event: Event, now: float) -> None:
        try:
            found = await self._database.read(lambda sql: origin(sql, run, event))
            if found and (span := span_of(event, found, now)):
                self._send(span, found.ancestry, now, is_run=isinstance(event, Ended))
        except Exception:
            _logger.debug("A span of %s is lost", run, exc_info=True)

    def _send(self, span: Span, ancestry: list[RunRow], now: float, *, is_run: bool) -> None:
        run, trace = ancestry[0], _hashed(ancestry[-1].id, 16)
        if not self._sampler.should_sample(None, trace, span.name).decision.is_sampled():
            return

        def context(name: str) -> SpanContext:
            return SpanContext(trace, _hashed(name, 8), False, TraceFlags(TraceFlags.SAMPLED))

        parent = run.parent if is_run else run.id
        attributes = {
            **span.attributes,
            **(span.content if self._content else {}),
            "gen_ai.conversation.id": run.conversation,
            "gen_ai.agent.name": run.agent,
            "surefoot.run.id": run.id,
            "error.type": span.error,
        }
        self._processor.on_end(
            ReadableSpan(
                encodable(span.name),
                context(run.id if is_run else secrets.token_hex()),
                context(parent) if parent else None,
                self._resource,
                {
                    key: encodable(value) if isinstance(value, str) else value
                    for key, value in attributes.items()
                    if value is not None
                },
                kind=SpanKind.CLIENT if span.remote else SpanKind.INTERNAL,
                status=Status(StatusCode.ERROR if span.error else StatusCode.UNSET),
                start_time=int((now - span.seconds) * 1e9),
                end_time=int(now * 1e9),
                instrumentation_scope=self._scope,
            )
        )


def _hashed(name: str, size: int) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=size).digest())
