import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager
from typing import Annotated

import pytest
import uvicorn
from forked import Forked
from mcp.server.mcpserver import MCPServer
from pydantic import Field
from starlette.responses import Response
from support import alive, outcomes, until

from surefoot import Harness
from surefoot.testing import LoopbackProvider, ScriptedModel, call

NOTE = call("mcp__toy__note", text="milk")


def last(model):
    return outcomes(model.requests[-1])


def offered(request):
    return [tool.name for tool in request.tools]


async def test_a_tool_waits_for_approval_unless_the_user_allowed_it(start, configure, toy):
    configure(toy=toy.entry(autoApprove=["gr*"]))
    harness, model = await start([call("mcp__toy__grow"), call("mcp__toy__result"), "Done."])
    waiting = await harness.run("Go")
    # `result` calls itself read-only, which counts for nothing.
    assert (waiting.status, toy.calls) == ("waiting", ["grow"])
    assert "tool result of the MCP server toy" in waiting.cards[0].title

    await harness.answer(waiting.conversation, waiting.cards[0].id, "no")
    assert (await harness.resume(waiting.conversation)).status == "completed"
    assert toy.calls == ["grow"]
    assert "mcp__toy__grown" in offered(model.requests[1])


async def test_a_server_that_dies_or_hangs_in_a_call_is_an_error_and_starts_again(
    start, configure, toy
):
    configure(toy=toy.entry(timeout=2))
    crash, hang, refuse = (call(f"mcp__toy__{name}") for name in ("crash", "hang", "refuse"))
    harness, model = await start([crash, refuse, hang, NOTE, "Done."])
    assert (await harness.run("Go")).status == "completed"

    crashed, refused, hung, noted = last(model)
    assert crashed.error and "went away during the call: outcome unknown" in crashed.text
    assert (refused.error, refused.text) == (True, "Not today.")
    assert hung.error and "no answer in 2 s: outcome unknown" in hung.text
    assert (noted.error, noted.text) == (False, 'note {"text": "milk"}')
    assert toy.calls == ["crash", "hang", "note"]
    assert [alive(pid) for pid in toy.pids] == [False, False, True]


async def test_a_dead_server_says_why_without_its_key_and_comes_back_within_the_run(
    start, configure, toy, caplog, monkeypatch
):
    monkeypatch.setenv("KEY", "dummy-secret-value")
    configure(toy=toy.entry(env={"TOY_KEY": "${KEY}"}))
    (toy.folder / "dead").touch()
    find = call("find_tools", query="keep a note")

    def mend():
        (toy.folder / "dead").unlink()
        return find

    steps = iter([lambda: find, mend, lambda: NOTE, lambda: "Done."])
    harness, model = await start(lambda request: next(steps)())
    result = await harness.run("Go")

    assert result.status == "completed"
    dead, found, noted = last(model)
    assert dead.error and "the key *** was refused" in dead.text
    assert "mcp__toy__note" in found.text and not noted.error
    assert "mcp__toy__note" in offered(model.requests[2])
    assert "find_tools" not in offered(model.requests[2])
    assert "toy is not available" in caplog.text
    assert "dummy-secret" not in caplog.text + json.dumps(await harness.log(result.conversation))


async def test_a_server_that_never_answers_holds_up_no_run_for_long(start, configure, toy, shorten):
    shorten("DISCOVERY_SECONDS", 0.1)
    configure(toy=toy.entry(timeout=1))
    (toy.folder / "mute").touch()
    harness, model = await start([call("find_tools", query="note"), "No luck."])
    assert (await harness.run("Go")).status == "completed"
    assert "did not start in 1 s" in last(model)[0].text
    assert not any(map(alive, toy.pids))


async def test_a_server_that_starts_late_joins_the_run_at_work(start, configure, toy, shorten):
    shorten("DISCOVERY_SECONDS", 0)
    configure(toy=toy.entry())
    (toy.folder / "held").touch()

    async def script(request):
        (toy.folder / "held").unlink(missing_ok=True)
        await until(lambda: list(toy.folder.parent.glob("data/cache/mcp/*.json")))
        return "Done." if "mcp__toy__note" in offered(request) else call("fs_list_dir")

    harness, model = await start(script)
    assert (await harness.run("Go")).status == "completed"
    assert all("find_tools" in offered(request) for request in model.requests[:-1])
    assert len(model.requests) > 1


async def test_a_run_resumed_while_its_server_is_down_gets_an_error_and_goes_on(
    start, configure, toy
):
    configure(toy=toy.entry(autoApprove=[]))
    async with Harness(model=ScriptedModel([NOTE])) as first:
        conversation = (await first.run("Go")).conversation
    assert not any(map(alive, toy.pids))

    (toy.folder / "dead").touch()
    harness, model = await start(["It is down.", NOTE, "Done."])
    assert (await harness.resume(conversation, yes=True)).status == "completed"
    assert "toy is not available" in last(model)[0].text and "not sent" in last(model)[0].text

    (toy.folder / "dead").unlink()
    await harness.run("Again", conversation=conversation, yes=True)
    assert toy.calls == ["note"]


