import pytest

from surefoot import Agent, SurefootError


async def test_a_harness_with_one_agent_runs_that_one(start):
    harness, model = await start(["Hello."], Agent(name="shop"))
    assert (await harness.run("Hi")).runs[0].agent == "shop"
    assert not model.requests[0].tools


async def test_a_harness_with_several_agents_must_be_told_which(start):
    harness, _ = await start(["One.", "Two.", "Three."], Agent(name="shop"), Agent(name="desk"))
    with pytest.raises(SurefootError, match=r"shop, desk\. Name one with agent="):
        await harness.run("Hi")
    first = await harness.run("Hi", agent="desk")
    assert (await harness.run("More", conversation=first.conversation)).runs[-1].agent == "desk"
    assert (await harness.run("Hi", agent="main")).runs[0].agent == "main"
