"""How a step's process reaches its host: a Unix socket, which works where no network does."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

Serve = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]

MAX_LINE_BYTES = 8 * 2**20


@dataclass(frozen=True)
class HostSocket:
    client: Path
    socket: Path

    @property
    def command(self) -> tuple[str, ...]:
        return sys.executable, "-I", "-S", str(self.client), str(self.socket)

    @property
    def files(self) -> tuple[Path, ...]:
        """What a sandbox has to show."""
        return self.client, self.socket


@asynccontextmanager
async def open_host_socket(client: Path, serve: Serve) -> AsyncIterator[HostSocket]:
    """`client` is a program that is given the socket. Leaving the block ends every connection."""
    connections: list[asyncio.Task[None]] = []

    async def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(ConnectionError):
            await serve(reader, writer)

    # Not under TMPDIR or the data folder, because a socket's path holds about 100 bytes.
    with TemporaryDirectory(prefix="surefoot-", dir="/tmp") as private:
        host_socket = HostSocket(client, Path(private, "socket"))
        server = await asyncio.start_unix_server(
            lambda *streams: connections.append(asyncio.create_task(connected(*streams))),
            host_socket.socket,
            limit=MAX_LINE_BYTES,
        )
        try:
            yield host_socket
        finally:
            server.close()
            for connection in connections:
                connection.cancel()
            await asyncio.gather(*connections, return_exceptions=True)
