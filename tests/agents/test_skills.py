import pytest
from support import outcomes

from surefoot import Agent
from surefoot.testing import call


def write_skill(root, name, description, body="Steps.", file="SKILL.md", encoding="utf-8"):
    (folder := root / name).mkdir(parents=True)
    text = f"---\nname: {name}\ndescription: {description}\nlicense: MIT\n---\n{body}\n"
    (folder / file).write_text(text, encoding=encoding, newline="\r\n")
    return folder


def described(request):
    return {tool.name: tool.description for tool in request.tools}


async def test_a_skill_is_listed_by_description_and_loaded_with_its_files_on_demand(start, home):
    folder = write_skill(home / "skills", "minutes", "Take minutes.", "Use {{ the }} template.")
    (folder / "references").mkdir()
    (folder / "references" / "form.md").write_text("Present:")
    (home / "token").write_text("dummy-token")
    (folder / "link").symlink_to(home / "token")
    files = ["references/form.md", "../../token", "link", "gone.md"]
    loads = [call("load_skill", name="Minutes", file=file) for file in ["", *files]]
    harness, model = await start([[*loads, call("load_skill", name="hours")], "Done."])
    await harness.run("Go")

    first = model.requests[0]
    assert "- minutes: Take minutes." in described(first)["load_skill"]
    assert "template" not in str(first) and "find_skills" not in described(first)
    body, form, *refused = outcomes(model.requests[1])
    assert body.text.startswith("Use {{ the }} template.")
    assert str(folder) in body.text and body.text.endswith(": references/form.md]")
    assert form.text == "Present:"
    assert all(each.error and "dummy" not in each.text for each in refused)
    assert refused[-1].text.endswith("Use one of: minutes.")


async def test_skills_are_read_as_people_save_them_and_a_broken_one_stops_no_other(
    start, home, workspace, tmp_path, caplog
):
    skills = home / "skills"
    write_skill(skills, "colon", 'Use when: the user says "go"', file="skill.md")
    write_skill(skills, "folded", ">\n  Two\n  lines.", encoding="utf-16")
    write_skill(skills, "周报", "根据本周的工作记录，整理并撰写一份周报。", encoding="gbk")
    write_skill(skills, "both", "The data folder's.")
    write_skill(workspace / ".agents" / "skills", "both", "The workspace's.")
    write_skill(workspace / ".claude" / "skills", "shared", "Another client's.")
    write_skill(skills, "manual", "Deploy.\ndisable-model-invocation: true")
    write_skill(skills, "blank", "")
    write_skill(skills / "cloned" / "skills", "deep", "In a repository of many.")
    write_skill(skills, "broken", "Fine.\nmetadata: [")
    (skills / "linked").symlink_to(write_skill(tmp_path, "linked", "Kept elsewhere."))
    (workspace / ".agents" / "skills" / "out").symlink_to(write_skill(tmp_path, "out", "Private."))
    harness, model = await start(["Hello."])
    await harness.run("Hi")

    assert described(model.requests[0])["load_skill"].splitlines()[1:] == [
        "- both: The workspace's.",
        '- colon: Use when: the user says "go"',
        "- folded: Two lines.",
        "- linked: Kept elsewhere.",
        "- 周报: 根据本周的工作记录，整理并撰写一份周报。",
        "- shared: Another client's.",
    ]
    assert len(caplog.records) == 4
    assert "cloned has no SKILL.md" in caplog.text
    for said in ("blank/SKILL.md has no `description:`", "broken/SKILL.md, line", "leads out"):
        assert said in caplog.text


@pytest.mark.parametrize(("window", "listed"), [(200_000, 102), (4096, 1)])
async def test_a_small_window_lists_only_the_skills_that_match_and_can_find_the_rest(
    start, home, window, listed
):
    for n in range(100):
        write_skill(home / "skills", f"widget-{n}", f"Adjust widget number {n} of a machine.")
    write_skill(home / "skills", "weekly", "撰写每周的工作周报")
    write_skill(home / "skills", "invoice", "Bill a customer.")
    harness, model = await start([call("find_skills", query="billing"), "Done."], window=window)
    await harness.run("帮我写周报")

    tools = described(model.requests[0])
    assert tools["load_skill"].count("\n- ") == listed and "- weekly:" in tools["load_skill"]
    assert ("find_skills" in tools) == (listed == 1)
    assert outcomes(model.requests[1])[0].text == "- invoice: Bill a customer."


async def test_an_agent_has_only_the_skills_that_it_names(start, home):
    for name in ("pdf-read", "pdf-sign", "mail"):
        write_skill(home / "skills", name, "Something.")
    (home / "agents").mkdir()
    (home / "agents" / "clerk.md").write_text("---\nskills: pdf-*\n---\nWork.")
    script = [call("load_skill", name="mail"), "Done.", "Done."]
    harness, model = await start(script, Agent(name="bare"))
    await harness.run("Go", agent="clerk")
    await harness.run("Go", agent="bare")
    assert outcomes(model.requests[1])[0].text.endswith("Use one of: pdf-read, pdf-sign.")
    assert model.requests[2].tools == []


async def test_with_no_skill_and_no_server_a_run_is_offered_nothing_more(start):
    harness, model = await start(["Hello."])
    await harness.run("Hi")
    assert not {"load_skill", "find_skills", "find_tools"} & described(model.requests[0]).keys()
