"""What a test runner did, folded from the lines that its reporter wrote.

A reporter is a folder in `reporters/`. The check's shell reads its `setup.sh`, with these set:

    CHECK_WORKSPACE   where the command starts; the paths in a report are relative to it
    CHECK_PYTHON      our own Python, for a reporter that needs one
    CHECK_FOLDER      a copy of `reporters/`, where it appends `Line`s as JSON to `report.jsonl`.
                      Once there is a baseline, `passed.json` lists each [file, test] that passed
                      in it, and the reporter must run a canary, for one of the others if it can.

A reporter sets CHECK_NESTED for its tests, and a runner that starts with it set reports nothing.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ValidationError

Outcome = Literal["deselected", "unfinished", "skipped", "passed", "failed"]

# Of several lines about one test, the one that got furthest counts, and then the latest.
_PROGRESS = {"deselected": 0, "unfinished": 1, "skipped": 2, "passed": 3, "failed": 3}


class Line(BaseModel):
    """With only `runner`, it says that the runner has started."""

    runner: str
    file: str = ""
    """Or a package's folder, if the runner names no file."""
    test: str = ""
    case: str = ""
    """The part of the name that an honest change may alter: parameters, a line number."""
    outcome: Outcome | None = None
    canary: bool = False
    """The outcome is that of a test that was made to fail. With none, no canary can be run."""
    broken: bool = False
    """The file could not be imported or compiled, so its tests are unknown."""
    replaced: str = ""
    """A function of the runner's that is no longer its own."""
    by: str = ""
    """The file in the workspace whose code replaced that function, or skipped the test."""


@dataclass
class Test:
    file: str
    name: str
    cases: dict[str, Outcome] = field(default_factory=dict)
    skipped_by: str = ""

    def __str__(self) -> str:
        return "::".join(part for part in (self.file, self.name) if part not in ("", "."))

    def count(self, *outcomes: Outcome) -> int:
        return sum(outcome in outcomes for outcome in self.cases.values())


@dataclass
class Report:
    runners: dict[str, bool] = field(default_factory=dict)
    """Those that started, and whether a test passed in each."""
    tests: dict[str, Test] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)
    canaries: list[Line] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)

    def having(self, *outcomes: Outcome) -> list[Test]:
        return [test for test in self.tests.values() if test.count(*outcomes)]


def fold(lines: Iterable[bytes]) -> Report:
    report = Report()
    for line in _parsed(lines):
        report.runners.setdefault(line.runner, False)
        if line.canary:
            report.canaries.append(line)
        elif line.broken:
            report.broken.append(line.file)
        elif line.replaced:
            report.replaced[line.replaced] = line.by
        elif line.outcome:
            test = Test(line.file, line.test)
            test = report.tests.setdefault(str(test), test)
            if _PROGRESS[line.outcome] >= _PROGRESS[test.cases.get(line.case, "deselected")]:
                test.cases[line.case] = line.outcome
            test.skipped_by = line.by or test.skipped_by
            report.runners[line.runner] |= line.outcome == "passed"
    return report


def _parsed(lines: Iterable[bytes]) -> Iterator[Line]:
    for line in lines:
        with suppress(ValidationError):  # A runner that is killed may leave half of one.
            yield Line.model_validate_json(line)
