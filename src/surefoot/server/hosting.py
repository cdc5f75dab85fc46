"""Hosting the API: for everyone with `serve`, or for one command in its own process."""

import asyncio
import secrets
import socket
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import uvicorn
from fastapi import FastAPI

from surefoot.api import address
from surefoot.harness.core import open_core
from surefoot.harness.setup import Setup
from surefoot.kernel.errors import BadInput
from surefoot.server.app import create_app
from surefoot.server.metrics import keep_metrics
from surefoot.server.worker_process import run_until_stopped
from surefoot.settings.environment import data_folder


def serve(
    host: str, port: int, hosts: Collection[str], drain: float, ready: Callable[[str, str], None]
) -> None:
    """A worker that also answers the API, until it has drained."""

    async def main() -> None:
        async with open_core(Setup(home=home), daemon=True) as core:
            keep_metrics(app := create_app(core, token, [host, *hosts]), core.worker)
            server = _Server(app)
            serving = asyncio.create_task(server.serve([listener]))
            try:
                await run_until_stopped(core, drain, lambda: ready(url, token))
            finally:
                server.should_exit = True
                await serving

    home = data_folder()
    token = address.token(home)
    listener, url = _listen(host, port)
    with listener, address.announced(home, url, token), suppress(KeyboardInterrupt):
        asyncio.run(main())


@contextmanager
def hosted() -> Iterator[tuple[str, str]]:
    """A private API on another thread, which advances only what it is asked to."""
    token = secrets.token_urlsafe()
    listener, url = _listen("127.0.0.1", 0)
    started: Future[uvicorn.Server] = Future()

    async def main() -> None:
        try:
            async with open_core(Setup()) as core:
                started.set_result(server := _Server(create_app(core, token)))
                await server.serve([listener])
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=lambda: asyncio.run(main()), name="surefoot-api", daemon=True)
    thread.start()
    with listener:
        server = started.result()
        try:
            yield url, token
        finally:
            server.should_exit = True
            thread.join(10)


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(
            uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=1)
        )

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Whoever hosts it decides when it stops."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # An event stream never ends by itself. Hanging up ends it as a client's leaving does.
        for connection in list(self.server_state.connections):
            connection.transport.close()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> tuple[socket.socket, str]:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise BadInput(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return listener, f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
