"""Whatever the model, the provider, the user and the process do, the history stays sendable."""

import asyncio
import random
import tempfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import TODAYS_MODELS, of_type

from surefoot import Agent, Harness, SurefootError, tool
from surefoot.testing import Call, Fault, LoopbackProvider, Reply, call


@tool
async def slow() -> str:
    await asyncio.sleep(0.02)
    return "odd \0 \ud800 text"


@tool(effect="exec")
def risky() -> str:
    raise OSError("It broke.")


CALLS = [
    call("slow"),
    call("risky"),
    call("nonsense"),
    Call("slow", '{"cut'),
    call("confirm_choice", question="Which?", options=["A", "B"]),
    call("delegate_task", profile="child", task="Help."),
    call("delegate_task", profile="child", task="Help.", background=True),
]
AGENTS = [
    Agent(name="top", tools=[slow, risky, "confirm_choice", "delegate_task"], max_turns=5),
    Agent(name="child", tools=[slow, risky], max_turns=3),
]
ACTS = ["write", "answer", "refuse", "cancel", "cancel a run", "crash", "wait", "settle"]


def any_step(rng):
    calls = tuple(rng.choices(CALLS, k=rng.randint(1, 3)))
    steps = [
        Reply("Let me see.", calls),
        Reply(calls=calls),
        Reply(calls=calls, cut_off=True),
        Reply("Done."),
        Reply(""),
        Fault(429, retry_after=0),
        Fault(401),
    ]
    return rng.choices(steps, weights=[5, 5, 1, 3, 1, 1, 0.5])[0]


async def play(model, url, folder, acts, rng):
    def opened():
        return Harness(home=folder, agents=AGENTS, model=model, base_url=url, api_key="k")

    harness = await opened().__aenter__()
    try:
        id = await harness.send("Message 0", agent="top", workspace=folder)
        sent = ["Message 0"]
        for act in acts:
            await asyncio.sleep(rng.choice([0, 0.01, 0.04]))
            log = await harness.log(id)
            if act == "write":
                sent.append(f"Message {len(sent)}")
                await harness.send(sent[-1], conversation=id)
            elif act in ("answer", "refuse"):
                for card in of_type(log, "asked")[-2:]:
                    with suppress(SurefootError):  # It may have been set aside.
                        await harness.answer(id, card["card"], 1 if act == "answer" else 2)
            elif act.startswith("cancel"):
                await harness.cancel(id if act == "cancel" else rng.choice(log)["run"])
            elif act == "crash":
                await harness.__aexit__()
                harness = await opened().__aenter__()
            elif act == "settle":
                await harness.resume(id)
        sent.append("Last")
        result = await harness.run("Last", conversation=id, yes=True, choose=1)
        return result, await harness.log(id), sent
    finally:
        await harness.__aexit__()


@pytest.mark.parametrize("model", TODAYS_MODELS)
@settings(max_examples=14, suppress_health_check=list(HealthCheck))
@given(acts=st.lists(st.sampled_from(ACTS), min_size=3, max_size=8), seed=st.integers(0, 10**6))
def test_any_mix_of_replies_errors_cancels_and_crashes_leaves_a_valid_history(model, acts, seed):
    rng = random.Random(seed)
    with (
        LoopbackProvider(lambda _: any_step(rng)) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        result, log, sent = asyncio.run(play(model, server.url, folder, acts, random.Random(seed)))

    assert server.refusals == []
    assert {run.status for run in result.runs} <= {"completed", "failed", "cancelled"}
    top = {run.id for run in result.runs if not run.parent}
    assert [e["text"] for e in of_type(log, "requested") if e["run"] in top] == sent
    assert not [e for e in of_type(log, "ended") if "Error:" in (e["reason"] or "")]
    for type, key in [("resulted", "call"), ("began", "call"), ("returned", "child")]:
        ids = [event[key] for event in of_type(log, type)]
        assert len(ids) == len(set(ids))
