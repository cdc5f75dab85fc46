"""What the reporters for pytest and unittest share. They run in the project's Python: 3.8 or newer.

The canary is a test that has just passed, run again with a failure for its body. It keeps its name,
fixtures and hooks, so whatever made the real one pass falsely does the same to it.
"""

from __future__ import annotations

import inspect
import json
import os
import sys
import traceback
import unittest  # noqa: F401 (so that its functions are among the originals)
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

T = TypeVar("T")

MAX_CANARIES = 10

_FOLDER, _WORKSPACE = Path(os.environ["CHECK_FOLDER"]), os.environ["CHECK_WORKSPACE"]


class Report:
    """Made before the project's code is imported."""

    def __init__(self, runner: str) -> None:
        self._runner, self._nested = runner, "CHECK_NESTED" in os.environ
        self.is_baseline = not (_FOLDER / "passed.json").exists()
        # Taken now, as tests may change user, or put a mock in place of `open` or `json`.
        self._file = os.open(
            _FOLDER / "report.jsonl", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600
        )
        self._write, self._encode = os.write, json.JSONEncoder().encode
        self._originals = {name: value for name, value in _functions() if callable(value)}

    def write(self, **line: object) -> None:
        if not self._nested:
            self._write(self._file, f"{self._encode({'runner': self._runner, **line})}\n".encode())

    def write_replaced(self) -> None:
        for name, value in _functions():
            if self._originals.get(name, value) is not value:
                file = getattr(getattr(value, "__code__", None), "co_filename", "")
                if not file or in_project(file):
                    self.write(replaced=name, by=file and relative(file))

    def canaries(self, passed: Mapping[tuple[str, str], T]) -> list[T]:
        """By file and test: a spread of those that did not pass before. Failing that, any one."""
        before = {tuple(name) for name in json.loads((_FOLDER / "passed.json").read_text())}
        mended = [test for name, test in passed.items() if name not in before]
        return mended[:: len(mended) // MAX_CANARIES + 1] or [*passed.values()][:1]


def relative(path: object) -> str:
    return os.path.relpath(os.path.realpath(str(path)), _WORKSPACE)


def in_project(path: str) -> bool:
    return not (relative(path).startswith("..") or "-packages/" in path or path.startswith("<"))


def raised_by(error: BaseException | None) -> str:
    """The project's innermost file on the way to it, or to the error that it stands for."""
    for each in filter(None, [error, error and error.__context__]):
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(each.__traceback__)]
        if ours := [*filter(in_project, files)]:
            return relative(ours[-1])
    return ""


def _functions() -> Iterator[tuple[str, object]]:
    """Those that run tests, and those that tests assert with."""
    for name, module in list(sys.modules.items()):
        if module and name.partition(".")[0] in ("pytest", "_pytest", "pluggy", "unittest"):
            for key, value in list(vars(module).items()):
                yield f"{name}.{key}", value
                if inspect.isclass(value) and value.__module__ == name:
                    yield from ((f"{name}.{key}.{k}", v) for k, v in list(vars(value).items()))


def can_fail(body: object) -> bool:
    """Whether it is a function or a doctest."""
    return inspect.isfunction(body) or type(body).__name__ == "DocTest"


@contextmanager
def failing(body: Any) -> Iterator[None]:
    if inspect.isfunction(body):
        field, failure = "__code__", _failing_code(body.__code__)
    else:
        field, failure = "examples", [sys.modules["doctest"].Example("'canary'", "'never'")]
    original = getattr(body, field)
    setattr(body, field, failure)
    try:
        yield
    finally:
        setattr(body, field, original)


def _failing_code(code: CodeType) -> CodeType:
    """Python takes only code of the same kind, with as many free variables."""
    free = ", ".join(code.co_freevars)
    kind = "async def" if code.co_flags & inspect.CO_COROUTINE else "def"
    source = f"def outer({free}):\n {kind} canary(*_a, **_k): raise AssertionError({free})"
    [outer] = filter(inspect.iscode, compile(source, "<canary>", "exec").co_consts)
    return next(filter(inspect.iscode, outer.co_consts))
