"""A step is cut short, by one `kill -9` that several tests share or by a pause."""

import json
import os
import pty
import signal
import sys
from pathlib import Path

import pytest
from forked import Forked
from support import heard, outcomes, turn_of, wait_for

from surefoot.testing import LoopbackProvider, call
from surefoot.workflows.commands.task_choice import chosen

from ..responses import ResponsesProvider
from .conftest import Host, Server, manifest
from .repositories import write

HANG = "test -e go || exec sleep 600"
PAY = {"id": "pay", "command": f"echo pay >> seen; {HANG}"}
LAST = {"id": "last", "command": "echo last >> seen"}
DRIVER = {"provider": "surefoot", "options": {"allowedTools": ["shell"]}}
OURS = "Agent", "ours", {"driver": DRIVER, "capabilities": ["a"]}
CALLS = [call("shell", command=x) for x in ("echo first >> seen; echo heron", PAY["command"])]


def paying(request):
    return [*CALLS, "Paid."][turn_of(request)]


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """The data folder of a server that was killed, and the tasks that it was at work on."""
    folder, tasks = tmp_path_factory.mktemp("killed"), {}
    with LoopbackProvider(paying) as provider:
        with Server(folder) as server:
            server.use(provider)
            for name, first in {"shell": PAY, "ours": {"id": "a"}}.items():
                host = Host(server, folder / name)
                host.define([first, LAST], OURS)
                tasks[name] = host, host.start(goal="Pay.")
            for name, (host, _) in tasks.items():
                host.lines("seen", 2 if name == "ours" else 1)
        for host, _ in tasks.values():
            (host.folder / "go").touch()
        yield server.home, tasks, provider


@pytest.fixture
def after_kill(killed, cli, monkeypatch):
    """`cli` then runs in the killed server's data folder, with no server."""
    monkeypatch.setenv("SUREFOOT_HOME", str(killed[0]))
    return killed[1:]


