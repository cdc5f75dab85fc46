import pytest
from support import asked, cast

from surefoot import Agent, Guarantee, SurefootError
from surefoot.testing import ScriptedModel, call


def write_agent(home, name, text, encoding="utf-8"):
    (home / "agents").mkdir(exist_ok=True)
    (home / "agents" / name).write_text(text, encoding=encoding, newline="")


async def test_a_file_of_a_built_in_name_replaces_the_prompt_only(start, home, caplog):
    write_agent(home, "explore.md", "---\ntools: [shell]\nmaxTurns: 1\n---\nmine")
    delegate = call("delegate_task", profile="explore", task="Look.")
    harness, model = await start(cast(main=[delegate, "Ok."], mine=[call("fs_list_dir"), "Seen."]))
    result = await harness.run("Go")

    assert result.runs[1].status == "completed"
    assert "shell" not in [tool.name for tool in asked(model, "mine")[0].tools]
    warnings = [record.getMessage() for record in caplog.records]
    assert len(warnings) == 2
    assert "`maxTurns` is ignored" in warnings[0]
    assert "`tools` is ignored" in warnings[1]


@pytest.mark.parametrize(
    ("name", "newline", "encoding", "tools"),
    [
        ("poet.md", "\n", "utf-8", "[fs_list_dir, fs_search]"),
        ("Poet.MD", "\r\n", "utf-8-sig", "fs_list_dir, fs_search"),
        ("poet.md", "\r\n", "utf-16", "\n  - fs_list_dir\n  - fs_search"),
        ("poet.md", "\r\n", "gbk", "[fs_list_dir, fs_search]"),
    ],
)
async def test_a_new_file_is_an_agent_however_it_was_saved(
    start, home, name, newline, encoding, tools
):
    prompt = "你是一位诗人，请用五言绝句回答用户的问题。"
    text = f"---\ndescription: writes verse\ntools: {tools}\n---\n{prompt}\n"
    write_agent(home, name, text.replace("\n", newline), encoding)
    harness, model = await start(["好。", "Hello."])

    assert (await harness.run("写诗", agent="poet")).status == "completed"
    assert model.requests[0].system == prompt
    assert [tool.name for tool in model.requests[0].tools] == ["fs_list_dir", "fs_search"]
    await harness.run("Hi")
    assert any("poet (writes verse)" in tool.description for tool in model.requests[1].tools)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("---\nmodel: huge\n---\nHi", r"poet\.md: model should be 'chat' or 'light'"),
        ("---\nmaxTurns: 0\n---\nHi", "maxTurns should be greater than 0"),
        ("---\ncolour: red\n---\nHi", "colour is unknown"),
        ("---\ncolour: red\nsize: 2\n---\nHi", r"colour is unknown; size is unknown\. Use name, "),
        ("---\ndescription: [a, b]\n---\nHi", r"should be a valid string, not \['a', 'b'\]"),
        ("---\nmodel: chat\ntools: a: b\n---\nHi", r"poet\.md, line 3: .* quote text that holds"),
        ("---\nmodel:\xa0light\n---\nHi", "line 2: .*no-break space"),
        ("```markdown\n---\nmodel: light\n---\nHi\n```", "Remove the ``` lines"),
        ("---\ntools: [teleport]\n---\nHi", "'teleport' is not a tool"),
        ("---\nmodel: chat\nHi", "never ends"),
    ],
)
async def test_a_broken_file_is_refused_by_name_and_stops_no_other_agent(start, home, text, said):
    write_agent(home, "poet.md", text)
    harness, _ = await start(["Hello."])
    with pytest.raises(SurefootError, match=said):
        await harness.run("Hi", agent="poet")
    assert (await harness.run("Hi")).status == "completed"


async def test_a_blank_setting_is_unset_and_a_models_name_has_any_case(start, home):
    write_agent(home, "poet.md", "---\ndescription:\nmaxTurns:\ntools:\nmodel: Light\n---\nHi")
    light = ScriptedModel(["Light."])
    harness, _ = await start([], light_model=light)
    assert (await harness.run("Hi", agent="poet")).answer == "Light."
    assert light.requests[0].tools == []


async def test_a_guessed_encoding_is_a_warning(start, home, caplog):
    write_agent(home, "poet.md", "翻译\n", "gbk")
    harness, _ = await start(["好。"])
    await harness.run("Hi", agent="poet")
    assert "poet.md is not UTF-8, and was read as GB18030" in caplog.text


async def test_a_broken_file_is_left_out_of_the_lists_with_a_warning(start, home, caplog):
    write_agent(home, "poet.md", "---\nmodel: sonnet\n---\nHi")
    write_agent(home, "clerk.md", "Work.")
    harness, _ = await start([])
    with pytest.raises(SurefootError, match=r"There are: .*, clerk\.$"):
        await harness.run("Hi", agent="nobody")
    assert "poet.md: model should be" in caplog.text


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ({"model": "openai/gpt-6.1-sol"}, "model should be 'chat' or 'light'"),
        ({"tools": "shell"}, "tools should be a list"),
        ({"skills": "pdf"}, "skills should be a list"),
        ({"guarantees": [Guarantee]}, "is not an instance of Guarantee"),
    ],
)
def test_a_slip_in_an_agent_made_in_python_is_refused_at_once(field, said):
    with pytest.raises(SurefootError, match=said):
        Agent(name="poet", **field)
