"""Starting a process that never outlives us, and neither does anything that it starts."""

import asyncio
import fcntl
import os
import socket
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Literal, Protocol, cast

from surefoot.kernel.errors import SurefootError
from surefoot.tools.report import Report

Stream = Literal["stdout", "stderr"]

_SUPERVISOR = (sys.executable, "-I", "-S", str(Path(__file__).with_name("_supervisor.py")))


class Watcher(Protocol):
    def before(self) -> None: ...

    def after(self) -> Report:
        """Once all that the command started has ended, however it did."""
        ...

    def if_we_die(self) -> list[str]:
        """A command that takes the place of `after`."""
        ...


class Command(list[str]):
    """Its words, and what must happen around it."""

    def __init__(self, words: Sequence[str], watcher: Watcher | None = None) -> None:
        super().__init__(words)
        self.watcher = watcher


class Process(asyncio.SubprocessProtocol):
    code: int | None = None
    """Known once the `supervised` block is left. Negative: the signal that ended it."""

    def __init__(self) -> None:
        self.report = Report()
        """Its watcher's, once the `supervised` block is left."""
        self.closed = asyncio.Event()
        self._chunks = asyncio.Queue[tuple[int, bytes] | None]()

    def write(self, data: bytes) -> None:
        self._stdin().write(data)

    def close_stdin(self) -> None:
        self._stdin().close()

    async def read(self) -> tuple[Stream, bytes] | None:
        """The next piece of output, or None when there will be no more."""
        if self.closed.is_set() and self._chunks.empty():
            return None
        if (chunk := await self._chunks.get()) is None:
            return None
        self._pipe(chunk[0]).resume_reading()
        return "stdout" if chunk[0] == 1 else "stderr", chunk[1]

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._chunks.put_nowait((fd, data))
        if self._transport.get_returncode() is None:
            self._pipe(fd).pause_reading()  # A slow reader slows the process, and fills no memory.

    def process_exited(self) -> None:
        for fd in (1, 2):
            if pipe := self._pipe(fd):
                pipe.resume_reading()
        # A pipe that was handed to some other process may stay open for ever.
        asyncio.get_running_loop().call_later(1, self._transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._chunks.put_nowait(None)
        self.closed.set()

    def _stdin(self) -> asyncio.WriteTransport:
        return cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))

    def _pipe(self, fd: int) -> asyncio.ReadTransport:
        return cast(asyncio.ReadTransport, self._transport.get_pipe_transport(fd))


@asynccontextmanager
async def supervised(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    *,
    merge_stderr: bool = False,
    lock: Path | None = None,
) -> AsyncIterator[Process]:
    """Runs a command, whose first word is a path, until it exits, the block is left or we die.

    Then all that it started gets SIGTERM, and a second later SIGKILL. The file `lock` is held
    until all of it has ended.
    """
    watcher, process = command.watcher if isinstance(command, Command) else None, Process()
    async with AsyncExitStack() as stack:
        ours, theirs = map(stack.enter_context, socket.socketpair())
        held, inherited = theirs.fileno(), list[int]()
        if lock:
            inherited.append(stack.enter_context(lock.open("a")).fileno())
            await _acquire(inherited[-1], lock)
        if watcher:
            held = await stack.enter_async_context(_watched(watcher, process, inherited))
        transport, _ = await asyncio.get_running_loop().subprocess_exec(
            lambda: process,
            *(*_SUPERVISOR, str(theirs.fileno()), str(held), *command),
            cwd=folder,
            env=environment,
            stderr=asyncio.subprocess.STDOUT if merge_stderr else asyncio.subprocess.PIPE,
            pass_fds={theirs.fileno(), held, *inherited},
            start_new_session=True,
        )
        try:
            ours.send(b"!")  # Go.
            yield process
        finally:
            ours.shutdown(socket.SHUT_WR)
            await process.closed.wait()
            transport.close()
            process.code = transport.get_returncode()  # The supervisor's, if it reported none.
            with suppress(BlockingIOError):
                process.code = int(ours.recv(16, socket.MSG_DONTWAIT))


@asynccontextmanager
async def _watched(watcher: Watcher, process: Process, locks: list[int]) -> AsyncIterator[int]:
    """Gives a pipe for the supervisor to hold. If it closes with no word from us, we have died."""
    theirs, ours = os.pipe()
    with os.fdopen(ours, "wb", buffering=0) as pipe:
        with os.fdopen(theirs, "rb") as stdin:
            standby = await asyncio.create_subprocess_exec(
                *("/bin/sh", "-c", 'read -r _ || exec "$@"', "sh", *watcher.if_we_die()),
                cwd="/",
                stdin=stdin,
                stdout=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.DEVNULL,
                pass_fds=locks,
                start_new_session=True,
            )

        def finish() -> None:
            process.report = watcher.after()
            with suppress(BrokenPipeError):
                pipe.write(b"\n")

        try:
            await _to_its_end(watcher.before)
            yield ours
        finally:
            await _to_its_end(finish)
            await standby.wait()


async def _to_its_end(work: Callable[[], None]) -> None:
    """In a thread, which a cancel waits for."""
    done = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        await asyncio.shield(done)
    finally:
        await asyncio.wait([done])


async def wait_until_ended(lock: Path, seconds: float = 30) -> None:
    """Returns once nothing is left of a process that any server supervised with this lock."""
    with suppress(FileNotFoundError), lock.open() as file:
        await _acquire(file.fileno(), lock, seconds)


async def _acquire(fd: int, lock: Path, seconds: float = 30) -> None:
    deadline = asyncio.get_running_loop().time() + seconds
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if asyncio.get_running_loop().time() > deadline:
            raise SurefootError(
                f"An earlier process is still running. Find it with `fuser {lock}`, and end it."
            )
        await asyncio.sleep(0.05)
