"""A Chat Completions server that asks for one tool a number of times, and then says "done".

    python bench/compare/fake_model.py PORT TURNS [LATENCY]

It reads the turn from the history, so a client that has lost work is asked to do it again. It
searches a request's bytes and never parses them, so it takes little CPU from what is measured.
"""

import asyncio
import json
import math
import re
import secrets
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass
class FakeModel:
    turns: int
    latency: float = 0
    capacity: float = math.inf
    """Calls above this many at once get a 429."""
    tool: str = "record"
    arguments: Callable[[int], Json] = lambda turn: {"entry": f"entry {turn}"}

    url: str = ""
    requests: int = 0
    refusals: int = 0
    last_request_bytes: int = 0
    most_at_once: int = 0
    gaps: list[float] = field(default_factory=list)
    """Seconds from each reply to the next request of its conversation, which says `Job N`."""
    _at_once: int = 0
    _replied: dict[bytes, float] = field(default_factory=dict)

    @asynccontextmanager
    async def serving(self, port: int = 0) -> AsyncIterator["FakeModel"]:
        server = await asyncio.start_server(self._talk, "127.0.0.1", port, backlog=4096)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        with closing(server):
            yield self

    async def _talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                length = re.findall(rb"(?i)content-length: *(\d+)", head)[0]
                request = await reader.readexactly(int(length))
                if self._at_once < self.capacity:
                    status, (kind, body) = "200 OK", await self._answer(request)
                else:
                    self.refusals += 1
                    status, kind, body = "429 Too Many Requests", "application/json", "{}"
                fields = f"Content-Type: {kind}\r\nContent-Length: {len(body)}"
                writer.write(f"HTTP/1.1 {status}\r\n{fields}\r\n\r\n{body}".encode())

    async def _answer(self, request: bytes) -> tuple[str, str]:
        self.requests += 1
        self.last_request_bytes = len(request)
        conversation = found[0] if (found := re.search(rb"Job \d+", request)) else b""
        if replied := self._replied.get(conversation):
            self.gaps.append(time.monotonic() - replied)
        self._at_once += 1
        self.most_at_once = max(self.most_at_once, self._at_once)
        await asyncio.sleep(self.latency)
        self._at_once -= 1
        self._replied[conversation] = time.monotonic()

        message: Json = {"role": "assistant", "content": "done"}
        if (turn := request.count(b'"tool_call_id"') + 1) <= self.turns:
            function = {"name": self.tool, "arguments": json.dumps(self.arguments(turn))}
            call = {"id": f"call_{secrets.token_hex(6)}", "type": "function", "function": function}
            message |= {"content": None, "tool_calls": [call]}
        size = len(request) // 4
        usage = {"prompt_tokens": size, "completion_tokens": 10, "total_tokens": size + 10}
        if re.search(rb'"stream": ?true', request):
            return "text/event-stream", _streamed(message, usage)
        choice = {"index": 0, "message": message, "finish_reason": _finish(message)}
        return "application/json", json.dumps(_completion("", [choice]) | {"usage": usage})


def _streamed(message: Json, usage: Json) -> str:
    calls = [call | {"index": 0} for call in message.get("tool_calls", ())]
    choices = [
        {"index": 0, "delta": {"role": "assistant"}},
        {"index": 0, "delta": {"tool_calls": calls} if calls else {"content": message["content"]}},
        {"index": 0, "delta": {}, "finish_reason": _finish(message)},
    ]
    chunks = [_completion(".chunk", [choice]) for choice in choices]
    chunks.append(_completion(".chunk", []) | {"usage": usage})
    return "".join(f"data: {data}\n\n" for data in [*map(json.dumps, chunks), "[DONE]"])


def _finish(message: Json) -> str:
    return "tool_calls" if "tool_calls" in message else "stop"


def _completion(suffix: str, choices: list[Json]) -> Json:
    return {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": f"chat.completion{suffix}",
        "created": int(time.time()),
        "model": "gpt-4.1",
        "choices": choices,
    }


async def main(port: str, turns: str, latency: str = "0") -> None:
    async with FakeModel(int(turns), float(latency)).serving(int(port)) as model:
        print(model.url, flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
