"""The real llama.cpp, running the tiny model."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path

import gguf
import httpx2
import pytest

from surefoot.kernel.errors import BadInput, ContextOverflow, ModelError
from surefoot.kernel.model import Delta, Outcome, Prompt, Request, ToolSpec, Usage
from surefoot.models import local
from surefoot.models.local import model as model_module
from surefoot.models.local import open_local
from surefoot.models.local.convert import convert
from surefoot.models.local.process import serving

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


def ignore(signal):
    pass


@pytest.fixture
async def model(tiny):
    model = await open_local(str(tiny), ignore)
    yield model
    await model.close()


@pytest.fixture
def tokens_read(monkeypatch):
    """For each reply, how much of the prompt was not in llama.cpp's cache."""
    counts = []

    def note(chunk):
        if "timings" in chunk:
            counts.append(chunk["timings"]["prompt_n"])

    monkeypatch.setattr(model_module, "raise_if_error", note)
    return counts


async def is_listening(url):
    async with httpx2.AsyncClient() as client:
        try:
            return (await client.get(f"{url}/health")).is_success
        except httpx2.TransportError:
            return False


async def test_a_reply_streams_and_counts_the_whole_prompt_even_when_cached(model):
    request, deltas = Request("", [Prompt("Hi")], max_tokens=3), []
    first, second = await model.reply(request, deltas.append), await model.reply(request, ignore)
    assert deltas == [Delta("a")] * 3
    assert (first.text, first.cut_off) == ("aaa", True)
    assert first.usage == second.usage == Usage(21, 3, 0.0)


async def test_a_prompt_beyond_the_window_that_the_model_was_trained_on_overflows(model):
    assert model.window == 2048
    with pytest.raises(ContextOverflow):
        await model.reply(Request("", [Prompt("x" * 2048)]), ignore)


@pytest.mark.parametrize("template", [None, HERMES], ids=["spelled-out", "own-template"])
async def test_no_history_is_read_twice_for_another_agent_or_a_forced_call(
    template, checkpoint, tmp_path, monkeypatch, tokens_read
):
    if template:
        add = gguf.GGUFWriter.add_chat_template
        monkeypatch.setattr(gguf.GGUFWriter, "add_chat_template", lambda w, _: add(w, template))
    convert(checkpoint, tmp_path / "m.gguf")
    model = await open_local(str(tmp_path / "m.gguf"), ignore)
    history, deltas = [Prompt("x" * 900)], []
    try:
        for system, tools in [("main", [WAIT, TURN]), ("material", []), ("writer", [WAIT])]:
            await model.reply(Request(system, history, tools, max_tokens=1), ignore)
        forced = await model.reply(Request("main", history, [TURN], force=True), deltas.append)
        await model.reply(Request("material", history, max_tokens=1), ignore)
        history += [forced, Outcome(forced.calls[0], "Turned.")]
        await model.reply(Request("main", history, [WAIT, TURN], max_tokens=1), ignore)
    finally:
        await model.close()

    assert [(c.name, json.loads(c.arguments)) for c in forced.calls] == [("turn", {"side": "left"})]
    assert (forced.text, deltas) == ("", [])
    assert [count > 900 for count in tokens_read] == [True] * 3 + [False] * 3


async def test_the_server_is_on_loopback_needs_its_key_and_ends_with_its_block(tiny):
    async with serving(str(tiny), ignore) as server, httpx2.AsyncClient() as client:
        assert server.url.startswith("http://127.0.0.1:")
        assert (await client.post(f"{server.url}/completion", json={})).status_code == 401
    assert not await is_listening(server.url)


async def test_the_server_ends_when_its_parent_is_killed(tiny):
    script = f"""
import asyncio
from surefoot.models.local.process import serving
async def main():
    async with serving({str(tiny)!r}, lambda signal: None) as server:
        print(server.url, flush=True)
        await asyncio.Event().wait()
asyncio.run(main())
"""
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=PIPE)
    url = (await parent.stdout.readline()).decode().strip()
    was_listening = await is_listening(url)
    parent.kill()
    await parent.wait()

    assert was_listening
    async with asyncio.timeout(60):
        while await is_listening(url):
            await asyncio.sleep(0.05)


async def test_a_server_that_has_gone_is_a_model_error(tiny, monkeypatch):
    async with AsyncExitStack() as running:
        server = await running.enter_async_context(serving(str(tiny), ignore))
        monkeypatch.setattr(local, "serving", lambda *_: nullcontext(server))
        model = await open_local(str(tiny), ignore)
    with pytest.raises(ModelError, match="has stopped"):
        await model.reply(Request("", [Prompt("Hi")]), ignore)
    await model.close()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"<html>", "damaged or is not a GGUF"),
        (lambda whole: whole[:-9000], "damaged or is not a GGUF"),
        (lambda whole: whole.replace(b"llama", b"yakka"), "architecture 'yakka'"),
    ],
)
async def test_a_file_that_cannot_be_loaded_is_explained(tiny, tmp_path, spoil, message):
    (tmp_path / "m.gguf").write_bytes(spoil(tiny.read_bytes()))
    with pytest.raises(BadInput, match=message):
        await open_local(str(tmp_path / "m.gguf"), ignore)


async def test_a_missing_file_is_named():
    with pytest.raises(BadInput, match=f"no file at {Path.home()}/m.gguf"):
        await open_local("~/m.gguf", ignore)
