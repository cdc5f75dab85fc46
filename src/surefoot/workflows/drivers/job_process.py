"""One job's process, reported to its listener: timed, capped, and with secrets hidden."""

import asyncio
import codecs
import math
import os
import shutil
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from surefoot.kernel.errors import SurefootError
from surefoot.tools.command import Clipped
from surefoot.tools.process import Command, Process, Stream, Watcher, supervised
from surefoot.workflows.drivers.environment import CliState
from surefoot.workflows.drivers.events import DriverEvent, Notice, Output, ToolCall
from surefoot.workflows.drivers.job import Job, JobFailure, JobListener, JobResult, JobStopped
from surefoot.workflows.drivers.json_lines import Json, JsonLines
from surefoot.workflows.drivers.redaction import Redactor

MAX_LINE_BYTES = 64 * 2**20
"""A longer JSON line fails the job."""
MAX_EVENT_CHARS = 10_000_000
"""Of all a job's events together. Later ones are dropped, and the job goes on."""
MAX_READ_AHEAD_BYTES = 2**20
"""While a person is asked. Past it the CLI has to wait too."""

UNFINISHED = JobResult(JobFailure("driver_failed", "It reported no result."))
"""Of a CLI that ended without its final event."""

_NOT_RESUMED = "The session could not be resumed."


