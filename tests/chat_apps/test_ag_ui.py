"""With the official client, which checks each event's fields and the order of all."""

import base64
import json
import os
import subprocess
from pathlib import Path
from uuid import uuid4

import httpx2
import pytest
from support import cast, heard, npm_install, wait_for

from surefoot.testing import Fault, call

PROJECT = Path(__file__).parents[1] / "agui"


@pytest.fixture(scope="module")
def node():
    npm_install(PROJECT, "--ignore-scripts")
    with subprocess.Popen(
        ["node", PROJECT / "client.js"],
        env={"PATH": os.environ["PATH"]},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        yield process


@pytest.fixture
def run(node, served):
    """One thread's next run."""
    where = {"url": f"{served.url}/ag-ui/main", "headers": served.headers, "thread": str(uuid4())}

    def run(content=None, refused=False, **parameters):
        print(json.dumps({**where, "content": content, **parameters}), file=node.stdin, flush=True)
        done = json.loads(node.stdout.readline())
        assert refused or (done["error"], done["warnings"]) == (None, [])
        return done | {"last": done["events"] and done["events"][-1]}

    return run


def answering(done, payload, status="resolved"):
    [interrupt] = done["last"]["outcome"]["interrupts"]
    return [{"interruptId": interrupt["id"], "status": status, "payload": payload}]


def test_words_tool_calls_files_and_usage_reach_the_client(run, served, model):
    provider = model(
        [call("fs_write_file", path="表 1.txt", content="一"), "写好了。\u2028好", "Two."]
    )
    done = run("写", context=[{"description": "Page", "value": "orders"}])

    _, calling, result, said, links = done["messages"]
    assert calling["toolCalls"][0]["function"]["name"] == "fs_write_file"
    assert result["toolCallId"] == calling["toolCalls"][0]["id"]
    assert said["content"] == "写好了。\u2028好"
    url = done["last"]["result"]["files"]["表 1.txt"]
    assert url in links["content"] and httpx2.get(url).text == "一"
    conversation = done["last"]["result"]["conversation"]
    usage = served.settle(conversation)["usage"]
    assert done["last"]["usage"][0]["inputTokens"] == usage["input_tokens"]
    assert "Page: orders" in heard(provider.requests[0])
    assert run("Again")["last"]["result"]["conversation"] == conversation


@pytest.mark.parametrize(
    ("payload", "status", "said"),
    [
        ({"approved": True}, "resolved", "42"),
        (False, "resolved", "refused"),
        ({}, "cancelled", "refused"),
    ],
)
def test_a_childs_approval_is_an_interrupt(run, model, payload, status, said):
    def last(request):
        return request.messages[-1].text

    delegate = call("delegate_task", profile="coder", task="Count")
    model(cast(main=[delegate, last], coder=[call("shell", command="echo $((6*7))"), last]))
    waiting = run("Count")
    assert "echo $((6*7))" in waiting["last"]["outcome"]["interrupts"][0]["message"]
    assert [x["name"] for x in waiting["events"] if x["type"] == "SUBAGENT_STARTED"] == ["coder"]

    done = run(resume=answering(waiting, payload, status))
    assert said in done["messages"][-1]["content"]
    assert done["last"]["outcome"] == {"type": "success"}


def test_a_file_alone_leads_to_a_choice_and_a_document(run, model):
    facts = "The ferry carried 4,200 passengers across the harbour in March."
    model(cast(main="Working.", material=facts, writer=f"# Ferry\n\n{facts * 9}", alone=facts))
    source = {
        "type": "data",
        "value": base64.b64encode(facts.encode()).decode(),
        "mimeType": "text/plain",
    }
    waiting = run([{"type": "document", "source": source, "metadata": {"filename": "ferry.txt"}}])
    [interrupt] = waiting["last"]["outcome"]["interrupts"]
    option = interrupt["responseSchema"]["properties"]["answer"]["examples"][0]

    [(path, url)] = run(resume=answering(waiting, {"answer": option}))["last"]["result"][
        "files"
    ].items()
    assert path.endswith(".docx") and httpx2.get(url).content.startswith(b"PK")


def test_regenerating_forks_and_the_thread_follows_the_fork(run, model):
    provider = model(["One.", "Two.", "Deux.", "Trois."])
    first = run("1")["last"]["result"]["conversation"]
    run("2")
    forked = run(keep=3)["last"]["result"]["conversation"]
    assert run("3")["last"]["result"]["conversation"] == forked != first
    assert [m.text for m in provider.requests[-1].messages] == ["1", "One.", "2", "Deux.", "3"]


def test_a_failure_is_a_run_error_and_a_wrong_token_is_refused(run, model):
    model([Fault(401, "Incorrect API key.")])
    last = run("Hi", refused=True)["last"]
    assert last["type"] == "RUN_ERROR" and "Incorrect API key" in last["message"]
    assert "401" in run("Hi", refused=True, thread="other", headers={})["error"]


def test_aborting_cancels_the_work(run, served, model, hold):
    model(lambda request: hold("Late."))
    run("Think", hangUpAt="RUN_STARTED", refused=True)
    wait_for(lambda: served.api.get("/conversations").json()[0]["status"] == "cancelled")


def test_a_client_from_before_outcomes_does_not_take_a_cancelled_run_for_done(served, model):
    def cancel(request):
        [listing] = served.api.get("/conversations").json()
        served.api.post(f"/cancel/{listing['id']}").raise_for_status()
        return "Late."

    model(cancel)
    messages = [{"id": "1", "role": "user", "content": "Go"}]
    asked = {"threadId": "stopped", "runId": "run", "messages": messages}
    stream = served.api.post(f"{served.url}/ag-ui/main", json=asked).text
    last = json.loads(stream.strip().rpartition("data: ")[2])
    assert (last["type"], last.get("code")) == ("RUN_ERROR", "cancelled")


def test_a_client_from_before_interrupts_gets_the_card_in_words(served, model):
    model(cast(main=[call("confirm_choice", question="Which?", options=["red", "blue"]), heard]))

    def run(*texts):
        roles = ["user", "assistant"]
        messages = [{"id": str(n), "role": roles[n % 2], "content": x} for n, x in enumerate(texts)]
        asked = {"threadId": "old", "runId": "run", "messages": messages}
        stream = served.api.post(f"{served.url}/ag-ui/main", json=asked).text
        events = [json.loads(x.removeprefix("data: ")) for x in stream.split("\n\n") if x]
        assert "outcome" not in events[-1]
        return "".join(x["delta"] for x in events if x["type"] == "TEXT_MESSAGE_CONTENT")

    assert "1. red\n2. blue" in (question := run("Paint"))
    assert "The user chose: blue" in run("Paint", question, "2")
