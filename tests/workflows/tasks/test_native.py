from pathlib import Path

from support import heard, outcomes

from surefoot.testing import ScriptedModel, call

EXAMPLE = Path(__file__).parents[3] / "docs" / "workflow" / "deliver.yaml"


async def test_the_example_loops_until_its_tests_pass_and_reviews_with_fresh_eyes(open_host):
    write = call("fs_write_file", path="done", content="x")
    script = ["Plan heron.", "Forgot.", "Bad.", "Plan ibis.", write, "Wrote it.", "Good."]
    host = await open_host(model := ScriptedModel(script))
    (host.folder / "Makefile").write_text("test:\n\tcat done\n")
    await host.apply(EXAMPLE.read_text())
    view = await host.run(goal="Make it so.")
    assert (view["task"]["status"], view["task"]["cycle"]) == ("completed", 2)
    plan, implement, review, replan = model.requests[:4]
    assert "Plan heron." in [message.text for message in implement.messages]
    assert len(review.messages) == len(replan.messages) == 1
    assert "No such file" in heard(replan) and "Bad." in heard(replan)
    assert "fs_write_file" not in [tool.name for tool in plan.tools]
    assert [step["sessions"] for step in view["steps"]][:4] == [
        ["session-3"],
        ["session-3"],
        [],
        ["session-4"],
    ]


async def test_our_agents_command_waits_for_approval_and_has_the_steps_path(open_host):
    model = ScriptedModel([call("shell", command="orchestrator store put s k 1"), "Done."])
    host = await open_host(model)
    agent = "Agent", "ours", {"driver": {"provider": "surefoot"}, "capabilities": ["a"]}
    await host.define([{"id": "a"}], agent)
    view = await host.run(goal="Store it.")
    assert (view["task"]["status"], view["steps"][0]["status"]) == ("waiting", "waiting")
    assert (await host.answer(view, "yes"))["task"]["status"] == "completed"
    assert "stored key 'k'" in outcomes(model.requests[-1])[0].text


async def test_a_retried_step_never_continues_the_session_of_a_later_step(open_host):
    script = ["Plan heron.", "Forgot.", "Review ibis.", "Wrote it.", "Good."]
    host = await open_host(model := ScriptedModel(script))
    behavior = {"driverRequirements": {"sessionResume": True}, "mustPass": ["test -e done"]}
    ours = {"driver": {"provider": "surefoot"}, "capabilities": ["plan", "implement", "review"]}
    steps = [{"id": "plan"}, {"id": "implement", "behavior": behavior}, {"id": "review"}]
    each = {"id": "check", "scope": "item", "command": "true"}  # Else a retry repeats every step.
    await host.define([each, *steps], ("Agent", "ours", ours))
    view = await host.run(goal="Make it so.")
    (host.folder / "done").touch()
    await host.act(f"/items/{view['items'][0]['id']}/retry")
    history = [message.text for message in model.requests[3].messages]
    assert "Plan heron." in history and "Review ibis." not in history
