from itertools import count

import pytest
from support import CLAUDE

from surefoot import Agent, Harness, SurefootError, tool
from surefoot.testing import LoopbackProvider, Reply, call

UNLISTED = "anthropic/unlisted"


@tool(effect="read")
def look(at: int) -> str:
    return f"Nothing at {at}."


async def run(provider, tools=(), **models):
    agent = Agent(name="a", tools=tools, max_cost_usd=1)
    async with Harness(agents=[agent], base_url=provider.url, api_key="dummy", **models) as harness:
        return await harness.run("Go")


@pytest.mark.parametrize(
    "models",
    [
        {"model": UNLISTED},
        {"model": CLAUDE, "fallback_model": UNLISTED},
        {"model": CLAUDE, "light_model": UNLISTED, "tools": ["delegate_task"]},
    ],
)
async def test_a_cost_cap_on_a_model_with_no_price_is_refused(home, workspace, models):
    refused = pytest.raises(SurefootError, match=f"{UNLISTED} has no known price.*max_total_tokens")
    with LoopbackProvider([]) as provider, refused:
        await run(provider, **models)
    assert not provider.requests


@pytest.mark.parametrize(
    "models",
    [
        {"model": CLAUDE, "light_model": UNLISTED},
        {"model": "ollama/qwen3"},
        {"model": "openrouter/some/unlisted"},
    ],
)
async def test_a_cost_cap_that_can_be_kept_is_taken(home, workspace, models):
    with LoopbackProvider(["Done."]) as provider:
        assert (await run(provider, **models)).status == "completed"


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ({"max_total_tokens": 500}, "500 tokens was reached"),
        ({"max_cost_usd": 1}, "cannot be kept"),
    ],
)
async def test_a_limit_holds_on_a_model_that_reports_no_usage(home, workspace, limit, said):
    class Silent:
        name, window, places = "silent", None, count()

        async def reply(self, request, listen):
            return Reply(calls=(call("look", at=next(self.places)),))

    async with Harness(agents=[Agent(name="a", tools=[look], **limit)], model=Silent()) as harness:
        assert said in (await harness.run("Go")).reason
