"""A check in its run's log: the baseline, and each verdict."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

from surefoot.checks.baseline import Baseline
from surefoot.checks.verdict import Verdict
from surefoot.kernel.events import Event, Noted
from surefoot.kernel.run import Run

TOPIC = "check"


@dataclass(frozen=True)
class CheckNote:
    """Stored: add fields with defaults, rename none."""

    command: str
    text: str
    """What happened, for a person."""
    baseline: str | None = None
    """Its blob. None if the check could not start."""
    protect: list[str] = field(default_factory=list)
    passed: bool | None = None
    """None if this is no verdict."""
    output: str = ""
    left: str | None = None
    """The blob of `Verdict.left`."""
    steps: list[str] = field(default_factory=list)
    """Of a workflow: the agent steps at whose start the baseline was recorded or extended."""


def read(events: Iterable[Event]) -> list[CheckNote]:
    return [CheckNote(**x.data) for x in events if isinstance(x, Noted) and x.topic == TOPIC]


def write(run: Run, note: CheckNote) -> CheckNote:
    run.journal.record(Noted(TOPIC, asdict(note)))
    return note


async def baseline_of(run: Run, note: CheckNote) -> Baseline:
    assert note.baseline
    return await asyncio.to_thread(Baseline.decode, await run.blobs.get(note.baseline))


async def left_by(run: Run, note: CheckNote) -> dict[str, str] | None:
    return json.loads(await run.blobs.get(note.left)) if note.left else None


async def write_baseline(
    run: Run, command: str, baseline: Baseline, protect: Iterable[str], steps: Iterable[str] = ()
) -> CheckNote:
    blob = await run.blobs.put(await asyncio.to_thread(baseline.encode))
    tests = baseline.report.tests.values()
    passed, failed = (sum(test.count(x) for test in tests) for x in ("passed", "failed"))
    text = f"Baseline of {f'`{command}`' if command else 'the protected files'}"
    text += f": {passed} passed, {failed} failed." if tests else "."
    return write(run, CheckNote(command, text, blob, [*protect], steps=[*steps]))


async def write_verdict(run: Run, before: CheckNote, verdict: Verdict) -> None:
    """With the whole output, and all that was undone, so that nothing is lost."""
    command, passed = before.command, not verdict.failure
    text = f"{f'`{command}`' if command else 'Protection'}: {verdict.failure or 'it holds.'}"
    undone = [f"{path}, before it was put back:\n{was}" for path, was in verdict.undone.items()]
    output = verdict.ran.output if verdict.ran else "\n".join(undone)
    left = await run.blobs.put(json.dumps(verdict.left).encode())
    write(run, CheckNote(command, text, before.baseline, before.protect, passed, output, left))
    if verdict.warnings or f"check {command}" in run.state.warnings:
        run.warn(*verdict.warnings, subject=f"check {command}")
