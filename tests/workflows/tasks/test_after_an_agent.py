"""What a model wrote is not run with the user's rights."""

import socket
import sys

import pytest
from support import outcomes

from surefoot.testing import call

from .conftest import Host, Server
from .repositories import commit, git, write

AGENT = "Agent", "it", {"driver": {"provider": "shell"}, "command": "true", "capabilities": ["a"]}
ONLINE = "ExecutionProfile", "online", {"mode": "sandbox", "network_mode": "inherit"}
HOST = "ExecutionProfile", "host", {"mode": "host"}


def ours(**options):
    driver = {"provider": "surefoot", "options": options}
    return "Agent", "ours", {"driver": driver, "capabilities": ["ours"]}


@pytest.fixture
def probe(host, no_sandbox):
    """A command that notes in the file `reached`, under a name, what it could reach."""
    if no_sandbox:
        pytest.skip(no_sandbox)
    (host.server.user_home / "private").touch()
    with socket.create_server(("127.0.0.1", 0)) as server:
        (host.folder / "probe").write_text(
            f"""echo $1 $(ls ~/private >/dev/null && echo home) \
            $(echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]} && echo network) >> reached"""
        )
        yield lambda name: f"bash probe {name}"


def test_what_follows_an_agent_is_confined_unless_its_profile_says_otherwise(host, probe):
    invariants = [
        {"name": "i", "command": probe("invariant")},
        {"name": "j", "command": probe("trusted"), "execution_profile": "host"},
    ]
    steps = [
        {"id": "before", "command": probe("before")},
        {"id": "a", "behavior": {"mustPass": [probe("check")]}},
        {"id": "after", "command": probe("after")},
        {"id": "online", "command": probe("online"), "execution_profile": "online"},
    ]
    loop = {"mode": "fixed", "max_cycles": 2, "enabled": False}
    host.define(steps, AGENT, ONLINE, HOST, safety={"invariants": invariants}, loop=loop)
    host.run()
    assert {*host.lines("reached")} == {
        *("before home network", "check", "after", "online network", "before"),
        *("invariant", "trusted home network"),
    }


def test_a_shell_is_confined_after_a_model_also_in_a_later_task(host, model, probe):
    model(["Done."])
    shell = "Agent", "it", AGENT[2] | {"command": probe("{phase}"), "capabilities": ["a", "b", "c"]}
    host.define([{"id": id} for id in ("a", "b", "ours", "c")], shell, ours())
    first = host.run(goal="Go.")["task"]["id"]
    host.define([{"id": "later", "command": f"{probe('later')}; false"}])
    reason = host.run()["task"]["reason"]
    assert host.lines("reached") == ["a home network", "b home network", "c", "later"]
    assert f"task {first[:8]} has worked in this folder" in reason and "`mode: host`" in reason


def test_a_step_that_is_run_without_the_agent_before_it_is_confined(host, probe):
    before, after = ({"id": id, "command": probe(id)} for id in ("before", "after"))
    host.define([before, {"id": "a"}, after], AGENT)
    host.run(steps=["before", "after"])
    assert host.lines("reached") == ["before home network", "after"]


def test_only_a_call_that_a_person_approved_has_the_network(host, model, probe):
    tests = call("mcp__orch__run_tests")
    model([call("shell", command=probe("approved")), tests, "Done."])
    hosts = {"id": "ours", "behavior": {"driverRequirements": {"toolHosting": "stdio"}}}
    test = {"id": "test", "command": probe("tests"), "prehook": {"when": "false"}}
    host.define([hosts, test], ours(allowedTools=["mcp__orch__run_tests"]))
    host.answer(host.run(goal="Go."), "yes")
    provider = model([call("shell", command=f"{probe('listed')}; false"), "Done."])
    host.define([{"id": "ours"}], ours(allowedTools=["shell"]))
    host.run(goal="Go.")
    assert host.lines("reached") == ["approved network", "tests", "listed"]
    assert "with no network" in outcomes(provider.requests[-1])[0].text


@pytest.mark.usefixtures("probe")
def test_a_step_that_asks_nobody_opens_no_protected_file(host, model):
    write(host.folder, {".env": "A=heron"})
    calls = [call("shell", command="cat .env", allow=[".env"]), call("fs_read_file", path=".env")]
    provider = model([calls, "Done."])
    host.define([{"id": "ours"}], ours(allowedTools=["shell"], permissionMode="deny"))
    assert host.run(goal="Go.")["task"]["status"] == "completed"
    assert ["asks nobody" in each.text for each in outcomes(provider.requests[-1])] == [True, True]


