"""The verbs, against one server whose folder is not the user's."""

import json
import shlex
from pathlib import Path

import pytest

MANIFEST = """
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: here, labels: {team: a}}
spec: {kind: task, work_dir: .}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: flow}
spec:
  steps:
    - id: greet
      type: greet
      command: echo careful >&2; echo one; echo {goal}; exit {code}
      behavior: {on_failure: {action: set_status, status: unresolved}}
"""


@pytest.fixture
def say(server, cli, monkeypatch):
    """Gives what a command printed: with an exit code, on both streams."""
    monkeypatch.setenv("SUREFOOT_SERVER", server.url)
    monkeypatch.setenv("SUREFOOT_TOKEN", server.token)
    Path("flow.yaml").write_text(MANIFEST)

    def say(words, code=0):
        done = cli(*shlex.split(words), code=code)
        return done.stdout + done.stderr if code else done.stdout

    return say


def test_resources_are_applied_whole_read_and_deleted(say, workspace):
    assert "workflow/flow would be created (dry run)" in say("apply -f flow.yaml -p a --dry-run")
    Path("bad.yaml").write_text(MANIFEST.replace("behavior", "step_vars"))
    assert "Error: bad.yaml:15 " in say("apply -f bad.yaml -p a", code=1)
    assert json.loads(say("get workspaces -p a")) == []
    version = say("apply -f flow.yaml -p a").splitlines()[-1]
    assert say("apply -f flow.yaml -p a").endswith(f"flow unchanged (project: a)\n{version}\n")
    assert json.loads(say("get workspace/here -p a"))["spec"]["work_dir"] == str(workspace)
    assert say("get workspaces -p a -l team=b -o yaml") == "[]\n"
    assert "--force" in say("delete workflow/flow -p a", code=1)
    assert say("delete workflow/flow -p a --force") == "workflow/flow deleted\n"


def test_a_store_prints_what_upstream_does(say):
    assert say("""store put s a/b '{"n": 1}'""") == "stored key 'a/b' in 's'\n"
    assert say("store get s a/b") == '{"n":1}\n'
    assert say("store list s").splitlines()[1].split()[:2] == ["a/b", '{"n":1}']
    assert say("store delete s a/b") == "deleted key 'a/b' from 's'\n"
    assert "key 'a/b' not found" in say("store get s a/b", code=1)


def test_a_failed_task_shows_in_the_exit_code_the_list_the_info_and_the_logs(say):
    say("apply -f flow.yaml -p b")
    id = (
        say("task create -p b -g two --set code=3 --no-start")
        .removeprefix("Task created: ")
        .strip()
    )
    assert f"Task enqueued: {id}" in say("task start --latest --wait", code=1)
    row = say("task list -p b").splitlines()[1].split(maxsplit=5)
    assert row == [id[:8], "flow", "failed", "0", "1", "(failed steps: 1)"]
    assert "  Progress: 0/1 items\n  Failed: 1\n" in say(f"task info {id[:8]}")
    head, *lines = say(f"task logs {id[:8]}").splitlines()
    assert head.endswith("][greet]")
    assert [line for line in lines if line[0] != "·"] == ["one", "two", "[stderr]", "careful"]
    assert len(say(f"task logs {id} --tail 1").splitlines()) == 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("task create -p nowhere --wait", "has no workflow"),
        ("task create --set colour", "key=value"),
        ("task list --status done", "not a status"),
        ("get workflows -l team", "key=value"),
        ("store get s \udcff", "not valid utf-8"),
    ],
    ids=ascii,
)
def test_a_refusal_says_why_and_is_not_a_usage_error(say, words, said):
    assert said in say(words, code=1)


def test_an_endless_file_is_refused(say):
    assert "[limit_exceeded]" in say("apply -f /dev/zero", code=1)


def test_the_logs_say_why_a_task_failed_outside_any_step(say, cli):
    Path("flow.yaml").write_text(f"{MANIFEST}      prehook: {{when: unset}}\n")
    say("apply -f flow.yaml -p c")
    id = say("task create -p c --wait", code=1).split()[2]
    assert "Cannot evaluate `unset`" in cli("task", "logs", id).stderr
