"""The rows of the table: what each measures, and its target."""

import runpy
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

import measures
from measures import Killed, Turns
from stage import BARE, PEERS, ROOT, SUREFOOT, Contestant

MB = 1_000_000
NOISE_BYTES = 5 * MB
"""Memory that counts as none: SQLite's page caches and the allocator's slack."""
LINEAR = 12
"""What ten times the input may cost, with room for the noise of a single run."""


@dataclass(frozen=True)
class Row:
    measure: str
    result: str
    target: str
    met: bool | None
    """None if what it is compared with was left out."""


@dataclass
class Bench:
    contestants: list[Contestant]
    repeats: int
    scale: float
    short: dict[Contestant, Turns] = field(default_factory=dict)
    kills: dict[Contestant, Killed] = field(default_factory=dict)

    def size(self, full: int) -> int:
        return max(round(full * self.scale), 20)


async def turns(bench: Bench) -> AsyncIterator[Row]:
    count = bench.size(200)
    bench.short = runs = await measures.turns(bench.contestants, count, bench.repeats)
    ours = runs[SUREFOOT].cpu_ms
    result, met = f"{ours:.2f} ms", None
    if peer := min((p for p in PEERS if p in runs), key=lambda p: runs[p].cpu_ms, default=None):
        theirs = runs[peer].cpu_ms
        result += f", {ours / theirs:.2f} of {peer.name}'s {theirs:.1f} ms"
        met = ours <= theirs / 4
    target = "at most 0.25 of the fastest peer that saves every turn"
    yield Row(f"CPU per turn, {count:,} turns", result, target, met)


async def long(bench: Bench) -> AsyncIterator[Row]:
    few, count = bench.size(200), bench.size(2000)
    pair = [each for each in (SUREFOOT, BARE) if each in bench.contestants]
    runs = await measures.turns(pair, count, bench.repeats)
    ours, result, met = runs[SUREFOOT], "", None
    if bare := runs.get(BARE):
        result = f", {ours.cpu_ms / bare.cpu_ms:.2f} times the bare loop's {bare.cpu_ms:.1f} ms"
        met = ours.cpu_ms <= 2 * bare.cpu_ms
    target = "at most 2 times a bare httpx loop"
    yield Row(f"CPU per turn, {count:,} turns", f"{ours.cpu_ms:.2f} ms{result}", target, met)

    short = (bench.short or await measures.turns([SUREFOOT], few, 1))[SUREFOOT]
    yield Row(
        f"Database size, {few:,} and {count:,} turns",
        f"{short.stored_bytes / MB:.2f} and {ours.stored_bytes / MB:.2f} MB, "
        f"{short.stored_ratio:.2f} and {ours.stored_ratio:.2f} times the transcript",
        "linear; at most 2.5 times the transcript",
        ours.stored_ratio <= short.stored_ratio <= 2.5,
    )


async def start(bench: Bench) -> AsyncIterator[Row]:
    help, task_list, peer = await measures.start_up(2 * bench.repeats + 1)
    for name, ours, share in (
        ("`surefoot --help`", help, 0.3),
        ("`surefoot task list`, against a server", task_list, 0.6),
    ):
        result = f"{ours:.2f} s, {ours / peer:.2f} of the import's {peer:.2f} s"
        target = f"under {share} of importing the OpenAI Agents SDK"
        yield Row(name, result, target, ours < share * peer)


async def crowd(bench: Bench) -> AsyncIterator[Row]:
    seen = await measures.crowd(count := bench.size(1000))
    yield Row(
        f"{count:,} conversations at once, model latency 1 s, one process",
        f"{seen.completed:,} complete in {seen.seconds:.0f} s; {seen.peak_bytes / MB:.0f} MB; "
        f"a turn is delayed by {seen.p50:.2f} s at p50 and {seen.p99:.2f} s at p99, and costs "
        f"{seen.cpu_ms:.1f} ms of CPU; at most {seen.most_at_once:,} calls at once",
        "all complete; under 500 MB",
        seen.completed == count and seen.peak_bytes < 500 * MB,
    )


async def burst(bench: Bench) -> AsyncIterator[Row]:
    count = bench.size(300)
    on, off = await measures.burst(count), await measures.burst(count, "unthrottled")
    results = (
        f"{each.completed} complete in {each.seconds:.0f} s, and {each.refusals:,} calls get a 429"
        for each in (on, off)
    )
    yield Row(
        f"{count} conversations at once, at a provider that takes {measures.BURST_CAPACITY} calls",
        "; with the limit on calls taken out, ".join(results),
        "all complete, with at most a tenth of the 429s",
        on.completed == count and on.refusals <= off.refusals / 10,
    )


async def waiting(bench: Bench) -> AsyncIterator[Row]:
    both = await measures.waiting(count := bench.size(10_000))
    for where, idle in zip(("in a `Harness`", "under `surefoot serve`"), both, strict=True):
        yield Row(
            f"{count:,} runs waiting for a person, {where}",
            f"{idle.added_bytes / MB:+.1f} MB; {idle.share_of_core:.1%} of a core",
            f"no added memory (within {NOISE_BYTES // MB} MB); under 2% of a core",
            idle.added_bytes < NOISE_BYTES and idle.share_of_core < 0.02,
        )


async def files(_: Bench) -> AsyncIterator[Row]:
    costs = runpy.run_path(str(ROOT / "bench/big_files.py"))["measure"]()
    for usual, tenfold in zip(costs[::2], costs[1::2], strict=True):
        results = (
            f"{each.outcome.split()[0].rstrip(':')} in {each.cpu_seconds:.1f} s of CPU "
            f"and {each.peak_mb * 2**20 / MB:.0f} MB"
            for each in (usual, tenfold)
        )
        growth = LINEAR if tenfold.outcome.startswith("read") else 1
        yield Row(
            f"A big file ({usual.name}), then ten times that",
            ", then ".join(results),
            "at most linear, or refused at once by a stated limit",
            usual.outcome.startswith("read")
            and tenfold.cpu_seconds <= growth * usual.cpu_seconds
            and tenfold.peak_mb <= LINEAR * usual.peak_mb,
        )


async def kill(bench: Bench) -> AsyncIterator[Row]:
    bench.kills = {each: await measures.killed(each) for each in bench.contestants}
    ours = bench.kills[SUREFOOT]
    target = "finishes; no effect or model call is repeated"
    yield Row("`kill -9` in a tool", after_kill(ours), target, ours == Killed(True, 1, 0, 0))


def after_kill(seen: Killed) -> str:
    times = {1: "once", 2: "twice"}.get(seen.interrupted_effects, "many times")
    parts = ["finishes" if seen.finished else "does not finish", f"the effect happens {times}"]
    for count, what in (
        (seen.repeated_effects, "earlier effect"),
        (seen.repeated_requests, "model call"),
    ):
        if count:
            parts.append(f"repeats {count} {what}{'s' * (count > 1)}")
    return "; ".join(parts)


ROWS = {row.__name__: row for row in (turns, long, start, crowd, burst, waiting, files, kill)}
