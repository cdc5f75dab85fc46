"""What is done when a server refuses one part of a request."""

from dataclasses import replace

import pytest

from surefoot import tool
from surefoot.kernel.errors import ModelError
from surefoot.testing import Fault, call


@tool
def fine(city: str) -> None: ...


@tool
def odd(depth: int) -> None: ...


async def test_a_server_that_asks_for_responses_gets_it_from_then_on(serve, connect):
    client = await connect("openai/gpt-6.1-sol", provider := serve(call("weather"), "Hi"))
    assert (await client.ask(temperature=0.2)).calls
    await client.ask(temperature=0.2)
    assert ["input" in body for body in provider.bodies] == [False, True, True, True]
    assert ["temperature" in body for body in provider.bodies] == [True, True, False, False]


async def test_a_server_that_only_mentions_responses_keeps_chat_completions(serve, connect):
    faults = Fault(400, "Try /v1/responses."), Fault(404, "No such route.")
    client = await connect("openai/x", provider := serve(*faults, "Hi"))
    with pytest.raises(ModelError):
        await client.ask()
    await client.ask()
    assert "messages" in provider.bodies[-1]


@pytest.mark.parametrize(
    ("said", "forced_again"),
    [("Thinking mode does not support this tool_choice", False), ("Grammar error", True)],
)
async def test_a_server_that_refuses_forcing_is_asked_without(
    serve, connect, spec, said, forced_again
):
    client = await connect(spec, provider := serve(Fault(400, said), *[call("weather")] * 2))
    assert (await client.ask(force=True)).calls
    await client.ask(force=True)
    assert [request.force for request in provider.requests] == [True, False, forced_again]


async def test_a_model_that_cannot_be_forced_can_still_be_kept_from_its_tools(serve, connect):
    client = await connect("anthropic/claude-opus-5-6", provider := serve(call("fine"), "Hi"))
    await client.ask(tools=[fine.spec], force=True)
    await client.ask(tools=[], declared=[fine.spec])
    assert provider.bodies[-1]["tool_choice"] == {"type": "none"}


async def test_tools_are_left_out_where_they_cannot_be_withheld(serve, connect):
    refusal = Fault(400, "tool_choice: only auto is supported")
    client = await connect("responses/x", provider := serve(refusal, "Hi"))
    await client.ask(tools=[fine.spec], declared=[fine.spec, odd.spec])
    assert [len(body["tools"]) for body in provider.bodies] == [2, 1]


@pytest.mark.parametrize(
    ("model", "sent"), [("claude-sonnet-5-5", [128_000]), ("claude-haiku-4-5", [50_000])]
)
async def test_claude_has_room_to_think(serve, connect, model, sent):
    await (await connect(f"anthropic/{model}", provider := serve("Hi"))).ask()
    assert [body["max_tokens"] for body in provider.bodies] == sent


async def test_our_own_max_tokens_is_lowered_but_not_the_users(serve, connect):
    refusal = Fault(400, "max_tokens: 128000 > 64000, which is the maximum allowed")
    client = await connect("anthropic/claude-opus-5-5", provider := serve(refusal, "A", "B"))
    for _ in range(2):
        await client.ask()
    assert [body["max_tokens"] for body in provider.bodies] == [128_000, 64_000, 64_000]
    with pytest.raises(ModelError, match="max_tokens: 200000"):
        await client.ask(max_tokens=200_000)


@pytest.mark.parametrize(
    "said",
    [
        "tools.1.custom.input_schema: JSON schema is invalid.",
        "Invalid schema for function 'odd': 'x' is not valid.",
        "Invalid 'tools[1].function.parameters': too deep.",
        "* GenerateContentRequest.tools[0].function_declarations[1].parameters.items: missing",
        "tools.function.parameters is not a valid moonshot flavored json schema",
    ],
)
async def test_a_schema_that_is_refused_moves_to_its_tools_description(serve, connect, spec, said):
    client = await connect(spec, provider := serve(Fault(400, said), "One", "Two"))
    for _ in range(2):
        await client.ask(tools=[fine.spec, replace(odd.spec, third_party=True)])
    for request in provider.requests[1:]:
        assert [[*each.parameters["properties"]] for each in request.tools] == [["city"], []]
        assert "depth" in request.tools[1].description


@pytest.mark.parametrize(
    ("spec", "setting", "said"),
    [
        ("openai/x", "stream_options", "Unknown parameter: 'stream_options'"),
        ("openai/x", "temperature", "Unsupported value: 'temperature' does not support 0.2"),
        ("anthropic/x", "temperature", "`temperature` is deprecated for this model."),
        ("anthropic/x", "cache_control", "cache_control: Extra inputs are not permitted"),
        ("responses/x", "include", "Encrypted content is not supported with this model."),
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
