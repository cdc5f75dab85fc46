from support import heard, rungs

from surefoot.testing import call

CHECK = "test -f done.txt || { echo 'done.txt is missing' >&2; exit 7; }"


async def test_the_commands_output_is_the_reminder(start):
    harness, model = await start(
        ["Done.", call("fs_write_file", path="done.txt", content=""), "Ok."]
    )
    assert (await harness.run("Go", must_pass=["true", CHECK])).status == "completed"
    assert "exited with code 7. Its output:\ndone.txt is missing" in heard(model.requests[1])


async def test_the_run_fails_if_the_command_never_passes(start):
    harness, model = await start(lambda _: "All tests pass.")
    result = await harness.run("Go", must_pass=[CHECK])
    assert (result.status, len(model.requests)) == ("failed", 4)
    assert "done.txt is missing" in result.reason

    later = await harness.run("Never mind.", conversation=result.conversation)
    assert later.status == "completed"


async def test_a_declared_command_and_the_users_each_run_once_a_check(declare, run, workspace):
    declare({"command": "test -f done"})
    script = ["Finished.", call("fs_write_file", path="done", content="x"), "Finished."]
    result, log, _ = await run(script, must_pass=["echo >> tally"])
    assert (result.status, rungs(log, "MustPass")) == ("completed", ["remind"])
    assert (workspace / "tally").read_text() == "\n"
