"""Posts a body to a provider, and yields the events that come back.

It uses aiohttp because httpx, which the providers' SDKs wrap, scans its whole pool at each call.
"""

import asyncio
import json
import os
import urllib.request
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import cached_property, partial
from ssl import SSLContext
from urllib.parse import urlsplit

import aiohttp

from surefoot.kernel.errors import BadInput
from surefoot.kernel.journal import Fenced
from surefoot.kernel.model import still_wanted
from surefoot.models.endpoint import Endpoint
from surefoot.models.event_stream import EventStream
from surefoot.models.failures import Failure
from surefoot.models.wire import DONE, Body, Json

ANTHROPIC_VERSION = "2026-10-21"
WRITE_BYTES = 256_000
CHECK_SECONDS = 1.0


class HttpTransport:
    def __init__(self, endpoint: Endpoint) -> None:
        """Blocks while the trusted certificates load."""
        self._url = endpoint.url or ""
        self._headers = _headers(endpoint)
        self._proxy = _proxy(self._url)
        self._tls = _tls_context() if urlsplit(self._url).scheme == "https" else True
        self._has_posted = False

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        """Made at the first call, on the event loop. HostedModel limits and times the calls."""
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=self._tls),
            timeout=aiohttp.ClientTimeout(sock_connect=10),
            proxy=self._proxy,
        )

    async def events(self, path: str, body: Body) -> AsyncGenerator[Json]:
        try:
            async with await self._post(path, body) as response:
                if response.status >= 300:
                    said = await response.text("utf-8", "replace")
                    raise Failure(said, response.status, response.headers)
                if response.content_type != "text/event-stream":  # Some servers ignore `stream`.
                    yield json.loads(await response.text("utf-8", "replace"))
                    yield DONE
                    return
                stream = EventStream()
                while piece := await _read(response):
                    for data in stream.feed(piece):
                        yield DONE if data == "[DONE]" else json.loads(data)
        except aiohttp.ClientResponseError as error:  # Its text would show a proxy's login.
            raise Failure(f"the connection failed ({error.message})") from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            raise Failure(f"the connection failed ({error})") from None
        except json.JSONDecodeError as error:
            raise Failure(f"the answer is not JSON ({error.doc})") from None

    async def close(self) -> None:
        await self._session.close()

    async def _post(self, path: str, body: Body) -> aiohttp.ClientResponse:
        headers = self._headers | {"content-length": str(sum(map(len, body)))}
        # A redirect would carry the key along.
        post = partial(self._session.post, self._url + path, headers=headers, allow_redirects=False)
        if self._has_posted:
            # A kept connection may have been closed by the server, as llama.cpp's always is.
            with suppress(aiohttp.ClientOSError, aiohttp.ServerDisconnectedError):
                return await post(data=_writes(body))
        response = await post(data=_writes(body))
        self._has_posted = True
        return response


async def _writes(body: Body) -> AsyncGenerator[bytes]:
    """Each write is a system call, so small pieces go together."""
    start = size = 0
    for end, piece in enumerate(body, 1):
        size += len(piece)
        if size >= WRITE_BYTES or end == len(body):
            await _abort_if_unwanted()
            yield b"".join(body[start:end])
            start, size = end, 0


async def _abort_if_unwanted() -> None:
    """Asked again as the bytes leave, since we may have been frozen while we connected."""
    try:
        if confirm := still_wanted.get():
            await confirm()
    except Fenced:  # This is aiohttp's task. The next attempt will raise it in the run's.
        raise ConnectionAbortedError("another worker has the run") from None


async def _read(response: aiohttp.ClientResponse) -> bytes:
    """At a malformed chunk, aiohttp closes the connection but leaves its reader waiting."""
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(CHECK_SECONDS):
                return await response.content.readany()
        connection = response.connection
        if not response.content.is_eof() and (not connection or connection.closed):
            raise aiohttp.ClientPayloadError("the stream is not valid HTTP")


def _headers(endpoint: Endpoint) -> dict[str, str]:
    key = endpoint.key or "none"
    headers = {"content-type": "application/json", "user-agent": "surefoot"}
    secrets = {"authorization": f"Bearer {key}"}
    if endpoint.preset.route == "messages":
        headers["anthropic-version"] = ANTHROPIC_VERSION
        if not endpoint.is_providers_own:  # Other servers read one header or the other.
            secrets["x-api-key"] = key
    return headers | _vendor_headers(endpoint.preset.key_variable) | secrets


def _vendor_headers(key_variable: str | None) -> dict[str, str]:
    """What a vendor's SDK takes from the environment. It goes only where that vendor's key does."""
    found: dict[str, str] = {}
    if key_variable == "OPENAI_API_KEY":
        found["openai-organization"] = os.environ.get("OPENAI_ORG_ID", "")
        found["openai-project"] = os.environ.get("OPENAI_PROJECT_ID", "")
    if key_variable in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        lines = os.environ.get(key_variable.replace("API_KEY", "CUSTOM_HEADERS"), "").splitlines()
        found |= {name: value for name, _, value in (line.partition(":") for line in lines)}
    return {name.strip().lower(): value.strip() for name, value in found.items() if value.strip()}


def _proxy(url: str) -> str | None:
    """Read once. aiohttp's `trust_env` would read it, and .netrc, on a thread at every call."""
    target, proxies = urlsplit(url), urllib.request.getproxies()
    proxy = proxies.get(target.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(target.netloc):
        return None
    with suppress(ValueError):
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
    raise BadInput(
        f"The proxy for {target.hostname} is not an HTTP address. "
        f"Set {target.scheme.upper()}_PROXY to one, or add the host to NO_PROXY."
    )


def _tls_context() -> SSLContext:
    """The same certificates as for downloads: SSL_CERT_FILE or SSL_CERT_DIR, else the system's."""
    import httpx2

    return httpx2.create_ssl_context()
