"""Calls in the models' own tags, as a server that failed to parse them passes them on."""

import json
import random

import pytest

from surefoot.kernel.model import ToolSpec
from surefoot.models.local.text_tools import text_before_call
from surefoot.models.text_calls import parse_text_calls
from surefoot.testing import Outcome, Reply, call

STRING = {"type": "string"}
PROPERTIES = {"path": STRING, "text": STRING, "line": {"type": "integer"}}
TOOLS = [ToolSpec("ls", "", {}), ToolSpec("write", "", {"properties": PROPERTIES})]
ARGUMENTS = {"path": "12", "line": 3}
JSON = json.dumps(ARGUMENTS)


def qwen(name="write", **values):
    parameters = "".join(f"<parameter={k}>\n{v}\n</parameter>\n" for k, v in values.items())
    return f"<function={name}>\n{parameters}</function>"


def invoke(prefix, wrapper):
    return (
        f'<{wrapper}>\n<{prefix}invoke name="write">\n'
        f'<{prefix}parameter name="path" string="true">12</{prefix}parameter>\n'
        f'<{prefix}parameter name="line">3</{prefix}parameter>\n</{prefix}invoke>\n</{wrapper}>'
    )


QWEN = qwen(**ARGUMENTS)
WRITTEN = {
    "Qwen": f"<tool_call>\n{QWEN}\n</tool_call>",
    "Qwen, bare": QWEN,
    "Qwen, not opened": f"{QWEN}\n</tool_call>",
    "Qwen, on one line": QWEN.replace("\n", ""),
    "Qwen, CRLF": QWEN.replace("\n", "\r\n"),
    "Qwen, values not closed": QWEN.replace("</parameter>\n", ""),
    "Qwen, call not closed": QWEN.replace("</function>", ""),
    "Qwen, nothing closed": "<tool_call>\n<function=write>\n<parameter=path>\n12\n"
    "<parameter=line>\n3",
    "Qwen, nothing closed on one line": "<function=write><parameter=path>12<parameter=line>3",
    "Hermes": f'<tool_call>\n{{"name": "write", "arguments": {JSON}}}\n</tool_call>',
    "Hermes, fenced": f'<tool_call>```json\n{{"name": "write", "arguments": {JSON}}}\n```'
    "</tool_call>",
    "Llama": f"<function=write>{JSON}</function>",
    "MiniMax": invoke("", "minimax:tool_call"),
    "Llama, built-in": f'<|python_tag|>{{"name": "write", "parameters": {JSON}}}<|eom_id|>',
    "MiniMax M3": '<tool_call>\n<invoke name="write"><path>12</path><line>3</line></invoke>\n'
    "</tool_call>".replace("<", "]<]minimax[>[<"),
    "DeepSeek R1": "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>write\n"
    f"```json\n{JSON}\n```<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
    "DSML": invoke("｜DSML｜", "｜DSML｜tool_calls"),
    "DSML 4.1": invoke("｜｜DSML｜｜ ", "｜｜DSML｜｜ calls"),
    "GLM": "<tool_call>write\n<arg_key>path</arg_key>\n<arg_value>12</arg_value>"
    "<arg_key>line</arg_key><arg_value>3</arg_value>\n</tool_call>",
    "Kimi K2": "<|tool_calls_section_begin|><|tool_call_begin|>functions.write:0"
    f"<|tool_call_argument_begin|>{JSON}<|tool_call_end|><|tool_calls_section_end|>",
    "Kimi K3": '<|open|>tools<|sep|><|open|>call tool="write" index="1"<|sep|>'
    '<|open|>argument key="path" type="string"<|sep|>12<|close|>argument<|sep|>'
    '<|open|>argument key="line" type="number"<|sep|>3<|close|>argument<|sep|>'
    "<|close|>call<|sep|><|close|>tools<|sep|>",
    "DeepSeek V3.1": f"<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>write<｜tool▁sep｜>{JSON}"
    "<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
    "Mistral": f"[TOOL_CALLS]write[ARGS]{JSON}",
    "Mistral, a list": f'[TOOL_CALLS] [{{"name": "write", "arguments": {JSON}}}]',
    "gpt-oss": "<|channel|>analysis<|message|>Write.<|end|><|start|>assistant<|channel|>commentary"
    f" to=functions.write <|constrain|>json<|message|>{JSON}<|call|>",
}
every_syntax = pytest.mark.parametrize("written", WRITTEN.values(), ids=list(WRITTEN))


