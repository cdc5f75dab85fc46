"""Running a shell command so that it is confined, sees no secret and never outlives its run."""

import asyncio
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from surefoot.kernel.run import Run
from surefoot.tools import sandbox
from surefoot.tools.process import Process, supervised
from surefoot.tools.variables import for_commands, with_virtualenv

_ABOUT = "sandbox "
MAX_OUTPUT_BYTES = 200_000
"""Past this, the middle of the output is dropped."""


@dataclass(frozen=True)
class CommandResult:
    code: int | None
    """None: it ran out of time."""
    output: str
    undone: bool = False
    """The sandbox kept it from doing what its exit code says."""


def in_shell(command: str) -> list[str]:
    return [shutil.which("bash") or "/bin/sh", "-c", command]


async def run_command(
    run: Run,
    command: str,
    seconds: float,
    *,
    network: bool = True,
    writable: Sequence[Path] = (),
    allowed: Sequence[Path] = (),
) -> CommandResult:
    """`writable`: folders beside the workspace. `allowed`: protected paths that the user opened."""
    words, folder = in_shell(command), run.workspace
    environment = with_virtualenv(for_commands(os.environ), folder)
    if confined := sandbox.usual(folder, run.home):
        confined = replace(confined, network=network, allowed=allowed).showing(writable=writable)
        words = await asyncio.to_thread(confined.around, words, folder, environment)
    else:
        sandbox.announce_absence(run)
    output, in_time, process = Clipped(), False, Process()
    try:
        async with supervised(words, folder, environment, merge_stderr=True) as process:
            process.close_stdin()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while chunk := await process.read():
                        output.add(chunk[1])
                in_time = True
    finally:  # The run may be out of time.
        warn(run, process.report.warnings)
    text = f"{output.text()}{process.report.text()}".strip()
    return CommandResult(process.code if in_time else None, text, bool(process.report.failure))


def warn(run: Run, warnings: Mapping[str, str]) -> None:
    """With a `Report`'s warnings. Takes back earlier ones, as of a file that is back in place."""
    for subject, said in [*run.state.warnings.items()]:
        path = subject.removeprefix(_ABOUT)
        if said and path != subject and "\ufffd" not in path and not os.path.lexists(path):
            run.warn(subject=subject)
    for path, warning in warnings.items():
        earlier = run.state.warnings.get(_ABOUT + path, ())
        run.warn(*dict.fromkeys([*earlier, warning]), subject=_ABOUT + path)


class Clipped:
    """The start and the end of an output of any length."""

    def __init__(self) -> None:
        self._kept = bytearray()
        self._dropped = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        if (excess := len(self._kept) - MAX_OUTPUT_BYTES) > 0:
            del self._kept[MAX_OUTPUT_BYTES // 2 : MAX_OUTPUT_BYTES // 2 + excess]
            self._dropped += excess

    def text(self) -> str:
        half = MAX_OUTPUT_BYTES // 2
        gap = f"\n[{self._dropped:,} bytes dropped]\n".encode() if self._dropped else b""
        return (self._kept[:half] + gap + self._kept[half:]).decode(errors="replace").strip()
