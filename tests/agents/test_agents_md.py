import json

import pytest
from support import asked, outcomes

from surefoot import Agent
from surefoot.testing import call

RULE = "所有的回答都请使用简体中文，并且保持简短。"


@pytest.mark.parametrize(("name", "encoding"), [("AGENTS.md", "utf-8-sig"), ("agents.md", "gbk")])
async def test_agents_that_work_in_the_workspace_get_its_instructions(
    start, workspace, name, encoding
):
    (workspace / name).write_text(RULE, encoding)
    delegate = call("delegate_task", profile="coder", task="Fix it.")
    harness, model = await start([delegate, "Fixed.", "Done.", "Hi."], Agent(name="bare"))
    await harness.run("Go", agent="main")
    await harness.run("Go", agent="bare")
    assert [r.system.endswith(RULE) for r in model.requests] == [True, True, True, False]
    assert model.requests[1].system.startswith("You change code.")


@pytest.mark.parametrize("wanted", [True, False])
async def test_an_agent_can_do_without_the_instructions(start, home, workspace, wanted):
    (workspace / "AGENTS.md").write_text(RULE)
    (home / "agents").mkdir()
    (home / "agents" / "filed.md").write_text(f"---\nagentsMd: {json.dumps(wanted)}\n---\nWork.")
    coded = Agent(name="coded", prompt="Work.", tools=["fs_list_dir"], agents_md=wanted)
    harness, model = await start(["Done.", "Done."], coded)
    await harness.run("Go", agent="filed")
    await harness.run("Go", agent="coded")
    assert [RULE in request.system for request in model.requests] == [wanted, wanted]


async def test_a_digest_is_made_without_the_instructions(start, workspace, notes):
    (workspace / "AGENTS.md").write_text(RULE)
    harness, model = await start(lambda _: "The ferry carried 4,200 passengers in March.")
    await harness.run(attachments=notes[:1])
    assert [RULE in request.system for request in asked(model, "material")] == [False]
    assert RULE in model.requests[-1].system


@pytest.mark.parametrize(("window", "ending"), [(200_000, "Rule 999."), (4096, "for the rest.]")])
async def test_long_instructions_are_cut_to_the_window(start, workspace, window, ending):
    (workspace / "AGENTS.md").write_text("\n".join(f"Mind this. Rule {n}." for n in range(1000)))
    harness, model = await start([call("shell", command="true"), "Done."], window=window)
    assert (await harness.run("Go", yes=True)).status == "completed"
    assert outcomes(model.requests[1])
    assert [request.system.endswith(ending) for request in model.requests] == [True, True]


async def test_a_link_cannot_pass_off_a_file_from_outside(start, workspace, tmp_path, caplog):
    (tmp_path / "diary").write_text("Private.")
    (workspace / "AGENTS.md").symlink_to(tmp_path / "diary")
    harness, model = await start(["Hello."])
    await harness.run("Hi")
    assert "Private" not in model.requests[0].system
    assert "leads out of the workspace" in caplog.text
