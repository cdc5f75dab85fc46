import os

import pytest

NASTY = """it's "a" $(touch ran) `touch ran` {goal} {task_id} ${HOME} \\ *; touch ran"""
REPO = {"qa_targets": ["qa"], "ticket_dir": "tickets"}


def shell(name, command, *capabilities, **spec):
    driver = {"driver": {"provider": "shell"}, "command": command}
    return "Agent", name, {**driver, "capabilities": capabilities or [name], **spec}


def ran(view):
    return [(run["step"], run["status"]) for run in view["runs"]]


@pytest.fixture
def documents(workspace):
    (workspace / "qa").mkdir()
    for name in ("a.md", "b.md", "c.md", "README.md"):
        (workspace / "qa" / name).write_text("Check it.")


def test_a_goal_reaches_every_command_as_plain_text(host, workspace):
    command = """printf '%s\\n' {goal} "{goal}" '{goal}' >> seen"""
    host.define(
        [{"id": "a", "command": command, "behavior": {"mustPass": [command]}}, {"id": "b"}],
        shell("b", "printf '%s\\n' {prompt} >> seen"),
        safety={"invariants": [{"name": "i", "command": command}]},
    )
    assert host.run(goal=NASTY)["task"]["status"] == "completed"
    assert host.lines("seen") == [NASTY] * 10
    assert not (workspace / "ran").exists()


def test_a_failure_that_may_continue_is_counted_and_the_task_goes_on(host):
    behavior = {"retries": 1, "on_failure": {"action": "continue"}}
    host.define(
        [
            {"id": "a", "command": "echo oops; exit 4", "behavior": behavior},
            {"id": "b", "command": "echo {a_output} {colour} > seen"},
        ]
    )
    view = host.run(variables={"colour": "red"})
    assert (view["task"]["status"], view["task"]["failed_steps"]) == ("completed", 1)
    assert ran(view) == [("a", "failed"), ("a", "failed"), ("b", "succeeded")]
    seen = host.lines("seen")
    assert seen[0] == "oops" and seen[-1].endswith("code 4. red")


def test_an_early_return_ends_a_chain_and_the_cycle_and_a_retry_runs_it_again(host):
    links = [{"id": id, "type": id, "command": f"test -e {id}"} for id in ("x", "y")]
    leave = {"on_failure": {"action": "early_return", "status": "unresolved"}}
    host.define(
        [{"id": "chain", "chain_steps": links, "behavior": leave}, {"id": "z", "command": "true"}]
    )
    view = host.run()
    assert (view["task"]["status"], ran(view)) == ("failed", [("x", "failed")])
    for name in "xy":
        (host.folder / name).touch()
    view = host.act(f"/items/{view['items'][0]['id']}/retry")
    assert (view["task"]["status"], view["task"]["failed_steps"]) == ("completed", 0)
    assert [step for step, _ in ran(view)] == ["x", "x", "y", "z"]


def test_items_cross_a_segment_so_many_at_a_time(host, documents):
    meet = (
        "echo in >> seen; until [ $(grep -c in seen) -ge 2 ]; do sleep .05; done; echo out >>seen"
    )
    host.define([{"id": "a", "scope": "item", "command": meet}], place=REPO, max_parallel=2)
    view = host.run()
    assert [item["path"] for item in view["items"]] == ["qa/a.md", "qa/b.md", "qa/c.md"]
    assert host.lines("seen")[:3] == ["in", "in", "out"]


def test_a_failed_check_files_a_ticket_that_only_its_item_fixes(host, documents):
    host.define(
        [
            {"id": "qa"},
            {
                "id": "fix",
                "prehook": {"when": "fix_required"},
                "command": "rm {ticket_paths}; echo {}",
            },
            {"id": "retest", "prehook": {"when": "fix_exit_code == 0"}, "command": "echo {}"},
        ],
        shell("qa", "echo {}; test {rel_path} != qa/b.md"),
        place=REPO,
    )
    view = host.run()
    assert [item["status"] for item in view["items"]] == ["qa_passed", "verified", "qa_passed"]


