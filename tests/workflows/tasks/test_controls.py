import time

import pytest
from server.served import Served
from support import alive, until, wait_for
from surefoot.engine.schedules import Schedule

from surefoot.workflows.tasks.controls import RECENT
from surefoot.workflows.tasks.new_task import NewTask

ONCE = {"id": "once", "command": "echo x >> once"}
SLOW = {"id": "slow", "command": "echo $$ >> pids; test -e go || exec sleep 600"}


async def test_a_pause_ends_the_process_and_a_resume_repeats_only_that_step(host):
    await host.define([ONCE, SLOW])
    id = await host.start()
    [pid] = await host.lines("pids")
    assert (await host.act(f"/tasks/{id[:8]}/pause"))["task"]["status"] == "paused"
    await until(lambda: not alive(int(pid)))
    (host.folder / "go").touch()
    view = await host.act(f"/tasks/{id}/resume")
    assert [run["status"] for run in view["runs"]] == ["succeeded", "interrupted", "succeeded"]
    assert "because the user resumed" in await host.log(view)
    assert (await host.api.post(f"/tasks/{id}/cancel")).status_code == 409


@pytest.mark.parametrize(
    ("effects", "status"),
    [("workspace_only", "completed"), ("non_idempotent_external", "interrupted")],
)
async def test_after_a_restart_a_step_repeats_only_if_its_effects_allow(open_host, effects, status):
    host = await open_host()
    await host.define([ONCE, SLOW | {"behavior": {"side_effect_class": effects}}])
    id = await host.start()
    await host.lines("pids")
    host = await open_host()
    (host.folder / "go").touch()
    await host.core.tend()
    view = await host.settle(id)
    assert view["task"]["status"] == status and effects in await host.log(view)
    if status == "interrupted":
        assert (await host.act(f"/tasks/{id}/resume"))["task"]["status"] == "completed"
    assert (len(await host.lines("once")), len(await host.lines("pids"))) == (1, 2)


async def test_a_task_keeps_the_workflow_that_it_was_created_with(host):
    await host.define([ONCE])
    view = await host.run(start=False)
    assert (view["task"]["status"], view["runs"]) == ("created", [])
    await host.define([{"id": "other", "command": "true"}])
    view = await host.act(f"/tasks/{view['task']['id']}/resume")
    assert [run["step"] for run in view["runs"]] == ["once"]
    await host.call("DELETE", f"/conversations/{view['task']['id']}")
    assert await host.call("GET", "/tasks") == []


async def test_a_secret_reaches_its_step_and_is_nowhere_else_in_clear(host, home, monkeypatch):
    monkeypatch.setenv("SUREFOOT_TOKEN", "the-servers-own")
    agent = {"command": "env | tee seen", "capabilities": ["a"], "env": [{"fromRef": "keys"}]}
    await host.define(
        [{"id": "a"}],
        ("SecretStore", "keys", {"data": {"PASS": "hunter2-hunter2"}}),
        ("RuntimePolicy", "open", {"runner": {"policy": "unsafe"}}),
        ("Agent", "a", agent),
    )
    assert "PASS=[REDACTED]" in await host.log(await host.run())
    seen = await host.lines("seen")
    assert "PASS=hunter2-hunter2" in seen and "the-servers-own" not in str(seen)
    [shown] = await host.call("GET", "/resources/secretstores")
    assert shown["spec"]["data"] == {"PASS": "[ENCRYPTED]"}
    assert not [f for f in home.rglob("*") if f.is_file() and b"hunter2" in f.read_bytes()]
    assert (home / "secrets.key").stat().st_mode & 0o777 == 0o600


async def test_a_step_reaches_its_own_projects_store_and_nothing_else(host):
    await host.call("PUT", "/stores/s/entry?key=k&project=other", content='"theirs"')
    script = """
        orchestrator store put s k '{"n": 1}' --project {project_id}
        orchestrator store get s k --project {project_id}
        orchestrator store get s missing; echo $?
        orchestrator store get s k --project other; echo $?
        orchestrator task list; echo $?
    """
    await host.define([{"id": "a", "command": f"exec > seen; {script}"}])
    await host.run()
    assert await host.lines("seen") == ["stored key 'k' in 's'", '{"n":1}', "1", "1", "1"]
    assert (await host.call("GET", "/stores/s/entry?key=k"))["value"] == {"n": 1}


async def test_pruning_keeps_a_stores_newest_entries(host):
    await host.apply(("WorkflowStore", "s", {"retention": {"max_entries": 1}}))
    for key in ("old", "a/new"):
        await host.call("PUT", f"/stores/s/entry?key={key}", content="1")
    await host.call("POST", "/stores/s/prune")
    assert [entry["key"] for entry in await host.call("GET", "/stores/s")] == ["a/new"]


