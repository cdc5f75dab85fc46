"""Asks a server for its tools, and hears when they change. An odd tool hides no other."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

from mcp import Client, MCPError
from mcp.client import MCPMessage, SendNext
from mcp.shared.exceptions import ConnectionClosedError
from mcp.shared.inbound import find_invalid_x_mcp_header, x_mcp_header_map
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from surefoot.text.schemas.keywords import may_be
from surefoot.tools.mcp.listing import ListedTool, warn_left_out

MAX_PAGES = 100
MAX_LISTEN_PAUSE_SECONDS = 300

_AS_LISTED = "surefoot/asListed"


async def listed_tools(client: Client, server: str) -> list[ListedTool]:
    if client.server_capabilities.tools is None:
        return []
    tools: dict[str, ListedTool] = {}
    async for entry in _entries(client):
        try:
            tool = _mended(entry, headers=client.protocol_version in MODERN_PROTOCOL_VERSIONS)
            if tools.setdefault(tool.name, tool) != tool:
                raise ValueError("an earlier tool has that name")
        except ValueError as error:
            warn_left_out(server, _name(entry), str(error))
    return [*tools.values()]


async def shield_list(message: MCPMessage[Any], send: SendNext) -> dict[str, Any]:
    """Middleware. The SDK refuses a whole list for one tool, so it sees only what it needs.

    That is each tool's name, and the parameters that it must copy into headers. The list itself
    passes through it as text.
    """
    result = await send(message)
    if message.method != "tools/list" or not isinstance(entries := result.get("tools") or [], list):
        return result
    tools = [
        {"name": name, "inputSchema": {"type": "object", "properties": _for_headers(entry)}}
        for entry in entries
        if (name := _name(entry))
    ]
    return result | {"tools": tools, "_meta": {_AS_LISTED: json.dumps(entries)}}


def needs_subscription(client: Client) -> bool:
    """An older server tells of changes unasked."""
    tools = client.server_capabilities.tools
    return client.protocol_version in MODERN_PROTOCOL_VERSIONS and bool(
        tools and tools.list_changed
    )


async def subscribe(client: Client, changed: Callable[[], object], seconds: float | None) -> None:
    """Until it is cancelled. The stream is opened again when it ends, or after so many seconds."""
    pause, now = 1, asyncio.get_running_loop().time
    while True:
        began = now()
        with suppress(Exception):
            async with asyncio.timeout(seconds), client.listen(tools_list_changed=True) as changes:
                changed()  # What came before the stream is not replayed.
                async for _ in changes:
                    changed()
        pause = 1 if now() - began > pause else pause  # Back off only while streams end early.
        await asyncio.sleep(pause)
        pause = min(pause * 2, MAX_LISTEN_PAUSE_SECONDS)


async def _entries(client: Client) -> AsyncIterator[object]:
    """An empty cursor is a cursor, but some servers mean the end by it, and start over or fail."""
    cursor, cursors, names = None, set[str](), set[str]()
    for _ in range(MAX_PAGES):
        try:
            page = await client.list_tools(cursor=cursor)
        except MCPError as error:
            if cursor == "" and not isinstance(error, ConnectionClosedError):
                return
            raise
        entries, known = json.loads((page.meta or {})[_AS_LISTED]), len(names)
        for entry in entries:
            names.add(_name(entry))
            yield entry
        if (cursor := page.next_cursor) is None or (cursor in cursors and len(names) == known):
            return
        cursors.add(cursor)


def _mended(entry: Any, *, headers: bool) -> ListedTool:
    """Raises ValueError for one that could not be called."""
    if not (name := _name(entry)):
        raise ValueError("it has no name")
    description, schema = entry.get("description"), entry.get("inputSchema")
    if schema in (None, True, []):  # PHP writes an empty object as a list.
        schema = {}
    if not isinstance(schema, dict) or not may_be(schema, "object"):
        raise ValueError("its inputSchema is not that of an object")
    if headers and (fault := find_invalid_x_mcp_header(schema)):
        raise ValueError(fault)
    description = description if isinstance(description, str) else ""
    return ListedTool(name, description, schema | {"type": "object"})


def _name(entry: object) -> str:
    match entry:
        case {"name": str(name)} if name.strip():
            return name
        case _:
            return ""


def _for_headers(entry: object) -> dict[str, Any]:
    match entry:
        case {"inputSchema": {"properties": dict(properties)} as schema}:
            marked = {path[0] for path in x_mcp_header_map(schema) if path}
            return {name: properties[name] for name in marked}
        case _:
            return {}
