"""What the real CLIs cannot be made to do on demand, played by a script."""

import asyncio
import json
import sys

import pytest

from surefoot.workflows.drivers import job_process
from surefoot.workflows.drivers.events import Output

STARTED = {"type": "thread.started", "thread_id": "thread-1"}
COMPLETED = {"type": "turn.completed", "usage": {"input_tokens": 1, "output_tokens": 1}}


@pytest.fixture
def cli(tmp_path):
    def cli(*steps):
        """A step is a message to print, or a line of Python."""
        lines = [s if isinstance(s, str) else f"print({json.dumps(s)!r})" for s in steps]
        path = tmp_path / "cli"
        path.write_text("\n".join([f"#!{sys.executable} -u", "import sys, time", *lines]))
        path.chmod(0o755)
        return str(path)

    return cli


def said(text):
    return {"type": "item.completed", "item": {"type": "agent_message", "text": text}}


async def test_a_line_of_several_mib_is_read_whole(drive, cli):
    result = await drive("codex", binary=cli(STARTED, said("x" * 3 * 2**20 + "end"), COMPLETED))
    assert result.succeeded and result.text.endswith("end") and "dropped" in result.text


async def test_a_line_over_the_cap_fails_the_job(drive, cli, monkeypatch):
    monkeypatch.setattr(job_process, "MAX_LINE_BYTES", 2**20)
    result = await drive("codex", binary=cli(STARTED, said("x" * 2**21), COMPLETED))
    assert "over 1 MiB" in result.failure.reason


async def test_a_session_id_printed_before_it_is_announced_is_hidden(drive, cli, heard):
    early = "print('opening thread-1', file=sys.stderr); time.sleep(0.1)"
    result = await drive("codex", binary=cli(early, STARTED, said("in thread-1"), COMPLETED))
    assert heard.of(Output) == [Output("stderr", "opening [REDACTED]\n")]
    assert (result.text, heard.sessions) == ("in [REDACTED]", ["thread-1"])


@pytest.mark.parametrize("provider", ["claude", "codex"])
async def test_exit_0_without_a_final_event_is_a_failure(drive, cli, heard, provider):
    result = await drive(provider, binary=cli("print('not JSON')"))
    assert (result.failure.code, result.exit_code) == ("driver_failed", 0)
    assert heard.events == [Output("stdout", "not JSON\n")]


@pytest.mark.parametrize("provider", ["claude", "codex"])
async def test_a_missing_cli_says_how_to_install_it(drive, folder, provider):
    result = await drive(provider, environment={"PATH": str(folder)})
    assert f"{provider} was not found. Install it with `npm install -g @" in result.failure.reason


async def test_waiting_for_a_person_counts_against_no_timeout(drive, cli, heard, monkeypatch):
    now = 0
    monkeypatch.setattr(job_process, "time", type("Clock", (), {"monotonic": lambda: now}))

    async def tomorrow(call):
        nonlocal now
        now = await asyncio.sleep(0, 86_400)
        return True

    heard.permit = tomorrow
    request = {"subtype": "can_use_tool", "tool_name": "Bash", "input": {}}
    binary = cli(
        {"type": "control_request", "request_id": "1", "request": request},
        "input(); assert 'allow' in input()",
        {"type": "result", "is_error": False, "num_turns": 1},
    )
    assert (await drive("claude", binary=binary, timeout_seconds=60, stall_seconds=60)).succeeded


async def test_only_the_request_that_is_withdrawn_goes_unanswered(drive, cli, heard, folder):
    def asks(id):
        request = {"subtype": "can_use_tool", "tool_name": id, "input": {}}
        return {"type": "control_request", "request_id": id, "request": request}

    async def permit(call):
        heard.asked.append(call.tool)
        (folder / "asked").touch()
        return call.tool == "kept" or await asyncio.Future()

    heard.permit = permit
    binary = cli(
        *map(asks, ["open", "queued", "kept"]),
        "import os\nwhile not os.path.exists('asked'): time.sleep(0.01)",
        "print('meanwhile')",
        *({"type": "control_cancel_request", "request_id": id} for id in ["queued", "open"]),
        "input(); assert 'kept' in input()",
        {"type": "result", "is_error": False, "num_turns": 1},
    )
    assert (await drive("claude", binary=binary)).succeeded
    assert (heard.asked, heard.events) == (["open", "kept"], [Output("stdout", "meanwhile\n")])


async def test_a_subagents_message_is_reported_without_its_thread_id(drive, cli, heard):
    states = {"thread-2": {"status": "errored", "message": "No herons."}}
    item = {"id": "1", "type": "collab_tool_call", "tool": "wait", "status": "failed"}
    item |= {"receiver_thread_ids": ["thread-2"], "agents_states": states}
    await drive("codex", binary=cli(STARTED, {"type": "item.completed", "item": item}, COMPLETED))
    _, result = heard.events
    assert result.error and "No herons." in result.text and "thread-2" not in repr(heard.events)