@pytest.mark.parametrize(
    ("policy", "statuses"), [("Forbid", ["created"]), ("Replace", ["created", "cancelled"])]
)
async def test_a_trigger_creates_tasks_as_its_policy_allows(host, policy, statuses):
    action = {"workflow": "flow", "workspace": "here", "start": False}
    spec = {"cron": {"schedule": "0 3 29 2 *"}, "action": action, "concurrencyPolicy": policy}
    await host.define([ONCE], ("Trigger", "leap", spec))
    triggers = host.core.features[-1].triggers
    [schedule] = await triggers.schedules()
    for _ in range(2):
        due = time.time()
        await triggers.fire(schedule.name, due)
        await triggers.fire(schedule.name, due)  # As after a crash.
    assert [task["status"] for task in await host.call("GET", "/tasks")] == statuses


async def test_a_trigger_reads_only_its_recent_tasks_and_sees_an_old_one_that_is_at_work(host):
    action = {"workflow": "flow", "workspace": "here", "start": False}
    await host.define(
        [SLOW], ("Trigger", "t", {"cron": {"schedule": "0 3 * * *"}, "action": action})
    )
    tasks = host.core.features[-1].tasks
    old, *later = [
        (await tasks.create(NewTask(start=False), "t")).task.id for _ in range(RECENT + 1)
    ]
    for id in later:
        await tasks.cancel(id)
    await tasks.resume(old)
    await host.core.features[-1].triggers.fire("default/t", time.time())
    assert len(await tasks.recent("default", "t")) == RECENT
    assert len(await tasks.summaries()) == RECENT + 1


async def test_a_schedule_fires_in_the_process_that_set_it(host):
    fired = []

    async def fire(name, due):
        fired.append(name)

    host.core.worker.queue.fire = fire
    await host.core.worker.queue.schedule([Schedule("often", "* * * * * *", "UTC")])
    assert (await until(lambda: fired))[0] == "often"


async def test_an_option_that_the_driver_cannot_honour_is_refused_at_apply(host):
    manifest = """{apiVersion: orchestrator.dev/v2, kind: Agent, metadata: {name: c},
        spec: {driver: {provider: codex, options: {maxTurns: 3}}}}"""
    applied = await host.call("POST", "/resources", params={"folder": "/"}, content=manifest)
    [error] = applied["errors"]
    assert error["code"] == "driver_option_unsupported"
    assert error["field_path"] == "spec.driver.options.maxTurns"


def test_a_restarted_server_finishes_an_orphaned_task_that_nobody_follows(tmp_path, workspace):
    steps = [ONCE, SLOW | {"behavior": {"side_effect_class": "none"}}]
    (data := tmp_path / "served").mkdir()
    with Served(data) as served:
        served.start_task(workspace, [*steps, {"id": "last", "command": "touch done"}])
        wait_for((workspace / "pids").exists)
        served.kill()
        (workspace / "go").touch()
        served.start()
        wait_for((workspace / "done").exists)  # No request so far, so none can have woken it.
        wait_for(lambda: served.api.get("/tasks").json()[0]["status"] == "completed")
    assert (workspace / "once").read_text() == "x\n"


async def test_secrets_whose_key_is_lost_can_be_replaced_and_bar_no_other_change(host, home):
    secrets = [("SecretStore", name, {"data": {"PASS": "hunter2"}}) for name in ("kept", "spare")]
    env = [{"name": "PASS", "refValue": {"name": "kept", "key": "PASS"}}]
    await host.define([ONCE], *secrets, ("Agent", "a", {"command": "true", "env": env}))
    (home / "secrets.key").unlink()
    assert "secretstore/kept" in (await host.api.post("/tasks", json={})).json()["detail"]
    assert len(await host.call("GET", "/resources/secretstores")) == 2
    applied = await host.apply(("EnvStore", "other", {"data": {"A": "b"}}))
    assert [warning["code"] for warning in applied["warnings"]] == ["wrong_key"] * 2
    assert not (home / "secrets.key").exists()
    await host.apply(secrets[0])
    await host.call("DELETE", "/resources/secretstore/spare")
    assert (await host.run())["task"]["status"] == "completed"


async def test_a_store_refuses_what_it_could_not_give_back(host):
    for key, value in [
        ("k", "1e999"),
        ("k", "[NaN]"),
        ("k", "[" * 65 + "]" * 65),
        ("k" * 254, "1"),
        ("a\0b", "1"),
    ]:
        answer = await host.api.put("/stores/s/entry", params={"key": key}, content=value)
        assert answer.is_client_error, (key, value)
    assert (await host.api.get("/stores/a%00b")).is_client_error
    await host.call("PUT", "/stores/s/entry?key=k", content="[" * 64 + "]" * 64)
    assert len(await host.call("GET", "/stores/s")) == 1


async def test_deleting_a_task_removes_its_folder(host, home):
    await host.define([ONCE])
    await host.run()
    [folder] = (home / "tasks").iterdir()
    await host.core.conversations.delete(folder.name)
    assert not folder.exists()


async def test_a_manifest_whose_encoding_had_to_be_guessed_says_so(host):
    manifest = "{apiVersion: orchestrator.dev/v2, kind: EnvStore, metadata: {name: a}, spec: "
    content = (manifest + "{data: {A: 翻译}}}").encode("gbk")
    applied = await host.api.post("/resources", params={"folder": "/tmp"}, content=content)
    assert [warning["code"] for warning in applied.json()["warnings"]] == ["encoding_guessed"]
