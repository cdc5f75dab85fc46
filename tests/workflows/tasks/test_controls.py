from support import alive, wait_for

from .conftest import Host

ONCE = {"id": "once", "command": "echo x >> once"}
SLOW = {"id": "slow", "command": "test -e go; go=$?; echo $$ >> pids; [ $go = 0 ] || sleep 600"}


def test_a_pause_ends_the_process_and_a_resume_repeats_only_that_step(host):
    host.define([ONCE, SLOW])
    id = host.start()
    [pid] = host.lines("pids")
    assert host.act(f"/tasks/{id[:8]}/pause")["task"]["status"] == "paused"
    wait_for(lambda: not alive(int(pid)))
    (host.folder / "go").touch()
    assert host.request("POST", f"/tasks/{id}/resume").status_code == 409
    view = host.act(f"/tasks/{id}/resume", unknown="rerun")
    assert [run["status"] for run in view["runs"]] == ["succeeded", "interrupted", "succeeded"]
    assert "the user chose to run it again" in host.log(view)
    assert host.request("POST", f"/tasks/{id}/cancel").status_code == 409


def test_after_a_restart_a_step_repeats_only_if_its_effects_allow(server, tmp_path):
    statuses = {"workspace_only": "completed", "non_idempotent_external": "interrupted"}
    hosts, ids = {effects: Host(server, tmp_path / effects) for effects in statuses}, {}
    for effects, host in hosts.items():
        host.define([ONCE, SLOW | {"behavior": {"side_effect_class": effects}}])
        ids[effects] = host.start()
        host.lines("pids")
        (host.folder / "go").touch()
    server.restart()
    for effects, host in hosts.items():
        view = host.settle(ids[effects])
        assert view["task"]["status"] == statuses[effects] and effects in host.log(view)
        if statuses[effects] == "interrupted":
            view = host.act(f"/tasks/{ids[effects]}/resume", unknown="rerun")
            assert view["task"]["status"] == "completed"
        assert (len(host.lines("once")), len(host.lines("pids"))) == (1, 2)


def test_a_task_keeps_the_workflow_that_it_was_created_with(host):
    host.define([ONCE])
    view = host.run(start=False)
    assert (view["task"]["status"], view["runs"]) == ("created", [])
    host.define([{"id": "other", "command": "true"}])
    view = host.act(f"/tasks/{view['task']['id']}/resume")
    assert [run["step"] for run in view["runs"]] == ["once"]
    host.call("DELETE", f"/conversations/{view['task']['id']}")
    assert host.call("GET", "/tasks") == []


def test_a_secret_reaches_its_step_and_is_nowhere_else_in_clear(host):
    home = host.server.home
    agent = {"command": "env | tee seen", "capabilities": ["a"], "env": [{"fromRef": "keys"}]}
    host.define(
        [{"id": "a"}],
        ("SecretStore", "keys", {"data": {"PASS": "hunter2-hunter2"}}),
        ("RuntimePolicy", "open", {"runner": {"policy": "unsafe"}}),
        ("Agent", "a", agent),
    )
    assert "PASS=[REDACTED]" in host.log(host.run())
    seen = host.lines("seen")
    assert "PASS=hunter2-hunter2" in seen and host.server.token not in str(seen)
    [shown] = host.call("GET", "/resources/secretstores")
    assert shown["spec"]["data"] == {"PASS": "[ENCRYPTED]"}
    assert not [f for f in home.rglob("*") if f.is_file() and b"hunter2" in f.read_bytes()]
    assert (home / "secrets.key").stat().st_mode & 0o777 == 0o600


def test_a_step_reaches_its_own_projects_store_and_nothing_else(host):
    host.call("PUT", "/stores/s/entry", key="k", project="other", content='"theirs"')
    script = """
        orchestrator store put s k '{"n": 1}' --project {project_id}
        orchestrator store get s k --project {project_id}
        orchestrator store get s missing; echo $?
        orchestrator store get s k --project other; echo $?
        orchestrator task list; echo $?
    """
    host.define([{"id": "a", "command": f"exec > seen; {script}"}])
    host.run()
    assert host.lines("seen") == ["stored key 'k' in 's'", '{"n":1}', "1", "1", "1"]
    assert host.stored("s", "k") == {"n": 1}


