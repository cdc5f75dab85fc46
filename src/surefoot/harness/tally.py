"""Running totals of what this process commits. A turn costs a few additions."""

from collections import defaultdict

from surefoot.kernel import events as e
from surefoot.store.transaction import Change

BUCKETS = (0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, float("inf"))
"""Seconds."""
MAX_NAMES = 50
"""Of models, and of guarantees. Any more are counted as `other`."""

Labels = tuple[str, ...]


class Tally:
    def __init__(self) -> None:
        self.counts: defaultdict[str, defaultdict[Labels, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        self.durations: defaultdict[str, defaultdict[Labels, Durations]] = defaultdict(
            lambda: defaultdict(Durations)
        )
        self._names: defaultdict[str, set[str]] = defaultdict(set)

    def observe(self, change: Change) -> None:
        for _, event in change.appended:
            match event:
                case e.Replied(reply, seconds) | e.Consulted(_, reply, seconds):
                    model, usage = self._bounded("model", reply.model), reply.usage
                    self.durations["model_call"][model,].add(seconds)
                    self.counts["tokens"][model, "input"] += usage.input_tokens
                    self.counts["tokens"][model, "output"] += usage.output_tokens
                    if usage.cost_usd is not None:
                        self.counts["cost_usd"][model,] += usage.cost_usd
                case e.Resulted(error=error, seconds=seconds):
                    self.durations["tool_call"]["error" if error else "ok",].add(seconds)
                case e.Climbed(guarantee, _, rung):
                    self.counts["rungs"][self._bounded("guarantee", guarantee), rung] += 1
                case e.Halted(breaker):
                    self.counts["halts"][breaker,] += 1
                case e.Ended(status):
                    self.counts["runs_ended"][status,] += 1
                case _:
                    pass

    def _bounded(self, kind: str, name: str) -> str:
        if len(known := self._names[kind]) < MAX_NAMES:
            known.add(name)
        return name if name in known else "other"


class Durations:
    def __init__(self) -> None:
        self.total = 0.0
        self.at_most = dict.fromkeys(BUCKETS, 0)

    def add(self, seconds: float) -> None:
        self.total += seconds
        for bound in BUCKETS:
            self.at_most[bound] += seconds <= bound
