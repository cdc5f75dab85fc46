"""A check's state before the model starts: what its tests did, and the files that define them."""

import asyncio
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from pydantic import ConfigDict, TypeAdapter, with_config

from surefoot.checks import running, snapshot
from surefoot.checks.configuration import RUNNERS, Configuration, words_of
from surefoot.checks.globs import AUTO, matches
from surefoot.checks.report import Report
from surefoot.checks.running import Ran, Shell
from surefoot.checks.snapshot import Files
from surefoot.kernel.errors import SurefootError

_NOT_FOUND = (126, 127)
_NO_PROGRAM = re.compile(r"^\S*python[\d.]*: No module named (pytest)$|\] Error 127$", re.MULTILINE)
_BAD_USAGE = 4
"""Of pytest, as when it lacks the plugin for an option."""
_OWN_FILE = re.compile(r"(?!/|(\./)?(\.?venv|node_modules)/).*(/.*|\.[a-z]+)")
_NO_REPORTER = 'Error importing plugin "surefoot_pytest"'


class CannotStart(SurefootError):
    """The check's own program is missing, so no work on the project would make it pass."""


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True)
class Baseline:
    """Stored: add fields with defaults, rename none."""

    command: str
    """Empty if there are only files to protect."""
    globs: tuple[str, ...] = ()
    files: Files = field(default_factory=dict)
    whole: bool = True
    """Whether the whole workspace was looked at."""
    outputs: frozenset[str] = frozenset()
    """Files among the tests that the check itself writes."""
    code: int | None = None
    report: Report = field(default_factory=Report)
    reporters: bool = True
    """False if the command cannot run with ours."""

    def encode(self) -> bytes:
        return zlib.compress(_CODEC.dump_json(self), level=1)

    @staticmethod
    def decode(blob: bytes) -> "Baseline":
        return _CODEC.validate_json(zlib.decompress(blob))

    def files_in(self, workspace: Path) -> Files:
        """Those that it watches, as they are now."""
        return self.snapshot(workspace)[0]

    def continued(
        self, workspace: Path, protect: Sequence[str], left: Mapping[str, str] | None
    ) -> Self:
        """For the run after one that did not complete, so that its tampering is no new baseline.

        `left`: the digests of the files as that run left them. What differs is the user's doing.
        """
        wider = replace(self, globs=_globs([*self.globs, *protect]))
        digests = snapshot.digests(now := wider.files_in(workspace))
        left = snapshot.digests(self.files_in(workspace)) if left is None else left
        theirs = {path for path in {*digests, *left} if digests.get(path) != left.get(path)}
        files = {path: file for path, file in self.files.items() if path not in theirs}
        files |= {path: file for path, file in now.items() if path in theirs}
        tests = {name: test for name, test in self.report.tests.items() if test.file not in theirs}
        broken = [path for path in self.report.broken if path not in theirs]
        return replace(wider, files=files, report=replace(self.report, tests=tests, broken=broken))

    def snapshot(self, workspace: Path) -> tuple[Files, bool]:
        configuration = Configuration({*words_of(self.command), *RUNNERS})

        def wanted(path: str) -> bool:
            tests = snapshot.is_test(path) or path.endswith(".rs")  # Rust keeps them in the source.
            return tests or configuration.includes(path) or matches(path, self.globs)

        return snapshot.take(workspace, wanted, self.globs, also=self.files)


_CODEC = TypeAdapter(Baseline)


async def record(
    command: str, workspace: Path, protect: Sequence[str], shell: Shell | None
) -> Baseline:
    """Raises CannotStart. With no `shell`, only the files are recorded."""
    baseline = Baseline(command, _globs(protect))
    files, whole = await asyncio.to_thread(baseline.snapshot, workspace)
    baseline = replace(baseline, files=files, whole=whole)
    if not shell:
        return baseline
    ran = await running.run(shell)
    if not (reporters := _NO_REPORTER not in ran.output):
        ran = await running.run(shell, reporters=False)
    if _cannot_start(ran):
        raise CannotStart(
            f"`{command}` must pass, but cannot start: {ran.output[-500:]}\n"
            "Install what it needs, in the project's .venv if it has one, or correct the command."
        )
    # A project may have its own idea of which files hold tests.
    named = {test.file for test in ran.report.tests.values()} | {*ran.report.broken}
    unusual = {p: f for p in named - {*files} if (f := snapshot.read(workspace, p))}
    baseline = replace(baseline, files=files | unusual)
    after = await asyncio.to_thread(baseline.files_in, workspace)
    outputs = {p for p in {*after, *files} if after.get(p) != baseline.files.get(p)} - named
    return replace(
        baseline, outputs=frozenset(outputs), code=ran.code, report=ran.report, reporters=reporters
    )


def _globs(protect: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(glob for glob in protect if glob != AUTO))


def _cannot_start(ran: Ran) -> bool:
    """Not so if it lacks only a file of the project's, which the model may be due to write."""
    if ran.code == _BAD_USAGE and "error: unrecognized arguments" in ran.output:
        return True
    lacks = ran.code in _NOT_FOUND or (ran.code and _NO_PROGRAM.search(ran.output))
    blamed = re.findall(r"(?<![\w./-])([\w./-]+): ", ran.output[-1000:])
    return bool(lacks) and not ran.report.runners and not any(map(_OWN_FILE.fullmatch, blamed))
