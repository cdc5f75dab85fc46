"""One server, kept running while it is used, and started again whenever it is found dead."""

import asyncio
import contextvars
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from surefoot.kernel.errors import ToolError
from surefoot.text.user_files import warn_once
from surefoot.tools.mcp import listing
from surefoot.tools.mcp.config import Broken, Settings
from surefoot.tools.mcp.prompts import prompt

if TYPE_CHECKING:
    from mcp.types import CallToolResult

    from surefoot.tools.mcp.transports import Connection

PATIENCE_SECONDS = 20
"""How long a run waits to learn a new server's tools. The start may go on until its timeout."""
KNOWN_PATIENCE_SECONDS = 5
SLOW_SECONDS = 2
"""One that took this long to fail is tried again, but no run waits for that."""
PROBE_SECONDS = 10
IDLE_SECONDS = 1800
MAX_PROBLEM_CHARS = 600


class _Life:
    """From one start to one end. The SDK's client must be entered and left by the same task."""

    def __init__(self) -> None:
        self.began = asyncio.get_running_loop().time()
        self.settled = asyncio.Event()
        """It is up, or never will be."""
        self.over = asyncio.Event()
        self.connection: Connection | None = None
        self.calls = 0
        self.used = self.began


class Server:
    def __init__(self, settings: Settings, home: Path) -> None:
        self.name = settings.name
        self.tools = listing.remembered(home, self.name)
        self.problem: str | None = self._unavailable("it is still starting")
        self._settings = settings
        self._home = home
        self._life: _Life | None = None
        self._tasks: dict[asyncio.Task[None], _Life] = {}
        self._slow = False
        self._probing = asyncio.Lock()

    async def survey(self) -> None:
        """Learn its tools, if need be. One that hangs holds up only the first run to meet it."""
        if self.problem:
            life = self._living()
            patience = KNOWN_PATIENCE_SECONDS if self.tools else PATIENCE_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(life.began + (0 if self._slow else patience)):
                    await life.settled.wait()

    async def revive(self) -> None:
        """Wait for it to be up, or to fail again."""
        await self._living().settled.wait()

    async def call(self, tool: str, arguments: dict[str, Any]) -> "CallToolResult":
        """Sent once at most, whatever happens."""
        life, connection = await self._answering()
        life.calls += 1
        try:
            async with asyncio.timeout(self._settings.seconds):
                result = await connection.call(tool, arguments)
            if connection.tools_changed:
                await self._answers(connection)
            return result
        except TimeoutError:
            what = f"gave no answer in {self._settings.seconds:g} s"
        except ConnectionError:
            what = "went away during the call"
        except ToolError as refusal:
            raise ToolError(self._settings.redacted(str(refusal))) from None
        finally:
            life.calls -= 1
            life.used = asyncio.get_running_loop().time()
        raise ToolError(prompt("unanswered", server=self.name, what=what))

    def retire(self) -> None:
        """Stop it, unless it is in a call."""
        if self._life and not self._life.calls:
            self._life.over.set()

    async def close(self) -> None:
        for task, life in self._tasks.items():
            life.over.set()
            if not life.settled.is_set():
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _answering(self) -> tuple[_Life, "Connection"]:
        """A call cannot be tried twice, so a server that died or hung unseen is found out first."""
        async with self._probing:
            life = self._living()
            life.used = asyncio.get_running_loop().time()
            if life.connection and not life.calls and not await self._answers(life.connection):
                life.over.set()
                life = self._living()
        await life.settled.wait()
        if life.connection is None:
            raise ToolError(prompt("unsent", problem=self.problem))
        return life, life.connection

    async def _answers(self, connection: "Connection") -> bool:
        try:
            async with asyncio.timeout(min(self._settings.seconds, PROBE_SECONDS)):
                await self._list(connection)
        except Exception:
            return False
        return True

    async def _list(self, connection: "Connection") -> None:
        if (tools := await connection.tools()) != self.tools:
            self.tools = tools
            listing.remember(self._home, self.name, tools)

    def _living(self) -> _Life:
        if self._life is None or self._life.over.is_set():
            self._life = _Life()
            # A fresh context: it outlives the run that happens to start it.
            task = asyncio.create_task(self._live(self._life), context=contextvars.Context())
            self._tasks[task] = self._life
            task.add_done_callback(self._tasks.pop)
        return self._life

    async def _live(self, life: _Life) -> None:
        connection = None
        starting = asyncio.timeout(None)
        try:
            if isinstance(target := self._settings.target, Broken):
                raise ToolError(target.problem)
            # The last one may hold a port or a lock.
            if earlier := [task for task, other in self._tasks.items() if other is not life]:
                await asyncio.wait(earlier)
            (self._home / "mcp").mkdir(exist_ok=True)
            await asyncio.to_thread(import_module, "surefoot.tools.mcp.transports")
            from surefoot.tools.mcp.transports import Connection

            connection, starting = Connection(), asyncio.timeout(self._settings.seconds)
            async with starting, connection.open(target, closed=lambda: _end(life)):
                await self._list(connection)
                starting.reschedule(None)
                life.connection, self.problem, self._slow = connection, None, False
                life.settled.set()
                await _until_over(life)
        except Exception as error:
            if not life.settled.is_set():
                self._slow = asyncio.get_running_loop().time() > life.began + SLOW_SECONDS
                late = f"it did not start in {self._settings.seconds:g} s"
                self._fail(late if starting.expired() else _cause(error), connection)
        finally:
            life.over.set()
            life.settled.set()

    def _fail(self, cause: str, connection: "Connection | None") -> None:
        problem = self._unavailable(self._settings.redacted(cause))
        if connection and connection.last_words:
            problem += (
                f" It said: {self._settings.redacted(connection.last_words)[-MAX_PROBLEM_CHARS:]}"
            )
        self.problem = problem
        warn_once("".join(c if c.isprintable() else " " for c in problem))

    def _unavailable(self, cause: str) -> str:
        return prompt("unavailable", server=self.name, problem=f"{cause.rstrip('.')}.")


def _end(life: _Life) -> None:
    """One that dies while starting ends by its error, which has yet to be reported."""
    if life.settled.is_set():
        life.over.set()


async def _until_over(life: _Life) -> None:
    now = asyncio.get_running_loop().time
    while not life.over.is_set() and (life.calls or now() < life.used + IDLE_SECONDS):
        with suppress(TimeoutError):
            await asyncio.wait_for(life.over.wait(), IDLE_SECONDS / 10)
    life.over.set()


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if error.__cause__ and str(error.__cause__):
        error = error.__cause__
    return str(error).strip().partition("\n")[0] or type(error).__name__