@pytest.mark.usefixtures("probe")
@pytest.mark.parametrize(
    ("command", "logged"),
    [("false", "`network_mode: inherit`"), ("mkdir .claude; touch .claude/x", "`writable_paths`")],
)
def test_a_command_that_the_sandbox_stops_fails_and_says_what_to_grant(host, command, logged):
    host.define([{"id": "a"}, {"id": "b", "command": command}], AGENT)
    view = host.run()
    assert view["runs"][1]["status"] == "failed" and logged in host.log(view)


@pytest.mark.usefixtures("probe")
@pytest.mark.parametrize("access", ["read", "none"])
def test_workspace_access_holds_for_a_shell_with_no_profile(host, access):
    write(host.folder, {"file": "heron"})
    command = "cat {workspace_root}/file; echo x > {workspace_root}/file; touch new"
    behavior = {"driverRequirements": {"workspaceAccess": access}}
    host.define([{"id": "b", "command": command, "behavior": behavior}])
    view = host.run()
    assert ("heron" in host.log(view)) == (access == "read")
    assert view["runs"][0]["exit_code"] == 1 and host.lines("file") == ["heron"]
    assert not (host.folder / "new").exists()


@pytest.fixture(scope="module")
def no_bubblewrap(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    write(folder, {"bin/bwrap": "#!/bin/sh\necho No namespaces. >&2; exit 1"})
    (folder / "bin" / "bwrap").chmod(0o755)
    variables = {"SUREFOOT_PASS_ENV": "WANTED", "WANTED": "1", "GH_PAT": "2"}
    with Server(folder, PATH=f"{folder}/bin:/usr/bin:/bin", **variables) as server:
        yield server


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_with_no_sandbox_what_follows_an_agent_waits_for_a_person(no_bubblewrap, workspace, answer):
    host = Host(no_bubblewrap, workspace)
    trusted = {"id": "b", "command": "touch trusted", "execution_profile": "host"}
    last = {"id": "c", "command": "touch ran", "behavior": {"mustPass": ["test -e ran"]}}
    host.define([{"id": "first", "command": "true"}, {"id": "a"}, trusted, last], AGENT, HOST)
    view = host.run()
    title = view["approvals"][0]["title"]
    assert title.startswith("No sandbox") and title.endswith("touch ran\ntest -e ran")
    assert [file.name for file in workspace.iterdir()] == ["trusted"]
    status = host.answer(view, answer)["task"]["status"]
    expected = ("completed", True) if answer == "yes" else ("failed", False)
    assert (status, (workspace / "ran").exists()) == expected


def test_a_step_has_the_workspaces_virtualenv_and_the_variables_that_the_user_named(
    no_bubblewrap, workspace
):
    host = Host(no_bubblewrap, workspace)
    (workspace / ".venv" / "bin").mkdir(parents=True)
    (workspace / ".venv" / "bin" / "python3").symlink_to(sys.executable)
    host.define([{"id": "b", "command": "echo $(command -v python3) $WANTED $GH_PAT > seen"}])
    host.run()
    assert host.lines("seen") == [f"{workspace}/.venv/bin/python3 1"]


@pytest.mark.parametrize("command", ["git checkout other", "sh update"])
def test_a_step_whose_git_cannot_change_a_protected_file_fails(host, no_sandbox, command):
    if no_sandbox:
        pytest.skip(no_sandbox)
    commit(host.folder, {".vscode/settings.json": "other", "update": "git checkout other"})
    git(host.folder, "branch", "other")
    commit(host.folder, {".vscode/settings.json": "first"})
    host.define([{"id": "a"}, {"id": "switch", "command": command}], AGENT)
    view = host.run()
    assert view["task"]["status"] == "failed" and ".vscode" in host.log(view)
    assert bool(view["warnings"]) == (command == "sh update")


def test_what_a_step_or_its_check_plants_is_in_the_warnings(host, no_sandbox):
    if no_sandbox:
        pytest.skip(no_sandbox)
    venv = "mkdir -p .venv/bin; touch .venv/pyvenv.cfg"
    steps = [
        {"id": "a", "behavior": {"mustPass": [venv]}},
        {"id": "b", "command": "test -d .venv && echo x > .envrc"},
    ]
    host.define(steps, AGENT)
    first, second = host.run()["warnings"]
    assert "virtualenv .venv" in first and second.startswith(".envrc appeared")
