"""Serves tools to a step's CLI over MCP. The SDK is slow to import, so import this when needed."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, cast

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from surefoot.kernel.errors import SurefootError, ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool
from surefoot.workflows.drivers.job import HOSTED_SERVER
from surefoot.workflows.host_socket import HostSocket, open_host_socket


def serve_tools(
    tools: Sequence[Tool], current_run: Callable[[], Awaitable[Run]]
) -> AbstractAsyncContextManager[HostSocket]:
    """The socket's command is an MCP server on stdio. The tools themselves run in this process."""
    named = {tool.name: tool for tool in tools}

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        specs = [tool.spec for tool in tools]
        return types.ListToolsResult(
            tools=[
                types.Tool(name=s.name, description=s.description, input_schema={**s.parameters})
                for s in specs
            ]
        )

    async def call_tool(
        context: object, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            if (tool := named.get(params.name)) is None:
                raise ToolError(f"Refused: {params.name} is not in this agent's allowedTools.")
            arguments = tool.parse(json.dumps(params.arguments or {}))
            text, failed = str(await tool.invoke(await current_run(), arguments)), False
        except (SurefootError, OSError) as error:
            text, failed = str(error), True
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)

    server = Server(HOSTED_SERVER, on_list_tools=list_tools, on_call_tool=call_tool)

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        file = cast(Any, _TextFile(reader, writer))
        async with stdio_server(file, file) as streams:
            await server.run(*streams, server.create_initialization_options())

    return open_host_socket(Path(__file__).with_name("_mcp_stdio.py"), serve)


class _TextFile:
    """A connection, as the SDK's stdio transport reads and writes one."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def __aiter__(self) -> AsyncIterator[str]:
        async for line in self._reader:
            yield line.decode(errors="replace")

    async def write(self, text: str) -> None:
        self._writer.write(text.encode())

    async def flush(self) -> None:
        await self._writer.drain()
