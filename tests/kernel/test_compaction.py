import pytest
from support import agent_of, heard, of_type

from surefoot import Agent, Harness, tool
from surefoot.testing import LoopbackProvider, call


@tool(effect="read")
def chapter(number: int) -> str:
    return f"Chapter {number}. " + "word " * 60


READER = Agent(name="reader", prompt="You read.", tools=[chapter])


def reading(batches):
    steps = iter([[call("chapter", number=10 * b + n) for n in range(10)] for b in range(batches)])
    return lambda r: "So far, many words." if agent_of(r) == "alone" else next(steps, "The end.")


async def test_a_long_run_is_compacted_between_whole_groups_and_its_log_stays_whole(start):
    harness, model = await start(reading(12), READER, window=6000)
    result = await harness.run("Read the green book.", agent="reader")

    assert (result.status, result.answer) == ("completed", "The end.")
    log = await harness.log(result.conversation)
    assert len(of_type(log, "compacted")) >= 2
    assert len(of_type(log, "resulted")) == 120
    last = heard(model.requests[-1])
    assert "Read the green book." in last
    assert "So far, many words." in last
    assert "Chapter 119." in last
    assert "Chapter 0." not in last


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
async def test_a_providers_overflow_error_compacts_and_retries(home, workspace, provider):
    with LoopbackProvider(reading(8), window=4000) as server:
        options = {"model": f"{provider}/unlisted", "base_url": server.url, "api_key": "dummy"}
        async with Harness(agents=[READER], **options) as harness:
            result = await harness.run("Read the green book.", agent="reader")
            log = await harness.log(result.conversation)
    assert (result.status, result.answer) == ("completed", "The end.")
    assert len(of_type(log, "compacted")) == len(server.refusals) > 0


async def test_a_prompt_that_can_never_fit_fails_with_the_reason(start):
    harness, _ = await start(lambda _: "Hm.", Agent(name="a", prompt="rule " * 5000), window=2048)
    result = await harness.run("Hi", agent="a")
    assert result.status == "failed"
    assert "Shortening the history did not help" in result.reason


async def test_a_message_larger_than_the_window_keeps_its_question(start):
    harness, model = await start(lambda _: "Hm.", READER, window=8000)
    await harness.run("word " * 30_000 + "What is X?", agent="reader")
    assert "What is X?" in heard(model.requests[-1])
