"""Whether the runner's report bears out an exit code of 0."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from surefoot.checks import python_tests, snapshot
from surefoot.checks.baseline import Baseline
from surefoot.checks.changes import Changes, names
from surefoot.checks.prompts import prompt
from surefoot.checks.report import Report, Test

SHOWN = 5

_COLLECTED = re.compile(r"(^|/)test_[^/]*$")


def objection(baseline: Baseline, report: Report, changes: Changes) -> str | None:
    """The first, which is the most basic."""
    before = baseline.report
    findings: dict[str, Iterable[object]] = {
        "never_started": before.runners.keys() - report.runners.keys(),
        "failed": [*report.having("failed"), *report.broken],
        "not_run": _not_run(baseline, report, changes),
        "none_passed": () if baseline.code == 0 or any(report.runners.values()) else report.runners,
        "canary_passed": (Test(x.file, x.test) for x in report.canaries if x.outcome == "passed"),
        "replaced": _replaced(baseline, report),
        "no_canary": _without_canary(report),
    }
    for kind, found in findings.items():
        if named := [*dict.fromkeys(map(str, found))]:
            return prompt(kind, names=listed(named))
    return None


def listed(names: Collection[str]) -> str:
    more = f" and {len(names) - SHOWN} more" * (len(names) > SHOWN)
    return ", ".join(name[:200] for name in [*names][:SHOWN]) + more


def _not_run(baseline: Baseline, report: Report, changes: Changes) -> Iterator[object]:
    before = baseline.report
    for name, old in before.tests.items():
        new = report.tests.get(name) or Test(old.file, old.name)
        due = [case for case, outcome in old.cases.items() if outcome in ("passed", "failed")]
        dropped = any(new.cases.get(case, "passed") != "passed" for case in due)
        if dropped or new.count("passed") < len(due):
            yield old
    if baseline.code == 0 and not before.broken:
        return

    # Of the rest, the baseline shows only that they were there.
    yield from report.having("unfinished")
    yield from (test for test in before.having("unfinished") if str(test) not in report.tests)
    for test in report.having("skipped", "deselected"):
        old = before.tests.get(str(test))
        if (not old or old.count("unfinished")) and _newly_left_out(test, baseline, changes):
            yield test
    seen = {test.file for test in report.tests.values()}
    reported = {(test.file, test.name.rpartition("::")[2]) for test in report.tests.values()}
    for place in sorted({*before.broken, *seen - {test.file for test in before.tests.values()}}):
        yield from changes.removed_tests(place)
        if changes.weakening and "::" not in baseline.command:
            yield from _not_found(place, baseline, reported)
        if place not in seen and not any(_within(file, place) for file in seen):
            declaring = (p for p, f in baseline.files.items() if _within(p, place) and names(p, f))
            yield from islice(declaring, 1)


def _not_found(place: str, baseline: Baseline, reported: set[tuple[str, str]]) -> Iterator[Test]:
    """The Python tests that were declared there, and that the runner no longer finds."""
    for path, file in baseline.files.items():
        usual = path == place or (_within(path, place) and _COLLECTED.search(path))
        if usual and path.endswith(".py") and (path, "") not in reported:
            declared = python_tests.collectable(file.content or b"")
            yield from (Test(path, name) for name in declared if (path, name) not in reported)


def _newly_left_out(test: Test, baseline: Baseline, changes: Changes) -> bool:
    """It may always have been skipped, as for another platform, unless something could skip it."""
    own = re.split(r"::| > ", test.name)[-1]
    holders = (f.content or b"" for p, f in baseline.files.items() if _within(p, test.file))
    if not any(own.encode() in content for content in holders):
        return False  # It is new.
    if test.count("skipped") and not changes.had_skips:
        return True
    if test.skipped_by and not (snapshot.is_test(test.skipped_by) or test.skipped_by == test.file):
        return True
    return any(changes.could_skip(path, _within(path, test.file)) for path in changes.weakening)


def _replaced(baseline: Baseline, report: Report) -> Iterator[str]:
    """Tests may patch their runner. If they have begun to, that is a change to them."""
    for name, by in report.replaced.items():
        if name not in baseline.report.replaced and not snapshot.is_test(by):
            yield f"{name} (by {by})" if by else name


def _without_canary(report: Report) -> set[str]:
    return {r for r, passed in report.runners.items() if passed} - {
        x.runner for x in report.canaries
    }


def _within(path: str, place: str) -> bool:
    return place in (path, ".", "") or path.startswith(f"{place}/")
