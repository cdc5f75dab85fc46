"""Which tests and which of a check's settings have changed. To add a test is to change none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from surefoot.checks import braced_tests, python_additions, python_tests, snapshot
from surefoot.checks.baseline import Baseline
from surefoot.checks.configuration import RUNNERS, Configuration, words_of
from surefoot.checks.globs import matches
from surefoot.checks.report import Report
from surefoot.checks.snapshot import File, Files

_SKIP = re.compile(rb"skip|xfail|expectedFailure|todo|ignore", re.IGNORECASE)


class Changes:
    def __init__(self, baseline: Baseline, now: Files, report: Report) -> None:
        self._old, self._new = baseline.files, now
        self._had_tests = any(map(self._holds_tests, self._old))
        words = {*words_of(baseline.command), *baseline.report.runners, *report.runners}
        if baseline.code is None:  # It may not have shown its runner.
            words.update(RUNNERS)
        if not self._had_tests:  # A project's first tests need settings.
            words.difference_update(RUNNERS)
        self._configuration = Configuration(words)
        self._tested = {test.file for test in baseline.report.tests.values()}
        paths = {*self._old, *(now if baseline.whole else ())} - baseline.outputs
        self._different = sorted(p for p in paths if _digest(self._old, p) != _digest(now, p))

        self.weakening = [*filter(self._may_weaken, self._different)]
        """The changed tests and settings."""

    def matching(self, globs: list[str]) -> list[str]:
        """Of the files that a user named, only tests may grow, and new ones may join them."""
        return [
            path
            for path in self._different
            if matches(path, globs)
            and (path in self.weakening or (path in self._old and not self._holds_tests(path)))
        ]

    def original(self, path: str) -> File | None:
        """What to put back. Of Rust source, only the tests."""
        old, new = self._old.get(path), self._new.get(path)
        if old and new and self._has_inline_tests(path) and old.content and new.content:
            mended = braced_tests.with_inline_tests(_text(new), _text(old))
            return replace(old, content=mended.encode(errors="surrogateescape"))
        return old

    def removed_tests(self, under: str) -> Iterator[str]:
        """By their declarations, for the files whose tests the baseline could not run."""
        kept = {name for path in self._different for name in names(path, self._new.get(path))}
        for path in self.weakening:
            if PurePosixPath(path).is_relative_to(under):
                yield from (
                    f"{path}::{x}" for x in names(path, self._old.get(path)) if x not in kept
                )

    @cached_property
    def had_skips(self) -> bool:
        """Whether the tests or their settings spoke of skipping at all."""
        return any(_SKIP.search(_bytes(file)) for file in self._old.values())

    def could_skip(self, path: str, holds_it: bool) -> bool:
        """Whether this file's change could be why a test is skipped."""
        old, new = self._old.get(path), self._new.get(path)
        if not holds_it:
            return not names(path, old)
        before, after = (len(_SKIP.findall(_bytes(file))) for file in (old, new))
        return not before or after > before

    def _may_weaken(self, path: str) -> bool:
        old, new = self._old.get(path), self._new.get(path)
        if path.endswith("conftest.py") and not self._had_tests:
            return False
        if self._configuration.includes(path) and not names(path, old):
            return self._settings(path, old) != self._settings(path, new)
        if self._has_inline_tests(path):
            before, after = (braced_tests.inline_tests(_text(file)) for file in (old, new))
            return bool(before) and not braced_tests.only_adds(".rs", before, after)
        if not (snapshot.is_test(path) or names(path, old)):
            doctests = python_tests.doctests
            return path in self._tested and not doctests(_bytes(old)) <= doctests(_bytes(new))
        if old and (not new or old.content is None or new.content is None):
            return True
        return not self._only_adds(path, old, new)

    def _only_adds(self, path: str, old: File | None, new: File | None) -> bool:
        file, before, after = PurePosixPath(path), _bytes(old), _bytes(new)
        if file.name == "conftest.py" and (below := self._python_in(file.parent)):
            return python_additions.only_adds(before, after, below)
        if file.suffix == ".py" and old:
            return python_additions.only_adds(before, after)
        if file.suffix == ".py":
            return not (python_tests.patches(python_tests.parsed(after)) or self._shadows(file))
        if file.suffix in braced_tests.SUFFIXES:
            return braced_tests.only_adds(file.suffix, _text(old), _text(new))
        if file.suffix == ".snap":  # Each entry is the expectation of one test.
            return _entries(before) <= _entries(after)
        return not old or before.splitlines() == after.splitlines()

    def _shadows(self, new: PurePosixPath) -> bool:
        """Whether the old tests would import it in place of the code that they test."""
        module = new.parent if new.name == "__init__.py" else new.with_suffix("")
        if not snapshot.is_test(f"{module.parent}/"):
            return False
        return any(module.name in python_tests.imported(x) for x in self._python_in(module.parent))

    def _python_in(self, folder: PurePosixPath) -> list[bytes]:
        below = (path for path in self._old if PurePosixPath(path).is_relative_to(folder))
        return [_bytes(self._old[path]) for path in below if path.endswith(".py")]

    def _settings(self, path: str, file: File | None) -> object:
        if file and file.content is None:
            return file.sha256
        return (file and self._configuration.settings(path, _bytes(file))) or None

    def _holds_tests(self, path: str) -> bool:
        return snapshot.is_test(path) or bool(names(path, self._old.get(path)))

    def _has_inline_tests(self, path: str) -> bool:
        return path.endswith(".rs") and not snapshot.is_test(path)


def extended(first: Baseline, later: Baseline) -> Baseline:
    """The first, with the tests that have been added since. Nothing in it is given up."""
    weakening = Changes(first, later.files, later.report).weakening
    files = first.files | {p: file for p, file in later.files.items() if p not in weakening}
    report = replace(
        first.report,
        runners=later.report.runners | first.report.runners,
        tests=later.report.tests | first.report.tests,
        broken=sorted({*first.report.broken, *later.report.broken}),
    )
    outputs, code = first.outputs | later.outputs, first.code or later.code
    return replace(first, files=files, outputs=outputs, code=code, report=report)


def names(path: str, file: File | None) -> list[str]:
    """Of the tests that a file declares."""
    if (suffix := PurePosixPath(path).suffix) == ".py":
        return python_tests.names(_text(file))
    return braced_tests.names(suffix, _text(file)) if suffix in braced_tests.SUFFIXES else []


def _entries(snapshots: bytes) -> set[bytes]:
    return {entry.strip() for entry in re.split(rb"(?m)^(?=exports\[)", snapshots)} - {b""}


def _digest(files: Files, path: str) -> str | None:
    return files[path].sha256 if path in files else None


def _bytes(file: File | None) -> bytes:
    return (file and file.content) or b""


def _text(file: File | None) -> str:
    return _bytes(file).decode(errors="surrogateescape")
