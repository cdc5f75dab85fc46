"""A scripted provider behind a real socket."""

import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any, Self, cast
from urllib.parse import urlsplit

from surefoot.kernel.model import Reply, Request
from surefoot.testing import _chat, _messages, _models, _responses
from surefoot.testing._rules import BadRequest, Unsupported, require
from surefoot.testing._script import Fault, Script, ScriptRunner, Step, pieces

_PROTOCOLS = {"/v1/chat/completions": _chat, "/v1/messages": _messages, "/v1/responses": _responses}


@dataclass(frozen=True)
class _Answer:
    status: int
    chunks: Iterable[str]
    retry_after: float | None = None
    cut: bool = False


class LoopbackProvider:
    """An HTTP server on 127.0.0.1 that streams a script as Chat Completions, Responses or Messages.

    A function script runs in a server thread, so it may block. If it raises, the client gets a
    400, and the exception is raised again on leaving the `with` block. With `repeats_ids`, every
    reply numbers its calls from 0, as some real servers do.
    """

    url: str
    """The base URL, for `openai/…` and `anthropic/…` alike."""

    def __init__(
        self, script: Script, window: int | None = None, *, repeats_ids: bool = False
    ) -> None:
        self._numbers = None if repeats_ids else count()
        self._runner = ScriptRunner(script, window)
        self._errors: list[Exception] = []
        self.requests: list[Request] = self._runner.requests
        self.bodies: list[dict[str, Any]] = []
        self.refusals: list[str] = []

    def __enter__(self) -> Self:
        answer = self._answer

        class Handler(_Handler):
            def do_POST(self) -> None:
                length = int(self.headers.get("Content-Length", 0))
                # A client that is cancelled while it sends has asked nothing.
                if len(body := self.rfile.read(length)) == length:
                    self.send(answer(urlsplit(self.path).path, body))

        self._server = _Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            raise self._errors[0]

    def _answer(self, path: str, raw: bytes) -> _Answer:
        if not (protocol := _PROTOCOLS.get(path)):
            return _Answer(404, [json.dumps(_chat.error(404, f"There is no {path}."))])
        try:
            try:
                self.bodies.append(body := json.loads(raw))
                _check_json(body)
                request, model = protocol.parse(body), body["model"]
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise BadRequest(f"The body is malformed: {error!r}") from None
            step = cast(Step, self._runner.step(request, model))
            if not isinstance(step, Fault):
                reply = protocol.carried(self._runner.reply(step, request))
                if not _models.binds_thinking(model):  # Such a model's may be left out.
                    self._runner.issue(reply, model)
                numbers = self._numbers or count()
                calls = tuple(replace(call, id=str(next(numbers))) for call in reply.calls)
                return _Answer(200, protocol.stream(replace(reply, calls=calls), body))
        except Exception as error:
            if not isinstance(error, BadRequest):
                self._errors.append(error)
                error = BadRequest(f"The script raised {error!r}")
            if not isinstance(error, Unsupported):
                self.refusals.append(str(error))
            return _Answer(400, [json.dumps(protocol.error(400, error))])
        if step.cut:
            return _Answer(200, _begun(protocol.stream(Reply(step.message), body), step), cut=True)
        said = json.dumps(protocol.error(step.status, step.message))
        return _Answer(step.status, [said], step.retry_after)


def _begun(chunks: Iterable[str], fault: Fault) -> Iterator[str]:
    """Up to the first piece of text."""
    for chunk in chunks:
        yield chunk
        if all(json.dumps(piece) in chunk for piece in pieces(fault.message)[:1]):
            return


def _check_json(body: dict[str, Any]) -> None:
    json.dumps(body, ensure_ascii=False, allow_nan=False).encode()  # NaN and lone surrogates.
    for name, value in body.items():
        require(value is not None, f"{name} must not be null.")
    require(body.get("stream"), "This provider only streams.")


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024  # Many runs may ask at once.


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def send(self, answer: _Answer) -> None:
        self.send_response(answer.status)
        kind = "text/event-stream" if answer.status == 200 else "application/json"
        self.send_header("Content-Type", kind)
        self.send_header("Transfer-Encoding", "chunked")
        if answer.retry_after is not None:
            self.send_header("Retry-After", f"{answer.retry_after:g}")
        self.end_headers()
        for chunk in map(str.encode, answer.chunks):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        if answer.cut:
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def handle(self) -> None:
        with suppress(ConnectionError):  # The client was cancelled, or killed.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keeps a test's output clean."""
