"""The metrics' names and meanings, in Prometheus's text format. Imported at the first scrape."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, PROCESS_COLLECTOR, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from surefoot.harness.tally import Tally
from surefoot.store.census import Census

MEDIA_TYPE = CONTENT_TYPE_PLAIN_0_0_4

_COUNTERS = {
    "tokens": ("Tokens of this process's model calls.", ["model", "type"]),
    "cost_usd": ("What they cost, where the price is known.", ["model"]),
    "rungs": ("Rungs that guarantees climbed in this process.", ["guarantee", "rung"]),
    "halts": ("Breakers that tripped in this process.", ["breaker"]),
    "runs_ended": ("Runs that ended in this process.", ["status"]),
}
_HISTOGRAMS = {
    "model_call": ("This process's model calls that gave a reply.", ["model"]),
    "tool_call": ("This process's tool calls.", ["outcome"]),
}


def exposition(census: Census, tally: Tally) -> bytes:
    return generate_latest(_Scrape(census, tally))


@dataclass
class _Scrape:
    census: Census
    tally: Tally

    def collect(self) -> Iterator[Metric]:
        yield from _gauges(self.census)
        for name, (meaning, labels) in _COUNTERS.items():
            counter = CounterMetricFamily(f"surefoot_{name}", meaning, labels=labels)
            for values, count in self.tally.counts[name].items():
                counter.add_metric(values, count)
            yield counter
        for name, (meaning, labels) in _HISTOGRAMS.items():
            histogram = HistogramMetricFamily(f"surefoot_{name}_seconds", meaning, labels=labels)
            for values, durations in self.tally.durations[name].items():
                buckets = [(floatToGoString(bound), n) for bound, n in durations.at_most.items()]
                histogram.add_metric(values, buckets, durations.total)
            yield histogram
        yield from PROCESS_COLLECTOR.collect()


def _gauges(census: Census) -> Iterator[Metric]:
    runs = GaugeMetricFamily("surefoot_runs", "Runs in the database.", labels=["status"])
    for status, count in census.runs.items():
        runs.add_metric([status], count)
    yield runs
    silence = max(time.time() - census.stalest, 0) if census.stalest else 0
    for name, meaning, value in (
        ("conversations", "Conversations and tasks in the database.", census.conversations),
        ("inbox_events", "Input that its run has yet to take.", census.inbox),
        ("busy_workers", "Processes that hold a running run.", census.busy_workers),
        ("longest_silence_seconds", "Since a running conversation last committed.", silence),
    ):
        yield GaugeMetricFamily(f"surefoot_{name}", meaning, value)
