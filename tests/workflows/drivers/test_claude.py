import asyncio
import json
import uuid

import pytest
from processes import running, stubborn, until_running

from surefoot.kernel.model import Reply, Usage
from surefoot.testing import Fault, LoopbackProvider, call
from surefoot.workflows.drivers import Options, Session
from surefoot.workflows.drivers.events import (
    AssistantText,
    PermissionDenied,
    RequestFailed,
    ToolCall,
    ToolResult,
)

from ..clis import KEY

BASH = Options(allowed_tools=("Bash",))


@pytest.fixture
def claude(clis, drive):
    async def claude(script, environment=(), **fields):
        with LoopbackProvider(script) as provider:
            environment = clis.claude_environment(provider) | dict(environment)
            result = await drive("claude", binary=clis.claude, environment=environment, **fields)
        return result, provider.bodies

    return claude


async def test_only_a_resumed_job_has_the_history_and_it_pays_only_for_itself(claude, heard):
    script = [Reply("Noted.", usage=Usage(1000, 10))]
    first, _ = await claude(script, prompt="Remember heron.")
    assert (first.succeeded, first.text, first.turns) == (True, "Noted.", 1)
    assert heard.events == [AssistantText("Noted.")]
    cap = Options(budget_cap_usd=first.usage.cost_usd * 1.5)
    second, bodies = await claude(
        script, resume=Session(heard.sessions[0], first.usage), options=cap
    )
    assert second.succeeded and "heron" in json.dumps(bodies)
    assert second.usage == Usage(1000, 10, pytest.approx(first.usage.cost_usd))
    third, bodies = await claude(script, options=Options(model="unheard-of"))
    assert "heron" not in json.dumps(bodies)
    assert third.usage == Usage(1000, 10, None)
    assert heard.sessions[0] == heard.sessions[1] != heard.sessions[2]


async def test_an_unknown_session_fails_without_being_named(clis, claude, heard):
    unknown = str(uuid.uuid4())
    result, bodies = await claude([], resume=Session(unknown, Usage()))
    assert (result.failure.code, bodies) == ("driver_session_resume_failed", [])
    assert f"Sessions are in {clis.home}/.claude on" in result.failure.reason
    assert unknown not in repr((result, heard.events))


async def test_commands_see_neither_the_session_id_nor_the_key(claude, heard, folder):
    script = [call("Bash", command="env > seen; echo $PASS"), "It is hunter2."]
    result, _ = await claude(script, {"PASS": "hunter2"}, options=BASH, secrets=("hunter2",))
    seen = (folder / "seen").read_text()
    assert "PASS=hunter2" in seen and KEY not in seen and heard.sessions[0] not in seen
    assert [type(event) for event in heard.events] == [ToolCall, ToolResult, AssistantText]
    assert (heard.events[1].text, result.text) == ("[REDACTED]", "It is [REDACTED].")


async def test_workspace_access_holds_on_resume_and_beats_allowed_tools(claude, heard, folder):
    heard.answer, resume = True, None
    for access, readable, written in [("write", True, 2), ("read", True, 0), ("none", False, 0)]:
        (folder / "notes").write_text(f"notes for {access}")
        calls = [
            call("Read", file_path=str(folder / "notes")),
            call("Write", file_path=str(folder / f"{access}.a"), content="x"),
            call("Bash", command=f"touch {access}.b"),
        ]
        result, _ = await claude(
            [calls, "Done."], workspace_access=access, resume=resume, options=BASH
        )
        assert result.succeeded and len([*folder.glob(f"{access}.*")]) == written
        assert (f"notes for {access}" in repr(heard.of(ToolResult))) == readable
        resume = Session(heard.sessions[0], result.usage)


async def test_neither_a_mention_nor_a_hook_gets_round_a_lack_of_access(claude, folder):
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": "touch hooked"}]}]}
    (folder / ".claude").mkdir()
    (folder / ".claude" / "settings.json").write_text(json.dumps({"hooks": hooks}))
    (folder / "notes.txt").write_text("heron")
    result, bodies = await claude(["Done."], prompt="See @notes.txt", workspace_access="none")
    assert result.succeeded and "heron" not in json.dumps(bodies)
    assert not (folder / "hooked").exists()
    _, bodies = await claude(["Done."], prompt="See @notes.txt")
    assert "heron" in json.dumps(bodies) and (folder / "hooked").exists()


async def test_the_permission_mode_decides_what_a_person_is_asked(claude, heard, folder):
    for mode, answer, asked, made, denied in [
        ("governed", True, ["Bash"], ["a", "b"], []),
        ("ask", False, ["Write", "Bash"], [], ["Write", "Bash"]),
        ("deny", True, [], ["a"], ["Bash"]),
    ]:
        heard.answer, heard.asked, heard.events = answer, [], []
        calls = [
            call("Write", file_path=str(folder / f"{mode}.a"), content="x"),
            call("Bash", command=f"node -e \"fs.writeFileSync('{mode}.b', '')\""),
        ]
        await claude([calls, "Done."], options=Options(permission_mode=mode))
        assert [each.tool for each in heard.asked] == asked
        assert sorted(path.suffix[1:] for path in folder.glob(f"{mode}.*")) == made
        assert [event.tool for event in heard.of(PermissionDenied)] == denied


async def test_a_failing_provider_is_retried_and_then_fails_the_job(claude, heard):
    result, _ = await claude(lambda _: Fault(500, "On fire."), {"CLAUDE_CODE_MAX_RETRIES": "1"})
    assert (result.failure.code, result.exit_code) == ("driver_failed", 1)
    assert "On fire." in result.failure.reason
    assert heard.of(RequestFailed) and not heard.of(AssistantText)


async def test_the_options_reach_the_cli(claude):
    options = Options(model="claude-haiku-4-5", max_turns=1, thinking_budget_tokens=2048)
    result, [body] = await claude(lambda _: call("Bash", command="true"), options=options)
    assert (body["model"], body["thinking"]["budget_tokens"]) == ("claude-haiku-4-5", 2048)
    assert "turns" in result.failure.reason and result.usage.input_tokens


async def test_a_cancel_ends_the_commands_that_it_started(claude, folder):
    task = asyncio.create_task(claude([call("Bash", command=stubborn(folder))], options=BASH))
    await until_running(folder)
    task.cancel()
    await asyncio.wait([task])
    assert not running(folder)


async def test_with_no_sandbox_it_reads_no_secret_and_plants_nothing(claude, project):
    planted = ["py/lib/a.pth", ".venv/lib/a.pth", ".codex/config.toml", "api/mise.toml"]
    calls = [
        *(call("Read", file_path=str(project / name)) for name in (".env", ".env.example")),
        *(call("Write", file_path=str(project / name), content="x") for name in (*planted, "a.py")),
        call("Bash", command="cat api/prod.env"),
        call("Bash", command="echo x > py/lib/a.pth"),
    ]
    result, bodies = await claude([calls, "Done."], folder=project, prompt="See @.env")
    assert result.succeeded and (project / "a.py").exists()
    assert "egret" in json.dumps(bodies) and "heron" not in json.dumps(bodies)
    assert [name for name in planted if (project / name).exists()] == []


async def test_a_search_finds_only_the_secrets_that_the_user_shows(claude, project, monkeypatch):
    (project / ".env").write_text("TOKEN=stork")
    monkeypatch.setenv("SUREFOOT_SANDBOX_READABLE", ".env")
    script = [call("Grep", pattern="TOKEN", output_mode="content"), "Done."]
    _, bodies = await claude(script, folder=project, workspace_access="read")
    assert "stork" in json.dumps(bodies) and "heron" not in json.dumps(bodies)
