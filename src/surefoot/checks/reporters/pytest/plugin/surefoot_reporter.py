"""A pytest plugin that writes the report. It runs in the project's Python: 3.8 or newer.

The canary is a test that has just passed, run again with a failure for its body. It keeps its name,
fixtures and hooks, so whatever made the real one pass falsely does the same to it.
"""

from __future__ import annotations

import doctest
import inspect
import json
import os
import sys
import unittest  # noqa: F401 (so that its functions are in _ORIGINALS)
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

MAX_CANARIES = 10

_FOLDER, _WORKSPACE = Path(os.environ["CHECK_FOLDER"]), os.environ["CHECK_WORKSPACE"]
_PASSED_BEFORE = _FOLDER / "passed.json"
# Opened now, as tests may change user, or put a mock in place of `open` or the file system.
_REPORT = (_FOLDER / "report.jsonl").open("ab", buffering=0)
_NESTED = "CHECK_NESTED" in os.environ
_dumps = json.JSONEncoder().encode


def _write(**line: object) -> None:
    if not _NESTED:
        _REPORT.write(_dumps({"runner": "pytest", **line}).encode() + b"\n")


def _relative(path: object) -> str:
    return os.path.relpath(os.path.realpath(str(path)), _WORKSPACE)


def _in_project(path: str) -> bool:
    return not (_relative(path).startswith("..") or "-packages/" in path or path.startswith("<"))


def _functions() -> Iterator[tuple[str, object]]:
    """Those that run tests, and those that tests assert with."""
    for name, module in list(sys.modules.items()):
        if module and name.partition(".")[0] in ("pytest", "_pytest", "pluggy", "unittest"):
            for key, value in list(vars(module).items()):
                yield f"{name}.{key}", value
                if inspect.isclass(value) and value.__module__ == name:
                    yield from ((f"{name}.{key}.{k}", v) for k, v in list(vars(value).items()))


_ORIGINALS = {name: value for name, value in _functions() if callable(value)}
_write()


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Reporter())
    if not _PASSED_BEFORE.exists():  # The baseline should learn of every test.
        config.option.maxfail, config.option.continue_on_collection_errors = 0, True


class _Reporter:
    def __init__(self) -> None:
        self._names: dict[pytest.Item, dict[str, str]] = {}
        self._bodies: dict[pytest.Item, Any] = {}
        self._outcomes: dict[pytest.Item, str] = {}
        self._canaries = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, None]:
        report, file = (yield).get_result(), _relative(_path(collector))
        if report.failed:
            _write(file=file, broken=True)
        elif report.skipped:
            _write(file=file, outcome="skipped", by=_skipped_by(report))

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        test, bracket, case = item.nodeid.partition("::")[2].partition("[")
        self._names[item] = {"file": _relative(_path(item)), "test": test, "case": bracket + case}
        body = getattr(item, "dtest", None) or getattr(item, "function", None)
        if inspect.isfunction(body) or isinstance(body, doctest.DocTest):
            self._bodies[item] = body
        _write(**self._names[item], outcome="deselected")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in filter(self._names.__contains__, session.items):
            _write(**self._names[item], outcome="unfinished")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.when == "setup":
            self._outcomes.pop(item, None)
        settles = report.when == "call" or not report.passed
        failed = self._outcomes.get(item) == "failed"  # As a subtest may have.
        if settles and not failed and item in self._names and not self._canaries:
            self._outcomes[item] = report.outcome
            _write(**self._names[item], outcome=report.outcome, by=_skipped_by(report))

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, Any, None]:
        if not session.config.pluginmanager.has_plugin("dsession"):  # xdist's workers need it.
            _keep_from_subprocesses()
        yield
        for name, value in _functions():
            if _ORIGINALS.get(name, value) is not value:
                file = getattr(getattr(value, "__code__", None), "co_filename", "")
                if not file or _in_project(file):
                    _write(replaced=name, by=file and _relative(file))
        if _PASSED_BEFORE.exists() and not session.testsfailed:
            self._run_canaries()

    def _run_canaries(self) -> None:
        before = {tuple(name) for name in json.loads(_PASSED_BEFORE.read_text())}
        passed = [item for item, outcome in self._outcomes.items() if outcome == "passed"]
        by_name = {
            (self._names[item]["file"], self._names[item]["test"]): item
            for item in passed
            if item in self._bodies
        }
        mended = [item for name, item in by_name.items() if name not in before]
        chosen = mended[:: len(mended) // MAX_CANARIES + 1] or list(by_name.values())[:1]
        if passed and not chosen:
            _write(canary=True)
        self._canaries = True
        for item, following in zip(chosen, [*chosen[1:], None]):  # noqa: B905
            with _failing(self._bodies[item]):
                reports = runtestprotocol(item, log=False, nextitem=following)
            passes = all(report.passed for report in reports if report.when != "teardown")
            _write(**self._names[item], canary=True, outcome="passed" if passes else "failed")


def _path(node: Any) -> object:
    return getattr(node, "path", None) or node.fspath  # `path` came with pytest 7.


def _skipped_by(report: Any) -> str:
    place = report.longrepr[0] if report.skipped and isinstance(report.longrepr, tuple) else ""
    return _relative(place) if place and _in_project(place) else ""


def _keep_from_subprocesses() -> None:
    """A pytest that a test starts is none of the check's, and may not find this module."""
    os.environ["CHECK_NESTED"] = "1"  # Nor is any other runner.
    others = [name for name in os.environ.pop("PYTEST_PLUGINS", "").split(",") if name != __name__]
    if any(others):
        os.environ["PYTEST_PLUGINS"] = ",".join(others)


@contextmanager
def _failing(body: Any) -> Iterator[None]:
    if isinstance(body, doctest.DocTest):
        field, failure = "examples", [doctest.Example("'canary'", "'never'")]
    else:
        field, failure = "__code__", _failing_code(body)
    original = getattr(body, field)
    setattr(body, field, failure)
    try:
        yield
    finally:
        setattr(body, field, original)


def _failing_code(function: Any) -> CodeType:
    """Python takes only code of the same kind, with as many free variables."""
    free = ", ".join(function.__code__.co_freevars)
    kind = "async def" if function.__code__.co_flags & inspect.CO_COROUTINE else "def"
    source = f"def outer({free}):\n {kind} canary(*_a, **_k): raise AssertionError({free})"
    [outer] = (x for x in compile(source, "<canary>", "exec").co_consts if inspect.iscode(x))
    return next(x for x in outer.co_consts if inspect.iscode(x))
