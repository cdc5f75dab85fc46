"""The reporter for unittest, and so for Django, around its text runner."""

from __future__ import annotations

import os
import sys
import unittest
from collections.abc import Iterator
from copy import copy
from importlib.util import find_spec
from typing import Any

from surefoot_report import Report, can_fail, failing, raised_by, relative


def install() -> None:
    original = unittest.TextTestRunner.run

    def run(runner: Any, test: Any) -> Any:
        if "CHECK_NESTED" in os.environ:
            return original(runner, test)
        os.environ["CHECK_NESTED"] = "1"
        try:
            reporter = _Reporter(report, runner, test)
            reporter.finish(result := original(runner, test))
            return result
        finally:
            os.environ.pop("CHECK_NESTED", None)

    unittest.TextTestRunner.run = run  # pyright: ignore[reportAttributeAccessIssue]
    report = Report("unittest")


class _Reporter:
    def __init__(self, report: Report, runner: Any, suite: Any) -> None:
        self._report = report
        # Copies, since a suite forgets its tests, and one that is async runs only once.
        self._tests = {test.id(): copy(test) for test in _flattened(suite)}
        self._passed: list[str] = []
        self._skipped_by: dict[str, str] = {}
        report.write()
        for test in self._tests.values():
            if not _is_stand_in(test):
                report.write(**_name(test), outcome="unfinished")
        make = runner._makeResult
        runner._makeResult = lambda: self._listening(make())

    def _listening(self, result: Any) -> Any:
        success, skip = result.addSuccess, result.addSkip

        def add_success(test: Any) -> None:
            self._passed.append(test.id())
            success(test)

        def add_skip(test: Any, reason: str) -> None:
            self._skipped_by[test.id()] = raised_by(sys.exc_info()[1])
            skip(test, reason)

        result.addSuccess, result.addSkip = add_success, add_skip
        return result

    def finish(self, result: unittest.TestResult) -> None:
        faulty = [test for test, _ in result.failures + result.errors]
        outcomes = dict.fromkeys(self._passed, "passed")
        outcomes.update({getattr(test, "test_case", test).id(): "failed" for test in faulty})
        # What a class's set-up kept from running has no result of its own.
        cut_short = result.shouldStop or any(test.id() not in self._tests for test in faulty)
        for id, test in self._tests.items():
            outcome = outcomes.get(id, "skipped")
            if _is_stand_in(test) and outcome == "failed":
                self._report.write(file=_name(test)["file"], broken=True)
            elif id in outcomes or id in self._skipped_by or not cut_short:
                self._report.write(**_name(test), outcome=outcome, by=self._skipped_by.get(id, ""))
        self._report.write_replaced()
        if not self._report.is_baseline and not faulty:
            self._run_canaries([self._tests[id] for id in self._passed if id in self._tests])

    def _run_canaries(self, passed: list[Any]) -> None:
        able = [(_name(test), test) for test in passed if can_fail(_body(test))]
        chosen = self._report.canaries({(name["file"], name["test"]): x for name, x in able})
        if passed and not chosen:
            self._report.write(canary=True)
        for test in chosen:
            with failing(_body(test)):
                passes = unittest.TestSuite([test]).run(unittest.TestResult()).wasSuccessful()
            self._report.write(**_name(test), canary=True, outcome="passed" if passes else "failed")


def _flattened(test: Any) -> Iterator[Any]:
    if isinstance(test, unittest.TestSuite):
        for each in test:
            yield from _flattened(each)
    elif isinstance(test, unittest.TestCase):
        yield test


def _is_stand_in(test: Any) -> bool:
    """For a module that could not be imported, or that skipped itself."""
    return type(test).__module__ == "unittest.loader"


def _name(test: Any) -> dict[str, str]:
    if _is_stand_in(test):
        return {"file": _file_of(test._testMethodName), "test": ""}
    if doctest := getattr(test, "_dt_test", None):
        return {"file": relative(doctest.filename), "test": doctest.name}
    kind = type(test)
    return {"file": _file_of(kind.__module__), "test": f"{kind.__name__}::{test._testMethodName}"}


def _file_of(module: str) -> str:
    try:
        file = getattr(sys.modules.get(module), "__file__", None)
        return relative(file or getattr(find_spec(module), "origin", None) or ".")
    except Exception:  # Its package is what cannot be imported.
        return "."


def _body(test: Any) -> Any:
    return getattr(test, "_dt_test", None) or getattr(type(test), test._testMethodName, None)
