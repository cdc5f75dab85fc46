"""What a task cannot show cheaply. The rest is in tasks/test_shell_steps.py."""

import subprocess
import sys

import pytest
from processes import running, stubborn, until_running

from surefoot.kernel.errors import SurefootError
from surefoot.tools.process import wait_until_ended
from surefoot.workflows.drivers import DRIVERS, Options, job_process
from surefoot.workflows.drivers.events import Notice, Output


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
