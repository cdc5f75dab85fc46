import json
import re
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from support import wait_for

from surefoot.testing import LoopbackProvider, call

from ..responses import ResponsesProvider, tool
from .conftest import Server, manifest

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
def test_a_server_killed_between_plan_and_implement_loses_no_history(clis, cli, home, driver):
    def script(_):
        if (step := step_of(provider.bodies[-1])) == "implement" and not killed.is_set():
            server.kill()
            killed.set()
        return f"said-by-{step}"

    killed, text = threading.Event(), EXAMPLE.read_text()
    if driver == "codex":
        text = re.sub(r"provider: claude\n(    .*\n)+", "provider: codex\n", text)
    Path("flow.yaml").write_text(text)
    with (
        (LoopbackProvider if driver == "claude" else ResponsesProvider)(script) as provider,
        Server(home.parent, **getattr(clis, f"{driver}_environment")(provider)) as server,
    ):
        cli("apply", "-f", "flow.yaml", "--project", "cmd-rules")
        id = cli(*CREATE).stdout.split()[-1]
        assert killed.wait(120)
        server.start()
        assert "said-by-qa_testing" in cli("task", "logs", id, "--follow").stdout
        assert cli("task", "info", id, "-o", "json").json["task"]["status"] == "completed"
    assert_only_declared_steps_share_a_history(provider.bodies)


def agent(provider, **environment):
    driver = {"provider": provider, "options": {"env": environment}}
    return "Agent", provider, {"driver": driver, "capabilities": ["a"]}


GATED = call("Bash", command="orchestrator store put s k 1")


def test_claude_waits_at_a_card_and_goes_on_with_the_answer(clis, host):
    with LoopbackProvider([GATED, "Done."]) as provider:
        host.define([{"id": "a"}], agent("claude", **clis.claude_environment(provider)))
        view = host.run(goal="Store it.")
        assert "orchestrator store put" in view["approvals"][0]["title"]
        view = host.answer(view, "yes")
    assert view["task"]["status"] == "completed" and view["task"]["usage"]["cost_usd"] > 0
    assert host.stored("s", "k") == 1


def test_a_card_outlives_the_command_that_raised_it(clis, cli, monkeypatch):
    # A resumed Claude drops a call whose id it has seen, and the provider numbers ids by place.
    again = [call("Glob", pattern="*"), GATED]
    with LoopbackProvider([GATED, again, "Done."]) as provider:
        use(monkeypatch, clis.claude_environment(provider))
        Path("flow.yaml").write_text(manifest([{"id": "a"}], agent("claude")))
        cli("apply", "-f", "flow.yaml")
        waiting = cli("task", "create", "--goal", "Store it.", "--wait", code=3)
        assert "surefoot resume" in waiting.stderr
        result = cli("resume", "--yes", "-o", "json").json
    assert "Store it." in json.dumps(provider.bodies[1])
    assert cli("store", "get", "s", "k").json == 1
    assert result["conversation"] == waiting.stdout.split()[-1]
    assert (result["status"], len(result["cards"])) == ("completed", 1)


def test_codex_reaches_the_store_only_if_its_sandbox_has_a_network(clis, host):
    put = tool("exec_command", {"cmd": "orchestrator store put s k 1"})
    with ResponsesProvider([put, "Done."] * 2) as provider:
        host.define([{"id": "a"}], agent("codex", **clis.codex_environment(provider)))
        host.run(goal="Store it.")
        assert "sandbox must allow the network" in json.dumps(provider.bodies[-1])
        with (clis.home / ".codex" / "config.toml").open("a") as config:
            config.write("[sandbox_workspace_write]\nnetwork_access = true\n")
        host.run(goal="Store it.")
    assert host.stored("s", "k") == 1


def test_a_card_closes_when_a_hook_decides_first_and_the_step_goes_on(clis, host):
    decision = {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}
    allow = json.dumps({"hookSpecificOutput": decision})
    hook = {"type": "command", "command": f"until [ -e go ]; do sleep 0.1; done; echo '{allow}'"}
    (clis.home / ".claude").mkdir()
    settings = {"hooks": {"PermissionRequest": [{"hooks": [hook]}]}}
    (clis.home / ".claude" / "settings.json").write_text(json.dumps(settings))
    with LoopbackProvider([GATED, "Done."]) as provider:
        kind, name, spec = agent("claude", **clis.claude_environment(provider))
        spec["driver"]["claude"] = {"reasoningEffort": "low"}
        host.define([{"id": "a"}], (kind, name, spec))
        view = host.run(goal="Store it.")
        id, [approval] = view["task"]["id"], view["approvals"]
        (host.folder / "go").touch()
        wait_for(lambda: host.settle(id)["task"]["status"] == "completed")
    late = host.request("POST", f"/conversations/{id}/cards/{approval['card']}", {"answer": "no"})
    assert "no longer waiting" in late.text and host.stored("s", "k") == 1
    assert "withdrew" in host.log(view) and "The user" not in host.log(view)
    assert provider.bodies[0]["output_config"]["effort"] == "low"
