import json
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from surefoot.testing import LoopbackProvider, call

from ..responses import ResponsesProvider, tool

EXAMPLE = Path(__file__).parents[3] / "docs" / "workflow" / "command-rules.yaml"
CREATE = ["task", "create", "--name", "session-demo", "--goal", "Demonstrate session reuse"]
CREATE += ["--workflow", "command_rules", "--project", "cmd-rules"]
PROMPTS = {
    "qa_testing": "Review the files",
    "implement": "Implement your plan",
    "plan": "Write a short plan",
    "create_session": "Look around",
}


def use(monkeypatch, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)


def step_of(body):
    return next(step for step, prompt in PROMPTS.items() if prompt in json.dumps(body))


def assert_only_declared_steps_share_a_history(bodies):
    sent = {step_of(body): json.dumps(body) for body in bodies}
    assert "said-by-create_session" in sent["plan"] and "said-by-plan" in sent["implement"]
    assert "said-by" not in sent["qa_testing"]
    assert [step_of(body) for body in bodies].count("plan") == 1


def test_the_example_runs_as_typed_with_no_server(clis, cli, home, monkeypatch):
    with LoopbackProvider(lambda _: f"said-by-{step_of(provider.bodies[-1])}") as provider:
        use(monkeypatch, clis.claude_environment(provider))
        cli("init")
        applied = cli("apply", "-f", EXAMPLE, "--project", "cmd-rules").stdout
        created = cli(*CREATE)
    assert "workflow/command_rules created (project: cmd-rules)" in applied
    assert re.fullmatch(r"Task enqueued: \S+\n", created.stdout) and "No server" in created.stderr
    assert_only_declared_steps_share_a_history(provider.bodies)
    id, *row = cli("task", "list", "--project", "cmd-rules").stdout.splitlines()[1].split()
    assert row == ["session-demo", "completed", "1", "0"]
    logs = cli("task", "logs", id).stdout
    assert re.findall(r"^\[run_\w+\]\[(\w+)\]$", logs, re.MULTILINE) == [*reversed(PROMPTS)]
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        sessions = [id for (id,) in database.execute("SELECT id FROM sessions")]
        events = str(database.execute("SELECT body FROM events").fetchall())
    assert len(sessions) == 2 and not any(session in events + logs for session in sessions)


@pytest.mark.parametrize("driver", ["claude", "codex"])
def test_a_server_killed_between_plan_and_implement_loses_no_history(
    clis, cli, tmp_path, monkeypatch, driver
):
    def serve():
        command = [sys.executable, "-m", "surefoot", "serve", "--port", "0"]
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert "Serving" in server.stderr.readline()
        servers.append(server)

    def script(_):
        if (step := step_of(provider.bodies[-1])) == "implement" and not killed.is_set():
            servers[0].kill()
            servers[0].wait()
            killed.set()
        return f"said-by-{step}"

    servers, killed, manifest = [], threading.Event(), EXAMPLE.read_text()
    if driver == "codex":
        manifest = re.sub(r"provider: claude\n(    .*\n)+", "provider: codex\n", manifest)
    (tmp_path / "flow.yaml").write_text(manifest)
    with (LoopbackProvider if driver == "claude" else ResponsesProvider)(script) as provider:
        use(monkeypatch, getattr(clis, f"{driver}_environment")(provider))
        try:
            serve()
            cli("apply", "-f", tmp_path / "flow.yaml", "--project", "cmd-rules")
            id = cli(*CREATE).stdout.split()[-1]
            assert killed.wait(120)
            serve()
            assert "said-by-qa_testing" in cli("task", "logs", id, "--follow").stdout
            assert cli("task", "info", id, "-o", "json").json["task"]["status"] == "completed"
        finally:
            for server in servers:
                server.kill()
                server.communicate()
    assert_only_declared_steps_share_a_history(provider.bodies)


ASKER = "Agent", "claude", {"driver": {"provider": "claude"}, "capabilities": ["a"]}
GATED = call("Bash", command="orchestrator store put s k 1")


async def test_claude_waits_at_a_card_and_goes_on_with_the_answer(clis, host, monkeypatch):
    with LoopbackProvider([GATED, "Done."]) as provider:
        use(monkeypatch, clis.claude_environment(provider))
        await host.define([{"id": "a"}], ASKER)
        view = await host.run(goal="Store it.")
        assert "orchestrator store put" in view["approvals"][0]["title"]
        view = await host.answer(view, "yes")
    assert view["task"]["status"] == "completed" and view["task"]["usage"]["cost_usd"] > 0
    assert (await host.call("GET", "/stores/s/entry?key=k"))["value"] == 1


async def test_a_card_outlives_the_command_that_raised_it(clis, cli, host, monkeypatch):
    # A resumed Claude drops a call whose id it has seen, and the provider numbers ids by place.
    again = [call("Glob", pattern="*"), GATED]
    with LoopbackProvider([GATED, again, "Done."]) as provider:
        use(monkeypatch, clis.claude_environment(provider))
        await host.define([{"id": "a"}], ASKER)
        waiting = cli("task", "create", "--goal", "Store it.", "--wait", code=3)
        assert "surefoot resume" in waiting.stderr
        cli("resume", "--yes")
    assert "Store it." in json.dumps(provider.bodies[1])
    assert (await host.call("GET", "/stores/s/entry?key=k"))["value"] == 1
    view = await host.call("GET", f"/conversations/{waiting.stdout.split()[-1]}")
    assert (view["status"], len(view["cards"])) == ("completed", 1)


async def test_codex_reaches_the_store_only_if_its_sandbox_has_a_network(clis, host, monkeypatch):
    put = tool("exec_command", {"cmd": "orchestrator store put s k 1"})
    with ResponsesProvider([put, "Done."] * 2) as provider:
        use(monkeypatch, clis.codex_environment(provider))
        agent = "Agent", "codex", {"driver": {"provider": "codex"}, "capabilities": ["a"]}
        await host.define([{"id": "a"}], agent)
        await host.run(goal="Store it.")
        assert "sandbox must allow the network" in json.dumps(provider.bodies[-1])
        with (clis.home / ".codex" / "config.toml").open("a") as config:
            config.write("[sandbox_workspace_write]\nnetwork_access = true\n")
        await host.run(goal="Store it.")
    assert (await host.call("GET", "/stores/s/entry?key=k"))["value"] == 1
