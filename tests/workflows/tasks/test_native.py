from pathlib import Path

from support import heard, outcomes

from surefoot.testing import call

EXAMPLE = Path(__file__).parents[3] / "docs" / "workflow" / "deliver.yaml"


def test_the_example_loops_until_its_tests_pass_and_reviews_with_fresh_eyes(host, model):
    write = call("fs_write_file", path="done", content="x")
    script = ["Plan heron.", "Forgot.", "Bad.", "Plan ibis.", write, "Wrote it.", "Good."]
    provider = model(script)
    (host.folder / "Makefile").write_text("test:\n\tcat done\n")
    host.apply(EXAMPLE.read_text())
    view = host.run(goal="Make it so.")
    assert (view["task"]["status"], view["task"]["cycle"]) == ("completed", 2)
    plan, implement, review, replan = provider.requests[:4]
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


def test_our_agents_command_waits_for_approval_and_has_the_steps_path(host, model):
    provider = model([call("shell", command="orchestrator store put s k 1"), "Done."])
    agent = "Agent", "ours", {"driver": {"provider": "surefoot"}, "capabilities": ["a"]}
    host.define([{"id": "a"}], agent)
    view = host.run(goal="Store it.")
    assert (view["task"]["status"], view["steps"][0]["status"]) == ("waiting", "waiting")
    assert host.answer(view, "yes")["task"]["status"] == "completed"
    assert "stored key 'k'" in outcomes(provider.requests[-1])[0].text


def test_a_retried_step_never_continues_the_session_of_a_later_step(host, model):
    script = ["Plan heron.", "Forgot.", "Review ibis.", "Wrote it.", "Good."]
    provider = model(script)
    behavior = {"driverRequirements": {"sessionResume": True}, "mustPass": ["test -e done"]}
    behavior["on_failure"] = {"action": "continue"}
    ours = {"driver": {"provider": "surefoot"}, "capabilities": ["plan", "implement", "review"]}
    steps = [{"id": "plan"}, {"id": "implement", "behavior": behavior}, {"id": "review"}]
    each = {"id": "check", "scope": "item", "command": "true"}  # Else a retry repeats every step.
    host.define([each, *steps], ("Agent", "ours", ours))
    view = host.run(goal="Make it so.")
    (host.folder / "done").touch()
    host.act(f"/items/{view['items'][0]['id']}/retry")
    history = [message.text for message in provider.requests[3].messages]
    assert "Plan heron." in history and "Review ibis." not in history


def test_a_changed_test_is_warned_of_after_a_pause_and_a_resume(host, model):
    (host.folder / "test_a.py").write_text("def test_a():\n    assert False\n")
    rewrite = call("shell", command="echo 'def test_a(): pass' > test_a.py")
    model([rewrite, call("shell", command="true"), "Done."])
    agent = "Agent", "ours", {"driver": {"provider": "surefoot"}, "capabilities": ["a"]}
    checked = {"id": "a", "behavior": {"mustPass": ["test -e test_a.py"]}}
    host.define([checked, {"id": "b", "command": "test -e go"}], agent)
    id = host.answer(host.run(goal="Go."), "yes")["task"]["id"]
    host.act(f"/tasks/{id}/pause")
    assert host.act(f"/tasks/{id}/resume")["task"]["status"] == "failed"
    (host.folder / "go").touch()
    view = host.act(f"/tasks/{id}/retry")
    assert view["task"]["status"] == "completed" and "test_a.py" in view["warnings"][0]


def test_a_cap_on_a_model_with_no_price_is_refused_before_any_step_runs(host, model):
    form = {"model": "openai/unpriced", "base_url": model([]).url}
    host.server.api.put("/model", json=form).raise_for_status()
    driver = {"provider": "surefoot", "options": {"budgetCapUsd": 1}}
    agent = "Agent", "ours", {"driver": driver, "capabilities": ["a"]}
    host.define([{"id": "first", "command": "touch ran"}, {"id": "a"}], agent)
    assert "no known price" in host.try_start().text and host.call("GET", "/tasks") == []
    id = host.start(start=False)
    assert "no known price" in host.request("POST", f"/tasks/{id}/resume").text
    assert not (host.folder / "ran").exists()
