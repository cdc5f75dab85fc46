import asyncio

import processes
import pytest
from processes import stubborn, until_running
from support import agents, asked, cast, heard, held, of_type, outcomes, until

from surefoot import Agent, Harness, tool
from surefoot.testing import ScriptedModel, call

pytestmark = pytest.mark.usefixtures("database")


@pytest.mark.parametrize(
    ("options", "runs", "result"),
    [
        ({"effect": "read"}, 2, "Done."),
        ({"idempotent": True}, 2, "Done."),
        ({}, 1, "interrupted, outcome unknown"),
    ],
)
async def test_opening_resumes_and_repeats_only_what_is_safe(
    home, workspace, options, runs, result
):
    entered = []

    @tool(**options)
    async def act():
        entered.append(1)
        return "Done." if len(entered) > 1 else await asyncio.Event().wait()

    agent, model = Agent(name="a", tools=[act]), ScriptedModel([call("act"), "Ok."])
    async with Harness(agents=[agent], model=model) as harness:
        await harness.send("Go", agent="a")
        await until(lambda: entered)
    async with Harness(agents=[agent], model=model):
        await until(lambda: len(model.requests) == 2)
    assert len(entered) == runs
    assert outcomes(model.requests[1])[0].text.startswith(result)


async def test_opening_leaves_other_agents_runs_alone(start, home):
    async with Harness(model=(stuck := ScriptedModel(held(asyncio.Event(), "")))) as first:
        id = await first.send("Go")
        await until(lambda: stuck.requests)
    harness, model = await start(["Mine.", "Resumed."], Agent(name="shop"))
    await harness.run("Hi", agent="shop")
    assert [heard(request) for request in model.requests] == ["Hi"]
    assert (await harness.resume(id)).answer == "Resumed."


async def test_a_live_workers_run_is_not_taken_but_gets_the_message(start):
    gate = asyncio.Event()
    first, busy = await start(held(gate, "From the first."))
    second, idle = await start([])
    id = await first.send("One")
    await until(lambda: busy.requests)
    await second.send("Two", conversation=id)
    gate.set()
    result = await second.resume(id)
    assert (result.answer, agents(result), idle.requests) == ("From the first.", ["main"], [])
    assert heard(busy.requests[-1]) == "One\nTwo"


async def test_of_two_workers_that_hold_one_run_the_second_to_append_stops(start, home):
    gate, signed = asyncio.Event(), []

    @tool
    def sign(name: str):
        signed.append(name)

    agent = Agent(name="a", tools=[sign])
    frozen, model = await start(held(gate, call("sign", name="frozen")), agent)
    id = await frozen.send("Go", agent="a")
    await until(lambda: model.requests)
    for lock in (home / "workers").iterdir():
        lock.unlink()
        lock.touch()  # Nobody holds this one, so its worker looks dead.
    heir, _ = await start([call("sign", name="heir"), "Signed."], agent)
    await heir.resume(id)
    gate.set()
    result = await frozen.resume(id)
    assert (result.answer, signed) == ("Signed.", ["heir"])


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_cancel_stops_a_run_its_children_and_their_commands(start, workspace, elsewhere):
    delegate = call("delegate_task", profile="coder", task="Wait.")
    sleep = call("shell", command=stubborn(workspace))
    harness, model = await start(
        cast(main=[(delegate, call("fs_list_dir")), "Hello."], coder=sleep)
    )
    id = await harness.send("Go")
    running = asyncio.create_task(harness.resume(id, yes=True))
    await until_running(workspace)

    await ((await start([]))[0] if elsewhere else harness).cancel(id)
    result = await running
    assert [run.status for run in result.runs] == ["cancelled", "cancelled"]
    await until(lambda: not processes.running(workspace))

    assert (await harness.run("Hi", conversation=id)).answer == "Hello."
    assert len(outcomes(asked(model, "main")[-1])) == 2


async def test_a_harness_run_queues_for_a_slot_in_order_and_across_a_restart(start, home, notes):
    delegate = call("delegate_task", profile="coder", task="Wait.", background=True)
    script = cast(
        main=[(delegate,) * 3, "Ok."],
        coder=[call("shell", command="true"), "Ran."],
        material=lambda request: heard(request),
    )
    async with Harness(model=ScriptedModel(script)) as before:
        id = (await before.run("Go")).conversation
        for file in notes[:2]:
            waiting = await before.run(attachments=[file], conversation=id)
    assert [run.status for run in waiting.runs[4:]] == ["queued", "queued"]
    assert [c.status for c in waiting.cards if c.kind == "progress"][3:] == ["queued", "queued"]

    harness, model = await start(script)
    await harness.cancel(waiting.runs[1].id)
    result = await harness.resume(id)
    first, second = map(heard, asked(model, "material"))
    assert ("ferry" in first, "orchard" in second) == (True, True)
    log = await harness.log(id)
    ended = next(e for e in of_type(log, "ended") if e["run"] == result.runs[4].id)
    began = next(e for e in of_type(log, "briefed") if e["run"] == result.runs[5].id)
    assert ended["position"] < began["position"]


async def test_a_message_that_comes_as_the_run_ends_starts_the_next(start, workspace):
    harness, _ = await start(["First.", "Second."])
    check = "mkdir baseline || { touch checking; until [ -f go ]; do sleep 0.02; done; }"
    id = await harness.send("One", must_pass=[check])
    await until((workspace / "checking").exists)
    await harness.send("Two", conversation=id)
    (workspace / "go").touch()
    result = await harness.resume(id)
    assert (result.answer, agents(result)) == ("Second.", ["main", "main"])


async def test_a_run_whose_workspace_is_not_on_this_machine_fails_and_names_it(start, tmp_path):
    harness, _ = await start([call("confirm_choice", question="Which?", options=["A", "B"])])
    (folder := tmp_path / "elsewhere").mkdir()
    id = (await harness.run("Go", workspace=folder)).conversation
    folder.rmdir()
    result = await harness.resume(id, choose=1)
    assert result.status == "failed"
    assert f"The workspace {folder} is not on" in result.reason
