"""One server, kept running while it is used, and started again whenever it is found dead."""

import asyncio
import contextvars
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from surefoot.kernel.errors import ToolError
from surefoot.kernel.waiting import wait_up_to
from surefoot.text.user_files import warn_once
from surefoot.tools.mcp import listing
from surefoot.tools.mcp.config import Broken, Settings
from surefoot.tools.mcp.prompts import prompt

if TYPE_CHECKING:
    from mcp.types import CallToolResult

    from surefoot.tools.mcp.transports import Connection

DISCOVERY_SECONDS = 20
"""How long a run waits to learn a new server's tools. The start may go on until its timeout."""
REDISCOVERY_SECONDS = 5
SLOW_SECONDS = 2
"""One that took this long to fail is tried again, but no run waits for that."""
PROBE_SECONDS = 10
IDLE_SECONDS = 1800
RELIST_SECONDS = 1
"""The pause between listings for a server that keeps announcing changes."""
MAX_PROBLEM_CHARS = 600


class _Instance:
    """From one start to one end. The SDK's client must be entered and left by the same task."""

    def __init__(self) -> None:
        self.began = asyncio.get_running_loop().time()
        self.up_or_failed = asyncio.Event()
        self.ended = asyncio.Event()
        self.connection: Connection | None = None
        self.calls = 0
        self.last_used = self.began


