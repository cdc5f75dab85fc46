"""The API as the commands see it, wherever it is hosted."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any
from urllib.parse import quote

import httpx2

from surefoot.api import address
from surefoot.kernel.errors import BadInput, Stale, SurefootError
from surefoot.settings.environment import data_folder, variable
from surefoot.text.decoding import encodable

Json = Any


class Client:
    def __init__(self, http: httpx2.Client) -> None:
        self._http = http

    def call(self, method: str, *path: str, body: Json = None, **options: Any) -> Json:
        if body is not None:
            text = json.dumps(body, ensure_ascii=False).encode(errors="replace")
            options |= {"content": text, "headers": {"Content-Type": "application/json"}}
        response = _checked(self._http.request(method, _url(path), **options))
        is_json = response.headers.get("content-type") == "application/json"
        return response.json() if is_json and response.content else response.text

    def upload(self, route: str, name: str, content: bytes) -> Json:
        return self.call("POST", route, params={"name": encodable(name)}, content=content)

    def follow(self, conversation: str, after: int) -> Iterator[Json]:
        """Entries and live signals, until no run of the conversation can advance."""
        params = {"after": after, "until_settled": True}
        return self.stream("GET", "conversations", conversation, "events", params=params)

    def stream(self, method: str, *path: str, **options: Any) -> Iterator[Json]:
        with self._http.stream(method, _url(path), **options) as stream:
            for event in httpx2.EventSource(_checked(stream), max_event_size=None):
                if (item := json.loads(event.data))["type"] == "error":
                    raise SurefootError(item["detail"])
                yield item


def server() -> tuple[str, str] | None:
    """The URL and token of `SUREFOOT_SERVER`, else of this data folder's server."""
    if url := variable("SERVER"):
        return url, variable("TOKEN") or address.token(data_folder())
    return address.served_at(data_folder())


@contextmanager
def connect(host: Callable[[], AbstractContextManager[tuple[str, str]]]) -> Iterator[Client]:
    """To the `server`, else to one that `host` starts, which gives its URL and token."""
    with ExitStack() as stack:
        url, token = server() or stack.enter_context(host())
        try:
            http = httpx2.Client(
                base_url=url,
                headers={b"Authorization": f"Bearer {token}".encode()},
                timeout=httpx2.Timeout(None, connect=10),
                # A proxy meant for the internet cannot reach our loopback.
                trust_env=httpx2.URL(url).host not in ("127.0.0.1", "localhost", "::1"),
            )
            yield Client(stack.enter_context(http))
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise BadInput(f"SUREFOOT_SERVER is {url!r}. Write it like http://host:port.") from None
        except httpx2.TransportError as error:
            raise SurefootError(
                f"The server at {url} does not answer ({error}). "
                "Start it again; `surefoot resume` carries on with any unfinished work."
            ) from None


def _url(path: tuple[str, ...]) -> str:
    for part in path:
        # Neither would reach the server as one part of a path, however it was quoted.
        if "/" in part:
            raise BadInput(f"{part!r} is not a name or an id: those have no slash in them.")
        if not part.strip("."):
            raise BadInput(f"{part!r} is not a name or an id: it is empty, or only dots.")
    return "/".join(["/api", *(quote(encodable(part), safe="") for part in path)])


def _checked(response: httpx2.Response) -> httpx2.Response:
    if response.is_success:
        return response
    try:
        detail = json.loads(response.read())["detail"]
    except (ValueError, KeyError, TypeError):
        detail = f"{response.url} answered {response.status_code}. Is that a surefoot server?"
    if response.status_code == 409:
        raise Stale(detail)
    raise (BadInput if response.is_client_error else SurefootError)(detail)
