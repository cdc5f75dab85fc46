import asyncio
from itertools import count, cycle

import pytest
from support import heard, of_type

from surefoot import Agent, Guarantee, tool
from surefoot.kernel.model import Usage
from surefoot.testing import Fault, Reply, call


@tool(effect="read")
def look(at: int) -> str:
    return f"Nothing at {at}."


async def ending(start, script, tools=(look,), **limits):
    harness, model = await start(script, Agent(name="a", tools=tools, **limits))
    result = await harness.run("Go", agent="a")
    [ended] = of_type(await harness.log(result.conversation), "ended")
    return result, ended["breaker"], model.requests


@pytest.mark.parametrize(
    ("limit", "breaker", "turns"),
    [
        ({"max_turns": 4}, "turns", 4),
        ({"max_total_tokens": 250}, "tokens", 3),
        ({"max_cost_usd": 0.5}, "cost", 2),
    ],
)
async def test_a_limit_is_a_named_ending(start, limit, breaker, turns):
    places = count()

    def wander(_):
        return Reply(calls=(call("look", at=next(places)),), usage=Usage(90, 10, 0.25))

    result, tripped, requests = await ending(start, wander, **limit)
    assert (result.status, tripped, len(requests)) == ("failed", breaker, turns)
    assert result.usage == Usage(90 * turns, 10 * turns, 0.25 * turns)


@pytest.mark.parametrize("places", [[1], [1, 2], [1, 2, 3]])
async def test_going_round_in_circles_is_warned_about_and_then_ended(start, places):
    steps = cycle(call("look", at=place) for place in places)
    result, breaker, requests = await ending(start, lambda _: next(steps))
    assert (result.status, breaker) == ("failed", "no_progress")
    assert "You already have this result" in heard(requests[-1])


async def test_the_same_call_between_new_ones_is_progress(start):
    steps = [call("look", at=place) for n in range(1, 10) for place in (0, n)]
    result, _, _ = await ending(start, [*steps, "Found it."])
    assert result.status == "completed"


@pytest.mark.parametrize("max_seconds", [None, 600])
async def test_a_models_own_timeout_is_not_the_runs_time_limit(start, max_seconds):
    def time_out(_):
        raise TimeoutError("The gateway took 30 s.")

    result, breaker, _ = await ending(start, time_out, max_seconds=max_seconds)
    assert (result.status, breaker) == ("failed", None)
    assert result.reason.endswith("timed out. The gateway took 30 s.")


async def test_a_models_own_timeout_is_named_when_a_guarantee_asks_it_too(start):
    class Asks(Guarantee):
        async def start(self, run):
            await run.ask("Ready?")

    def time_out(_):
        raise TimeoutError

    result, _, _ = await ending(start, time_out, guarantees=[Asks()])
    assert (result.status, result.reason) == ("failed", "The model scripted timed out.")


async def test_time_runs_out_inside_a_model_call(start):
    _, breaker, _ = await ending(start, lambda _: asyncio.Event().wait(), max_seconds=0.05)
    assert breaker == "time"


async def test_time_runs_out_inside_a_tool(start):
    @tool
    async def hang():
        await asyncio.Event().wait()

    _, breaker, _ = await ending(start, lambda _: call("hang"), tools=[hang], max_seconds=0.2)
    assert breaker == "time"


async def test_a_blank_reply_is_not_a_finish(start):
    result, _, _ = await ending(start, [call("look", at=1), "", " \n", "Nothing there."])
    assert (result.status, result.answer) == ("completed", "Nothing there.")


@pytest.mark.parametrize("step", ["", Reply(calls=(call("look", at=1),), cut_off=True)])
async def test_asking_again_is_capped(start, step):
    result, breaker, requests = await ending(start, lambda _: step)
    assert (result.status, breaker, len(requests)) == ("failed", "no_reply", 3)


async def test_a_provider_error_fails_the_run_and_the_conversation_can_go_on(start):
    harness, model = await start([Fault(401, "Bad key."), "Hello."])
    failed = await harness.run("Hi")
    assert failed.status == "failed"
    assert "Bad key" in failed.reason

    result = await harness.run("Again", conversation=failed.conversation)
    assert (result.status, result.answer, result.reason) == ("completed", "Hello.", None)
    assert heard(model.requests[-1]) == "Hi\nAgain"


async def test_an_answer_that_was_cut_off_says_so(start):
    result, _, _ = await ending(start, [Reply("The steps are: first, op", cut_off=True)])
    assert "cut off by the output limit" in result.reason
    assert result.warnings == [result.reason]


async def test_half_an_answer_to_a_question_is_none_unless_it_was_asked_to_be_short(start):
    class Asks(Guarantee):
        async def start(self, run):
            run.tell(str([await run.ask("All?"), await run.ask("Some?", max_tokens=2)]))

    half = Reply("First, op", cut_off=True)
    harness, model = await start([half, half, "Done."], Agent(name="own", guarantees=[Asks()]))
    await harness.run("Go", agent="own")
    assert "['', 'First, op']" in heard(model.requests[-1])
