import asyncio
import subprocess
import sys

import pytest
from processes import running, stubborn, until_running

from surefoot.kernel.errors import SurefootError
from surefoot.tools.process import wait_until_ended
from surefoot.workflows.drivers import DRIVERS, Options, job_process
from surefoot.workflows.drivers.events import Notice, Output

NASTY = """it's "a"  $(touch ran) `touch ran` {prompt} * \\ $HOME\n第二行"""


@pytest.mark.parametrize(
    ("delivery", "command"),
    [
        ("arg", "printf %s {prompt}"),
        ("arg", "printf %s '{prompt}'"),
        ("arg", 'printf %s "{prompt}"'),
        ("arg", """printf %s "$(printf %s '{prompt}')\""""),
        ("arg", "# it's a comment\nprintf %s {prompt}"),
        ("arg", ": \\'; printf %s {prompt}"),
        ("arg", "cat <<END\n{prompt}\nEND"),
        ("arg", ": <<END\nit's\nEND\nprintf %s {prompt}"),
        ("stdin", "cat"),
        ("file", "cat {prompt_file}"),
        ("env", 'printf %s "$ORCH_PROMPT"'),
    ],
)
async def test_the_prompt_reaches_the_command_as_plain_text(drive, folder, delivery, command):
    result = await drive("shell", prompt=NASTY, command=command, prompt_delivery=delivery)
    assert (result.succeeded, result.text) == (True, NASTY)
    assert not list(folder.iterdir())


async def test_the_exit_code_decides_and_no_phrase_does(drive, heard):
    assert (await drive("shell", command="echo Error: failed")).succeeded
    result = await drive("shell", command="echo broke >&2; exit 3")
    assert (result.exit_code, result.failure.reason) == (3, "It exited with code 3. broke")
    assert heard.events == [Output("stdout", "Error: failed\n"), Output("stderr", "broke\n")]


async def test_a_large_prompt_that_is_never_read_blocks_nothing(drive):
    result = await drive("shell", prompt="x" * 2**22, command="true", prompt_delivery="stdin")
    assert result.succeeded


@pytest.mark.parametrize(
    ("prompt", "command"),
    [("x" * 2**22, "echo {prompt}"), ("a; b", "eval {prompt}")],
    ids=["huge", "code"],
)
async def test_a_prompt_that_cannot_be_an_argument_fails_the_job(drive, prompt, command):
    result = await drive("shell", prompt=prompt, command=command)
    assert result.failure.code == "driver_not_started"


async def test_nothing_of_our_environment_is_inherited(drive, monkeypatch):
    monkeypatch.setenv("OURS", "1")
    assert "OURS" not in (await drive("shell", command="env")).text


def test_each_driver_asks_for_its_own_key_only():
    names = ["PATH", "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "SUREFOOT_TOKEN"]
    assert {name: [*filter(driver.inherits, names)] for name, driver in DRIVERS.items()} == {
        "shell": ["PATH"],
        "claude": ["PATH", "ANTHROPIC_API_KEY"],
        "codex": ["PATH", "OPENAI_API_KEY"],
    }


async def test_a_secret_printed_in_pieces_is_hidden(drive, heard):
    command = r"printf 'a hun\303'; sleep 0.1; printf '\251ter b hun'"
    result = await drive("shell", command=command, secrets=("hunéter",))
    assert result.text == "".join(event.text for event in heard.events) == "a [REDACTED] b hun"


async def test_output_is_capped_and_its_end_is_kept(drive, heard):
    result = await drive("shell", command="yes | head -c 12000000; echo end")
    assert result.succeeded and result.text.endswith("end") and len(result.text) < 201_000
    assert sum(len(event.text) for event in heard.of(Output)) <= job_process.MAX_EVENT_CHARS
    assert heard.of(Notice) == heard.events[-1:]


async def test_what_a_shell_cannot_honour_is_said(drive, heard):
    result = await drive("shell", command="true", options=Options(max_turns=3))
    assert result.failure.code == "driver_option_unsupported"
    assert "max_turns" in result.failure.reason
    await drive("shell", command="true", workspace_access="read")
    assert "does not enforce" in heard.of(Notice)[0].text


async def test_endless_output_times_out_and_silence_stalls(drive):
    result = await drive("shell", command="yes", timeout_seconds=0.3)
    assert (result.failure.code, result.exit_code) == ("driver_timed_out", None)
    result = await drive("shell", command="sleep 300", stall_seconds=0.1)
    assert result.failure.code == "driver_stalled"


async def test_a_cancel_sends_sigterm_first_and_ends_other_sessions_too(drive, folder):
    command = f"trap 'touch termed' TERM; {stubborn(folder)} & wait"
    task = asyncio.create_task(drive("shell", command=command))
    await until_running(folder)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled() and not running(folder) and (folder / "termed").exists()


async def test_a_daemon_ends_with_the_command_that_started_it(drive, folder):
    command = f"({stubborn(folder)} &); until test -e ready; do sleep 0.02; done"
    assert (await drive("shell", command=command)).succeeded
    assert not running(folder)


SERVER = """import asyncio, pathlib, sys
from surefoot.workflows.drivers import DRIVERS, Job
here = pathlib.Path()
job = Job(folder=here, environment={}, command=sys.argv[1], lock=here / "lock")
asyncio.run(DRIVERS["shell"].run(job, None))
"""


async def test_recovery_waits_for_the_step_of_a_killed_server_to_end(folder):
    await wait_until_ended(folder / "lock")  # Never started.
    with subprocess.Popen([sys.executable, "-c", SERVER, stubborn(folder)], cwd=folder) as server:
        try:
            await until_running(folder)
            with pytest.raises(SurefootError, match="still running"):
                await wait_until_ended(folder / "lock", seconds=0)
        finally:
            server.kill()
    await wait_until_ended(folder / "lock")
    assert not running(folder)
