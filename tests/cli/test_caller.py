import sys

import pytest
from support import CLAUDE, cast

from surefoot.testing import call


@pytest.fixture(autouse=True)
def reach(served, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SERVER", served.url)
    monkeypatch.setenv("SUREFOOT_TOKEN", served.token)


def test_resume_approves_nothing_in_another_folder(cli, served, model, workspace, monkeypatch):
    model(cast(main=[call("shell", command="touch approved"), "Done."]))
    (out := workspace / "out").mkdir()
    (other := workspace.parent / "other").mkdir()
    ours = cli("run", "Go", "--workspace", "out", "-o", "json", code=3).json["conversation"]
    of_app = served.run("From the page")["conversation"]
    task = served.start_task(workspace, [{"id": "s", "command": "true"}], start=False)["task"]["id"]

    monkeypatch.chdir(other)
    said = cli("resume", "--yes", code=2).stderr
    assert f"{ours}  in {out}" in said
    assert f"{of_app}  in the web app" in said
    assert f"task start {task[:8]}" in cli("task", "start", "--latest", code=1).stderr
    assert not (out / "approved").exists()

    monkeypatch.chdir(workspace)
    cli("resume", "--yes")
    assert (out / "approved").exists()


def test_a_server_does_not_override_what_the_caller_set(cli, served, model, workspace, monkeypatch):
    provider = model(cast(main=call("confirm_choice", question="Which?", options=["a", "b"])))
    id = served.run("Go", workspace=str(workspace))["conversation"]
    task = served.start_task(workspace, [{"id": "s", "command": "true"}], start=False)["task"]["id"]
    monkeypatch.setenv("SUREFOOT_MODEL", "openai/mine")
    monkeypatch.setenv("SUREFOOT_DATABASE_URL", "postgresql://me:hunter2@127.0.0.1/mine")
    monkeypatch.setenv("VIRTUAL_ENV", str(venv := workspace.parent / "venv"))
    for code, *command in [
        (2, "run", "Go"),
        (2, "resume", id, "--choose", "1"),
        (1, "task", "create"),
        (1, "task", "start", task[:8]),
        (1, "task", "resume", task),
    ]:
        said = cli(*command, code=code).stderr
        assert f"SUREFOOT_MODEL is openai/mine here, and {CLAUDE} there" in said
        assert f"VIRTUAL_ENV is {venv} here, and not set there" in said
        assert "postgresql://127.0.0.1/mine here" in said
    assert len(provider.requests) == 1


def test_a_caller_who_would_get_the_same_is_served(cli, served, model, workspace, monkeypatch):
    provider = model(cast(main="Done."))
    served.start_task(workspace, [{"id": "s", "command": "true"}], start=False)
    monkeypatch.setenv("SUREFOOT_MODEL", CLAUDE)
    monkeypatch.setenv("SUREFOOT_BASE_URL", f"{provider.url}/")
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    cli("run", "Go")
    (workspace / ".venv/bin").mkdir(parents=True)
    monkeypatch.setenv("VIRTUAL_ENV", str(workspace / ".venv"))
    cli("run", "Go")
    cli("task", "create", "--wait")