class Server:
    def __init__(self, settings: Settings, home: Path) -> None:
        self.name = settings.name
        self.tools = listing.cached_tools(home, self.name)
        self.problem: str | None = self._unavailable("it is still starting")
        self._settings = settings
        self._home = home
        self._instance: _Instance | None = None
        self._tasks: dict[asyncio.Task[None], _Instance] = {}
        self._slow = False
        self._probing = asyncio.Lock()

    async def discover_tools(self) -> None:
        """Learn its tools, if need be. One that hangs holds up only the first run to meet it."""
        if self.problem:
            instance = self._current()
            seconds = REDISCOVERY_SECONDS if self.tools else DISCOVERY_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(instance.began + (0 if self._slow else seconds)):
                    await instance.up_or_failed.wait()

    async def ensure_started(self) -> None:
        """Wait for it to be up, or to fail again."""
        await self._current().up_or_failed.wait()

    async def call(self, tool: str, arguments: dict[str, Any]) -> "CallToolResult":
        """Sent once at most, whatever happens."""
        instance, connection = await self._responsive()
        instance.calls += 1
        try:
            async with asyncio.timeout(self._settings.seconds):
                result = await connection.call(tool, arguments)
            await self._list_if_changed(connection)
            return result
        except TimeoutError:
            what = f"gave no answer in {self._settings.seconds:g} s"
        except ConnectionError:
            what = "went away during the call"
        except ToolError as refusal:
            raise ToolError(self._settings.redacted(str(refusal))) from None
        finally:
            instance.calls -= 1
            instance.last_used = asyncio.get_running_loop().time()
        raise ToolError(prompt("unanswered", server=self.name, what=what))

    def stop_unless_busy(self) -> None:
        """Stop it, unless it is in a call."""
        if self._instance and not self._instance.calls:
            self._instance.ended.set()

    async def close(self) -> None:
        for task, instance in self._tasks.items():
            instance.ended.set()
            if not instance.up_or_failed.is_set():
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _responsive(self) -> tuple[_Instance, "Connection"]:
        """A call cannot be tried twice, so a server that died or hung unseen is found out first."""
        async with self._probing:
            instance = self._current()
            instance.last_used = asyncio.get_running_loop().time()
            unused = None if instance.calls else instance.connection
            if unused and not await self._responds(unused):
                instance.ended.set()
                instance = self._current()
        await instance.up_or_failed.wait()
        if instance.connection is None:
            raise ToolError(prompt("unsent", problem=self.problem))
        return instance, instance.connection

    async def _responds(self, connection: "Connection") -> bool:
        try:
            async with asyncio.timeout(min(self._settings.seconds, PROBE_SECONDS)):
                await self._list(connection)
        except Exception:
            return False
        return True

    async def _list(self, connection: "Connection") -> None:
        if (tools := await connection.tools()) != self.tools:
            self.tools = tools
            listing.cache_tools(self._home, self.name, tools)

    async def _list_if_changed(self, connection: "Connection") -> None:
        async with self._probing:  # Also waits for a listing that is under way.
            if connection.tools_changed.is_set():
                await self._responds(connection)

    async def _follow_changes(self, instance: _Instance, connection: "Connection") -> None:
        while await connection.tools_changed.wait():
            if not instance.calls:  # A busy server may not answer, and a call ends with a listing.
                await self._list_if_changed(connection)
            await asyncio.sleep(RELIST_SECONDS)

    def _current(self) -> _Instance:
        if self._instance is None or self._instance.ended.is_set():
            self._instance = _Instance()
            # A fresh context: it outlives the run that happens to start it.
            task = asyncio.create_task(self._run(self._instance), context=contextvars.Context())
            self._tasks[task] = self._instance
            task.add_done_callback(self._tasks.pop)
        return self._instance

    async def _run(self, instance: _Instance) -> None:
        connection = None
        starting = asyncio.timeout(None)
        try:
            if isinstance(target := self._settings.target, Broken):
                raise ToolError(target.problem)
            # The last one may hold a port or a lock.
            if earlier := [task for task, other in self._tasks.items() if other is not instance]:
                await asyncio.wait(earlier)
            (self._home / "mcp").mkdir(exist_ok=True)
            await asyncio.to_thread(import_module, "surefoot.tools.mcp.transports")
            from surefoot.tools.mcp.transports import Connection

            connection, starting = Connection(self.name), asyncio.timeout(self._settings.seconds)
            async with starting, connection.open(target, closed=lambda: _end(instance)):
                await self._list(connection)
                starting.reschedule(None)
                instance.connection, self.problem, self._slow = connection, None, False
                instance.up_or_failed.set()
                async with asyncio.TaskGroup() as group:
                    jobs = connection.listen(target), self._follow_changes(instance, connection)
                    tasks = [group.create_task(job) for job in jobs]
                    await _until_ended_or_idle(instance)
                    for task in tasks:
                        task.cancel()
        except Exception as error:
            if not instance.up_or_failed.is_set():
                self._slow = asyncio.get_running_loop().time() > instance.began + SLOW_SECONDS
                late = f"it did not start in {self._settings.seconds:g} s"
                self._fail(late if starting.expired() else _cause(error), connection)
        finally:
            instance.ended.set()
            instance.up_or_failed.set()

    def _fail(self, cause: str, connection: "Connection | None") -> None:
        problem = self._unavailable(self._settings.redacted(cause))
        if connection and connection.error_output:
            problem += (
                f" It said: {self._settings.redacted(connection.error_output)[-MAX_PROBLEM_CHARS:]}"
            )
        self.problem = problem
        warn_once("".join(c if c.isprintable() else " " for c in problem))

    def _unavailable(self, cause: str) -> str:
        return prompt("unavailable", server=self.name, problem=f"{cause.rstrip('.')}.")


def _end(instance: _Instance) -> None:
    """One that dies while starting ends by its error, which has yet to be reported."""
    if instance.up_or_failed.is_set():
        instance.ended.set()


async def _until_ended_or_idle(instance: _Instance) -> None:
    now = asyncio.get_running_loop().time
    while not instance.ended.is_set():
        if not instance.calls and now() >= instance.last_used + IDLE_SECONDS:
            break
        await wait_up_to(IDLE_SECONDS / 10, instance.ended.wait())
    instance.ended.set()


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if error.__cause__ and str(error.__cause__):
        error = error.__cause__
    return str(error).strip().partition("\n")[0] or type(error).__name__
