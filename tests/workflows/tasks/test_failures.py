"""A failure stops what follows it and fails the task, unless the manifest handles it."""

import json

import pytest

from surefoot.workflows.manifests.workflow import Behavior

REPO = {"qa_targets": ["qa"], "ticket_dir": "tickets"}
LOOP = {"loop": {"mode": "infinite", "max_cycles": 2}}
GUARD = {"id": "loop_guard"}
CONTINUE = {"action": "continue"}


def step(id, command="true", when=None, scope=None, **behavior):
    prehook = when and {"when": when}
    command = f"echo {{}}; {command}"
    return {"id": id, "command": command, "prehook": prehook, "scope": scope, "behavior": behavior}


def chain(*links, **behavior):
    typed = [{"type": link["id"], **link} for link in links]
    return {"id": "chain", "chain_steps": typed, "behavior": behavior}


def ran(view):
    return " ".join(run["step"] for run in view["runs"])


def ran_for(view, runs=slice(None)):
    paths = {item["id"]: item["path"][3] for item in view["items"]}
    return " ".join(run["step"] + paths.get(run["item"], "").upper() for run in view["runs"][runs])


@pytest.fixture
def documents(workspace):
    (workspace / "qa").mkdir()
    for name in "ab":
        (workspace / "qa" / f"{name}.md").touch()


RED, DEPLOY = step("test", "false"), step("deploy")
FLAKY = step("test", "test {cycle} = 2")
MEND = step("mend", when="test_failures > 0")
QA = step("qa", "false")
STOP = {"id": "judge", "is_guard": True, "command": """echo '{"should_stop": true}'"""}
PASSED = {"finalize": {"rules": [{"id": "all", "when": "true", "status": "qa_passed"}]}}
LEAVE = {"action": "early_return", "status": "test_failed"}

# fmt: off
FAILS = {
    "an exit code": ([RED, DEPLOY], {}, "test"),
    "mustPass": ([step("test", mustPass=["false"]), DEPLOY], {}, "test"),
    "mustPass, told to continue": (
        [step("test", mustPass=["false"], on_failure=CONTINUE), DEPLOY], {}, "test deploy"
    ),
    "a link": ([chain(RED, step("link")), DEPLOY], {}, "test"),
    "an unrelated condition": ([RED, step("deploy", when="cycle == 1")], {}, "test"),
    "a condition that holds anyway": ([RED, step("deploy", when="test_failures < 9")], {}, "test"),
    "a condition that only skips": ([RED, step("deploy", when="test_exit_code == 0")], {}, "test"),
    "a response that comes late": ([RED, DEPLOY, MEND, step("publish")], {}, "test mend"),
    "a finalize rule": ([RED], PASSED, "test"),
    "a status that says failed": ([step("test", "false", on_failure=LEAVE), DEPLOY], {}, "test"),
    "an open ticket": ([QA, step("fix"), DEPLOY], PASSED, "qa fix"),
    "the last cycle": ([RED, MEND, DEPLOY, GUARD], LOOP, "test mend test mend"),
    "a command that only prints it": (
        [RED, step("deploy", "echo {test_failures}"), GUARD], LOOP, "test test"
    ),
    "a guard that stops": ([RED, DEPLOY, STOP, GUARD], LOOP, "test judge"),
    "a step that is not repeated": ([RED | {"repeatable": False}, DEPLOY, GUARD], LOOP, "test"),
    "a failed guard": ([step("judge", "false") | {"is_guard": True}, GUARD], LOOP, "judge"),
}
COMPLETES = {
    "on_failure": ([step("test", "false", on_failure=CONTINUE), DEPLOY], {}, "test deploy"),
    "a chain's on_failure": (
        [chain(RED, step("link"), on_failure=CONTINUE), DEPLOY], {}, "test deploy"
    ),
    "a condition": ([RED, MEND, DEPLOY], {}, "test mend deploy"),
    "a chain with a condition": (
        [RED, chain(step("x"), step("y")) | {"prehook": MEND["prehook"]}, DEPLOY], {},
        "test x y deploy",
    ),
    "a closed ticket": ([QA, step("fix", "rm {ticket_paths}"), DEPLOY], {}, "qa fix deploy"),
    "a retest": ([QA, step("fix"), step("retest"), DEPLOY], {}, "qa fix retest deploy"),
    "a later cycle": (
        [FLAKY, step("review", side_effect_class="none"), DEPLOY | {"repeatable": False}, GUARD],
        LOOP, "test review test review deploy",
    ),
    "a later cycle, after a fix": ([FLAKY, step("fix"), GUARD], LOOP, "test fix test fix"),
}
HANDLERS = {
    "on_failure": ["The `on_failure` of test has handled it."],
    "a chain's on_failure": ["The `on_failure` of chain has handled it."],
    "a condition": ["Step mend has responded to it."],
    "a chain with a condition": ["Step chain has responded to it."],
}
# fmt: on


