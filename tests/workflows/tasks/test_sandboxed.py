import json
import os
import socket

import pytest
from processes import running, stubborn
from support import outcomes, wait_for

from surefoot.testing import LoopbackProvider, call

from ..responses import ResponsesProvider, tool
from .conftest import Host, Server

STEP = {"id": "a", "execution_profile": "box"}
TRY = "touch top docs/in"


@pytest.fixture(scope="module", autouse=True)
def needs_a_sandbox(no_sandbox):
    if no_sandbox:
        pytest.skip(no_sandbox)


@pytest.fixture(scope="module")
def sandbox_off(tmp_path_factory):
    """By provider, projects that demand a sandbox, on a server that has since turned it off."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        hosts = {}
        for provider, spec in {"shell": {"command": "touch ran"}, "surefoot": {}}.items():
            hosts[provider] = Host(server, tmp_path_factory.mktemp("workspace"))
            hosts[provider].define([STEP], box(), agent(provider, **spec))
        server.restart(SUREFOOT_SANDBOX="off")
        yield hosts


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
def test_a_step_writes_only_where_its_profile_says(host, profile, access, files):
    behavior = {"driverRequirements": {"workspaceAccess": access}}
    shell = agent("shell", command=f"mkdir -p docs; {TRY}")
    host.define([STEP | {"behavior": behavior}], box(**profile), shell)
    view = host.run()
    assert written(host.folder) == files
    assert ("Read-only file system" in host.log(view)) == (len(files) < 2)


def test_with_no_network_a_step_still_has_its_prompt_its_values_and_its_store(host):
    (host.server.user_home / "shown").write_text("shown\n")
    (host.server.user_home / "private").touch()
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""exec > seen
            cat {{prompt_file}}; echo; wc -c < {{long_path}}; cat ~/shown; ls ~ {host.server.home}
            orchestrator store put s k 1; ulimit -n; ulimit -t; ulimit -d
            echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]} || echo offline"""
        limits = {"max_open_files": 64, "max_cpu_seconds": 30, "max_memory_mb": 256}
        host.define(
            [STEP | {"behavior": {"mustPass": ["test ! -e ~/private"]}}],
            box(network_mode="deny", readable_paths=["~/shown"], **limits),
            agent("shell", command=script, promptDelivery="file"),
        )
        view = host.run(goal="the goal", variables={"long": "x" * 5000})
    seen = host.lines("seen")
    assert view["task"]["status"] == "completed"
    assert seen[:3] == ["the goal", "5000", "shown"] and not {"private", "surefoot.db"} & {*seen}
    assert seen[-5:] == ["stored key 'k' in 's'", "64", "30", "262144", "offline"]


def test_a_process_limit_holds_or_is_refused(host):
    host.define([STEP], box(max_processes=5), agent("shell", command="ulimit -u > seen"))
    view = host.run()
    if os.geteuid() == 0:
        assert "exempts root from max_processes" in view["runs"][0]["failure"]
    else:
        assert host.lines("seen") == ["6"]


def test_a_pause_ends_all_that_a_sandboxed_step_started(host):
    host.define([STEP], box(), agent("shell", command=stubborn(host.folder)))
    id = host.start()
    wait_for((host.folder / "ready").exists)
    assert running(host.folder)
    log = host.log(host.act(f"/tasks/{id}/pause"))
    assert "The step was interrupted. Paused by the user." in log and "parent" not in log
    wait_for(lambda: not running(host.folder))


@pytest.mark.parametrize("driver", ["shell", "surefoot"])
def test_a_profile_that_cannot_be_honoured_is_refused_and_runs_nothing(sandbox_off, model, driver):
    host = sandbox_off[driver]
    provider = model(["Done."], host.server)
    view = host.run()
    assert view["task"]["status"] == "failed" and "sandbox_unavailable" in view["task"]["reason"]
    assert written(host.folder) == provider.requests == []
    assert [error["code"] for error in host.try_apply(box())["errors"]] == ["sandbox_unavailable"]
    host.apply(("EnvStore", "other", {"data": {}}))


def test_a_cli_cannot_be_given_a_profile_with_no_network(host):
    host.define([STEP], box(), agent("claude"))
    applied = host.try_apply(box(network_mode="deny"))
    assert [error["code"] for error in applied["errors"]] == ["sandbox_network_required"]


def test_our_agents_file_tools_obey_the_profile_as_its_shell_does(host, model):
    writes = [call("fs_write_file", path=path, content="") for path in ("no", "docs/yes")]
    provider = model([[*writes, call("shell", command=TRY)], "Ok."])
    scoped = box(fs_mode="workspace_rw_scoped", writable_paths=["docs"])
    host.define([STEP], scoped, agent("surefoot", {"allowedTools": ["shell"]}))
    host.run(goal="Go.")
    assert written(host.folder) == ["docs/in", "docs/yes"]
    assert "read-only in this step" in outcomes(provider.requests[-1])[0].text


@pytest.mark.parametrize("profile", [None, "host", "off"])
def test_our_agent_is_confined_by_default_and_its_card_says_when_it_is_not(
    host, model, request, profile
):
    if profile == "off":
        host = Host(request.getfixturevalue("sandbox_off")["shell"].server, host.folder)
    step = STEP if profile == "host" else {"id": "a"}
    host.define([step], box(mode="host"), agent("surefoot"))
    model([call("shell", command=f"touch ~/{host.project}"), "Ok."], host.server)
    view = host.run(goal="Go.")
    assert view["approvals"][0]["title"].startswith("No sandbox") == bool(profile)
    host.answer(view, "yes")
    assert (host.server.user_home / host.project).exists() == bool(profile)


@pytest.mark.parametrize("driver", ["claude", "codex"])
def test_a_real_cli_works_and_resumes_inside_the_sandbox(clis, tmp_path, driver):
    (clis.home / "key").write_text("dummy-private")
    (clis.home / ".claude").mkdir()
    (clis.home / ".claude" / "settings.json").write_text("{}")
    command = f"cat ~/key; echo x >> ~/.claude/settings.json; {TRY}; env > docs/env"
    if driver == "claude":
        provider = LoopbackProvider([call("Bash", command=command), "Heron.", "Done."])
    else:
        provider = ResponsesProvider([tool("exec_command", {"cmd": command}), "Heron.", "Done."])
    resumes = {"id": "b", "behavior": {"driverRequirements": {"sessionResume": True}}}
    with provider, Server(tmp_path, **getattr(clis, f"{driver}_environment")(provider)) as server:
        host = Host(server, tmp_path / "workspace")
        host.define(
            [STEP, STEP | resumes],
            box(fs_mode="workspace_rw_scoped", writable_paths=["docs"]),
            agent(driver, {"allowedTools": ["Bash"]} if driver == "claude" else None),
        )
        if (view := host.run(goal="Go."))["approvals"]:  # Claude asks about its settings.
            view = host.answer(view, "yes")
        log = host.log(view)
    assert view["task"]["status"] == "completed", log
    assert written(host.folder) == ["docs/env", "docs/in"], log
    sent = json.dumps(provider.bodies[-1])
    assert "Heron." in sent and "dummy-private" not in sent
    assert "dummy-provider-key" not in (host.folder / "docs" / "env").read_text()
    assert (clis.home / ".claude" / "settings.json").read_text() == "{}"
