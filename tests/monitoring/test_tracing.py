import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from support import cast

from surefoot import Agent, Harness, tool
from surefoot.testing import Fault, ScriptedModel, call


@pytest.fixture
def collected(monkeypatch, home, workspace):
    """What a loopback OTLP collector has been sent."""
    batches = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.path == "/v1/traces"
            body = self.rfile.read(int(self.headers["Content-Length"]))
            batches.extend(ExportTraceServiceRequest.FromString(body).resource_spans)
            self.send_response(200)
            self.send_header("Content-Length", "0")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Collector) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        yield batches
        server.shutdown()


def spans(batches):
    """As they ended. They are sent in any order."""
    sent = [span for batch in batches for scope in batch.scope_spans for span in scope.spans]
    return sorted(sent, key=lambda span: span.end_time_unix_nano)


def attributes(holder):
    return {x.key: getattr(x.value, x.value.WhichOneof("value")) for x in holder.attributes}


@tool(effect="exec")
def pay(to: str) -> str:
    return "secret receipt \ud800"


def opened():
    script = cast(
        main=[call("delegate_task", profile="clerk", task="secret task"), "secret answer"],
        clerk=[call("pay", to="secret payee"), "secret report"],
    )
    clerk = Agent(name="clerk", prompt="clerk", tools=[pay])
    return Harness(agents=[clerk], model=ScriptedModel(script))


async def test_a_run_that_wakes_in_another_harness_is_one_trace_with_no_content(
    database, collected
):
    async with opened() as harness:
        waiting = await harness.run("secret question", agent="main")
    before = len(spans(collected))
    async with opened() as harness:
        result = await harness.resume(waiting.conversation, yes=True)

    sent = spans(collected)
    names = {span.span_id: span.name for span in sent} | {b"": None}
    assert before == 2 and len({span.trace_id for span in sent}) == 1
    assert [(span.name, names[span.parent_span_id]) for span in sent] == [
        ("chat scripted", "invoke_agent main"),
        ("chat scripted", "invoke_agent clerk"),
        ("card approval", "invoke_agent clerk"),
        ("execute_tool pay", "invoke_agent clerk"),
        ("chat scripted", "invoke_agent clerk"),
        ("invoke_agent clerk", "invoke_agent main"),
        ("chat scripted", "invoke_agent main"),
        ("invoke_agent main", None),
    ]
    assert sent[-1].start_time_unix_nano < sent[0].end_time_unix_nano
    assert {attributes(span)["gen_ai.conversation.id"] for span in sent} == {result.conversation}
    tokens = sum(attributes(span).get("gen_ai.usage.input_tokens", 0) for span in sent)
    assert tokens == result.usage.input_tokens
    assert attributes(collected[0].resource)["service.name"] == "surefoot"
    assert "secret" not in str(collected)


async def test_content_and_the_services_name_are_sent_when_asked_for(collected, monkeypatch):
    monkeypatch.setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "True")
    monkeypatch.setenv("OTEL_SERVICE_NAME", "shop")
    async with opened() as harness:
        await harness.run("问题", agent="main", yes=True)
    found = {span.name: attributes(span) for span in spans(collected)}
    assert found["execute_tool pay"]["gen_ai.tool.call.result"].startswith("secret receipt")
    assert json.loads(found["invoke_agent main"]["gen_ai.input.messages"]) == [
        {"role": "user", "parts": [{"type": "text", "content": "问题"}]}
    ]
    assert attributes(collected[0].resource)["service.name"] == "shop"


async def test_a_failed_run_is_an_error_whose_reason_stays_at_home(collected):
    async with Harness(model=ScriptedModel([Fault(401, "secret key")])) as harness:
        await harness.run("Hi")
    [span] = spans(collected)
    assert (span.status.code, attributes(span)["error.type"]) == (2, "failed")
    assert "secret" not in str(collected)


@pytest.mark.parametrize(
    ("name", "value", "warns"),
    [
        ("SDK_DISABLED", "TRUE", False),
        ("TRACES_EXPORTER", "none", False),
        ("TRACES_SAMPLER", "always_off", False),
        ("EXPORTER_OTLP_PROTOCOL", "grpc", True),
        ("BSP_MAX_QUEUE_SIZE", "-1", True),
    ],
)
async def test_the_standard_variables_turn_it_off(
    collected, monkeypatch, caplog, name, value, warns
):
    monkeypatch.setenv(f"OTEL_{name}", value)
    async with Harness(model=ScriptedModel(["Hi."])) as harness:
        assert (await harness.run("Hi")).answer == "Hi."
    assert (collected, "No spans are sent" in caplog.text) == ([], warns)


def test_with_no_exporter_neither_the_sdk_nor_prometheus_is_imported(home, workspace):
    program = """
import asyncio, sys, surefoot.server.app
from surefoot import Harness
from surefoot.testing import ScriptedModel

async def main():
    async with Harness(model=ScriptedModel(["Hi."])) as harness:
        await harness.run("Hi")

asyncio.run(main())
heavy = "opentelemetry.sdk", "opentelemetry.exporter", "prometheus_client", "ag_ui"
print([name for name in heavy if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
