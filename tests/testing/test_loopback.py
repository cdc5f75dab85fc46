import re
import threading
from concurrent.futures import ThreadPoolExecutor

import anthropic
import httpx2
import openai
import pytest

from surefoot.testing import LoopbackProvider, Reply, call

CHAT, MESSAGES = "chat/completions", "messages"
USER = {"role": "user", "content": "Go"}
STEP = Reply("Looking.", (call("f", a=1),), opaque={"reasoning_content": "Hm"})


def post(provider, path, messages=(USER,), **fields):
    body = {"model": "x", "stream": True, "max_tokens": 9, "messages": messages, **fields}
    return httpx2.post(f"{provider.url}/{path}", json=body, verify=False)


def calling(arguments="{}"):
    function = {"name": "f", "arguments": arguments}
    return {"role": "assistant", "tool_calls": [{"id": "1", "function": function}]}


def test_openais_own_client_reads_the_stream():
    with (
        LoopbackProvider([STEP]) as provider,
        openai.OpenAI(base_url=provider.url, api_key="dummy") as client,
        client.chat.completions.stream(model="x", messages=[USER]) as stream,
    ):
        message = stream.get_final_completion().choices[0].message
    assert (message.content, message.tool_calls[0].function.arguments) == ("Looking.", '{"a": 1}')


def test_anthropics_own_client_reads_the_stream():
    with (
        LoopbackProvider([STEP]) as provider,
        anthropic.Anthropic(base_url=provider.url.removesuffix("/v1"), api_key="dummy") as client,
        client.messages.stream(model="x", max_tokens=9, messages=[USER]) as stream,
    ):
        thinking, text, use = stream.get_final_message().content
    assert thinking.signature
    assert (text.text, use.input) == ("Looking.", {"a": 1})


RESULT = {"role": "tool", "tool_call_id": "1", "content": "Done"}
USE = {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "f", "input": {}}]}
FORGED = {"role": "assistant", "content": [{"type": "thinking", "thinking": "", "signature": ""}]}
TOOLS = [{"name": "f", "input_schema": {}}]


@pytest.mark.parametrize(
    ("path", "fields", "reason"),
    [
        (CHAT, {"messages": [USER, calling(), USER]}, "no result"),
        (CHAT, {"messages": [USER, RESULT]}, "follows no call"),
        (CHAT, {"messages": [USER, *[calling(), RESULT] * 2]}, "used twice"),
        (CHAT, {"messages": [USER, calling("{"), RESULT]}, "must be JSON"),
        (CHAT, {"messages": [USER, {"role": "assistant", "content": ""}, USER]}, "have content"),
        (CHAT, {"messages": [USER, USER]}, "alternate"),
        (CHAT, {"messages": [{}]}, "malformed"),
        (CHAT, {"temperature": None}, "must not be null"),
        (CHAT, {"tools": []}, "must not be empty"),
        (CHAT, {"tool_choice": {"function": {"name": "g"}}}, "not on offer"),
        (MESSAGES, {"messages": [USER, USE, USER], "tools": TOOLS}, "no result"),
        (MESSAGES, {"messages": [USER, USE, USER]}, "must define tools"),
        (MESSAGES, {"messages": [{"role": "user", "content": " "}]}, "blank"),
        (MESSAGES, {"messages": [USER, FORGED, USER]}, "signature"),
        (MESSAGES, {"tools": TOOLS, "tool_choice": {"type": "tool", "name": "g"}}, "not on offer"),
    ],
)
def test_a_malformed_request_gets_a_400_and_its_reason_is_kept(path, fields, reason):
    with LoopbackProvider(["Hi"]) as provider:
        response = post(provider, path, **fields)
    assert response.status_code == 400
    assert provider.refusals == [response.json()["error"]["message"]]
    assert reason in provider.refusals[0]


@pytest.mark.parametrize("path", [CHAT, MESSAGES])
def test_a_reply_sent_back_without_its_reasoning_is_refused(path):
    with LoopbackProvider([Reply("Hi", opaque={"reasoning_content": "Hm"})]) as provider:
        post(provider, path)
        response = post(provider, path, [USER, {"role": "assistant", "content": "Hi"}, USER])
    assert "passed back unchanged" in response.text


def test_a_blocked_script_does_not_hold_up_other_requests():
    everyone = threading.Barrier(4, timeout=20)
    with (
        LoopbackProvider(lambda _: str(everyone.wait())) as provider,
        ThreadPoolExecutor(4) as pool,
    ):
        statuses = list(pool.map(lambda _: post(provider, CHAT).status_code, range(4)))
    assert statuses == [200] * 4


def test_an_exception_in_the_script_fails_the_test_that_wrote_it():
    with pytest.raises(ZeroDivisionError), LoopbackProvider(lambda _: 1 / 0) as provider:
        assert post(provider, CHAT).status_code == 400


@pytest.mark.parametrize("path", [CHAT, MESSAGES])
@pytest.mark.parametrize(("repeats", "distinct"), [(False, 2), (True, 1)])
def test_call_ids_are_repeated_only_when_asked(path, repeats, distinct):
    with LoopbackProvider([call("f"), call("f")], repeats_ids=repeats) as provider:
        streams = [post(provider, path).text for _ in range(2)]
    assert len(set(re.findall(r"(?:toolu|call)_\d+", "".join(streams)))) == distinct
