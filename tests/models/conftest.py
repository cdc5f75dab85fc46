"""A provider is asked through `Model`, as a whole harness would cost ten times as much a case."""

import json
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from surefoot import tool
from surefoot.models import open_model
from surefoot.models.presets import PRESETS, Preset
from surefoot.testing import LoopbackProvider, Prompt, Request


@tool
def weather(city: str) -> None:
    """Look up the weather."""


class Client:
    """A model, and the signals that it has given."""

    def __init__(self, model):
        self.model = model
        self.signals = []

    async def ask(self, *messages, system="Be brief.", tools=(weather.spec,), **settings):
        request = Request(system, messages or [Prompt("Hello")], tools, **settings)
        return await self.model.reply(request, self.signals.append)

    @property
    def retries(self):
        return [signal for signal in self.signals if signal.type == "retry"]

    @property
    def streamed(self):
        """What a watcher would have on screen."""
        text = ""
        for signal in self.signals:
            text = text + signal.text if signal.type == "delta" else ""
        return text


class CannedServer(ThreadingHTTPServer):
    """Sends prepared bytes, for the faults that LoopbackProvider is too well behaved to have."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), CannedHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers, self.raw, self.headers = [], [], []
        self.closing = threading.Event()

    @property
    def bodies(self):
        return [json.loads(raw) for raw in self.raw]

    def send(self, *pieces, status=200, kind="text/event-stream", headers=None, hang=False):
        self.answers.append((status, {"Content-Type": kind, **(headers or {})}, pieces, hang))

    def json(self, body, status=200, headers=None):
        self.send(
            json.dumps(body).encode(), status=status, kind="application/json", headers=headers
        )

    def events(self, *events, hang=False):
        lines = (event if isinstance(event, str) else json.dumps(event) for event in events)
        self.send(*(f"data: {line}\n\n".encode() for line in lines), hang=hang)

    def chat(self, *deltas, finish="stop", usage=None):
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        end = {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage}
        self.events(*chunks, end, "[DONE]")

    def messages(self, *blocks, stop="end_turn", usage=None):
        starts = [
            {"type": "content_block_start", "index": index, "content_block": block}
            for index, block in enumerate(blocks)
        ]
        self.events(
            {"type": "message_start", "message": {"usage": usage}},
            *starts,
            {"type": "message_delta", "delta": {"stop_reason": stop}},
            {"type": "message_stop"},
        )

    def responses(self, *items, status="completed", reason=None, usage=None):
        said = [part["text"] for x in items if x["type"] == "message" for part in x["content"]]
        ending = {"status": status, "incomplete_details": {"reason": reason}, "usage": usage}
        self.events(
            *({"type": "response.output_text.delta", "delta": text} for text in said),
            *({"type": "response.output_item.done", "item": item} for item in items),
            {"type": f"response.{status}", "response": ending},
        )

    def text(self, spec, text="Fine."):
        if spec.startswith("responses/"):
            self.responses({"type": "message", "content": [{"type": "output_text", "text": text}]})
        elif spec.startswith("anthropic/"):
            self.messages({"type": "text", "text": text})
        else:
            self.chat({"content": text})


class CannedHandler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        self.server.raw.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.headers.append(self.headers)
        status, headers, pieces, hang = self.server.answers.pop(0)
        with suppress(ConnectionError):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            for piece in pieces:
                if isinstance(piece, float):  # A silence.
                    self.server.closing.wait(piece)
                else:
                    self.wfile.write(piece)
        if hang:
            self.server.closing.wait()

    def log_message(self, *_):
        pass


@pytest.fixture(params=["openai/x", "anthropic/x", "responses/x"])
def spec(request):
    return request.param


@pytest.fixture
def canned():
    with CannedServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def serve(*steps, window=None):
            script = steps[0] if steps and callable(steps[0]) else steps
            return stack.enter_context(LoopbackProvider(script, window))

        yield serve


@pytest.fixture
def shorten(monkeypatch):
    """Sets a wait that no setting reaches."""
    return lambda wait, seconds: monkeypatch.setattr(f"surefoot.models.{wait}", seconds)


@pytest.fixture
async def connect(shorten, monkeypatch):
    """`responses/…` speaks that protocol from the start, as `openai/…` does to OpenAI itself."""
    monkeypatch.setitem(PRESETS, "responses", Preset(route="responses"))
    shorten("hosted.FIRST_WAIT", 0.0001)
    models = []

    async def connect(spec, server, key=None):
        url = server if isinstance(server, str | None) else server.url
        models.append(await open_model(spec, base_url=url, api_key=key, listen=print))
        return Client(models[-1])

    yield connect
    for model in models:
        await model.close()
