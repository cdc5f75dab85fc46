"""The embedded model: llama.cpp in a child process, with no key and no account."""

from contextlib import AsyncExitStack

import httpx2

from surefoot.kernel.model import Listener, Model
from surefoot.models.local.model import LocalModel
from surefoot.models.local.names import DEFAULT
from surefoot.models.local.process import serving

__all__ = ["open_local"]


async def open_local(name: str | None, listen: Listener) -> Model:
    """Opens what follows `local/` in a model's name, downloading it the first time."""
    name = name or DEFAULT
    async with AsyncExitStack() as resources:
        server = await resources.enter_async_context(serving(name, listen))
        client = httpx2.AsyncClient(
            base_url=server.url,
            headers={"Authorization": f"Bearer {server.key}"},
            timeout=None,  # A CPU may read for minutes, and a dead server closes the connection.
            trust_env=False,  # No proxy.
            # llama.cpp may hang up after a stream without saying that it will.
            limits=httpx2.Limits(max_keepalive_connections=0),
            verify=False,  # Plain HTTP on loopback; loading certificates would block the loop.
        )
        await resources.enter_async_context(client)
        props = (await client.get("/props")).raise_for_status().json()
        return LocalModel(name, client, props, resources.pop_all())
