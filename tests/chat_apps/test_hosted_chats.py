"""The chat endpoints behind a proxy, and beside a worker."""

import asyncio
import json
import re

import httpx2
import openai
import pytest
from cluster import TOKEN, Cluster
from support import cast, held

from surefoot.chat_apps import cancellable_response
from surefoot.kernel.errors import BadInput
from surefoot.server.app import create_app
from surefoot.testing import LoopbackProvider, call

WRITE = call("fs_write_file", path="a.txt", content="One")


async def test_a_silent_stream_is_kept_alive_and_its_links_have_the_public_url(start, monkeypatch):
    pinged = asyncio.Event()
    harness, _ = await start(cast(main=[WRITE, held(pinged, "Done.")]))
    monkeypatch.setattr(cancellable_response, "PING_SECONDS", 0.01)
    monkeypatch.setenv("SUREFOOT_PUBLIC_URL", "box.example")
    with pytest.raises(BadInput, match="SUREFOOT_PUBLIC_URL"):
        create_app(harness._core, TOKEN)
    monkeypatch.setenv("SUREFOOT_PUBLIC_URL", "https://box.example/")
    app = create_app(harness._core, TOKEN)

    async def proxy(scope, receive, send):
        async def forward(message):
            if message.get("body") == b": ping\n\n":
                pinged.set()
            await send(message)

        await app(scope, receive, forward)

    body = {"model": "main", "messages": [{"role": "user", "content": "Go"}], "stream": True}
    async with (
        asyncio.timeout(60),
        httpx2.AsyncClient(transport=httpx2.ASGITransport(proxy)) as web,
    ):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        stream = await web.post("http://localhost/v1/chat/completions", json=body, headers=headers)
        [url] = re.findall(r"https://box.example/files/[^)]+", stream.text)
        assert (await web.get(url)).text == "One"


def test_both_protocols_work_while_another_process_advances_the_run(
    postgres, cli, tmp_path, hold, monkeypatch
):
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", url := postgres.database())
    cli("config", "set", "runtime.runsPerWorker", 1)
    choose = call("confirm_choice", question="Which?", options=["red", "blue"])
    script = cast(
        main=[choose, WRITE, words := "It is written, word by word."],
        explore=lambda _: hold("Late."),
    )
    with LoopbackProvider(script) as provider, Cluster(tmp_path, url, provider.url) as cluster:
        server = cluster.start("serve").ready()
        server.send("Fill the server's one place.", agent="explore")
        hold.reached.wait(60)
        worker = cluster.start("worker").ready()
        root = server.api.base_url.join("/")

        def complete(*turns):
            roles = ("user", "assistant")
            messages = [{"role": roles[n % 2], "content": x} for n, x in enumerate(turns)]
            with openai.OpenAI(base_url=root.join("v1"), api_key=TOKEN) as client:
                chunks = client.chat.completions.create(
                    model="main", messages=messages, stream=True
                )
                return "".join(chunk.choices[0].delta.content or "" for chunk in chunks)

        [link] = re.findall(
            rf"\A{words}\n\n- \[a.txt\]\((.+)\)", complete("Go", complete("Go"), "1")
        )

        def run(*messages, **fields):
            asked = {"threadId": "t", "runId": "r", "protocolVersion": "1.0", "messages": messages}
            stream = server.api.post(root.join("ag-ui/main"), json=asked | fields).text
            return json.loads(stream.rpartition("data: ")[2])

        [card] = run(go := {"id": "1", "role": "user", "content": "Go"})["outcome"]["interrupts"]
        answer = {"interruptId": card["id"], "status": "resolved", "payload": "1"}
        done = run(go, {"id": "2", "role": "assistant"}, resume=[answer])

        assert httpx2.get(link).text == httpx2.get(done["result"]["files"]["a.txt"]).text == "One"
        assert len(list(worker.home.glob("workspaces/*/a.txt"))) == 2
        hold.release()


def test_either_database_keeps_bookmarks_and_forgets_them_with_the_chat(served_on_each):
    served = served_on_each

    def conversation_of(*texts):
        turns = [{"role": ("user", "assistant")[n % 2], "content": x} for n, x in enumerate(texts)]
        asked = {"model": "main", "messages": turns}
        served.api.post(f"{served.url}/v1/chat/completions", json=asked).raise_for_status()
        return served.api.get("/conversations").json()[0]["id"]

    with LoopbackProvider(lambda _: "Yes.") as provider:
        served.use(provider)
        first = conversation_of("a")
        assert conversation_of("a", "Yes.", "b") == first
        assert conversation_of("a", "Yes.", "c") != first
        served.api.delete(f"/conversations/{first}").raise_for_status()
        assert conversation_of("a", "Yes.", "b", "Yes.", "d") != first
    metrics = served.api.get(f"{served.url}/metrics").text.splitlines()
    assert {"surefoot_conversations 2.0", 'surefoot_runs{status="completed"} 4.0'} <= set(metrics)
