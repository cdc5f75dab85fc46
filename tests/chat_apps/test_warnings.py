"""In this process, as a server's own agents cannot be made to warn at will."""

import json

import httpx2
import pytest
from cluster import TOKEN
from conversations.warning_agents import BOSS, warns

from surefoot.server.app import create_app
from surefoot.testing import call


@pytest.fixture
def serve(start):
    async def serve(script):
        harness, _ = await start(script, BOSS)
        transport = httpx2.ASGITransport(create_app(harness._core, TOKEN))
        headers = {"Authorization": f"Bearer {TOKEN}"}
        return httpx2.AsyncClient(transport=transport, base_url="http://localhost", headers=headers)

    return serve


def events_of(stream):
    return [json.loads(x[5:]) for x in stream.text.split("\n") if x.startswith("data: {")]


@pytest.mark.parametrize("stream", [False, True])
async def test_a_reply_ends_with_its_warnings_and_its_history_is_still_recognised(serve, stream):
    which = call("confirm_choice", question="Which?", options=["red", "blue"])
    script = [warns("a", "Odd: ![x](y)\n<b>."), which, which, warns("b", "Late."), "Done.", "Bye."]
    messages = []

    async def ask(text):
        messages.append({"role": "user", "content": text})
        body = {"model": "boss", "messages": messages, "stream": stream}
        response = await web.post("/v1/chat/completions", json=body)
        chunks = events_of(response) if stream else [response.json()]
        parts = (chunk["choices"][0]["delta" if stream else "message"] for chunk in chunks)
        messages.append(
            {"role": "assistant", "content": "".join(x.get("content", "") for x in parts)}
        )
        return messages[-1]["content"]

    warned = "**Warnings**\n\n- Odd: !\\[x\\](y) \\<b\\>."
    async with await serve(script) as web:
        assert (await ask("Go")).startswith(f"{warned}\n\nWhich?")
        assert (await ask("1")).startswith("Which?")
        assert await ask("2") == f"Done.\n\n{warned}\n- Late."
        assert await ask("Thanks") == "Bye."
        assert len((await web.get("/api/conversations")).json()) == 1


async def test_ag_ui_gets_warnings_as_a_message_headed_in_the_users_language(serve):
    messages = [{"id": "m", "role": "user", "content": "写报告"}]
    body = {"threadId": "t", "runId": "r", "messages": messages, "tools": [], "context": []}
    async with await serve([warns("a", "有误。"), "好了。"]) as web:
        events = events_of(await web.post("/ag-ui/boss", json=body))
    said = [event["delta"] for event in events if event["type"] == "TEXT_MESSAGE_CONTENT"]
    assert said[-1] == "**请注意**\n\n- 有误。"
