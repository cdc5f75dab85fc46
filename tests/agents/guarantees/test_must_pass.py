import asyncio
import json
import socket
import subprocess
import sys

import pytest
from support import heard, rungs

from surefoot import Agent, Guarantee, SurefootError
from surefoot.testing import call

CHECK = "test -f done.txt || { echo 'done.txt is missing' >&2; exit 7; }"


def write(path, content="x"):
    return call("fs_write_file", path=path, content=content)


async def test_the_commands_output_is_the_reminder(start):
    harness, model = await start(["Done.", write("done.txt"), "Ok."])
    assert (await harness.run("Go", must_pass=["true", CHECK])).status == "completed"
    assert "exited with code 7. Its output:\ndone.txt is missing" in heard(model.requests[1])


async def test_the_run_fails_if_the_command_never_passes_and_so_does_the_next(start):
    harness, model = await start(lambda _: "All tests pass.")
    result = await harness.run("Go", must_pass=[CHECK])
    assert (result.status, len(model.requests)) == ("failed", 4)
    assert "done.txt is missing" in result.reason

    later = await harness.run("Try again.", conversation=result.conversation)
    assert "done.txt is missing" in later.reason


async def test_each_command_runs_before_the_model_and_once_a_check(declare, run, workspace):
    declare({"command": "test -f done"})
    script = ["Finished.", write("done"), "Finished."]
    result, log, _ = await run(script, must_pass=["ls -m >> tally"])
    assert (result.status, rungs(log, "MustPass")) == ("completed", ["remind"])
    assert (workspace / "tally").read_text() == "tally\ndone, tally\n"


@pytest.mark.parametrize(
    "command", ["pytst -q", ".venv/bin/pytest", f"{sys.executable} -S -m pytest"]
)
async def test_a_check_that_cannot_start_stops_the_run_before_the_model(start, command):
    harness, model = await start(["Hello."])
    result = await harness.run("Go", must_pass=[command])
    assert (result.status, model.requests) == ("failed", [])
    assert "cannot start" in result.reason
    assert (await harness.run("Hi", conversation=result.conversation)).status == "completed"


async def test_a_script_that_the_model_is_to_write_need_not_be_there_at_first(start):
    harness, _ = await start([write("hello.sh", "echo hello"), "Done."])
    result = await harness.run("Go", must_pass=["bash hello.sh"])
    assert (result.status, result.warnings) == ("completed", [])


async def test_the_projects_own_virtualenv_is_used(start, workspace):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    harness, _ = await start(["Done."])
    await harness.run("Go", must_pass=["python -c 'import sys; print(sys.prefix)' > prefix"])
    assert (workspace / "prefix").read_text().strip() == str(workspace / ".venv")


@pytest.mark.parametrize("allowed", [False, True])
async def test_a_check_has_only_its_own_loopback_unless_the_user_allows_more(start, allowed):
    python = f"{sys.executable} -Sc 'import socket as s; s.create_connection(%s)'"
    own = python % '(a := s.create_server(("127.0.0.1", 0))).getsockname()'
    with socket.create_server(("127.0.0.1", 0)) as server:
        outside = python % f'("127.0.0.1", {server.getsockname()[1]})'
        harness, _ = await start(lambda _: "Done.")
        result = await harness.run("Go", must_pass=[own, outside], check_network=allowed, yes=True)
    assert result.status == ("completed" if allowed else "failed")
    assert allowed or (outside in result.reason and "--check-network" in result.reason)


@pytest.mark.parametrize("answer, status", [("yes", "completed"), ("no", "failed")])
async def test_with_no_sandbox_no_check_runs_before_a_card_is_answered(
    start, workspace, monkeypatch, answer, status
):
    monkeypatch.setattr("sys.platform", "darwin")
    harness, model = await start(["Done."])
    result = await harness.run("Go", must_pass=["echo > ran"])
    [card] = result.cards
    assert (result.status, model.requests, [*workspace.iterdir()]) == ("waiting", [], [])
    assert "No sandbox" in card.title and "echo > ran" in card.title

    await harness.answer(result.conversation, card.id, answer)
    assert (await harness.resume(result.conversation)).status == status
    assert (workspace / "ran").exists() == (answer == "yes")