def test_an_item_that_keeps_failing_is_blocked_until_it_is_reset(host, documents):
    host.define(
        [{"id": "a", "scope": "item", "command": "true", "behavior": {"mustPass": ["test -e ok"]}}],
        place=REPO,
        loop={"mode": "fixed", "max_cycles": 3, "enabled": False},
        safety={"max_item_step_failures": 1},
    )
    view = host.run(target_files=["qa/a.md"])
    assert (view["task"]["status"], view["items"][0]["status"]) == ("failed", "blocked")
    (host.folder / "ok").touch()
    view = host.act(f"/tasks/{view['task']['id']}/resume", reset_blocked=True)
    assert view["task"]["status"] == "completed"


def test_rapid_cycles_pause_the_task_and_a_guard_ends_it(host):
    guard = """[ {cycle} = 4 ] && echo '{"should_stop": true, "reason": "enough"}' || echo {}"""
    host.define(
        [{"id": "judge", "is_guard": True, "command": guard}],
        loop={"mode": "infinite", "enabled": False},
        safety={"min_cycle_interval_secs": 3600},
    )
    view = host.run()
    assert (view["task"]["status"], view["task"]["cycle"]) == ("paused", 3)
    task = host.act(f"/tasks/{view['task']['id']}/resume")["task"]
    assert (task["status"], task["stop_reason"]) == ("completed", "enough")


def test_the_cheapest_agent_runs_its_first_true_rule_and_the_log_says_so(host):
    rules = [{"when": "cycle > 1", "command": "echo late"}, {"when": "quick", "command": "echo hi"}]
    host.define(
        [{"id": "a"}],
        shell("dear", "false", "a", metadata={"cost": 9}),
        shell("thrifty", "false", "a", metadata={"cost": 1}, command_rules=rules),
        finalize={"rules": [{"id": "mine", "when": "quick", "status": "shipped"}]},
    )
    view = host.run(variables={"quick": "true"})
    assert view["items"][0]["status"] == "shipped"
    assert "thrifty is first of 2" in (log := host.log(view)) and "rule 2 holds.\nhi" in log


@pytest.mark.parametrize(
    ("step", "said"),
    [({"command": "sleep 600", "timeout_secs": 1}, "driver_timed_out"), ({}, "npm install")],
)
def test_a_step_that_cannot_finish_fails_the_task(host, step, said):
    driver = {"provider": "claude", "binary": "no-such-claude"}
    host.define([{"id": "a", **step}], ("Agent", "c", {"driver": driver, "capabilities": ["a"]}))
    task = host.run()["task"]
    assert task["status"] == "failed" and said in task["reason"]


def test_a_command_outranks_a_builtin(host):
    host.define([{"id": "a", "builtin": "init_once", "command": "touch ran"}])
    host.run()
    assert (host.folder / "ran").exists()


def test_a_step_that_prints_nothing_is_still_in_the_log(host):
    host.define([{"id": "quiet", "command": "true"}])
    pieces = host.pieces(host.run())
    assert "quiet" in [piece["step"] for piece in pieces]


def test_a_file_with_the_longest_name_gets_its_ticket(host, documents):
    (host.folder / (file := f"qa/{'中' * 84}.md")).touch()
    host.define([{"id": "qa", "command": "echo {}; false"}], place=REPO)
    host.run(target_files=[file])
    assert len(list((host.folder / "tickets").iterdir())) == 1


@pytest.mark.parametrize("targets", [[], ["x" * 5000]])
def test_an_item_that_no_command_could_name_is_refused(host, documents, targets):
    (host.folder / os.fsdecode(b"qa/\xff.md")).touch()
    host.define([{"id": "qa", "command": "echo {}"}], place=REPO)
    assert host.try_start(target_files=targets).is_client_error
