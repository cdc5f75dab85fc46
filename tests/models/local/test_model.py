"""The real llama.cpp, running the tiny model."""

import json
from dataclasses import astuple

import gguf
import pytest

from surefoot.kernel.errors import ContextOverflow
from surefoot.kernel.model import ToolSpec
from surefoot.models.local import model as model_module
from surefoot.models.local.convert import convert
from surefoot.testing import Outcome, Prompt

SIDE = {"type": "object", "properties": {"side": {"enum": ["left"]}}, "required": ["side"]}
TURN, WAIT = ToolSpec("turn", "Turn.", SIDE), ToolSpec("wait", "Wait.", {"type": "object"})
HERMES = """\
{%- if tools %}<|im_start|>system
{% for tool in tools %}{{ tool | tojson }}{% endfor %}<|im_end|>
{% endif %}
{%- for m in messages %}<|im_start|>{{ m.role }}
{{ m.content or '' }}
{%- for call in m.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""


@pytest.fixture
def tokens_read(monkeypatch):
    """For each reply, how much of the prompt was not in llama.cpp's cache."""
    counts = []

    def note(chunk):
        if "timings" in chunk:
            counts.append(chunk["timings"]["prompt_n"])

    monkeypatch.setattr(model_module, "raise_if_error", note)
    return counts


async def test_a_reply_streams_and_counts_the_whole_prompt_even_when_cached(connect, tiny):
    client = await connect(f"local/{tiny}", None)
    first = await client.ask(Prompt("Hi"), system="", tools=(), max_tokens=3)
    assert [(signal.type, signal.text) for signal in client.signals] == [("delta", "a")] * 3
    assert (first.text, first.cut_off) == ("aaa", True)
    second = await client.ask(Prompt("Hi"), system="", tools=(), max_tokens=3)
    assert astuple(first.usage) == astuple(second.usage) == (21, 3, 0.0)


async def test_a_prompt_beyond_the_window_that_the_model_was_trained_on_overflows(connect, tiny):
    client = await connect(f"local/{tiny}", None)
    assert client.model.window == 2048
    with pytest.raises(ContextOverflow):
        await client.ask(Prompt("x" * 2048), system="", tools=())


@pytest.mark.parametrize("template", [None, HERMES], ids=["spelled-out", "own-template"])
async def test_no_history_is_read_twice_for_another_agent_or_a_forced_call(
    template, connect, checkpoint, tmp_path, monkeypatch, tokens_read
):
    if template:
        add = gguf.GGUFWriter.add_chat_template
        monkeypatch.setattr(gguf.GGUFWriter, "add_chat_template", lambda w, _: add(w, template))
    convert(checkpoint, tmp_path / "m.gguf")
    client, history = await connect(f"local/{tmp_path}/m.gguf", None), [Prompt("x" * 900)]
    for system, tools in [("main", [WAIT, TURN]), ("material", []), ("writer", [WAIT])]:
        await client.ask(*history, system=system, tools=tools, max_tokens=1)
    client.signals.clear()
    forced = await client.ask(*history, system="main", tools=[TURN], force=True)
    deltas = [*client.signals]
    await client.ask(*history, system="material", tools=[], max_tokens=1)
    history += [forced, Outcome(forced.calls[0], "Turned.")]
    await client.ask(*history, system="main", tools=[WAIT, TURN], max_tokens=1)

    assert [(c.name, json.loads(c.arguments)) for c in forced.calls] == [("turn", {"side": "left"})]
    assert (forced.text, deltas) == ("", [])
    assert [count > 900 for count in tokens_read] == [True] * 3 + [False] * 3
