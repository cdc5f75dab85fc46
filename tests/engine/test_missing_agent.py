"""A run may wake in a process that lacks its agent, which another defines in Python."""

import asyncio

import pytest
from cluster import Cluster
from support import agent_of, asked, cast, heard, held, until

from surefoot import Agent, Harness, SurefootError, tool
from surefoot.testing import ScriptedModel, call


@tool(effect="exec")
def pay() -> str:
    return "Paid."


BOSS = Agent(name="boss", prompt="boss", tools=["delegate_task"])
CLERK = Agent(name="clerk", prompt="clerk", tools=[pay])
DELEGATE = call("delegate_task", profile="clerk", task="Pay")
SCRIPT = cast(boss=[DELEGATE, heard], main=[DELEGATE, heard], clerk=[call("pay"), heard])


async def left_waiting(script=SCRIPT, agent="boss"):
    async with Harness(agents=[BOSS, CLERK], model=ScriptedModel(script)) as harness:
        return await harness.run("Go", agent=agent)


async def test_cancelling_a_child_from_the_command_line_leaves_the_parent_to_its_program(
    database, start, cli
):
    waiting = await left_waiting()
    cli("cancel", waiting.runs[1].id)
    assert "no agent 'boss'" in cli("resume", waiting.conversation, code=2).stderr

    harness, _ = await start(SCRIPT, BOSS, CLERK)
    result = await harness.resume(waiting.conversation)
    assert [run.status for run in result.runs] == ["completed", "cancelled"]
    assert "Cancelled by the user" in result.answer


async def test_a_program_that_is_open_carries_on_unasked(database, start):
    program, model = await start(SCRIPT, BOSS, CLERK)
    waiting = await program.run("Go", agent="boss")
    stranger, unused = await start([])
    await stranger.cancel(waiting.runs[1].id)

    await until(lambda: len(asked(model, "boss")) == 2)
    assert ((await program.resume(waiting.conversation)).status, unused.requests) == (
        "completed",
        [],
    )


async def test_a_built_in_child_of_the_missing_agent_waits_too(start, notes, caplog):
    """It would otherwise run on the stranger's model."""
    boss = Agent(name="boss", prompt="boss", tools=["delegate_task", "confirm_choice"])
    three = [call("delegate_task", profile="clerk", task="Pay", background=True) for _ in range(3)]
    script = cast(boss=[three, "Ok."], clerk=call("pay"), material=heard)
    async with Harness(agents=[boss, CLERK], model=ScriptedModel(script)) as program:
        id = (await program.run("Go", agent="boss")).conversation
        waiting = await program.run(attachments=notes[:1], conversation=id)
    assert (waiting.runs[-1].agent, waiting.runs[-1].status) == ("material", "queued")

    stranger, unused = await start([])
    await stranger.cancel(waiting.runs[1].id)
    await until(lambda: f"{waiting.runs[-1].id} waits for a process" in caplog.text)
    harness, _ = await start(script, boss, CLERK)
    assert ((await harness.resume(id)).runs[-1].status, unused.requests) == ("completed", [])


async def test_whoever_answers_for_a_missing_child_is_told_what_it_waits_for(database, start):
    waiting = await left_waiting(agent="main")
    stranger, unused = await start([])
    with pytest.raises(SurefootError, match="a process that can run 'main' and 'clerk'"):
        await stranger.resume(waiting.conversation, yes=True)

    harness, model = await start(SCRIPT, CLERK)
    await until(lambda: asked(model, "main"))
    result = await harness.resume(waiting.conversation)
    assert (result.status, "Paid." in result.answer, unused.requests) == ("completed", True, [])


async def test_whoever_answers_for_the_child_of_an_open_program_sees_it_finish(start):
    program, _ = await start(SCRIPT, CLERK)
    waiting = await program.run("Go", agent="main")
    stranger, _ = await start([])
    assert (await stranger.resume(waiting.conversation, yes=True)).status == "completed"


async def test_a_built_in_agent_never_stands_in_for_a_programs_of_the_same_name(start, caplog):
    own = Agent(name="main", prompt="boss", tools=["delegate_task"])
    async with Harness(agents=[own, CLERK], model=ScriptedModel(SCRIPT)) as program:
        waiting = await program.run("Go")
    stranger, unused = await start([])
    with pytest.raises(SurefootError, match="main is defined by a program"):
        await stranger.resume(waiting.conversation)
    await stranger.cancel(waiting.runs[1].id)
    await until(lambda: "waits for a process" in caplog.text)

    harness, _ = await start(SCRIPT, own, CLERK)
    assert ((await harness.resume(waiting.conversation)).status, unused.requests) == (
        "completed",
        [],
    )


async def test_an_open_program_takes_over_its_own_agents_child_and_not_the_built_in_namesake(start):
    _, model = await start(SCRIPT, CLERK, Agent(name="general", prompt="boss"))
    stuck = ScriptedModel(
        cast(general=(never := held(asyncio.Event(), "")), main=DELEGATE, clerk=never)
    )
    async with Harness(agents=[CLERK], model=stuck) as dying:
        await dying.send("Not yours", agent="general")
        await dying.send("Go", agent="main")
        await until(lambda: len(stuck.requests) == 3)
    await until(lambda: model.requests)
    assert [agent_of(request) for request in model.requests] == ["clerk"]


async def test_a_server_on_the_shared_queue_gives_the_run_back(
    postgres, start, tmp_path, monkeypatch
):
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", url := postgres.database())
    waiting = await left_waiting()
    with Cluster(tmp_path, url, "http://127.0.0.1:1/v1") as cluster:
        server = await asyncio.to_thread(cluster.start("serve").ready)
        server.api.post(f"/cancel/{waiting.runs[1].id}").raise_for_status()
        await until(lambda: "waits for a process that can run 'boss'" in server.said)
        stuck = server.result(waiting.conversation)
        assert (stuck["status"], "`surefoot cancel run_" in stuck["reason"]) == ("running", True)

        harness, _ = await start(SCRIPT, BOSS, CLERK)
        assert (await harness.resume(waiting.conversation)).status == "completed"
        assert server.said.count("waits for a process") == 1
