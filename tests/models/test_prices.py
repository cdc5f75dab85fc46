from dataclasses import astuple

import pytest


async def test_cached_tokens_cost_less(canned, connect):
    counts = {"prompt_tokens": 1000, "completion_tokens": 100}
    canned.chat(usage=counts | {"prompt_tokens_details": {"cached_tokens": 800}})
    reply = await (await connect("openai/gpt-4o", canned)).ask()
    assert astuple(reply.usage) == (1000, 100, pytest.approx((200 * 2.5 + 800 * 1.25 + 1000) / 1e6))


async def test_anthropics_prompt_includes_what_the_cache_read_and_wrote(canned, connect):
    cache = {"cache_read_input_tokens": 800, "cache_creation_input_tokens": 150}
    canned.messages(usage={"input_tokens": 50, "output_tokens": 100, **cache})
    reply = await (await connect("anthropic/claude-sonnet-4-5", canned)).ask()
    cost = (50 * 3 + 800 * 0.3 + 150 * 3.75 + 100 * 15) / 1e6
    assert astuple(reply.usage) == (1000, 100, pytest.approx(cost))


async def test_an_unknown_price_is_none(serve, connect, spec):
    usage = (await (await connect(spec, serve("Hi"))).ask()).usage
    assert usage.input_tokens
    assert usage.cost_usd is None


async def test_counts_that_do_not_add_up_have_no_price(canned, connect):
    canned.chat(usage={"prompt_tokens": 1, "prompt_tokens_details": {"cached_tokens": 800}})
    assert (await (await connect("openai/gpt-4o", canned)).ask()).usage.cost_usd is None


@pytest.mark.parametrize(
    ("spec", "window"),
    [
        ("minimax/MiniMax-M2", 204_800),
        ("openai/gpt-4o", 128_000),
        ("openai/home-made", None),
        ("ollama/gpt-4o", 4096),
    ],
)
async def test_the_window_is_the_listed_one_or_a_cautious_one(canned, connect, spec, window):
    assert (await connect(spec, canned)).model.window == window
