"""The SDK's client, over a process of ours or over HTTP."""

import asyncio
import json
import logging
import os
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.metadata import version
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from mcp.shared.message import SessionMessage

from surefoot.kernel.errors import ToolError
from surefoot.kernel.waiting import wait_up_to
from surefoot.tools.mcp import discovery
from surefoot.tools.mcp.config import Address, Command
from surefoot.tools.mcp.listing import ListedTool
from surefoot.tools.mcp.mending import mend_result
from surefoot.tools.process import Process, supervised
from surefoot.tools.variables import ordinary

MAX_MESSAGE_BYTES = 64 * 2**20
CLOSE_SECONDS = 1
HTTP_LISTEN_SECONDS = 30
"""A stream can die unnoticed, and an open one keeps its server from shutting down."""
STDERR_BYTES = 4000

# With no handler, Python would print the SDK's tracebacks for what we report in a sentence.
logging.getLogger("mcp").addHandler(logging.NullHandler())


class Connection:
    """One connection to a server. Open it and close it in one task."""

    _client: Client

    def __init__(self, server: str) -> None:
        self._server = server
        self.error_output = ""
        """The end of the server's stderr, or the status of its last refusal."""
        self.tools_changed = asyncio.Event()
        """Since they were last listed, or they may have."""
        self._server_error = False

    @asynccontextmanager
    async def open(
        self, target: Command | Address, closed: Callable[[], object]
    ) -> AsyncIterator[None]:
        self._client = Client(
            self._stdio(target, closed) if isinstance(target, Command) else self._http(target),
            client_info=types.Implementation(name="surefoot", version=version("surefoot")),
            message_handler=self._on_message,
            # A result goes to the model as it is: the effect has happened, whatever its shape.
            validate_tool_results=False,
            cache=None,
            middleware=[mend_result, discovery.shield_list],  # The last sees a result first.
        )
        async with self._client:
            yield

    async def listen(self, target: Command | Address) -> None:
        """Run it in a task beside the calls, and cancel that before closing."""
        if discovery.needs_subscription(self._client):
            seconds = HTTP_LISTEN_SECONDS if isinstance(target, Address) else None
            await discovery.subscribe(self._client, self.tools_changed.set, seconds)

    async def tools(self) -> list[ListedTool]:
        self.tools_changed.clear()
        return await discovery.listed_tools(self._client, self._server)

    async def call(self, tool: str, arguments: dict[str, Any]) -> types.CallToolResult:
        """Raises ToolError if the server refuses, and ConnectionError if it goes away."""
        try:
            return await self._client.call_tool(tool, arguments)
        except ConnectionClosedError:
            raise ConnectionError from None
        except MCPError as error:
            if self._server_error:  # A gateway that gave up says nothing of the call behind it.
                raise ConnectionError from None
            raise ToolError(error.message) from None
        finally:
            # A subscription is a stream of its own, so its news may come after the call's result.
            if discovery.needs_subscription(self._client):
                self.tools_changed.set()

    async def _on_message(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self.tools_changed.set()

    @asynccontextmanager
    async def _http(self, address: Address) -> AsyncIterator[Any]:
        async def note_status(response: httpx2.Response) -> None:
            """The SDK's errors leave the status out."""
            if response.request.method == "POST":
                status = f"HTTP {response.status_code} {response.reason_phrase}."
                hint = " Put its token in `headers`." if response.status_code == 401 else ""
                self.error_output = status + hint if response.is_error else ""
                self._server_error = response.is_server_error

        async def limit_closing(request: httpx2.Request) -> None:
            """A call may take long, but closing the connection to a server that hangs may not."""
            if request.method == "DELETE":
                request.extensions["timeout"] = httpx2.Timeout(CLOSE_SECONDS).as_dict()

        headers = dict(address.headers)
        async with AsyncExitStack() as stack:
            if address.sse:
                transport = sse_client(address.url, headers, timeout=30, sse_read_timeout=86_400)
            else:
                http = httpx2.AsyncClient(
                    headers=headers,
                    timeout=httpx2.Timeout(30, read=None),
                    event_hooks={"request": [limit_closing], "response": [note_status]},
                )
                transport = streamable_http_client(
                    address.url,
                    http_client=await stack.enter_async_context(http),
                    keep_open_on_network_error=True,
                )
            yield await stack.enter_async_context(transport)

    @asynccontextmanager
    async def _stdio(self, command: Command, closed: Callable[[], object]) -> AsyncIterator[Any]:
        """The SDK's own leaves a server behind if we are killed, and prints its stderr."""
        environment = {name: text for name, text in os.environ.items() if ordinary(name)}
        environment |= dict(command.environment)
        words = [_program(command, environment.get("PATH")), *command.words[1:]]
        deliver, incoming = anyio.create_memory_object_stream[SessionMessage]()
        outgoing, unsent = anyio.create_memory_object_stream[SessionMessage]()

        async def read(process: Process) -> None:
            with deliver:
                async for message in self._messages(process):
                    with suppress(anyio.BrokenResourceError):
                        await deliver.send(message)
            closed()

        async def write(process: Process) -> None:
            async for each in unsent:
                line = each.message.model_dump_json(by_alias=True, exclude_unset=True)
                process.write(line.encode() + b"\n")

        with incoming, outgoing, unsent:
            async with supervised(words, command.folder, environment) as process:
                pumps = [asyncio.create_task(pump(process)) for pump in (read, write)]
                try:
                    yield incoming, outgoing
                finally:
                    for pump in pumps:
                        pump.cancel()
                    process.close_stdin()  # The protocol's way to say stop. Signals follow.
                    await asyncio.gather(*pumps, return_exceptions=True)
                    await wait_up_to(CLOSE_SECONDS, process.closed.wait())

    async def _messages(self, process: Process) -> AsyncIterator[SessionMessage]:
        unfinished, stderr = bytearray(), b""
        while chunk := await process.read():
            stream, data = chunk
            if stream == "stderr":
                stderr = (stderr + data)[-STDERR_BYTES:]
                self.error_output = stderr.decode(errors="replace").strip()
                continue
            *ends, rest = data.split(b"\n")
            for end in ends:
                line, unfinished = (unfinished + end).decode(errors="replace"), bytearray()
                with suppress(ValueError, RecursionError):  # Many servers print a banner.
                    yield SessionMessage(_parsed(line))
            unfinished += rest
            if len(unfinished) > MAX_MESSAGE_BYTES:
                self.error_output = f"It sent a message of over {MAX_MESSAGE_BYTES >> 20} MB."
                return


def _parsed(line: str) -> types.JSONRPCMessage:
    try:
        return types.jsonrpc_message_adapter.validate_json(line)
    except ValueError:
        # Pydantic's parser refuses half an emoji or deep nesting, if only in one tool of a list.
        whole = json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace")
        return types.jsonrpc_message_adapter.validate_python(json.loads(whole))


def _program(command: Command, path: str | None) -> str:
    name = command.words[0]
    if not command.folder.is_dir():
        raise ToolError(f"its cwd, {command.folder}, is not a folder")
    if found := shutil.which(command.folder / name if "/" in name else name, path=path):
        return found
    hint = "put its arguments in `args`" if " " in name else "install it, or give its full path"
    raise ToolError(f"the command {name} was not found: {hint}")
