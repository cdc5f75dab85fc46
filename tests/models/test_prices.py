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
    reply = await (await connect("anthropic/claude-sonnet-4-6", canned)).ask()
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
        ("openai/gpt-6.1-sol", 1_050_000),
        ("anthropic/claude-sonnet-5-6", 1_000_000),
        ("deepseek/deepseek-flash", 1_000_000),
        ("qwen/qwen3.7-plus", 1_000_000),
        ("qwen/qwen-max", None),
        ("openai/home-made", None),
        ("openrouter/home/made", None),
        ("ollama/gpt-4o", 4096),
    ],
)
async def test_the_window_is_the_listed_one_or_unknown(canned, connect, spec, window):
    assert (await connect(spec, canned)).model.window == window


@pytest.mark.parametrize(
    "provider", ["openai", "anthropic", "deepseek", "minimax", "qwen", "gemini"]
)
async def test_a_model_too_new_to_be_listed_is_not_taken_for_a_small_one(connect, provider):
    assert (await connect(f"{provider}/brand-new", None, "dummy")).model.window >= 128_000


@pytest.mark.parametrize(
    ("spec", "usage", "cost"),
    [
        ("openrouter/x", {"cost": 0.5}, 0.5),
        ("openrouter/x", {"cost": 0, "cost_details": {"upstream_inference_cost": 2}}, 0),
        (
            "openrouter/x",
            {"cost": 0.1, "is_byok": True, "cost_details": {"upstream_inference_cost": 2}},
            2.1,
        ),
        ("openai/x", {"cost": 0.5}, None),  # In who knows which currency.
    ],
)
async def test_openrouters_own_charge_is_the_cost(canned, connect, spec, usage, cost):
    canned.chat(usage={"prompt_tokens": 9, **usage})
    assert (await (await connect(spec, canned)).ask()).usage.cost_usd == cost
