import pytest

from surefoot.kernel.errors import ModelError
from surefoot.testing import Fault, call


async def test_a_setting_of_none_is_not_sent_and_zero_is(serve, connect, spec):
    client = await connect(spec, provider := serve("One", "Two"))
    await client.ask()
    await client.ask(temperature=0, max_tokens=0)
    unset, zero = provider.bodies
    assert "temperature" not in unset
    assert ("max_tokens" in unset) == (spec == "anthropic/x")
    assert (zero["temperature"], zero["max_tokens"]) == (0, 0)


@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x", "qwen/x", "deepseek/x", "gemini/x"])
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


async def test_a_server_that_refuses_forcing_is_asked_without(serve, connect, spec):
    refusal = Fault(400, "Thinking mode does not support this tool_choice")
    client = await connect(spec, provider := serve(refusal, call("weather"), call("weather")))
    assert (await client.ask(force=True)).calls
    await client.ask(force=True)
    assert [request.force for request in provider.requests] == [True, False, True]


@pytest.mark.parametrize(
    ("spec", "setting", "said"),
    [
        ("openai/x", "stream_options", "Unknown parameter: 'stream_options'"),
        ("openai/x", "temperature", "Unsupported value: 'temperature' does not support 0.2"),
        ("anthropic/x", "temperature", "`temperature` is deprecated for this model."),
        ("anthropic/x", "cache_control", "cache_control: Extra inputs are not permitted"),
        ("openai/x", "max_tokens", "Use 'max_completion_tokens' instead."),
    ],
)
async def test_a_refused_setting_is_left_out_from_then_on(serve, connect, spec, setting, said):
    client = await connect(spec, provider := serve(Fault(400, said), "One", "Two"))
    for _ in range(2):
        await client.ask(temperature=0.2, max_tokens=50)
    assert [setting in body for body in provider.bodies] == [True, False, False]
    assert provider.requests[-1].max_tokens == 50
    assert setting in client.retries[0].reason


async def test_a_temperature_out_of_range_is_an_error(serve, connect, spec):
    client = await connect(spec, serve(Fault(400, "temperature: must be at most 1")))
    with pytest.raises(ModelError, match="must be at most 1"):
        await client.ask(temperature=7)