def parse(text, tools=TOOLS):
    reply = parse_text_calls(Reply(text), tools)
    return reply.text, [json.loads(call.arguments) for call in reply.calls]


@every_syntax
def test_it_is_a_call_alone_after_prose_in_a_row_and_fenced_alone(written):
    assert parse(written) == parse(f"```xml\n{written}\n```") == ("", [ARGUMENTS])
    assert parse(f"I use `ls`. {written}\n{written}") == ("I use `ls`.", [ARGUMENTS] * 2)


@every_syntax
def test_it_stays_text_if_it_is_quoted_or_its_tool_is_not_on_offer(written):
    for text in (
        f"It looks like this:\n````\n{written}\n````\nSee?",
        f"~~~\n{written}\n~~~\nThat is the form.",
        f"Write ``{written.replace(chr(10), '')}`` for that.",
        "\n".join(f"> {line}" for line in written.splitlines()),
        written.replace("write", "erase"),
    ):
        assert parse(text) == (text, [])


@every_syntax
def test_it_is_a_call_wherever_it_is_cut_off_and_none_of_it_is_streamed(written):
    named = written.index("write") + len("wr")
    for length in range(1, len(written)):
        text = f"On it.\n{written[:length]}"
        assert text_before_call(text) == "On it."
        if length >= named:
            [call] = parse_text_calls(Reply(text, cut_off=True), TOOLS).calls
            assert call.name == "write", text


@pytest.mark.parametrize("text", ["<tool_call>", "<tool_call>\n<func", '<tool_call>{"na'])
def test_a_call_that_is_cut_off_before_its_name_is_no_answer(text):
    assert parse_text_calls(Reply(f"On it. {text}", cut_off=True), TOOLS).calls


@pytest.mark.parametrize("cut_off", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Qwen opens with <function=ls> and closes with </function>.",
        "The <tool_call> tag is how a model",
        f"Like `{QWEN}`, you see.",
        qwen("erase", text=QWEN),
    ],
)
def test_a_tag_that_is_only_mentioned_stays_text(text, cut_off):
    reply = Reply(text, cut_off=cut_off)
    assert parse_text_calls(reply, TOOLS) is reply


@pytest.mark.parametrize("name", ["Qwen, on one line", "Llama", "Mistral", "Kimi K2"])
@pytest.mark.parametrize(
    "frame",
    [
        'The file holds one line, "{}", which I did not run.',
        "A call such as {} would write it.",
        "文件里写着{}，我没有执行。",
        "{} is what it looks like.",
        "Look: **{}**",
        "| Qwen | {} |",
        '{{"line": "{}"}}',
        "It reads:\n\n    {}\n\nThat is all.",
        "<pre>\n{}\n</pre>",
        "1. Like so:\n  ~~~\n  {}\n  ~~~",
    ],
)
def test_a_whole_call_inside_a_sentence_or_a_block_of_code_stays_text(frame, name):
    text = frame.format(WRITTEN[name])
    assert parse(text) == (text, [])


@every_syntax
def test_a_call_that_the_model_has_read_in_a_file_is_a_quotation(written):
    history = [Outcome(call("read"), f"# Notes\n{written}\n")]
    assert not parse_text_calls(Reply(f"It says:\n\n{written}"), TOOLS, history).calls
    assert parse_text_calls(Reply(written), TOOLS, [Reply(written)]).calls


