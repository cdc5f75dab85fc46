import asyncio

import pytest
from support import agents, asked, cast, heard, held, of_type, outcomes, turn_of, until

from surefoot import Agent
from surefoot.testing import Reply, ScriptedModel, call


def delegate(profile="general", task="Count the spoons.", **more):
    return call("delegate_task", profile=profile, task=task, **more)


async def test_the_parent_gets_the_summary_and_the_files_and_nothing_else(start):
    write = Reply("Private musing.", (call("fs_write_file", path="spoons.txt", content="12"),))
    harness, model = await start(
        cast(main=[delegate(hint="Top drawer."), "Twelve."], general=[write, "There are 12."])
    )
    result = await harness.run("How many spoons?")

    assert heard(asked(model, "general")[0]) == "Count the spoons.\n\nHint: Top drawer."
    [summary] = outcomes(asked(model, "main")[-1])
    assert "There are 12." in summary.text
    assert "spoons.txt" in summary.text
    assert "Private musing" not in str(asked(model, "main")[-1].messages)
    main, child = result.runs
    assert (child.parent, child.background) == (main.id, False)
    assert [(a.path, a.run) for a in result.artifacts] == [("spoons.txt", child.id)]
    assert "Private musing" in str(await harness.log(child.id))


async def test_a_file_that_is_gone_is_not_passed_on(start, workspace):
    def remove(_):
        (workspace / "draft.txt").unlink()
        return "Done."

    write = call("fs_write_file", path="draft.txt", content="x")
    harness, model = await start(cast(main=[delegate(), "Ok."], general=[write, remove]))
    assert (await harness.run("Go")).artifacts == []
    assert "draft.txt" not in heard(asked(model, "main")[-1])


@pytest.mark.parametrize(
    ("profile", "forbidden"),
    [
        ("explore", call("fs_write_file", path="x.txt", content="x")),
        ("general", call("shell", command="touch x.txt")),
        ("deputy", delegate()),
        ("deputy", call("confirm_choice", question="Which?", options=["A", "B"])),
    ],
)
async def test_a_call_outside_the_profile_is_refused(start, workspace, profile, forbidden):
    deputy = Agent(name="deputy", prompt="deputy", tools=["delegate_task", "confirm_choice"])
    harness, model = await start(
        cast(main=[delegate(profile), "Ok."], **{profile: [forbidden, "I could not."]}), deputy
    )
    result = await harness.run("Go", agent="main", yes=True)
    assert "Refused" in outcomes(asked(model, profile)[-1])[0].text
    assert (agents(result), result.cards, list(workspace.iterdir())) == (["main", profile], [], [])


async def test_a_child_at_its_turn_cap_returns_what_it_has_marked_as_cut_short(start):
    def endless(request):
        return Reply(
            f"{turn_of(request)} so far.", (call("fs_search", pattern=str(turn_of(request))),)
        )

    harness, model = await start(cast(main=[delegate(), "About eleven."], general=endless))
    assert (await harness.run("Go")).status == "completed"
    assert len(asked(model, "general")) == 12
    [summary] = outcomes(asked(model, "main")[-1])
    assert "cut short" in summary.text
    assert "11 so far." in summary.text


async def test_delegations_in_one_reply_run_side_by_side(start):
    together = asyncio.Barrier(4)

    async def meet(request):
        await together.wait()
        return heard(request)

    steps = tuple(delegate(task=f"Task {n}") for n in range(4))
    harness, model = await start(cast(main=[steps, "Ok."], general=meet))
    await asyncio.wait_for(harness.run("Go"), 60)
    results = outcomes(asked(model, "main")[-1])
    assert [outcome.text[-6:] for outcome in results] == [f"Task {n}" for n in range(4)]


async def test_light_profiles_use_the_light_model(start):
    light = ScriptedModel(lambda _: "Light.")
    script = cast(main=[(delegate("explore"), delegate("writer")), "Ok."], writer="Heavy.")
    harness, _ = await start(script, light_model=light)
    assert (await harness.run("Go")).status == "completed"
    assert len(asked(light, "explore")) == len(light.requests) == 1


async def test_a_childs_approval_names_it_and_resumes_it(start, workspace):
    command = call("shell", command="echo once >> tally")
    harness, _ = await start(cast(main=[delegate("coder"), "Ok."], coder=[command, "Ran it."]))
    waiting = await harness.run("Go")
    [card] = waiting.cards
    assert (waiting.status, card.kind, card.status) == ("waiting", "approval", "waiting")
    assert card.title.endswith("coder wants to run shell: echo once >> tally")

    assert (await harness.resume(yes=True)).status == "completed"
    assert (workspace / "tally").read_text() == "once\n"


async def test_usage_rolls_up_to_the_conversation(start):
    harness, _ = await start(cast(main=[delegate(), "Ok."], general="Twelve."))
    result = await harness.run("Go")
    replies = of_type(await harness.log(result.conversation), "replied")
    assert len(replies) == 3
    assert result.usage.input_tokens == sum(e["reply"]["usage"]["input_tokens"] for e in replies)
    assert result.usage.cost_usd is None


async def test_the_fourth_background_run_is_refused_and_each_result_comes_once(start):
    gate = asyncio.Event()
    four = tuple(delegate(task=f"Task {n}", background=True) for n in range(4))
    harness, model = await start(cast(main=[four, "Ok."], general=held(gate, "A result.")))
    id = await harness.send("Go")
    await until(lambda: len(asked(model, "main")) == 2)
    assert "3 background runs are already at work" in outcomes(asked(model, "main")[1])[3].text

    gate.set()
    result = await harness.resume(id)
    assert [(card.kind, card.status) for card in result.cards] == [("progress", "done")] * 3
    assert heard(asked(model, "main")[-1]).count("A result.") == 3


async def test_the_user_can_talk_while_background_work_goes_on(start):
    gate = asyncio.Event()
    main = [delegate(background=True), "Started.", "Still going.", "All done."]
    harness, model = await start(cast(main=main, general=held(gate, "A result.")))
    id = await harness.send("Go")
    await until(lambda: len(asked(model, "main")) == 2)
    await harness.send("How is it going?", conversation=id)
    await until(lambda: len(asked(model, "main")) == 3)
    assert asked(model, "main")[2].messages[-1].text == "How is it going?"

    gate.set()
    result = await harness.resume(id)
    assert (result.answer, agents(result)) == ("All done.", ["main", "general"])
