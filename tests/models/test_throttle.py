import asyncio
import random
import threading
import time
from contextlib import suppress

import pytest

from surefoot import Agent, Harness
from surefoot.kernel.errors import ModelError, Unavailable
from surefoot.models import hosted
from surefoot.models.throttle import FIRST_LIMIT, Throttle
from surefoot.testing import Fault


class Provider:
    """A script that takes a moment over each call, and refuses those above its capacity."""

    def __init__(self, capacity=1000, status=429, seconds=0.01):
        self.capacity, self.status, self.seconds = capacity, status, seconds
        self.at_once = self.most = self.refused = 0
        self.lock = threading.Lock()

    def __call__(self, request):
        with self.lock:
            if self.at_once >= self.capacity:
                self.refused += 1
                return Fault(self.status)
            self.at_once += 1
            self.most = max(self.most, self.at_once)
        time.sleep(self.seconds)
        with self.lock:
            self.at_once -= 1
        return "Fine."


class Calls:
    """Calls that keep their permits until the test ends them."""

    def __init__(self, count, cap=None):
        self.throttle = Throttle()
        self.throttle.cap = cap
        self.out = {}
        self.tasks = [asyncio.create_task(self.call(self.throttle.place())) for _ in range(count)]

    async def call(self, place):
        async with self.throttle.permit(place) as permit:
            self.out[place] = permit, (end := asyncio.Event())
            try:
                await end.wait()
            finally:
                del self.out[place]

    async def at_once(self):
        for _ in range(3):
            await asyncio.sleep(0)
        return len(self.out)

    async def round(self, capacity=10_000, pause=None):
        """Answers every call that is out, and returns how many there were."""
        count = await self.at_once()
        for permit, _ in list(self.out.values())[capacity:]:
            self.throttle.refuse(permit, pause)
        for permit, _ in list(self.out.values())[:capacity]:
            self.throttle.accept(permit)
        for _, end in self.out.values():
            end.set()
        return count


@pytest.mark.parametrize("status", [429, 503, 529])
async def test_a_burst_completes_with_few_refusals(serve, connect, spec, status):
    client = await connect(spec, serve(provider := Provider(4, status)))
    replies = await asyncio.gather(*(client.ask() for _ in range(120)))
    assert {reply.text for reply in replies} == {"Fine."}
    assert provider.refused < 120  # With no limit, the first attempts alone are refused as often.


async def test_the_cap_holds_for_the_chat_and_light_models_together(cli, serve):
    cli("config", "set", "runtime.maxConcurrentCalls", 3)
    server = serve(provider := Provider(seconds=0.1))
    roles = ["chat", "light"]
    async with Harness(
        agents=[Agent(name=role, model=role) for role in roles],
        model="openai/large",
        light_model="openai/small",
        base_url=server.url,
    ) as harness:
        await asyncio.gather(*(harness.run("Hello", agent=role) for role in roles * 8))
    assert sorted(body["model"] for body in server.bodies) == ["large"] * 8 + ["small"] * 8
    assert provider.most <= 3


async def test_a_provider_that_refuses_everyone_fails_every_call(serve, connect):
    client = await connect("openai/x", serve(Provider(0)))
    failures = await asyncio.gather(*(client.ask() for _ in range(8)), return_exceptions=True)
    assert {type(failure) for failure in failures} == {Unavailable}
    assert all("unavailable" in str(failure) for failure in failures)


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        (Fault(429), 1 + hosted.RETRIES + hosted.EXCUSED_RETRIES),
        (Fault(500), 1 + hosted.RETRIES),
    ],
)
async def test_only_a_busy_provider_earns_more_retries_while_it_serves_others(
    serve, connect, monkeypatch, fault, attempts
):
    provider = serve(lambda request: fault if request.system else "Fine.")
    client, sleep = await connect("openai/x", provider), asyncio.sleep

    async def serve_another_meanwhile(seconds):
        await (client.ask(system="") if seconds else sleep(0))

    monkeypatch.setattr(asyncio, "sleep", serve_another_meanwhile)
    with pytest.raises(ModelError, match="unavailable"):
        await client.ask(system="Refuse me.")
    # Nobody had been served yet when the first attempt failed, so that one always counts.
    assert sum(bool(request.system) for request in provider.requests) == attempts


async def test_the_limit_doubles_each_round_while_the_provider_is_willing():
    calls = Calls(32 + 64 + 128 + 256 + 512)
    assert [await calls.round() for _ in range(5)] == [32, 64, 128, 256, 512]


async def test_calls_that_were_refused_together_halve_the_limit_once():
    calls = Calls(32 + 16 + 8)
    assert [await calls.round(capacity=0) for _ in range(3)] == [32, 16, 8]


async def test_the_limit_does_not_grow_while_it_is_not_reached():
    calls = Calls(0)
    for _ in range(100):
        async with calls.throttle.permit(0) as permit:
            calls.throttle.accept(permit)
    calls.tasks = [asyncio.create_task(calls.call(place)) for place in range(100)]
    assert await calls.at_once() == FIRST_LIMIT


async def test_the_limit_stays_near_the_providers_own():
    calls = Calls(3000)
    rounds = [await calls.round(capacity=50) for _ in range(50)][5:]
    served = sum(min(count, 50) for count in rounds)
    assert served > 0.8 * 50 * len(rounds)
    assert sum(rounds) - served < 0.02 * served


async def test_the_limit_recovers_from_an_outage_in_a_few_rounds():
    calls = Calls(1000)
    assert [await calls.round(capacity=0) for _ in range(8)][-1] == 1
    assert max([await calls.round() for _ in range(10)]) > 100


async def test_a_retry_after_holds_everyone_back_for_the_longest_wait(monkeypatch):
    calls, timers = Calls(40), []
    await calls.at_once()
    loop = asyncio.get_running_loop()
    call_later = loop.call_later
    with monkeypatch.context() as patch:
        patch.setattr(loop, "call_later", lambda *a: timers.append(a) or call_later(*a))
        for pause in (50, 100, 70):
            calls.throttle.refuse(calls.out[0][0], pause)
    await calls.round()
    assert await calls.at_once() == 0
    seconds, resume = timers[-1]
    resume()
    assert (seconds, await calls.at_once()) == (100, 8)


async def test_calls_go_in_the_order_that_they_came_and_a_retry_keeps_its_place():
    calls, order = Calls(4, cap=1), []
    await calls.round()
    await calls.at_once()
    calls.tasks.append(asyncio.create_task(calls.call(0)))
    while await calls.at_once():
        order += calls.out
        await calls.round()
    assert order == [1, 0, 2, 3]


@pytest.mark.parametrize("seed", range(20))
async def test_a_call_cancelled_at_any_moment_frees_its_permit(seed):
    dice, calls = random.Random(seed), Calls(30, cap=3)
    for task in dice.sample(calls.tasks, 30):
        for _, end in dice.sample(list(calls.out.values()), min(len(calls.out), 1)):
            end.set()
        for _ in range(dice.randrange(3)):
            await asyncio.sleep(0)
        task.cancel()
        assert len(calls.out) <= 3
    for task in calls.tasks:
        with suppress(asyncio.CancelledError):
            await task
    calls.tasks = [asyncio.create_task(calls.call(place)) for place in range(10)]
    assert await calls.at_once() == 3