@pytest.fixture
def served_cli(server, cli, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SERVER", server.url)
    monkeypatch.setenv("SUREFOOT_TOKEN", server.token)
    return cli


def pause(host, id):
    host.act(f"/tasks/{id}/pause")
    (host.folder / "go").touch()


def test_after_a_kill_a_command_is_skipped_only_by_the_users_choice(after_kill, cli):
    host, id = after_kill[0]["shell"]
    assert f"task resume {id[:8]} --skip" in cli("task", "resume", id, code=3).stderr
    assert host.lines("seen") == ["pay"]
    said = cli("task", "resume", id, "--skip").stderr
    assert "Warning: Step pay was interrupted" in said and "→ pay" not in said
    assert host.lines("seen") == ["pay", "last"]


def test_after_a_kill_our_own_agent_goes_on_from_its_last_call(after_kill, cli):
    tasks, provider = after_kill
    host, id = tasks["ours"]
    cli("task", "resume", id, "--wait")
    assert_went_on(host, provider)


def test_after_a_pause_our_own_agent_goes_on_from_its_last_call(host, model):
    provider = model(paying)
    host.define([{"id": "a"}, LAST], OURS)
    id = host.start(goal="Pay.")
    host.lines("seen", 2)
    pause(host, id)
    host.act(f"/tasks/{id}/resume")
    assert_went_on(host, provider)


def assert_went_on(host, provider):
    finished, unfinished = outcomes(provider.requests[-1])
    assert "heron" in finished.text and "outcome unknown" in unfinished.text
    assert "Carry on" in heard(provider.requests[-1])
    assert host.lines("seen") == ["first", "pay", "last"]


def test_ctrl_c_pauses_the_task(host, served_cli, tmp_path):
    host.define([PAY])
    words = ["task", "create", "-p", host.project, "--wait"]
    command = Forked(words, stdout=tmp_path / "out", stderr=tmp_path / "err")
    wait_for(lambda: "→ pay" in (tmp_path / "err").read_text())
    command.send_signal(signal.SIGINT)
    assert (command.wait(60), host.call("GET", "/tasks")[0]["status"]) == (3, "paused")


def test_a_terminal_asks_about_each_step_of_unknown_outcome(monkeypatch):
    unknown = [{"id": id, "step": "pay", "item": None} for id in ("one", "two")]
    ours, theirs = pty.openpty()
    os.write(ours, b"\nr\ns\n")
    keys, screen = os.fdopen(theirs), os.fdopen(os.dup(theirs), "w")
    with keys, screen, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", keys)
        patch.setattr(sys, "stderr", screen)
        assert chosen({"unknown": unknown}, []) == {"unknown": "rerun", "skip_run": ["two"]}
    os.close(ours)


def test_what_a_skipped_step_did_in_its_worktree_is_kept(host):
    write(host.folder, {"a": "", "b": ""})
    step = {"id": "pay", "scope": "item", "command": f"touch {{rel_path}}.paid; {PAY['command']}"}
    host.define([step], max_parallel=2)
    id = host.start(target_files=["a", "b"])
    host.lines("seen", 2)
    pause(host, id)
    view = host.act(f"/tasks/{id}/resume", unknown="skip")
    assert view["task"]["status"] == "completed" and len([*host.folder.glob("*.paid")]) == 2
    assert "Its outcome is unknown" in view["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("behavior", "reason"),
    [
        ({"mustPass": ["test -e go"]}, None),
        ({"mustPass": ["test -e paid"], "retries": 1}, "`test -e paid` must pass"),
        ({"protect": ["rules"]}, "rules"),
    ],
)
def test_a_skipped_step_is_still_held_to_its_checks(host, behavior, reason):
    write(host.folder, {"rules": "strict"})
    agent = "Agent", "it", {"command": f"echo lax > rules; {PAY['command']}", "capabilities": ["a"]}
    host.define([{"id": "a", "behavior": behavior}, LAST], agent)
    id = host.start()
    host.lines("seen")
    pause(host, id)
    task = host.act(f"/tasks/{id}/resume", unknown="skip")["task"]
    assert host.lines("seen") == (["pay"] if reason else ["pay", "last"])
    assert reason in task["reason"] if reason else task["status"] == "completed"
    assert host.lines("rules") == ["strict" if "protect" in behavior else "lax"]


def test_a_step_that_had_exited_is_only_judged_again(host):
    check = f"echo check >> seen; {HANG}"
    host.define([{"id": "pay", "command": "echo pay >> seen", "behavior": {"mustPass": [check]}}])
    id = host.start()
    host.lines("seen", 2)
    pause(host, id)
    assert host.act(f"/tasks/{id}/resume")["task"]["status"] == "completed"
    assert host.lines("seen") == ["pay", "check", "check"]


def test_a_cli_goes_on_in_its_session_or_else_waits_for_the_users_choice(clis, tmp_path):
    def once_resumed(_):
        wait_for((tmp_path / "go").exists)
        return "Paid."

    def has_session(goal):
        stored = [file for file in clis.home.rglob("*.jsonl") if goal in file.read_text()]
        return goal in json.dumps([claude.bodies, codex.bodies]) and stored

    drivers, tasks = {"Pay Ann.": "claude", "Pay Bob.": "codex", "Pay Cy.": "codex"}, {}
    with LoopbackProvider(once_resumed) as claude, ResponsesProvider(once_resumed) as codex:
        environment = clis.claude_environment(claude) | clis.codex_environment(codex)
        (tmp_path / "server").mkdir()
        with Server(tmp_path / "server", **environment) as server:
            for number, (goal, provider) in enumerate(drivers.items()):
                host = Host(server, tmp_path / str(number))
                agent = {"driver": {"provider": provider}, "capabilities": ["a"]}
                host.define([{"id": "a"}], ("Agent", "it", agent))
                tasks[goal] = f"/tasks/{host.start(goal=goal)}"
                stored = wait_for(lambda: has_session(goal))  # noqa: B023
            for task in tasks.values():
                host.act(f"{task}/pause")
            stored[0].unlink()
            (tmp_path / "go").touch()
            *continued, lost = (host.act(f"{task}/resume") for task in tasks.values())
            assert (lost["task"]["status"], len(lost["unknown"])) == ("interrupted", 1)
            for provider, goal in ((claude, "Pay Ann."), (codex, "Pay Bob.")):
                history = json.dumps(provider.bodies[-1])
                assert "You were interrupted" in history and history.count(goal) == 2
            again = host.act(f"{tasks['Pay Cy.']}/resume", unknown="rerun")
    assert {view["task"]["status"] for view in (*continued, again)} == {"completed"}


def test_a_task_that_fails_in_the_foreground_exits_1(cli):
    Path("flow.yaml").write_text(manifest([{"id": "test", "command": "false"}, LAST]))
    cli("apply", "-f", "flow.yaml")
    assert "Step test failed, so last did not run." in cli("task", "create", code=1).stderr


def test_a_retry_goes_on_from_the_failed_step_and_shows_only_that(host, served_cli):
    host.define([LAST | {"id": "first"}, {"id": "test", "command": "test -e go"}, LAST])
    id = host.run()["task"]["id"]
    assert "Not run:\n    last: It comes after test" in served_cli("task", "info", id).stdout
    Path("go").touch()
    said = served_cli("task", "retry", id[:8], "--failed", "--wait").stderr
    assert said.splitlines() == ["→ test", "✓ test", "→ last", "✓ last", "Task completed."]
    assert len(host.lines("seen")) == 2
