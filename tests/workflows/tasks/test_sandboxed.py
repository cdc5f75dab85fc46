import json
import os
import socket
from pathlib import Path

import pytest
from processes import running, stubborn, until_running
from support import outcomes

from surefoot.testing import LoopbackProvider, ScriptedModel, call
from surefoot.tools.sandbox import unavailable

from ..responses import ResponsesProvider, tool
from .conftest import document

pytestmark = pytest.mark.skipif(bool(unavailable()), reason=str(unavailable()))

STEP = {"id": "a", "execution_profile": "box"}
TRY = "touch top docs/in"


def box(**spec):
    return "ExecutionProfile", "box", {"mode": "sandbox", **spec}


def agent(provider, options=None, **spec):
    driver = {"provider": provider, "options": options or {}}
    return "Agent", "it", {"driver": driver, "capabilities": ["a", "b"], **spec}


def written(folder):
    return sorted(str(f.relative_to(folder)) for f in folder.rglob("*") if f.is_file())


@pytest.mark.parametrize(
    ("profile", "access", "files"),
    [
        ({}, "write", ["docs/in", "top"]),
        ({}, "read", []),
        ({"fs_mode": "workspace_readonly"}, "write", []),
        ({"fs_mode": "workspace_rw_scoped"}, "write", ["docs/in", "top"]),
        ({"fs_mode": "workspace_rw_scoped", "writable_paths": ["docs"]}, "write", ["docs/in"]),
    ],
)
async def test_a_step_writes_only_where_its_profile_says(host, profile, access, files):
    behavior = {"driverRequirements": {"workspaceAccess": access}}
    shell = agent("shell", command=f"mkdir -p docs; {TRY}")
    await host.define([STEP | {"behavior": behavior}], box(**profile), shell)
    view = await host.run()
    assert written(host.folder) == files
    assert ("Read-only file system" in await host.log(view)) == (len(files) < 2)