def test_pruning_keeps_a_stores_newest_entries(host):
    host.apply(("WorkflowStore", "s", {"retention": {"max_entries": 1}}))
    for key in ("old", "a/new"):
        host.call("PUT", "/stores/s/entry", key=key, content="1")
    host.call("POST", "/stores/s/prune")
    assert [entry["key"] for entry in host.call("GET", "/stores/s")] == ["a/new"]


def test_an_option_that_the_driver_cannot_honour_is_refused_at_apply(host):
    manifest = """{apiVersion: orchestrator.dev/v2, kind: Agent, metadata: {name: c},
        spec: {driver: {provider: codex, options: {maxTurns: 3}}}}"""
    [error] = host.try_apply(manifest)["errors"]
    assert error["code"] == "driver_option_unsupported"
    assert error["field_path"] == "spec.driver.options.maxTurns"


def test_a_restarted_server_finishes_an_orphaned_task_that_nobody_follows(server, host):
    steps = [ONCE, SLOW | {"behavior": {"side_effect_class": "none"}}]
    host.define([*steps, {"id": "last", "command": "touch done"}])
    host.start()
    host.lines("pids")
    server.kill()
    (host.folder / "go").touch()
    server.start()
    wait_for((host.folder / "done").exists)  # No request so far, so none can have woken it.
    wait_for(lambda: host.call("GET", "/tasks")[0]["status"] == "completed")
    assert host.lines("once") == ["x"]


def test_secrets_whose_key_is_lost_can_be_replaced_and_bar_no_other_change(host):
    home = host.server.home
    secrets = [("SecretStore", name, {"data": {"PASS": "hunter2"}}) for name in ("kept", "spare")]
    env = [{"name": "PASS", "refValue": {"name": "kept", "key": "PASS"}}]
    host.define([ONCE], *secrets, ("Agent", "a", {"command": "true", "env": env}))
    (home / "secrets.key").unlink()
    assert "secretstore/kept" in host.try_start().json()["detail"]
    assert len(host.call("GET", "/resources/secretstores")) == 2
    applied = host.apply(("EnvStore", "other", {"data": {"A": "b"}}))
    assert [warning["code"] for warning in applied["warnings"]] == ["wrong_key"] * 2
    assert not (home / "secrets.key").exists()
    host.apply(secrets[0])
    host.call("DELETE", "/resources/secretstore/spare")
    assert host.run()["task"]["status"] == "completed"


def test_a_store_refuses_what_it_could_not_give_back(host):
    for key, value in [
        ("k", "1e999"),
        ("k", "[NaN]"),
        ("k", "[" * 65 + "]" * 65),
        ("k" * 254, "1"),
        ("a\0b", "1"),
    ]:
        answer = host.request("PUT", "/stores/s/entry", key=key, content=value)
        assert answer.is_client_error, (key, value)
    assert host.request("GET", "/stores/a%00b").is_client_error
    host.call("PUT", "/stores/s/entry", key="k", content="[" * 64 + "]" * 64)
    assert len(host.call("GET", "/stores/s")) == 1


def test_deleting_a_task_removes_its_folder(host):
    host.define([ONCE])
    id = host.run()["task"]["id"]
    assert (folder := host.server.home / "tasks" / id).is_dir()
    host.call("DELETE", f"/conversations/{id}")
    assert not folder.exists()


def test_a_manifest_whose_encoding_had_to_be_guessed_says_so(host):
    manifest = "{apiVersion: orchestrator.dev/v2, kind: EnvStore, metadata: {name: a}, spec: "
    content = (manifest + "{data: {A: 翻译}}}").encode("gbk")
    applied = host.call("POST", "/resources", folder="/tmp", content=content)
    assert [warning["code"] for warning in applied["warnings"]] == ["encoding_guessed"]
