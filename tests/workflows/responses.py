"""The OpenAI Responses endpoint that Codex needs, playing a script."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from surefoot.testing import Call, Fault

INPUT_TOKENS, OUTPUT_TOKENS = 100, 10
"""What every reply reports."""


def tool(name, arguments):
    """A step at which the model calls one of Codex's tools, which it does through JavaScript."""
    return Call("exec", f"text(await tools.{name}({json.dumps(arguments)}))")


def collaboration(name, **arguments):
    """A step at which it calls a tool for subagents, which JavaScript cannot reach."""
    item = {"type": "function_call", "namespace": "collaboration", "name": name}
    return item | {"call_id": f"call_{name}", "arguments": json.dumps(arguments)}


class ResponsesProvider:
    """The script is a list of texts, `tool(…)` calls and Faults, or a function of the body."""

    def __init__(self, script):
        steps = None if callable(script) else iter(script)
        self._step = script if steps is None else lambda _: next(steps, Fault(400, "No step left."))
        self.bodies = []

    def __enter__(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, text = answer(
                    json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                )
                self.send_response(status)
                self.send_header("Content-Type", "text/event-stream")
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, format, *args):
                """Keeps a test's output clean."""

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, body):
        self.bodies.append(body)
        match step := self._step(body):
            case Fault():
                return step.status, json.dumps({"error": {"message": step.message}})
            case Call():
                item = {"type": "custom_tool_call", "namespace": "functions", "name": step.name}
                item |= {"call_id": step.id, "input": step.arguments}
            case dict():
                item = step
            case _:
                content = [{"type": "output_text", "text": step}]
                item = {"type": "message", "role": "assistant", "content": content}
        usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
        usage["total_tokens"] = INPUT_TOKENS + OUTPUT_TOKENS
        response = {"id": f"resp_{len(self.bodies)}"}
        events = [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": response | {"usage": usage}},
        ]
        return 200, "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
