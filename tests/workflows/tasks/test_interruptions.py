"""With no server, the command that runs a task is killed, and another resumes it."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from forked import Forked
from support import heard, outcomes, wait_for

from surefoot.testing import LoopbackProvider, call

from ..responses import ResponsesProvider
from .conftest import manifest

HANG = "test -e go || exec sleep 600"
PAY = {"id": "pay", "command": f"echo pay >> seen; {HANG}"}
LAST = {"id": "last", "command": "echo last >> seen"}


def seen():
    return Path("seen").read_text().split() if Path("seen").exists() else []


def once_resumed(_):
    wait_for(Path("go").exists)
    return "Paid."


@pytest.fixture
def interrupt(cli, tmp_path):
    """Starts a task, sends the signal once `ready` holds, and gives the task's id."""

    def interrupt(text, ready, number=signal.SIGKILL):
        Path("flow.yaml").write_text(text)
        cli("apply", "-f", "flow.yaml")
        out = tmp_path / "out"
        command = Forked(["task", "create", "-g", "Pay."], stdout=out, stderr=tmp_path / "err")
        try:
            wait_for(lambda: out.read_text() and ready())
        finally:
            command.send_signal(number)
            command.wait(60)
        Path("go").touch()
        return out.read_text().split()[-1]

    return interrupt


def test_a_command_of_unknown_outcome_waits_for_the_users_choice(interrupt, cli):
    id = interrupt(manifest([PAY, LAST]), seen)
    assert f"task resume {id[:8]} --skip" in cli("task", "resume", id, code=3).stderr
    assert seen() == ["pay"]
    assert "Warning: Step pay was interrupted" in cli("task", "resume", id, "--skip").stderr
    assert seen() == ["pay", "last"]
    assert "pay: Its outcome is unknown" in cli("task", "info", id).stdout


def test_a_terminal_asks_for_that_choice(interrupt):
    id = interrupt(manifest([PAY, LAST]), seen)
    ours, theirs = pty.openpty()
    os.write(ours, b"\nr\n")
    command = [sys.executable, "-m", "surefoot", "task", "resume", id]
    subprocess.run(command, stdin=theirs, stderr=theirs, check=True, timeout=120)
    assert b"Run it again, or skip it?" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert seen() == ["pay", "pay", "last"]


def test_what_a_skipped_step_did_in_its_worktree_is_kept(interrupt, cli, home):
    (folder := Path("qa")).mkdir()
    for name in "ab":
        (folder / f"{name}.md").touch()
    step = {"id": "pay", "scope": "item", "command": "touch {rel_path}.paid; sleep 600"}
    text = manifest([step], place={"qa_targets": ["qa"], "ticket_dir": "t"}, max_parallel=2)
    id = interrupt(text, lambda: len([*home.rglob("*.paid")]) == 2)
    cli("task", "resume", id, "--skip", "--wait")
    assert len([*folder.glob("*.paid")]) == 2


def test_a_step_that_had_exited_is_only_judged_again(interrupt, cli):
    check = f"if test -e seen; then echo check >> seen; {HANG}; fi"
    step = {"id": "pay", "command": "echo pay >> seen", "behavior": {"mustPass": [check]}}
    id = interrupt(manifest([step]), lambda: "check" in seen())
    cli("task", "resume", id, "--wait")
    assert seen().count("pay") == 1


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_our_own_agent_goes_on_from_its_last_call(interrupt, cli, monkeypatch, number):
    first = call("shell", command="echo first >> seen; echo heron")
    driver = {"provider": "surefoot", "options": {"allowedTools": ["shell"]}}
    agent = "Agent", "ours", {"driver": driver, "capabilities": ["a"]}
    with LoopbackProvider([first, call("shell", command=PAY["command"]), "Paid."]) as provider:
        monkeypatch.setenv("SUREFOOT_MODEL", "anthropic/claude-sonnet-5-5")
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)
        id = interrupt(manifest([{"id": "a"}, LAST], agent), lambda: "pay" in seen(), number)
        cli("task", "resume", id, "--wait")
    finished, unfinished = outcomes(provider.requests[-1])
    assert "heron" in finished.text and "outcome unknown" in unfinished.text
    assert "Carry on" in heard(provider.requests[-1]) and seen() == ["first", "pay", "last"]


@pytest.mark.parametrize("driver", ["claude", "codex"])
def test_a_cli_goes_on_in_its_session(clis, interrupt, cli, monkeypatch, driver):
    agent = "Agent", "it", {"driver": {"provider": driver}, "capabilities": ["a"]}
    with (LoopbackProvider if driver == "claude" else ResponsesProvider)(once_resumed) as provider:
        for name, value in getattr(clis, f"{driver}_environment")(provider).items():
            monkeypatch.setenv(name, value)

        def has_session():
            stored = clis.home.rglob("*.jsonl")
            return provider.bodies and any("Pay." in file.read_text() for file in stored)

        id = interrupt(manifest([{"id": "a"}], agent), has_session)
        cli("task", "resume", id, "--wait")
    history = json.dumps(provider.bodies[-1])
    assert "You were interrupted" in history and history.count("Pay.") == 2


def test_a_cli_whose_session_is_gone_waits_for_the_users_choice(clis, interrupt, cli, monkeypatch):
    agent = "Agent", "it", {"driver": {"provider": "codex"}, "capabilities": ["a"]}
    with ResponsesProvider(once_resumed) as provider:
        for name, value in clis.codex_environment(provider).items():
            monkeypatch.setenv(name, value)
        id = interrupt(manifest([{"id": "a"}], agent), lambda: provider.bodies)
        shutil.rmtree(clis.home / ".codex" / "sessions")
        assert "--rerun" in cli("task", "resume", id, "--wait", code=3).stderr
        cli("task", "resume", id, "--rerun", "--wait")


def test_a_task_that_fails_in_the_foreground_exits_1_and_goes_on_from_there(cli):
    steps = [LAST | {"id": "first"}, {"id": "test", "command": "test -e go"}, LAST]
    Path("flow.yaml").write_text(manifest(steps))
    cli("apply", "-f", "flow.yaml")
    failed = cli("task", "create", code=1)
    assert "Step test failed, so last did not run." in failed.stderr
    id = failed.stdout.split()[-1]
    assert "Not run:\n    last: It comes after test" in cli("task", "info", id).stdout
    Path("go").touch()
    cli("task", "retry", id[:8], "--failed")
    assert len(seen()) == 2
