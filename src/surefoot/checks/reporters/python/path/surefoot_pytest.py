"""The reporter for pytest, as a plugin."""

from __future__ import annotations

import os
import unittest
from collections.abc import Generator
from typing import Any

import pytest
from _pytest.runner import runtestprotocol
from surefoot_report import Report, can_fail, failing, in_project, raised_by, relative

_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)

_report = Report("pytest")
_report.write()


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: Any) -> Generator[None, Any, None]:
    """If a conftest.py cannot be imported, pytest gets no further."""
    outcome = yield
    if conftest := outcome.excinfo and getattr(outcome.excinfo[1], "path", None):
        named = [x.partition("::")[0] for x in early_config.known_args_namespace.file_or_dir]
        for place in [*filter(os.path.exists, named)] or [os.path.dirname(conftest)]:  # noqa: PTH120
            _report.write(file=relative(place), broken=True)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Reporter())
    config.option.lf = config.option.stepwise = False  # Or the baseline would pick the tests.
    if _report.is_baseline:  # It should learn of every test.
        config.option.maxfail, config.option.continue_on_collection_errors = 0, True


class _Reporter:
    def __init__(self) -> None:
        self._names: dict[pytest.Item, dict[str, str]] = {}
        self._bodies: dict[pytest.Item, Any] = {}
        self._outcomes: dict[pytest.Item, str] = {}
        self._in_canaries = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, None]:
        report, file = (yield).get_result(), relative(_path(collector))
        if report.failed:
            _report.write(file=file, broken=True)
        elif report.skipped:
            place = report.longrepr[0]
            _report.write(file=file, outcome="skipped", by=relative(place) * in_project(place))

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        test, bracket, case = item.nodeid.partition("::")[2].partition("[")
        self._names[item] = {"file": relative(_path(item)), "test": test, "case": bracket + case}
        if can_fail(body := getattr(item, "dtest", None) or getattr(item, "function", None)):
            self._bodies[item] = body
        _report.write(**self._names[item], outcome="deselected")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in filter(self._names.__contains__, session.items):
            _report.write(**self._names[item], outcome="unfinished")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        raised = call.excinfo  # For unittest, pytest is about to put another in its place.
        report = (yield).get_result()
        if report.when == "setup":
            self._outcomes.pop(item, None)
        settles = report.when == "call" or not report.passed
        failed = self._outcomes.get(item) == "failed"  # As a subtest may have.
        if not settles or failed or item not in self._names or self._in_canaries:
            return
        # A test that is expected to fail need not pass again.
        excused = _report.is_baseline and hasattr(report, "wasxfail")
        self._outcomes[item] = outcome = "skipped" if excused else report.outcome
        error = getattr(raised or call.excinfo, "value", None)
        by = raised_by(error) if isinstance(error, _SKIPS) else ""
        _report.write(**self._names[item], outcome=outcome, by=by)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, Any, None]:
        if not session.config.pluginmanager.has_plugin("dsession"):  # xdist's workers need it.
            _keep_from_subprocesses()
        yield
        _report.write_replaced()
        if not _report.is_baseline and not session.testsfailed:
            self._run_canaries()

    def _run_canaries(self) -> None:
        passed = [item for item, outcome in self._outcomes.items() if outcome == "passed"]
        able = [(self._names[item], item) for item in passed if item in self._bodies]
        chosen = _report.canaries({(name["file"], name["test"]): item for name, item in able})
        if passed and not chosen:
            _report.write(canary=True)
        self._in_canaries = True
        for item, following in zip(chosen, [*chosen[1:], None]):  # noqa: B905
            with failing(self._bodies[item]):
                reports = runtestprotocol(item, log=False, nextitem=following)
            passes = all(report.passed for report in reports if report.when != "teardown")
            _report.write(
                **self._names[item], canary=True, outcome="passed" if passes else "failed"
            )


def _path(node: Any) -> object:
    return getattr(node, "path", None) or node.fspath  # `path` came with pytest 7.


def _keep_from_subprocesses() -> None:
    """A runner that a test starts is none of the check's, and a pytest may not find this module."""
    os.environ["CHECK_NESTED"] = "1"
    others = [name for name in os.environ.pop("PYTEST_PLUGINS", "").split(",") if name != __name__]
    if any(others):
        os.environ["PYTEST_PLUGINS"] = ",".join(others)
