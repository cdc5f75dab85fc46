import re
import threading
from concurrent.futures import ThreadPoolExecutor

import anthropic
import httpx2
import openai
import pytest

from surefoot.testing import LoopbackProvider, Reply, call

CHAT, MESSAGES, RESPONSES = "chat/completions", "messages", "responses"
USER = {"role": "user", "content": "Go"}
STEP = Reply("Looking.", (call("f", a=1),), opaque={"reasoning_content": "Hm"})


def post(provider, path, messages=(USER,), **fields):
    body = {"model": "x", "stream": True, "max_tokens": 9, "messages": messages, **fields}
    if path == RESPONSES:
        body = {"model": "x", "stream": True, "store": False, "input": messages, **fields}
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


def test_openais_own_client_reads_the_stream_of_responses():
    with (
        LoopbackProvider([STEP]) as provider,
        openai.OpenAI(base_url=provider.url, api_key="dummy") as client,
        client.responses.stream(model="x", input="Go", store=False) as stream,
    ):
        reasoning, message, use = stream.get_final_response().output
    assert reasoning.encrypted_content
    assert (message.content[0].text, use.arguments) == ("Looking.", '{"a": 1}')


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
TOOLS = [{"name": "f", "input_schema": {"type": "object"}}]
CLAUDE = "claude-sonnet-5-5"
REASONING = {"type": "reasoning", "id": "rs_1", "encrypted_content": "e30="}
SAID = {"role": "assistant", "content": "Hi", "phase": "final_answer"}


def function(**schema):
    return {"name": "f", "parameters": {"type": "object", **schema}}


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
        (MESSAGES, {"tools": [{"name": "f", "input_schema": {}}]}, "type object"),
        (CHAT, {"tools": [{"function": function(anyOf=[])}]}, "anyOf at its root"),
        (CHAT, {"tools": [{"function": function(enum=[])}]}, "enum at its root"),
        (CHAT, {"tools": [{"function": function(properties={"a": {"type": "array"}})}]}, "items"),
        (RESPONSES, {"store": True}, "store"),
        (RESPONSES, {"tools": [function()]}, "strict"),
        (RESPONSES, {"max_output_tokens": 15}, ">= 16"),
        (RESPONSES, {"messages": [USER, REASONING, USER]}, "following item"),
        (RESPONSES, {"messages": [USER, REASONING, SAID | {"phase": None}, USER]}, "phase"),
        (
            RESPONSES,
            {"messages": [USER, {"type": "reasoning", "id": "rs_1"}, SAID, USER]},
            "not found",
        ),
        (
            RESPONSES,
            {"messages": [USER, REASONING | {"encrypted_content": "e3"}, SAID, USER]},
            "verified",
        ),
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


@pytest.mark.parametrize(
    ("path", "fields", "reason"),
    [
        (CHAT, {"model": "gpt-5.6-sol", "tools": [{"function": function()}]}, "use /v1/responses"),
        (
            MESSAGES,
            {"model": CLAUDE, "tools": TOOLS, "tool_choice": {"type": "any"}},
            "not supported",
        ),
        (MESSAGES, {"model": "claude-haiku-4-5", "max_tokens": 64_001}, "maximum"),
    ],
)
def test_what_a_model_does_not_support_is_a_400_but_no_fault_of_the_clients(path, fields, reason):
    with LoopbackProvider(["Hi"]) as provider:
        response = post(provider, path, **fields)
    assert (response.status_code, reason in response.text, provider.refusals) == (400, True, [])


@pytest.mark.parametrize(
    ("change", "without", "status"),
    [
        ({}, [], 200),
        ({"system": "New."}, [], 400),
        ({"tools": TOOLS}, [], 400),
        ({"tools": TOOLS}, [1, 3, 5], 200),
        ({}, [1], 200),
        ({}, [3], 400),
    ],
)
def test_claudes_thinking_is_bound_to_what_came_before_it(change, without, status):
    history = [USER]
    with (
        LoopbackProvider(lambda _: "Hi") as provider,
        anthropic.Anthropic(base_url=provider.url.removesuffix("/v1"), api_key="dummy") as client,
    ):
        for _ in range(3):
            with client.messages.stream(model=CLAUDE, max_tokens=9, messages=history) as stream:
                thinking, _ = stream.get_final_message().content
            blocks = [thinking.model_dump(), {"type": "text", "text": "Hi"}]
            history += [{"role": "assistant", "content": blocks}, USER]
        for index in without:
            del history[index]["content"][0]
        assert post(provider, MESSAGES, history, model=CLAUDE, **change).status_code == status
    assert ("bound to a different conversation" in str(provider.refusals)) == (status == 400)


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
