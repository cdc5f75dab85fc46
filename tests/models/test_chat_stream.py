import json
from dataclasses import astuple

import pytest

A, B = '{"a": 1}', '{"b": 2}'


def part(arguments, name=None, **fields):
    return {"tool_calls": [{**fields, "function": {"name": name, "arguments": arguments}}]}


TWO_CALLS = {
    "no index": [part(A, "f", id="1"), part("", "f", id="2"), part(B)],
    "no index and no id": [part(A, "f"), part(B, "f")],
    "index always 0": [part(A, "f", index=0, id="1"), part(B, "f", index=0, id="2")],
    "same id": [part(A, "f", index=0, id="1"), part(B, "f", index=1, id="1")],
    "same index and id": [part(x, "f", index=0, id="1") for x in (A, "", B)],
    "interleaved": [
        part(A[:3], "f", index=1),
        part(B[:3], "f", index=2),
        part(A[3:], index=1),
        part(B[3:], index=2),
    ],
    "name in every piece": [part(x, "f", index=0, id="1") for x in (A[:3], A[3:], B)],
    "new id in every piece": [part(A[:3], "f", id="1"), part(A[3:], id="2"), part(B, "f", id="3")],
    "empty name and id": [part(None, "f", id="1"), part(A, "", id=""), part(B, "f", id="2")],
    "name last": [part(A, index=0), part("", "f", index=0), part(B, "f", index=1)],
    "objects": [part({"a": 1}, "f", index=0), part({"b": 2}, "f", index=1)],
    "placeholder first": [part("{}", "f", index=0), part(A, index=0), part(B, "f", index=1)],
    "sent again whole": [part(A, "f", index=0), part(A, "f", index=0), part(B, "f", index=1)],
    "empty trailer": [part(A, "f", index=0), part(B, "f", index=1), part("", index=2)],
}


@pytest.mark.parametrize("quirk", TWO_CALLS)
async def test_two_calls_are_told_apart(canned, connect, quirk):
    canned.chat(*TWO_CALLS[quirk])
    reply = await (await connect("openai/x", canned)).ask()
    assert [(call.name, call.arguments) for call in reply.calls] == [("f", A), ("f", B)]


async def test_a_call_with_no_arguments_has_an_empty_object(canned, connect):
    canned.chat(part("", "f"))
    canned.messages({"type": "tool_use", "id": "t", "name": "f", "input": {}})
    for spec in ("openai/x", "anthropic/x"):
        assert (await (await connect(spec, canned)).ask()).calls[0].arguments == "{}"


async def test_a_stream_needs_neither_usage_nor_a_finish_reason(canned, connect):
    canned.events({"choices": []}, {"choices": [{"delta": {"content": "Hi"}}]}, "[DONE]")
    reply = await (await connect("openai/gpt-4o", canned)).ask()
    assert (reply.text, astuple(reply.usage)) == ("Hi", (0, 0, None))


async def test_comments_crlf_and_a_missing_done_do_no_harm(canned, connect):
    chunk = json.dumps({"choices": [{"delta": {"content": "Hi"}, "finish_reason": "stop"}]})
    canned.send(f": ping\r\n\r\ndata:\r\n\r\ndata:{chunk}\r\n\r\n".encode())
    assert (await (await connect("openai/x", canned)).ask()).text == "Hi"


async def test_content_may_come_as_parts_or_in_split_surrogates(canned, connect):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "Hi "}]
    canned.chat({"content": parts}, {"content": "\ud83d"}, {"content": "\ude00"})
    assert (await (await connect("openai/x", canned)).ask()).text == "Hi 😀"


async def test_an_event_may_be_larger_than_a_mebibyte(serve, connect, spec):
    text = "x" * 4_000_000
    assert (await (await connect(spec, serve(text))).ask()).text == text


async def test_a_server_may_ignore_stream(canned, connect):
    calls = part(A, "f")["tool_calls"] * 2
    canned.json({"choices": [{"message": {"content": "Hi", "tool_calls": calls}}]})
    use = {"type": "tool_use", "id": "t", "name": "f", "input": {"a": 1}}
    canned.json({"type": "message", "content": [{"type": "text", "text": "Hi"}, use, use]})
    for spec in ("openai/x", "anthropic/x"):
        reply = await (client := await connect(spec, canned)).ask()
        assert reply.text == client.streamed == "Hi"
        assert [call.arguments for call in reply.calls] == [A, A]