async def test_after_a_kill_the_server_is_gone_and_its_call_is_not_repeated(
    start, configure, toy, tmp_path
):
    configure(toy=toy.entry())
    with LoopbackProvider([call("mcp__toy__hang")]) as provider:
        env = {**os.environ, "SUREFOOT_MODEL": "openai/x", "SUREFOOT_BASE_URL": provider.url}
        process = Forked(["run", "Go"], stdout=tmp_path / "out", stderr=tmp_path / "err", env=env)
        try:
            await until(lambda: toy.calls)
        finally:
            process.kill()
            process.wait()
    await until(lambda: not alive(toy.pids[0]))

    harness, model = await start(["I will check."])
    assert (await harness.resume()).status == "completed"
    assert "interrupted, outcome unknown" in last(model)[0].text
    assert toy.calls == ["hang"]


async def test_runs_share_a_server_until_it_dies_or_its_entry_changes(start, configure, toy):
    configure(toy=toy.entry())
    harness, model = await start(lambda request: "Done." if outcomes(request) else NOTE)
    await asyncio.gather(*(harness.run("Go") for _ in range(3)))
    assert (len(toy.pids), len(toy.calls)) == (1, 3)

    os.kill(toy.pids[0], signal.SIGKILL)
    await harness.run("Go")
    assert (len(toy.pids), len(toy.calls)) == (2, 4)

    configure(toy=toy.entry(disabled=True))
    await harness.run("Go")
    assert not [name for name in offered(model.requests[-1]) if "mcp" in name or "find" in name]
    await until(lambda: not alive(toy.pids[1]))


async def test_an_idle_server_stops_and_starts_again_for_the_next_call(
    start, configure, toy, shorten
):
    shorten("IDLE_SECONDS", 0.3)
    configure(toy=toy.entry())
    harness, _ = await start(["Hello.", NOTE, "Done."])
    await harness.run("Hi")
    await until(lambda: not alive(toy.pids[0]))
    await harness.run("Go")
    assert toy.calls == ["note"]


@asynccontextmanager
async def current_protocol_server():
    """The SDK's own, on loopback and behind a token."""
    shop = MCPServer("shop", log_level="ERROR")

    @shop.tool()
    def sizes(sku: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Sku"})]) -> list[int]:
        return [len(sku), 40]

    app = shop.streamable_http_app()

    async def guarded(scope, receive, send):
        headers, respond = dict(scope.get("headers", ())), app
        if headers.get(b"authorization") == b"Bearer wrong":
            respond = Response(status_code=401)
        elif headers.get(b"authorization") != b"Bearer good" and b"mcp-name" in headers:
            respond = Response(status_code=504)  # Only a call has that header.
        await respond(scope, receive, send)

    http = uvicorn.Server(uvicorn.Config(guarded, port=0, log_config=None))
    serving = asyncio.create_task(http.serve())
    try:
        await until(lambda: http.started)
        yield f"http://127.0.0.1:{http.servers[0].sockets[0].getsockname()[1]}/mcp"
    finally:
        http.should_exit = True
        await serving


@pytest.mark.parametrize(
    ("token", "step", "said"),
    [
        ("good", call("mcp__shop__sizes", sku="A-1"), "3\n40"),
        ("slow", call("mcp__shop__sizes", sku="A-1"), "took effect before you repeat it."),
        ("wrong", call("find_tools", query="sizes"), "Put its token in `headers`."),
    ],
)
async def test_an_http_server_gets_its_headers_and_its_failures_are_explained(
    start, configure, monkeypatch, token, step, said
):
    monkeypatch.setenv("TOKEN", token)
    monkeypatch.setattr("surefoot.tools.mcp.transports.HTTP_LISTEN_SECONDS", 0.3)
    async with current_protocol_server() as url:
        headers = {"Authorization": "Bearer ${env:TOKEN}"}
        configure(shop={"type": "streamable-http", "url": url, "headers": headers})
        harness, model = await start([step, "Done."])
        assert (await harness.run("Go", yes=True)).status == "completed"
    assert last(model)[0].text.endswith(said)


async def test_a_key_that_a_tool_repeats_in_its_error_is_masked(start, configure, toy):
    configure(toy=toy.entry(env={"TOY_KEY": "dummy-secret-value"}))
    said = [{"type": "text", "text": "401 for the key dummy-secret-value"}]
    harness, model = await start([call("mcp__toy__result", content=said, isError=True), "No."])
    await harness.run("Go")
    assert "401 for the key ***" in last(model)[0].text


async def test_a_key_in_a_url_is_masked_in_the_report_of_a_failure(start, configure, caplog):
    async with current_protocol_server() as url:
        configure(shop={"url": url.replace("/mcp", "/dummy-path/sse?key=dummy-key")})
        harness, model = await start([call("find_tools", query="sizes"), "Done."])
        await harness.run("Go")
    assert "404" in last(model)[0].text
    warnings = [record.getMessage() for record in caplog.records if record.name == "surefoot"]
    assert "dummy" not in last(model)[0].text + "".join(warnings)
