"""What becomes of a small model's text, with the server's answers scripted."""

import json
from contextlib import AsyncExitStack

import httpx2
import pytest

from surefoot.kernel.model import ToolSpec
from surefoot.models.local.model import LocalModel
from surefoot.models.local.text_tools import signature
from surefoot.testing import Call, Outcome, Prompt, Reply, Request

PATH = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
READ = ToolSpec("read", "Read a file.", PATH)
CALL = '<tool_call>[{"name": "read", "arguments": {"path": "a"}}]</tool_call>'
PROPS = {
    "default_generation_settings": {"n_ctx": 8192},
    "chat_template_caps": {"supports_tools": True, "supports_tool_calls": False},
}


async def converse(messages, *answers, finish="stop", name="o/r"):
    """The reply, the text that was streamed, and the bodies that were sent."""
    bodies, deltas = [], []

    def answer(request):
        choices = [{"delta": {"content": letter}} for letter in answers[len(bodies)]]
        bodies.append(json.loads(request.content))
        choices.append({"delta": {}, "finish_reason": finish})
        events = "".join(f"data: {json.dumps({'choices': [choice]})}\n\n" for choice in choices)
        return httpx2.Response(200, text=events, headers={"content-type": "text/event-stream"})

    client = httpx2.AsyncClient(base_url="http://127.0.0.1", transport=httpx2.MockTransport(answer))
    model = LocalModel(name, client, PROPS, AsyncExitStack())
    reply = await model.reply(Request("Be brief.", messages, [READ]), deltas.append)
    return reply, "".join(delta.text for delta in deltas), bodies


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        (CALL, ""),
        (f"Let me look.\n\n{CALL}", "Let me look."),
        ('```json\n{"name": "read", "arguments": {"path": "a"}}\n```', ""),
    ],
)
async def test_a_call_is_not_streamed_as_text(written, spoken):
    reply, streamed, _ = await converse([Prompt("Go")], written)
    assert [(call.name, call.arguments) for call in reply.calls] == [("read", '{"path": "a"}')]
    assert streamed == reply.text == spoken


@pytest.mark.parametrize("text", ["a < b, and <tool> is a tag <", '{"answer": 1}', "\nHi\n"])
async def test_text_that_only_looked_like_a_call_is_streamed_in_the_end(text):
    reply, streamed, _ = await converse([Prompt("Go")], text)
    assert streamed == reply.text == text.strip()


async def test_a_call_that_is_cut_off_is_still_a_call():
    reply, streamed, _ = await converse([Prompt("Go")], CALL[:50], finish="length")
    assert ([call.name for call in reply.calls], reply.cut_off, streamed) == (["read"], True, "")


@pytest.mark.parametrize("idle", [CALL, "<tool_call>[]</tool_call>", CALL.replace("read", "fly")])
async def test_a_repeated_empty_or_unknown_call_is_asked_again_in_words(idle):
    call = Call("read", '{"path":"a"}')
    history = [Prompt("Go"), Reply(calls=(call,)), Outcome(call, "red")]

    reply, streamed, (first, second) = await converse(history, idle, "It is red.")

    assert (reply.text, reply.calls, streamed) == ("It is red.", (), "It is red.")
    assert [m["content"] for m in first["messages"][1:]] == ["Go", CALL, "read returned:\nred"]
    assert "grammar" in second.keys() - first.keys()


@pytest.mark.parametrize(
    ("name", "language", "max_tokens"),
    [
        ("ibm-granite/granite-3.3-2b-instruct", "the user's language", 1024),
        ("ibm-granite/granite-3.3-2b-instruct-GGUF:Q8_0", "the user's language", 1024),
        ("HuggingFaceTB/SmolLM2-1.7B-Instruct", "plain English", 600),
        ("o/r", "the user's language", 4096),
    ],
)
async def test_each_model_gets_its_own_prompt_and_reply_limit(name, language, max_tokens):
    _, _, (body,) = await converse([Prompt("Go")], "Gone.", name=name)
    assert language in body["messages"][0]["content"]
    assert body["max_tokens"] == max_tokens


def test_a_signature_has_the_types_and_the_first_paragraph():
    properties = {
        "options": {"type": "array", "items": {"type": "string"}},
        "mode": {"enum": ["one", "many"]},
        "limit": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        "file": PATH,
    }
    tool = ToolSpec(
        "ask", "Ask the\nuser.\n\nMore.", {"properties": properties, "required": ["options"]}
    )
    assert signature(tool) == (
        'ask(options: list[str], mode?: "one"|"many", limit?: int, file?: {path: str}): '
        "Ask the user."
    )
