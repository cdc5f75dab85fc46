import json

import pytest

from surefoot import tool
from surefoot.models.text_calls import parse_text_calls
from surefoot.testing import Reply, call


@tool
def f() -> None: ...


TOOLS = [f.spec]
F = '{"name": "f", "arguments": {"a": "```龙"}}'


@pytest.mark.parametrize(
    ("text", "count", "rest"),
    [
        (F, 1, ""),
        (f"```json\n{F}\n```", 1, ""),
        (f"[{F}, {F}]", 2, ""),
        (f"{F}\n{F}", 2, ""),
        (F.replace("arguments", "parameters"), 1, ""),
        (json.dumps({"name": "f", "arguments": '{"a": "```龙"}'}), 1, ""),
        (f"On it.\n<tool_call>\n{F}\n</tool_call><tool_call>{F}</tool_call>", 2, "On it."),
        (f"<tool_call>[{F}]", 1, ""),
    ],
)
def test_a_call_written_as_text_becomes_a_call(text, count, rest):
    reply = parse_text_calls(Reply(text), TOOLS)
    assert [json.loads(each.arguments) for each in reply.calls] == [{"a": "```龙"}] * count
    assert reply.text == rest


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Ada", "arguments": {}}',
        '{"name": "f", "age": 3}',
        '{"name": "f", "description": "", "parameters": {}}',
        f"You could write:\n```json\n{F}\n```",
        f"{F} is how it looks.",
        '<tool_call>{"name": "g", "arguments": {}}</tool_call>',
        "[]",
        "42",
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_anything_else_stays_text(text):
    reply = Reply(text)
    assert parse_text_calls(reply, TOOLS) is reply


@pytest.mark.parametrize("opening", ["<tool_call>", "<tool_call>["])
def test_a_tagged_call_that_does_not_parse_keeps_its_raw_arguments(opening):
    reply = parse_text_calls(
        Reply(opening + '{"name": "f", "arguments": {"a": 1', cut_off=True), TOOLS
    )
    assert (reply.calls[0].arguments, reply.cut_off) == ('{"a": 1', True)


def test_text_beside_a_real_call_is_left_alone():
    reply = Reply(F, (call("f"),))
    assert parse_text_calls(reply, TOOLS) is reply


async def test_a_hosted_models_text_becomes_a_call(serve, connect, spec):
    reply = await (await connect(spec, serve(F))).ask(tools=TOOLS)
    assert [each.name for each in reply.calls] == ["f"]