def test_prose_around_calls_is_kept():
    assert parse(f"A.\n{qwen('ls')}\nB.\n<tool_call>ls</tool_call>") == ("A.\n\nB.", [{}, {}])
    assert parse(f"{QWEN.removesuffix('</function>')}Done.") == ("Done.", [ARGUMENTS])
    assert parse("<function=write>\n<parameter=path>\na\n</function> Done.")[1] == [{"path": "a"}]
    assert parse(f"I will write it {WRITTEN['Qwen, on one line']}")[1] == [ARGUMENTS]
    assert parse(f"```py\nx = 1\n{QWEN}") == ("```py\nx = 1", [ARGUMENTS])


@pytest.mark.parametrize(
    "text", ["The tag is <function=ls>", "Write <function=write> <parameter=path> and the value"]
)
def test_an_unclosed_tag_that_ends_a_sentence_stays_text(text):
    assert parse(text) == (text, [])


def test_arguments_in_no_known_form_reach_the_tool_as_written():
    [call] = parse_text_calls(Reply("<function=ls>\n<path>a</path>\n</function>"), TOOLS).calls
    assert call.arguments == "<path>a</path>"


def test_a_string_keeps_its_whitespace_and_the_tags_inside_it():
    pieces = [
        *("", "  indented\t", '{"a": 1}', "null", "```", "龙 &amp; <b>", "a </parameter> b"),
        *("Use `<parameter=line>` and `</function>`.", "<function=ls> lists.", "</function>"),
        *(WRITTEN["Qwen"], WRITTEN["Qwen, on one line"], WRITTEN["GLM"], WRITTEN["Hermes"]),
        '<bean>\n  <parameter name="a">1</parameter>\n  <parameter name="b">2</parameter>\n</bean>',
    ]
    chance = random.Random(1)
    for _ in range(300):
        values = {"text": "\n".join(chance.choices(pieces, k=chance.randint(1, 4))), "line": 1}
        assert parse(f"{qwen(**values)}\n{QWEN}") == ("", [values, ARGUMENTS])
    for text in ("Use <parameter=line> here.", "End with\n</parameter>\n</function>\nand stop."):
        assert parse(qwen(text=text)) == ("", [{"text": text}])


def test_a_template_that_pads_no_value_loses_no_newline():
    written = '<invoke name="write"><parameter name="text">\na\n</parameter></invoke>'
    assert parse(written) == ("", [{"text": "\na\n"}])


@pytest.mark.parametrize(
    ("schema", "text", "value"),
    [
        (STRING, "None", "None"),
        ({"type": "boolean"}, "True", True),
        ({"type": "boolean"}, "maybe", "maybe"),
        ({"type": "integer"}, " 5.0 ", 5),
        ({"type": "number"}, "NaN", "NaN"),
        ({"type": ["string", "null"]}, "12", "12"),
        ({"type": "string", "nullable": True}, "None", None),
        ({"anyOf": [STRING, {"type": "integer"}]}, "7", 7),
        ({"anyOf": [STRING, {"type": "integer"}]}, "007", "007"),
        ({"oneOf": [STRING, {"type": "array"}]}, '"a"', '"a"'),
        ({"type": "array"}, "['a', True, None]", ["a", True, None]),
        ({"type": "array"}, "[" * 5000, "[" * 5000),
        ({"type": "object"}, "{1, 2}", "{1, 2}"),
        ({"enum": ["1", "2"]}, "1", "1"),
        ({"$ref": "#/$defs/loop"}, '{"a": "\\ud83d"}', {"a": "\ud83d"}),
        ({"$ref": "#/$defs/loop"}, "1", "1"),
        (True, "[1]", [1]),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_a_value_takes_the_type_that_its_schema_gives(schema, text, value):
    loop = {"anyOf": [{"$ref": "#/$defs/loop"}, {"type": "object"}]}
    tool = ToolSpec("write", "", {"properties": {"a": schema}, "$defs": {"loop": loop}})
    [arguments] = parse(qwen(a=text), [tool])[1]
    assert repr(arguments) == repr({"a": value})
