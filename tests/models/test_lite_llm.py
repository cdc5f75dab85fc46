from importlib.util import find_spec

import pytest

from surefoot.kernel.errors import BadInput, ContextOverflow, ModelError
from surefoot.testing import Call, Fault, Outcome, Prompt, Reply, call

pytestmark = pytest.mark.skipif(not find_spec("litellm"), reason="needs the litellm extra")

SPEC = "hosted_vllm/x"


@pytest.mark.parametrize("spec", [SPEC, "together_ai/x", "groq/x"])
async def test_a_turn_with_a_call_goes_there_and_back(serve, connect, spec):
    provider = serve(Reply("Looking.", (call("weather", city="杭州"),)), "Sunny.")
    client = await connect(spec, provider, "dummy")
    reply = await client.ask(temperature=0)
    assert (reply.text, reply.calls[0].arguments) == ("Looking.", '{"city": "杭州"}')
    assert reply.usage.input_tokens
    history = [Prompt("Go"), reply, Outcome(reply.calls[0], "Sun"), Prompt("A"), Prompt("B")]
    assert (await client.ask(*history, tools=[])).text == "Sunny."
    assert [request.temperature for request in provider.requests] == [0, None]


async def test_a_provider_that_speaks_messages_gets_its_thinking_back(monkeypatch, serve, connect):
    provider = serve(Reply(calls=(call("weather"),), opaque={"thought": "Hm"}), "Sun.", "Sun.")
    monkeypatch.setenv("AZURE_AI_API_BASE", f"{provider.url}/messages")
    client = await connect("azure_ai/claude-sonnet-5-5", None, "dummy")
    reply = await client.ask(Prompt("Go"))
    await client.ask(Prompt("Go"), reply, Outcome(reply.calls[0], "Sun"))
    await client.ask(Prompt("Go"), reply, Outcome(reply.calls[0], "Sun"), system="Changed.")
    sent_back = [request.messages[1].opaque for request in provider.requests[1:]]
    assert (sent_back, provider.refusals) == ([{"thought": "Hm"}, {}], [])


async def test_closing_one_model_leaves_another_working(serve, connect):
    provider = serve("One", "Two")
    first, second = [await connect(SPEC, provider) for _ in range(2)]
    await first.ask()
    await first.model.close()
    assert (await second.ask()).text == "Two"


async def test_opaque_fields_go_back(serve, connect):
    signed = Call("weather", "{}", opaque={"extra_content": {"signature": "s"}})
    details = [{"type": "reasoning.text", "text": "Hm"}]
    opaque = {"reasoning_content": "Hm", "reasoning_details": details}
    client = await connect(
        "lm_studio/x", provider := serve(Reply("", (signed,), opaque=opaque), "Hi")
    )
    reply = await client.ask()
    await client.ask(Prompt("Go"), reply, Outcome(reply.calls[0], "Sun"))
    assert provider.requests[1].messages[1].opaque == opaque


async def test_only_our_retries_are_made(serve, connect):
    provider = serve(Fault(429, retry_after=0.02), Fault(cut=True), Fault(503), "Whole")
    client = await connect(SPEC, provider)
    assert (await client.ask()).text == client.streamed == "Whole"
    assert len(client.retries) == 3
    assert client.retries[0].seconds == 0.02


async def test_a_stream_that_ends_early_is_not_a_whole_reply(canned, connect):
    canned.events({"choices": [{"index": 0, "delta": {"content": "Hal"}}]})
    canned.chat({"content": "Whole"})
    assert (await (await connect(SPEC, canned)).ask()).text == "Whole"


async def test_a_refused_forcing_is_dropped(serve, connect):
    provider = serve(Fault(400, "No tool_choice"), call("weather"))
    await (await connect(SPEC, provider)).ask(force=True)
    assert [request.force for request in provider.requests] == [True, False]


async def test_an_overflow_is_recognised(serve, connect):
    with pytest.raises(ContextOverflow, match="The request is too large for"):
        await (await connect(SPEC, serve(window=1))).ask()


async def test_an_error_holds_no_key_and_prints_nothing(monkeypatch, capfd, serve, connect):
    monkeypatch.setenv("GROQ_API_KEY", "dummy-secret")
    with pytest.raises(ModelError, match="refused access") as failure:
        await (await connect("groq/x", serve(Fault(401, "Bad key dummy-secret")))).ask()
    assert "dummy-secret" not in str(failure.value)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["groq", "together_ai", "deepinfra", "lm_studio", "custom_openai"])
async def test_openais_key_is_not_borrowed(monkeypatch, canned, connect, name):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    canned.json({"error": {"message": "No key"}}, 401)
    with pytest.raises(ModelError, match="refused access"):
        await (await connect(f"{name}/x", canned)).ask()
    assert "secret" not in str(canned.headers[0])


async def test_a_misspelt_provider_is_refused(canned, connect):
    with pytest.raises(BadInput, match="spelling"):
        await connect("opnai/x", canned)