async def test_with_no_network_a_step_still_has_its_prompt_its_values_and_its_store(host, home):
    (Path.home() / "shown").write_text("shown\n")
    (Path.home() / "private").touch()
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""exec > seen
            cat {{prompt_file}}; echo; wc -c < {{long_path}}; cat ~/shown; ls ~ {home}
            orchestrator store put s k 1; ulimit -n; ulimit -t; ulimit -d
            echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]} || echo offline"""
        limits = {"max_open_files": 64, "max_cpu_seconds": 30, "max_memory_mb": 256}
        await host.define(
            [STEP | {"behavior": {"mustPass": ["test ! -e ~/private"]}}],
            box(network_mode="deny", readable_paths=["~/shown"], **limits),
            agent("shell", command=script, promptDelivery="file"),
        )
        view = await host.run(goal="the goal", variables={"long": "x" * 5000})
    seen = await host.lines("seen")
    assert view["task"]["status"] == "completed"
    assert seen[:3] == ["the goal", "5000", "shown"] and not {"private", "surefoot.db"} & {*seen}
    assert seen[-5:] == ["stored key 'k' in 's'", "64", "30", "262144", "offline"]


async def test_a_process_limit_holds_or_is_refused(host):
    await host.define([STEP], box(max_processes=5), agent("shell", command="ulimit -u > seen"))
    view = await host.run()
    if os.geteuid() == 0:
        assert "exempts root from max_processes" in view["runs"][0]["failure"]
    else:
        assert await host.lines("seen") == ["6"]


async def test_a_pause_ends_all_that_a_sandboxed_step_started(host):
    await host.define([STEP], box(), agent("shell", command=stubborn(host.folder)))
    id = await host.start()
    await until_running(host.folder)
    log = await host.log(await host.act(f"/tasks/{id}/pause"))
    assert "The step was interrupted. Paused by the user." in log and "parent" not in log
    await host.core.worker.takeover.settle(id)
    assert not running(host.folder)


@pytest.mark.parametrize("provider", ["shell", "surefoot"])
async def test_a_profile_that_cannot_be_honoured_is_refused_and_runs_nothing(
    open_host, monkeypatch, provider
):
    host = await open_host(model := ScriptedModel(["Done."]))
    command = {"command": "touch ran"} if provider == "shell" else {}
    await host.define([STEP], box(), agent(provider, **command))
    monkeypatch.setenv("SUREFOOT_SANDBOX", "off")
    view = await host.run()
    assert view["task"]["status"] == "failed" and "sandbox_unavailable" in view["task"]["reason"]
    assert written(host.folder) == model.requests == []
    again = await host.call("POST", "/resources", params={"folder": "/"}, content=document(*box()))
    assert [error["code"] for error in again["errors"]] == ["sandbox_unavailable"]
    await host.apply(("EnvStore", "other", {"data": {}}))


async def test_a_cli_cannot_be_given_a_profile_with_no_network(host):
    await host.define([STEP], box(), agent("claude"))
    cut_off = document(*box(network_mode="deny"))
    applied = await host.call("POST", "/resources", params={"folder": "/"}, content=cut_off)
    assert [error["code"] for error in applied["errors"]] == ["sandbox_network_required"]


async def test_our_agents_file_tools_obey_the_profile_as_its_shell_does(open_host):
    writes = [call("fs_write_file", path=path, content="") for path in ("no", "docs/yes")]
    host = await open_host(model := ScriptedModel([[*writes, call("shell", command=TRY)], "Ok."]))
    scoped = box(fs_mode="workspace_rw_scoped", writable_paths=["docs"])
    await host.define([STEP], scoped, agent("surefoot", {"allowedTools": ["shell"]}))
    await host.run(goal="Go.")
    assert written(host.folder) == ["docs/in", "docs/yes"]
    assert "read-only in this step" in outcomes(model.requests[-1])[0].text


@pytest.mark.parametrize("profile", [None, "host", "off"])
async def test_our_agent_is_confined_by_default_and_its_card_says_when_it_is_not(
    open_host, monkeypatch, profile
):
    host = await open_host(ScriptedModel([call("shell", command="touch ~/out"), "Ok."]))
    monkeypatch.setenv("SUREFOOT_SANDBOX", profile or "")
    step = STEP if profile == "host" else {"id": "a"}
    await host.define([step], box(mode="host"), agent("surefoot"))
    view = await host.run(goal="Go.")
    assert view["approvals"][0]["title"].startswith("No sandbox") == bool(profile)
    await host.answer(view, "yes")
    assert (Path.home() / "out").exists() == bool(profile)


@pytest.mark.parametrize("driver", ["claude", "codex"])
async def test_a_real_cli_works_and_resumes_inside_the_sandbox(clis, host, monkeypatch, driver):
    (clis.home / "key").write_text("dummy-private")
    (clis.home / ".claude").mkdir()
    (clis.home / ".claude" / "settings.json").write_text("{}")
    command = f"cat ~/key; echo x >> ~/.claude/settings.json; {TRY}; env > docs/env"
    if driver == "claude":
        provider = LoopbackProvider([call("Bash", command=command), "Heron.", "Done."])
    else:
        provider = ResponsesProvider([tool("exec_command", {"cmd": command}), "Heron.", "Done."])
    resumes = {"id": "b", "behavior": {"driverRequirements": {"sessionResume": True}}}
    with provider:
        for name, value in getattr(clis, f"{driver}_environment")(provider).items():
            monkeypatch.setenv(name, value)
        await host.define(
            [STEP, STEP | resumes],
            box(fs_mode="workspace_rw_scoped", writable_paths=["docs"]),
            agent(driver, {"allowedTools": ["Bash"]} if driver == "claude" else None),
        )
        if (view := await host.run(goal="Go."))["approvals"]:  # Claude asks about its settings.
            view = await host.answer(view, "yes")
    assert view["task"]["status"] == "completed", await host.log(view)
    assert written(host.folder) == ["docs/env", "docs/in"], await host.log(view)
    sent = json.dumps(provider.bodies[-1])
    assert "Heron." in sent and "dummy-private" not in sent
    assert "dummy-provider-key" not in (host.folder / "docs" / "env").read_text()
    assert (clis.home / ".claude" / "settings.json").read_text() == "{}"