@pytest.mark.parametrize("case", FAILS)
def test_a_failure_fails_the_task_and_its_reason_names_the_step(host, documents, case):
    steps, spec, expected = FAILS[case]
    host.define(steps, place=REPO, **spec)
    view = host.run(target_files=["qa/a.md"])
    assert (view["task"]["status"], ran(view)) == ("failed", expected)
    assert view["task"]["reason"].startswith(f"Step {expected.split()[0]} failed")


@pytest.mark.parametrize("case", COMPLETES)
def test_a_handled_failure_lets_the_task_go_on(host, documents, case):
    steps, spec, expected = COMPLETES[case]
    host.define(steps, place=REPO, **spec)
    view = host.run(target_files=["qa/a.md"])
    assert (view["task"]["status"], ran(view)) == ("completed", expected)
    assert any("still open" in warning for warning in view["warnings"]) == (case == "a retest")
    assert [x for x in view["warnings"] if "still open" not in x] == [
        f"Step test failed, and has not passed since. {how}" for how in HANDLERS.get(case, ())
    ]


def per_item(id, command="true"):
    return step(id, command, scope="item")


CHECK = per_item("check", "test -e {rel_path}.ok")


def test_an_items_failure_stops_the_tasks_steps_and_a_retry_repeats_nothing(host, documents):
    (host.folder / "qa/b.md.ok").touch()
    host.define([per_item("make"), CHECK, per_item("pack"), DEPLOY, per_item("ping")], place=REPO)
    view = host.run()
    assert ran_for(view) == "makeA checkA makeB checkB packB"
    assert [item["status"] for item in view["items"]] == ["unresolved", "pending"]
    assert [each["step"] for each in view["skipped"]] == ["pack", "deploy", "ping", "ping"]
    assert "deploy is skipped in cycle 1: It comes after check, which failed." in host.log(view)

    (host.folder / "qa/a.md.ok").touch()
    view = host.act(path := f"/tasks/{view['task']['id']}/retry")
    assert ran_for(view, slice(5, None)) == "checkA packA deploy pingA pingB"
    assert (view["task"]["status"], view["skipped"]) == ("completed", [])
    assert "no failure to retry" in host.request("POST", path).text


def test_a_retry_asks_again_a_condition_that_the_failure_made_false(host):
    host.define([step("test", "test -e ok"), step("deploy", when="test_exit_code == 0")])
    id = host.run()["task"]["id"]
    (host.folder / "ok").touch()
    assert ran(host.act(f"/tasks/{id}/retry")) == "test test deploy"


@pytest.mark.parametrize("failed", [True, False])
def test_retrying_one_item_runs_no_other(host, documents, failed):
    host.define([step("build", "test -e ok"), per_item("make"), DEPLOY], place=REPO)
    first = host.run()["items"][0]["id"]
    (host.folder / "ok").touch()
    view = host.act(f"/items/{first}/retry", failed=failed)
    assert (view["task"]["status"], ran_for(view)) == ("paused", "build build makeA")
    view = host.act(f"/tasks/{view['task']['id']}/resume")
    assert (view["task"]["status"], ran_for(view, slice(3, None))) == ("completed", "makeB deploy")


def test_an_item_that_fails_when_it_is_retried_starts_no_cycle_for_the_others(host, documents):
    for name in "ab":
        (host.folder / f"qa/{name}.md.ok").touch()
    host.define([CHECK, GUARD], place=REPO, **LOOP)
    first = host.run()["items"][0]["id"]
    (host.folder / "qa/a.md.ok").unlink()
    view = host.act(f"/items/{first}/retry")
    assert (view["task"]["status"], ran_for(view)) == ("failed", "checkA checkB checkA")


def test_an_on_failure_is_known_from_none_after_it_was_stored():
    written = Behavior.model_validate({"on_failure": CONTINUE})
    assert Behavior.model_validate_json(written.model_dump_json()).on_failure
    released = json.dumps({"on_failure": {"action": "continue", "status": None}})
    assert Behavior.model_validate_json(released).on_failure is None


def test_a_step_whose_run_fails_before_it_is_judged_has_failed(host):
    agent = "Agent", "a", {"command": "true", "capabilities": ["a"]}
    host.define([{"id": "a", "behavior": {"mustPass": ["no-such-runner"]}}, DEPLOY], agent)
    view = host.run()
    assert (view["task"]["status"], view["runs"][0]["exit_code"]) == ("failed", None)
    assert view["task"]["reason"].startswith("Step a failed, so deploy did not run.")
