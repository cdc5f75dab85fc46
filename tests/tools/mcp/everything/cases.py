"""Run by test_everything.py, inside a network namespace."""

import io
import json
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from support import outcomes, wait_for

from surefoot import Harness
from surefoot.testing import LoopbackProvider, call

SERVER = str(Path(__file__).with_name("node_modules") / ".bin" / "mcp-server-everything")
PORT = 3917
SUM = call("mcp__demo__get-sum", a=2, b=3)


@contextmanager
def serving(transport):
    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", PORT)) == 0

    environment = {"PATH": os.environ["PATH"], "PORT": str(PORT)}
    with subprocess.Popen([SERVER, transport], env=environment) as process:
        try:
            wait_for(listening)
            yield
        finally:
            process.kill()


async def test_over_stdio_it_gives_text_data_and_pictures_and_sees_no_key(
    start, configure, monkeypatch
):
    for name in ("SUREFOOT_API_KEY", "OPENAI_API_KEY", "DATABASE_URL", "DEMO_TOKEN"):
        monkeypatch.setenv(name, f"dummy-{name}")
    configure(demo={"command": SERVER, "env": {"TOKEN": "${DEMO_TOKEN}", "PORT": 80}})
    calls = [
        call("mcp__demo__get-sum", a="2", b=3),
        call("mcp__demo__get-structured-content", location="Chicago"),
        call("mcp__demo__get-tiny-image"),
        call("mcp__demo__get-env"),
        call("mcp__demo__get-resource-reference"),
        call("mcp__demo__get-resource-links", count=1),
        call("mcp__demo__get-sum", a="two"),
    ]
    harness, model = await start([calls, "Done."])
    result = await harness.run("Try them", yes=True)

    assert result.status == "completed"
    assert len(result.cards) == len(calls) - 1
    total, weather, picture, environment, resource, link, wrong = outcomes(model.requests[-1])
    assert total.text == "The sum of 2 and 3 is 5."
    assert json.loads(weather.text).keys() == {"temperature", "conditions", "humidity"}
    assert Image.open(io.BytesIO(model.requests[-1].images[picture.image])).size == (40, 40)
    seen = json.loads(environment.text)
    assert {k: v for k, v in seen.items() if "dummy" in v} == {"TOKEN": "dummy-DEMO_TOKEN"}
    assert seen["PORT"] == "80"
    assert "plaintext resource" in resource.text
    assert "(demo://resource/" in link.text
    assert wrong.error and "'b' is a required property" in wrong.text


async def test_over_http_it_survives_a_restart_and_an_outage(start, configure):
    configure(demo={"url": f"http://127.0.0.1:{PORT}/mcp", "alwaysAllow": ["get-sum"]})
    harness, model = await start(lambda request: "Done." if outcomes(request) else SUM)

    async def add():
        assert (await harness.run("Add")).status == "completed"
        return outcomes(model.requests[-1])[0]

    for _ in range(2):  # The second server has never heard of our session.
        with serving("streamableHttp"):
            assert (await add()).text == "The sum of 2 and 3 is 5."
    down = await add()
    assert down.error and "demo is not available" in down.text and "not sent" in down.text


async def test_over_the_older_sse_transport_its_tools_reach_a_provider(configure, workspace):
    configure(demo={"url": f"http://127.0.0.1:{PORT}/sse", "autoApprove": True})
    with serving("sse"), LoopbackProvider([SUM, "Done."]) as provider:
        async with Harness(model="anthropic/claude-sonnet-5-5", base_url=provider.url) as harness:
            assert (await harness.run("Add")).status == "completed"
    assert "mcp__demo__echo" in [tool["name"] for tool in provider.bodies[0]["tools"]]
    assert provider.requests[1].messages[-1].text == "The sum of 2 and 3 is 5."