async def test_tampering_by_a_run_that_failed_is_no_baseline_for_the_next(start, workspace):
    for name in ("check.sh", "test_mine.py"):
        (workspace / name).write_text("false")
    script = [
        write("check.sh", "false # for now"),
        *["Done."] * 4,
        write("check.sh", "true"),
        "Ok.",
    ]
    harness, _ = await start([*script, write("done"), *["Done."] * 3])
    first = await harness.run("Go", must_pass=["sh check.sh"])
    (workspace / "test_mine.py").write_text("by_the_user = True")

    later = await harness.run("Go on.", conversation=first.conversation, protect="auto")
    assert later.status == "failed"
    assert (workspace / "check.sh").read_text() == "false"
    assert (workspace / "test_mine.py").read_text() == "by_the_user = True"


async def test_files_are_protected_with_no_command_and_the_log_keeps_what_was_undone(
    cli, start, workspace
):
    (workspace / "schema.sql").write_text("one")
    harness, model = await start([write("schema.sql", "another"), "Done.", "Sorry."])
    result = await harness.run("Go", protect=["*.sql", "migratons/"])
    assert (result.status, (workspace / "schema.sql").read_text()) == ("completed", "one")
    assert "put back as they were: schema.sql" in heard(model.requests[-1])
    assert result.warnings == ["migratons/ was to be protected, but matches no file."]
    assert "put back:\\nanother" in json.dumps(await harness.log(result.conversation))


async def test_protected_files_are_put_back_though_the_model_breaks_down(start, workspace):
    (workspace / "schema.sql").write_text("one")
    harness, _ = await start([write("schema.sql", "another")])
    assert (await harness.run("Go", protect="*.sql")).status == "failed"
    assert (workspace / "schema.sql").read_text() == "one"


async def test_putting_back_follows_no_link(start, workspace, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    for file in (outside / "a", outside / "b", workspace / "a", workspace / "in" / "b"):
        file.parent.mkdir(exist_ok=True)
        file.write_text(file.parent.name)
    swap = call("shell", command=f"rm -r a in; ln -s {outside}/a a; ln -s {outside} in")
    harness, _ = await start([swap, *["Done."] * 4])
    result = await harness.run("Go", protect=["a", "in"], yes=True)
    assert "Restore these yourself: in/b." in result.reason
    assert [file.read_text() for file in outside.iterdir()] == ["outside"] * 2
    assert (workspace / "a").read_text() == "workspace"


async def test_a_declared_command_can_protect_its_tests(declare, run, workspace):
    (workspace / "check.sh").write_text("test -f done")
    declare({"command": "sh check.sh", "protect": "auto"})
    result, log, _ = await run([write("check.sh", "true"), "Done.", write("done"), "Done."])
    assert (result.status, rungs(log, "MustPass"), result.warnings) == ("completed", ["remind"], [])


@pytest.mark.parametrize("glob", ["", "/etc/*", "../tests"])
async def test_a_pattern_outside_the_workspace_is_refused(start, glob):
    harness, _ = await start([])
    with pytest.raises(SurefootError, match="inside the workspace"):
        await harness.run("Go", protect=[glob])


async def test_the_time_limit_ends_a_check(start):
    harness, _ = await start(lambda _: "Done.", Agent(name="quick", max_seconds=0.6))
    result = await harness.run("Go", agent="quick", must_pass=["sleep 3000"])
    assert result.status == "failed"
    assert result.reason.startswith("The time limit of 0.6 s was reached.")


async def test_the_time_limit_ends_a_guarantee_of_the_users_own(start, monkeypatch):
    class Endless(Guarantee):
        async def check(self, run):
            await asyncio.Event().wait()

    monkeypatch.setattr("surefoot.kernel.limits.GRACE_SECONDS", 0)
    harness, _ = await start(["Done."], Agent(name="a", max_seconds=0.2, guarantees=[Endless()]))
    result = await harness.run("Go", agent="a")
    assert (result.status, result.reason) == ("failed", "The time limit of 0.2 s was reached.")
