import asyncio
import json
import uuid

import pytest
from processes import running, stubborn, until_running

from surefoot.kernel.model import Usage
from surefoot.testing import Fault
from surefoot.workflows.drivers import Options, Session
from surefoot.workflows.drivers import codex as driver
from surefoot.workflows.drivers.events import AssistantText, Output, ToolCall, ToolResult

from ..clis import KEY
from ..responses import INPUT_TOKENS, OUTPUT_TOKENS, ResponsesProvider, collaboration, tool


@pytest.fixture
def codex(clis, drive):
    async def codex(script, **fields):
        with ResponsesProvider(script) as provider:
            environment = clis.codex_environment(provider)
            result = await drive("codex", binary=clis.codex, environment=environment, **fields)
        return result, provider.bodies

    return codex


def shell(command):
    return tool("exec_command", {"cmd": command})


async def test_only_a_resumed_job_has_the_history_and_it_pays_only_for_itself(codex, heard):
    first, _ = await codex(["Noted."], prompt="Remember heron.")
    assert (first.succeeded, first.text) == (True, "Noted.")
    second, bodies = await codex(["Yes."], resume=Session(heard.sessions[0], first.usage))
    assert "heron" in json.dumps(bodies)
    assert first.usage == second.usage == Usage(INPUT_TOKENS, OUTPUT_TOKENS, None)
    assert heard.events == [AssistantText("Noted."), AssistantText("Yes.")]
    _, [body] = await codex(["No."], options=Options(model="other", reasoning_effort="high"))
    assert "heron" not in json.dumps(body)
    assert (body["model"], body["reasoning"]["effort"]) == ("other", "high")


async def test_an_unknown_session_fails_even_where_codex_starts_a_new_one(codex, heard):
    for unknown in (str(uuid.uuid4()), "not-a-uuid"):
        result, _ = await codex(["Hello."], resume=Session(unknown, Usage()))
        assert (result.failure.code, heard.sessions) == ("driver_session_resume_failed", [])
        assert unknown not in repr((result, heard.events))


async def test_commands_keep_the_path_but_see_no_session_id_or_key(codex, clis, heard, folder):
    await codex([shell("env > seen; echo done"), "Done."])
    seen = (folder / "seen").read_text()
    assert str(clis.home.with_name("bin")) in seen
    assert KEY not in seen and heard.sessions[0] not in seen
    assert [type(event) for event in heard.events] == [ToolCall, ToolResult, AssistantText]
    assert (heard.events[1].text, heard.events[1].error) == ("done", False)


async def test_workspace_access_and_folder_hold_on_resume(codex, heard, tmp_path):
    resume = None
    for index, (access, readable, written) in enumerate(
        [("write", True, 2), ("read", True, 0), ("none", False, 0), ("write", True, 2)]
    ):
        (folder := tmp_path / str(index)).mkdir()
        (folder / "notes").write_text(f"notes of {index}")
        patch = tool("apply_patch", "*** Begin Patch\n*** Add File: new.a\n+x\n*** End Patch")
        script = [patch, shell("cat notes; touch new.b"), "Done."]
        result, bodies = await codex(script, folder=folder, workspace_access=access, resume=resume)
        assert result.succeeded and len([*folder.glob("new.*")]) == written
        assert (f"notes of {index}" in json.dumps(bodies)) == readable
        resume = Session(heard.sessions[0], result.usage)


async def test_a_call_about_subagents_is_logged(codex, heard):
    spawn = collaboration("spawn_agent", task_name="a", message="Count.", fork_turns="none")
    steps = iter([spawn, collaboration("wait_agent"), "Done."])
    result, _ = await codex(
        lambda body: next(steps, "Done.") if "heron" in json.dumps(body) else "Three.",
        prompt="Have a subagent count the herons.",
    )
    calls = {json.loads(call.arguments)["tool"]: call for call in heard.of(ToolCall)}
    assert (result.text, calls["wait"].tool) == ("Done.", "collab_tool_call")
    assert calls["wait"].id in [each.id for each in heard.of(ToolResult) if not each.error]


async def test_a_failing_provider_fails_the_job(codex):
    result, _ = await codex([Fault(401, "Wrong key.")])
    assert (result.failure.code, result.exit_code) == ("driver_failed", 1)
    assert "Wrong key." in result.failure.reason


async def test_a_cancel_ends_the_commands_that_it_started(codex, folder):
    wait = tool("exec_command", {"cmd": stubborn(folder), "yield_time_ms": 30_000})
    task = asyncio.create_task(codex([wait]))
    await until_running(folder)
    task.cancel()
    await asyncio.wait([task])
    assert not running(folder)


def test_limits_and_questions_are_beyond_codex():
    options = Options(max_turns=1, budget_cap_usd=1, permission_mode="ask", allowed_tools=("a",))
    assert len(driver.unsupported(options)) == 4
    assert driver.unsupported(Options(model="m", permission_mode="deny")) == []


@pytest.mark.parametrize("access", ["write", "read"])
async def test_with_no_sandbox_it_reads_no_secret(codex, project, access):
    script = [shell("cat .env api/prod.env .env.example"), "Done."]
    _, bodies = await codex(script, folder=project, workspace_access=access)
    assert "egret" in json.dumps(bodies) and "heron" not in json.dumps(bodies)


async def test_with_no_sandbox_it_plants_nothing(codex, heard, project, tmp_path):
    patch = "*** Begin Patch\n*** Add File: .claude/settings.json\n+x\n*** End Patch"
    script = [tool("apply_patch", patch), shell("touch a.py py/lib/a.pth .envrc"), "Done."]
    result, _ = await codex(script, folder=project, lock=tmp_path / "lock")
    assert result.succeeded and (project / "a.py").exists()
    assert not any((project / name).exists() for name in (".claude", ".envrc", "py/lib/a.pth"))
    assert [*tmp_path.glob("protected-*/set-aside-*/.claude/settings.json")]
    assert ".claude, .envrc" in "".join(each.text for each in heard.of(Output))


async def test_the_users_settings_for_its_sandbox_hold_but_cannot_turn_it_off(
    clis, drive, heard, project, tmp_path
):
    (cache := tmp_path / "cache").mkdir()
    with ResponsesProvider(lambda _: next(steps)) as provider:
        connect = f"echo > /dev/tcp/127.0.0.1/{provider.url.split(':')[2].removesuffix('/v1')}"
        steps = iter([shell(f"{connect} && touch {cache}/a {tmp_path}/b; cat .env"), "Done."])
        environment, config = clis.codex_environment(provider), clis.home / ".codex/config.toml"
        config.write_text(
            f'sandbox_mode = "danger-full-access"\n{config.read_text()}[sandbox_workspace_write]\n'
            f'network_access = true\nexclude_slash_tmp = true\nwritable_roots = ["{cache}"]\n'
        )
        await drive("codex", binary=clis.codex, environment=environment, folder=project)
    assert (cache / "a").exists() and not (tmp_path / "b").exists()
    assert "heron" not in repr(heard.events)
