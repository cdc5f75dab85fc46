"""Running a shell command so that it is confined, sees no secret and never outlives its run."""

import asyncio
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from surefoot.kernel.run import Run
from surefoot.tools import sandbox
from surefoot.tools.process import supervised
from surefoot.tools.variables import for_commands, with_virtualenv

MAX_OUTPUT_BYTES = 200_000
"""Past this, the middle of the output is dropped."""


@dataclass(frozen=True)
class CommandResult:
    code: int | None
    """None: it ran out of time."""
    output: str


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
    output, in_time = Clipped(), False
    async with supervised(words, folder, environment, merge_stderr=True) as process:
        process.close_stdin()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while chunk := await process.read():
                    output.add(chunk[1])
            in_time = True
    return CommandResult(process.code if in_time else None, output.text())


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
