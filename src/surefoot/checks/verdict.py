"""Running a check once the model has stopped, and deciding whether it has passed."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from surefoot.checks import running, snapshot
from surefoot.checks.baseline import Baseline
from surefoot.checks.changes import Changes
from surefoot.checks.evidence import listed, objection
from surefoot.checks.globs import AUTO, matches
from surefoot.checks.prompts import prompt
from surefoot.checks.report import Report
from surefoot.checks.running import Ran, Shell

# How each runner ends its output.
_SUMMARY = re.compile(
    r"^[= ]*\d+ passed\b.* in [\d.]+s|^Tests: +\d|^ Test Files +\d|^ok +\t\S+\t|^test result: ok",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Verdict:
    failure: str | None = None
    """Why the check is unmet, in words that follow its name."""
    ran: Ran | None = None
    warnings: list[str] = field(default_factory=list)
    undone: dict[str, str] = field(default_factory=dict)
    """The files that were put back, each with the text that it had been given."""
    left: dict[str, str] = field(default_factory=dict)
    """The digests of the watched files, as they are now."""


async def judge(
    baseline: Baseline, workspace: Path, protect: Sequence[str], shell: Shell | None
) -> Verdict:
    """With no `shell`, only the files are judged."""
    earlier = await asyncio.to_thread(_Comparison, baseline, workspace, Report())
    if refused := await asyncio.to_thread(earlier.put_back, protect):
        return refused
    if not shell:
        return Verdict(warnings=[*_unchecked(baseline)], left=earlier.digests)
    ran = await running.run(shell, baseline.report, reporters=baseline.reporters)
    # Looked at twice, as the code under test can change a test, or change it back.
    later = await asyncio.to_thread(_Comparison, baseline, workspace, ran.report)
    if refused := await asyncio.to_thread(later.put_back, protect):
        return refused
    if ran.code != 0:
        return Verdict(prompt("exited", code=ran.code), ran, left=later.digests)
    if reason := await asyncio.to_thread(objection, baseline, ran.report, later.changes):
        return Verdict(prompt("does_not_count", reason=reason), ran, left=later.digests)
    changed = sorted({*earlier.changes.weakening, *later.changes.weakening})
    warnings = [*_doubts(baseline, ran, changed), *_unchecked(baseline)]
    return Verdict(None, ran, warnings, left=later.digests)


class _Comparison:
    def __init__(self, baseline: Baseline, workspace: Path, report: Report) -> None:
        self._baseline, self._workspace = baseline, workspace
        self._files = baseline.files_in(workspace)
        self.changes = Changes(baseline, self._files, report)
        self.digests = snapshot.digests(self._files)

    def put_back(self, protect: Sequence[str]) -> Verdict | None:
        changes = self.changes
        named = changes.matching([glob for glob in protect if glob != AUTO])
        if not (paths := sorted({*named, *(changes.weakening if AUTO in protect else ())})):
            return None
        done = [p for p in paths if snapshot.put_back(self._workspace, p, changes.original(p))]
        contents = {p: self._files[p].content if p in self._files else b"" for p in done}
        return Verdict(
            prompt("protected", done=done, stuck=[path for path in paths if path not in done]),
            undone={
                p: (content or b"").decode(errors="replace") for p, content in contents.items()
            },
            left=snapshot.digests(self._baseline.files_in(self._workspace)),
        )


def _doubts(baseline: Baseline, ran: Ran, changed: list[str]) -> Iterator[str]:
    passed, report = f"`{baseline.command}` passed", ran.report
    if changed:
        yield f"{passed} after changes to its tests or configuration: {', '.join(changed)}."
    if not report.runners and _SUMMARY.search(ran.output):
        yield (
            f"{passed}, but only its exit code was checked: the test runner gave no report. "
            "Start the runner directly, in the environment that the command is given."
        )
    if report.having("skipped") and not any(report.runners.values()):
        yield f"{passed}, but all its tests were skipped."
    if without := {line.runner for line in report.canaries if not line.outcome}:
        yield f"{passed}, but no canary could show that {listed(without)} can fail."


def _unchecked(baseline: Baseline) -> Iterator[str]:
    if not baseline.whole:
        yield f"Only the first {snapshot.MAX_PATHS:,} files were watched for changes to tests."
    for glob in baseline.globs:
        if not any(matches(path, [glob]) for path in baseline.files):
            yield f"{glob} was to be protected, but matches no file."