class JobProcess:
    def __init__(self, job: Job, listener: JobListener, keys: Sequence[str] = ()) -> None:
        """`keys` name the variables that hold the provider's credentials."""
        self._job, self._listener = job, listener
        self._redactor = Redactor([*job.secrets, *(job.environment.get(key, "") for key in keys)])
        if job.resume:
            self._redactor.add(job.resume.id)
        self._streams = {name: _OutputStream() for name in ("stdout", "stderr")}
        self._lines = JsonLines(MAX_LINE_BYTES)
        self._awaits_session = False
        self._deadline = time.monotonic() + job.timeout_seconds
        self._chars_left = MAX_EVENT_CHARS

    async def run(
        self,
        command: Sequence[str],
        communicate: Callable[[Process], Awaitable[JobResult]],
        *,
        unsupported: Sequence[str],
        install: str,
        environment: Mapping[str, str],
        files: Sequence[Path] = (),
        state: CliState | None = None,
        watcher: Watcher | None = None,
    ) -> JobResult:
        """`communicate` reads the process to its end. `environment` is added to the job's.

        A sandbox shows the `files`, and keeps the changes to the CLI's `state`. With none, the
        `watcher` looks at what the process has left.
        """
        job, process = self._job, None
        environment = {**job.environment, **environment}
        try:
            if unsupported:
                names = ", ".join(unsupported)
                reason = f"This driver cannot honour {names}. Remove that, or use another driver."
                raise JobStopped("driver_option_unsupported", reason)
            program = self._find(job.binary or command[0], install)
            words = Command([program, *command[1:]], watcher)
            if sandbox := job.sandbox:
                sandbox = state.writable_in(sandbox, environment) if state else sandbox
                around = sandbox.showing(*files).around
                words = await asyncio.to_thread(around, words, job.folder, environment)
            async with supervised(
                words, job.folder, environment, merge_stderr=job.merge_stderr, lock=job.lock
            ) as process:
                result = await communicate(process)
            result = replace(result, exit_code=process.code)
        except JobStopped as stop:
            result = JobResult(stop.failure)
        # No such folder, a NUL, too long an argument, a sandbox that cannot be made.
        except (OSError, ValueError, SurefootError) as error:
            if process:
                raise
            result = JobResult(
                JobFailure("driver_not_started", f"{command[0]} did not start: {error}")
            )
        if process and (notes := process.report.text().encode()):
            await self._print("stdout" if job.merge_stderr else "stderr", notes + b"\n", last=True)
        if process:
            text = self._streams["stdout"].kept.text() if job.merge_stderr else result.text
            result = replace(result, text=text, report=process.report)
        for stream in ("stdout", "stderr"):
            await self._print(stream, b"", last=True)
        return self._final_result(result, state)

    async def output(self, process: Process) -> str:
        """Reports all that a process prints, and returns its stdout."""
        while chunk := await self._read(process):
            await self._print(*chunk)
        await self._print("stdout", b"", last=True)
        return self._streams["stdout"].kept.text()

    async def messages(self, process: Process) -> AsyncIterator[Json]:
        """The JSON lines on stdout. Anything else is reported as output."""
        lines, self._awaits_session = self._lines, True
        while lines.unread or not lines.ended:
            if not lines.unread:
                lines.add(await self._read(process))
            elif isinstance(line := lines.unread.popleft(), dict):
                yield line
            else:
                await self._print(*line)

    async def session_started(self, session: str) -> None:
        self._redactor.add(session)
        if self._job.resume and session != self._job.resume.id:
            raise JobStopped(
                "driver_session_resume_failed", f"{_NOT_RESUMED} The CLI began a new one."
            )
        if self._awaits_session:
            self._awaits_session = False
            await self._listener.session(session)
            await self._print("stderr", b"")

    async def emit(self, event: DriverEvent) -> None:
        fields = {k: self._hide_and_clip(v) for k, v in vars(event).items() if isinstance(v, str)}
        await self._send(replace(event, **fields))

    async def permit(self, call: ToolCall, process: Process, withdrawal: Json) -> bool | None:
        """None if the CLI takes the request back first, with a message that has those fields."""
        if self._lines.holds(withdrawal):
            return None
        asked = time.monotonic()
        # Not clipped: a person must see all that they permit.
        hidden = replace(call, arguments=self._redactor.hide(call.arguments))
        answer = asyncio.create_task(self._listener.permit(hidden))
        withdrawn = asyncio.create_task(self._read_ahead(process, withdrawal))
        try:
            await asyncio.wait([answer, withdrawn], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done() and not withdrawn.result():
                await asyncio.wait([answer])
        finally:
            answer.cancel()
            withdrawn.cancel()
            await asyncio.gather(answer, withdrawn, return_exceptions=True)
        self._deadline += time.monotonic() - asked
        return None if answer.cancelled() else answer.result()

    async def _read_ahead(self, process: Process, wanted: Json) -> bool:
        """Whether that message comes. All is kept for later: the listener is busy."""
        lines, left = self._lines, MAX_READ_AHEAD_BYTES
        while left > 0 and not lines.ended:
            chunk, seen = await process.read(), len(lines.unread)
            lines.add(chunk)
            if lines.holds(wanted, after=seen):
                return True
            left -= len(chunk[1]) if chunk else 0
        return False

    def _find(self, name: str, install: str) -> str:
        wanted = self._job.folder / name if os.sep in name else name
        if path := shutil.which(wanted, path=self._job.environment.get("PATH", os.defpath)):
            return str(Path(path).absolute())
        raise JobStopped("driver_not_started", f"{name} was not found. {install}")

    async def _read(self, process: Process) -> tuple[Stream, bytes] | None:
        left, stall = self._deadline - time.monotonic(), self._job.stall_seconds or math.inf
        if left > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(left, stall)):
                    return await process.read()
        if stall < left:
            raise JobStopped(
                "driver_stalled", f"It printed nothing for {stall:g} s, and was ended."
            )
        raise JobStopped("driver_timed_out", f"It was ended after {self._job.timeout_seconds:g} s.")

    async def _print(self, stream: Stream, data: bytes, last: bool = False) -> None:
        printed = self._streams[stream]
        text = printed.held + printed.decoder.decode(data, last)
        if self._awaits_session and not last and len(text) < MAX_EVENT_CHARS:
            printed.held = text  # We cannot hide an id that we do not know yet.
            return
        text, printed.held = (text, "") if last else self._redactor.split(text)
        if text := self._redactor.hide(text):
            printed.kept.add(text.encode())
            await self._send(Output(stream, text))

    async def _send(self, event: DriverEvent) -> None:
        if self._chars_left < 0:
            return
        self._chars_left -= sum(
            len(value) for value in vars(event).values() if isinstance(value, str)
        )
        if self._chars_left < 0:
            event = Notice(f"Output past {MAX_EVENT_CHARS:,} characters is not shown.")
        await self._listener.event(event)

    def _hide_and_clip(self, text: str) -> str:
        """Hidden first, because a secret that was cut in two is no longer recognised."""
        clipped = Clipped()
        clipped.add(self._redactor.hide(text).encode(errors="replace"))
        return clipped.text()

    def _final_result(self, result: JobResult, state: CliState | None) -> JobResult:
        failure = result.failure
        if result.exit_code is not None and (result.exit_code or failure):
            said = failure.reason if failure else ""
            if failure in (None, UNFINISHED.failure):
                said = f"{said} {self._streams['stderr'].kept.text()[-1000:]}".strip()
            failure = JobFailure("driver_failed", f"It exited with code {result.exit_code}. {said}")
            if self._job.resume and self._awaits_session:
                failure = JobFailure("driver_session_resume_failed", f"{_NOT_RESUMED} {said}")
        elif result.report.failure and not (failure or state):
            failure = JobFailure("driver_failed", result.report.failure)
        if failure:
            reason = failure.reason
            if state and failure.code == "driver_session_resume_failed":
                reason += (
                    f"\nSessions are in {state.folder(self._job.environment)} on "
                    f"{socket.gethostname()}. With several machines, share that folder."
                )
            failure = replace(failure, reason=self._hide_and_clip(reason))
        return replace(result, failure=failure, text=self._hide_and_clip(result.text))


class _OutputStream:
    def __init__(self) -> None:
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.held = ""
        self.kept = Clipped()
