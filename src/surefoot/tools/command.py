"""Running a shell command so that it sees no secret and never outlives its run."""

import asyncio
import os
import re
import shutil
import signal
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

MAX_OUTPUT_BYTES = 200_000
"""Past this, the middle of the output is dropped."""

_SECRET = re.compile(
    r"^SUREFOOT_|(?<![A-Z])(API)?KEYS?(?![A-Z])|TOKEN(?!IZER)|SECRET|PASSW|CREDENTIAL", re.I
)

# Our end of stdin closes however we die, even by kill -9, and the watcher then ends the group.
_TETHERED = """exec 3<&0 </dev/null
(read _ <&3; kill -KILL 0) >/dev/null 2>&1 &
exec "$0" -c "$1" 3<&-"""


@dataclass(frozen=True)
class Finished:
    code: int | None
    """None: it ran out of time."""
    output: str


async def run_command(command: str, folder: Path, seconds: float) -> Finished:
    output = _Output()
    transport, _ = await asyncio.get_running_loop().subprocess_exec(
        lambda: output,
        *("/bin/sh", "-c", _TETHERED, shutil.which("bash") or "/bin/sh", command),
        cwd=folder,
        env={name: value for name, value in os.environ.items() if not _SECRET.search(name)},
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,
    )
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(output.exited.wait(), seconds)
        code = transport.get_returncode()
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(transport.get_pid(), signal.SIGKILL)
        try:
            # Something that left the group may hold the pipe open for ever.
            with suppress(TimeoutError):
                await asyncio.wait_for(output.drained.wait(), 1)
        finally:
            transport.close()
    return Finished(code, output.text())


class _Output(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.exited, self.drained = asyncio.Event(), asyncio.Event()
        self._kept = bytearray()
        self._dropped = 0

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._kept += data
        if (excess := len(self._kept) - MAX_OUTPUT_BYTES) > 0:
            del self._kept[MAX_OUTPUT_BYTES // 2 : MAX_OUTPUT_BYTES // 2 + excess]
            self._dropped += excess

    def process_exited(self) -> None:
        self.exited.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.drained.set()

    def text(self) -> str:
        half = MAX_OUTPUT_BYTES // 2
        gap = f"\n[{self._dropped:,} bytes dropped]\n".encode() if self._dropped else b""
        return (self._kept[:half] + gap + self._kept[half:]).decode(errors="replace").strip()
