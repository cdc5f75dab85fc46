"""The SDK's own stdio server, on the current protocol, which gains tools as it runs.

It gains one when `grow` is called, and one when the file that it is given appears.
"""

import asyncio
import sys
from pathlib import Path

from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("growing", log_level="ERROR")
waiting = set()


async def add(name, context):
    server.add_tool(lambda: name, name=name)
    await context.notify_tools_changed()


async def add_later(context):
    while not Path(sys.argv[1]).exists():
        await asyncio.sleep(0.01)
    await add("later", context)


@server.tool()
async def grow(context: Context) -> str:
    await add("grown", context)
    waiting.add(asyncio.create_task(add_later(context)))
    return context.protocol_version


server.run()
