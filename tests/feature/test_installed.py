"""A feature is a folder: a copy of the package works with one taken out, and with one put in."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest
from support import cast

import surefoot
from surefoot.testing import LoopbackProvider, call

ROOT = Path(__file__).parents[2]
PROSE = "The ferry carried 4,200 passengers across the harbour in March, more than in any month."
WORKFLOW = """
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: w}
spec: {kind: task, work_dir: .}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: w}
spec: {steps: [{id: touch, type: touch, command: touch done}]}
"""


@pytest.fixture
def package(tmp_path, home, workspace, monkeypatch):
    shutil.copytree(Path(surefoot.__file__).parent, copy := tmp_path / "src" / "surefoot")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    monkeypatch.setenv("SUREFOOT_MODEL", "openai/gpt-6.1-sol")
    return copy


@pytest.fixture
def serve(monkeypatch):
    """Gives a client of a server on a scripted model. Commands then go through it."""
    with ExitStack() as stack:

        def serve(script):
            monkeypatch.setenv(
                "SUREFOOT_BASE_URL", stack.enter_context(LoopbackProvider(script)).url
            )
            command = [sys.executable, "-m", "surefoot", "serve", "--port", "0"]
            server = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
            )
            stack.callback(server.kill)
            said = server.stderr.readline() + server.stderr.readline()
            url, token = re.search(r"Open (\S+)/\?token=(\S+)", said).groups()
            headers = {"Authorization": f"Bearer {token}"}
            return stack.enter_context(httpx2.Client(base_url=url, headers=headers))

        yield serve


def run(*arguments):
    command = [sys.executable, "-m", "surefoot", *map(str, arguments)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_with_games_gone_the_rest_starts_and_runs(package, serve, workspace, notes, monkeypatch):
    shutil.rmtree(package / "games")
    api = serve(lambda _: PROSE)
    paths = api.get("/openapi.json").json()["paths"]
    assert "/api/tasks" in paths and not any("game" in path for path in paths)
    commands = re.findall(r"(?m)^  (\w+) ", run("--help"))
    assert "task" in commands and "game" not in commands

    result = json.loads(run("run", "-a", notes[0], "--choose", 1, "-o", "json"))
    assert [artifact["path"] for artifact in result["artifacts"]] == ["report.docx"]
    assert "wrote report.docx" in run("log", result["conversation"])

    (workspace / "flow.yaml").write_text(WORKFLOW)
    run("apply", "-f", "flow.yaml")
    run("task", "create", "--wait")
    assert (workspace / "done").exists()

    monkeypatch.setenv("PATH", "")  # So that no coding client of the developer's is started.
    checks = [check["name"] for check in json.loads(run("doctor", "-o", "json"))["checks"]]
    assert checks == ["database", "model", "libreoffice", "claude", "codex", "sandbox", "server"]


def test_the_feature_in_the_guide_works_as_soon_as_its_folder_is_there(package, serve, home):
    guide = (ROOT / "CONTRIBUTING.md").read_text()
    files = re.findall(r"```python\n# src/surefoot/(\S+)\n(.*?)```", guide, re.DOTALL)
    assert len(files) == 5
    for name, code in files:
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(code)
    (home / "agents").mkdir()
    (home / "agents" / "editor.md").write_text("---\ntools: [count_words]\n---\neditor")

    api = serve(cast(editor=[call("count_words", text="a b c"), lambda x: x.messages[-1].text]))
    assert run("run", "Count", "--agent", "editor") == "3\n"
    assert run("words") == "3\n"
    assert api.get("/api/words", headers={"Authorization": ""}).status_code == 401
