"""Prometheus metrics: totals of what this process commits, and gauges of the whole database."""

import time
from collections import defaultdict

import prometheus_client as prometheus
from prometheus_client import Counter, Gauge, Histogram

from surefoot.kernel import events as e
from surefoot.store.statistics import Statistics
from surefoot.store.transaction import Effects

BUCKETS = (0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)
"""Seconds."""
MAX_NAMES = 50
"""Of models, and of guarantees. Any more are counted as `other`."""

prometheus.disable_created_metrics()


class Metrics:
    MEDIA_TYPE = prometheus.CONTENT_TYPE_PLAIN_0_0_4

    def __init__(self) -> None:
        self._registry = registry = prometheus.CollectorRegistry()
        registry.register(prometheus.PROCESS_COLLECTOR)
        self._names: defaultdict[str, set[str]] = defaultdict(set)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(name, meaning, labels, "surefoot", registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(name, meaning, labels, "surefoot", registry=registry)

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            return Histogram(name, meaning, labels, "surefoot", registry=registry, buckets=BUCKETS)

        self._runs = gauge("runs", "Runs in the database.", "status")
        self._conversations = gauge("conversations", "Conversations and tasks in the database.")
        self._inbox = gauge("inbox_events", "Input that its run has yet to take.")
        self._busy_workers = gauge("busy_workers", "Processes that hold a running run.")
        self._silence = gauge(
            "longest_silence_seconds", "Since a running conversation last committed."
        )
        self._tokens = counter("tokens", "Tokens of this process's model calls.", "model", "type")
        self._cost = counter("cost_usd", "What they cost, where the price is known.", "model")
        self._rungs = counter(
            "rungs", "Rungs that guarantees climbed in this process.", "guarantee", "rung"
        )
        self._halts = counter("halts", "Breakers that tripped in this process.", "breaker")
        self._ended = counter("runs_ended", "Runs that ended in this process.", "status")
        self._model_calls = histogram(
            "model_call_seconds", "This process's model calls that gave a reply.", "model"
        )
        self._tool_calls = histogram("tool_call_seconds", "This process's tool calls.", "outcome")

    def observe(self, effects: Effects) -> None:
        for _, event in effects.appended:
            match event:
                case e.Replied(reply, seconds) | e.Consulted(_, reply, seconds):
                    model, usage = self._bounded("model", reply.model), reply.usage
                    self._model_calls.labels(model).observe(seconds)
                    # A provider may report less than nothing, which a counter refuses.
                    self._tokens.labels(model, "input").inc(max(usage.input_tokens, 0))
                    self._tokens.labels(model, "output").inc(max(usage.output_tokens, 0))
                    if usage.cost_usd is not None:
                        self._cost.labels(model).inc(max(usage.cost_usd, 0))
                case e.Resulted(error=error, seconds=seconds):
                    self._tool_calls.labels("error" if error else "ok").observe(seconds)
                case e.Climbed(guarantee, _, rung):
                    self._rungs.labels(self._bounded("guarantee", guarantee), rung).inc()
                case e.Halted(breaker):
                    self._halts.labels(breaker).inc()
                case e.Ended(status):
                    self._ended.labels(status).inc()
                case _:
                    pass

    def text(self, now: Statistics) -> bytes:
        for status, count in now.runs.items():
            self._runs.labels(status).set(count)
        self._conversations.set(now.conversations)
        self._inbox.set(now.inbox)
        self._busy_workers.set(now.busy_workers)
        self._silence.set(max(time.time() - now.stalest, 0) if now.stalest else 0)
        return prometheus.generate_latest(self._registry)

    def _bounded(self, kind: str, name: str) -> str:
        if len(known := self._names[kind]) < MAX_NAMES:
            known.add(name)
        return name if name in known else "other"
