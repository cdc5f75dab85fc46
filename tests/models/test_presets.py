import pytest

from surefoot.testing import call


@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x"])
async def test_a_setting_of_none_is_not_sent_and_zero_is(serve, connect, spec):
    client = await connect(spec, provider := serve("One", "Two"))
    await client.ask()
    await client.ask(temperature=0, max_tokens=0)
    unset, zero = provider.bodies
    assert "temperature" not in unset
    assert ("max_tokens" in unset) == (spec == "anthropic/x")
    assert (zero["temperature"], zero["max_tokens"]) == (0, 0)


@pytest.mark.parametrize(
    "spec", ["openai/x", "anthropic/x", "responses/x", "qwen/x", "deepseek/x", "gemini/x"]
)
async def test_a_forced_tool_is_required(serve, connect, spec):
    await (await connect(spec, provider := serve(call("weather")))).ask(force=True)
    assert provider.requests[0].force


@pytest.mark.parametrize(
    ("spec", "field", "value"),
    [("deepseek/x", "thinking", {"type": "disabled"}), ("qwen/x", "enable_thinking", False)],
)
async def test_thinking_is_off_only_while_it_would_block_forcing(
    serve, connect, spec, field, value
):
    client = await connect(spec, provider := serve(call("weather"), "Hi"))
    await client.ask(force=True)
    await client.ask()
    assert [body.get(field) for body in provider.bodies] == [value, None]


async def test_ollama_is_forced_with_a_schema(serve, connect):
    provider = serve('{"name": "weather", "arguments": {"city": "Oslo"}}')
    reply = await (await connect("ollama/x", provider)).ask(force=True)
    schema = provider.bodies[0]["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["name"] == {"enum": ["weather"]}
    assert [each.name for each in reply.calls] == ["weather"]


@pytest.mark.parametrize(
    ("model", "asks"), [("anthropic/claude-sonnet-5-5", True), ("z-ai/x", False)]
)
async def test_openrouter_is_asked_to_cache_for_claude(serve, connect, model, asks):
    await (await connect(f"openrouter/{model}", provider := serve("Hi"))).ask()
    assert ("cache_control" in provider.bodies[0]) == asks
