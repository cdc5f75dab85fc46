import asyncio

import docx
import pytest
from support import agent_of, agents, asked, cast, heard, held, of_type, outcomes, rungs, until

from surefoot import Harness, SurefootError
from surefoot.testing import Fault, ScriptedModel, call

DIGEST = """## ferry.txt
- 4,200 passengers crossed the harbour.
## orchard.md
- 31 crates of apricots, despite frost.
## library.csv
- Riverside made 918 loans, Hilltop 407."""
REPORT = """# The quarter

The ferry took 4,200 passengers over the harbour. The orchard gave 31 crates of apricots in a frost.
Riverside made 918 loans and Hilltop 407."""
QUESTION = "What would you like me to do with these?"
OFFER = call("confirm_choice", question="Next?", options=["A short report", "Slides"])
WRITE = call("write_document", path="quarter.docx", markdown=REPORT)


def chain(**parts):
    return cast(**{"main": QUESTION, "material": DIGEST, "writer": [WRITE, "Done."]} | parts)


def offers_once(request):
    return OFFER if "has finished" in heard(request) and not outcomes(request) else DIGEST


def text_of(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


def configure(harness, **changes):
    return harness._core.config({f"runtime.{key}": value for key, value in changes.items()})


async def test_a_capable_model_needs_no_help(start, notes, workspace):
    def main(request):
        return (
            "It is in quarter.docx." if "quarter.docx" in heard(request) else offers_once(request)
        )

    harness, model = await start(chain(main=main))
    result = await harness.run(attachments=notes, choose=1)

    assert (result.status, result.answer) == ("completed", "It is in quarter.docx.")
    assert [(r.agent, r.background) for r in result.runs[1:]] == [
        ("material", True),
        ("writer", True),
    ]
    assert [(c.kind, c.status) for c in result.cards] == [
        ("progress", "done"),
        ("choice", "done"),
        ("progress", "done"),
    ]
    assert "apricots" in text_of(workspace / "quarter.docx")
    assert of_type(await harness.log(result.conversation), "climbed") == []
    assert "has started to read" in heard(asked(model, "main")[0])
    [material] = asked(model, "material")
    assert [t.name for t in material.tools] == ["fs_read_file", "fs_list_dir", "knowledge_search"]
    assert "A short report" in heard(asked(model, "writer")[0])


async def test_a_model_that_never_calls_a_tool_still_delivers(start, notes, workspace):
    harness, _ = await start(
        chain(writer=f"Sure! Here is the report:\n\n```markdown\n{REPORT}\n```")
    )
    waiting = await harness.run(attachments=notes)
    assert (waiting.status, waiting.answer) == ("waiting", DIGEST)
    assert waiting.cards[-1].options == ["Report (Word)", "Slides (PowerPoint)", "Table (Excel)"]

    result = await harness.resume(choose=1)
    assert (result.status, result.answer) == ("completed", "Your document is ready: report.docx")
    assert text_of(workspace / "report.docx").startswith("The quarter\nThe ferry took")
    log = await harness.log(result.conversation)
    assert rungs(log, "DeliverablesOffered") == ["remind", "force", "do"]
    assert "the harness is saving its prose" in str(log)


async def test_a_model_that_only_ever_repeats_a_call_still_delivers(start, notes, workspace):
    loop = call("fs_list_dir")
    harness, _ = await start(chain(main=loop, material=loop, alone=DIGEST, writer=WRITE))
    result = await harness.run(attachments=notes, choose=1)
    assert (result.status, [a.path for a in result.artifacts]) == ("completed", ["quarter.docx"])


@pytest.mark.parametrize(
    "words",
    [
        "",
        "OK.",
        "Which of the three files would you like the report to focus on, and at what length?",
        "I have written the report and saved it as report.docx in your workspace, as you asked.",
        "抱歉，我无法完成这个请求，因为我没有办法访问你的文件，也没有办法替你保存任何文档。",
    ],
)
async def test_with_no_usable_prose_the_run_fails_and_invents_nothing(
    start, notes, workspace, words
):
    harness, _ = await start(chain(writer=words))
    result = await harness.run(attachments=notes, choose=1)
    assert (result.status, result.artifacts, list(workspace.iterdir())) == ("failed", [], [])
    assert "no usable prose" in result.reason


async def test_prose_in_a_call_that_failed_is_not_lost(start, notes, workspace):
    outside = call("write_document", path="/path/to/report.docx", markdown=REPORT)
    harness, _ = await start(chain(writer=[outside, "Done."]))
    assert (await harness.run(attachments=notes, choose=1)).status == "completed"
    assert "apricots" in text_of(workspace / "report.docx")


@pytest.mark.parametrize(
    ("choice", "path"),
    [
        (2, "slides.pptx"),
        (3, "table.xlsx"),
        ("a 500-word report with tables", "report.docx"),
        ("a report in Markdown", "report.md"),
        ("a web page about library.csv", "report.html"),
        ("call it brief.md", "brief.md"),
        ("做一份幻灯片", "幻灯片.pptx"),
        ("保存为年度总结v2.final.docx", "年度总结v2.final.docx"),
        ("a summary of the sales table", "report.docx"),
    ],
)
async def test_the_choice_decides_the_format(start, notes, choice, path):
    harness, _ = await start(chain(writer=REPORT))
    result = await harness.run(attachments=notes, choose=choice)
    assert [artifact.path for artifact in result.artifacts] == [path]


async def test_a_number_that_is_no_option_is_refused_and_the_card_stays(start, notes):
    harness, _ = await start(chain())
    with pytest.raises(SurefootError, match="number from 1 to 3"):
        await harness.run(attachments=notes, choose=9)
    assert (await harness.resume(choose=1)).status == "completed"


async def test_the_default_card_is_in_the_users_language(start, tmp_path):
    (file := tmp_path / "纪要.txt").write_text("会议决定：三月起渡轮每天增开两班，票价不变。")
    harness, model = await start(chain(material="渡轮三月起增开两班，票价不变。"))
    card = (await harness.run(attachments=[file])).cards[-1]
    assert (card.title, card.options[0]) == ("要用这些材料做什么？", "报告（Word）")
    assert "Write in Chinese" in heard(asked(model, "material")[0])
    english = (await harness.run("Please sum this up.", attachments=[file])).cards[-1]
    assert english.options[0] == "Report (Word)"


async def test_an_invalid_card_goes_back_to_the_model(start, notes):
    def main(request):
        if "has finished" not in heard(request):
            return "Reading."
        return OFFER if outcomes(request) else call("confirm_choice", question="Next?", options=[])

    harness, model = await start(chain(main=main))
    result = await harness.run(attachments=notes)
    assert result.cards[-1].options == ["A short report", "Slides"]
    assert "Invalid arguments. options" in outcomes(asked(model, "main")[-1])[0].text


@pytest.mark.parametrize(
    "digest",
    [
        "## library.csv\n- Riverside made 918 loans, Hilltop 407.",
        "I have reviewed ferry.txt and orchard.md.\nlibrary.csv: Riverside made 918 loans.",
    ],
)
async def test_a_skipped_file_is_asked_about_alone(start, notes, digest):
    def alone(request):
        return "- " + heard(request).splitlines()[1]

    harness, model = await start(chain(material=digest, alone=alone))
    result = await harness.run(attachments=notes)
    ferry, orchard = map(heard, asked(model, "alone"))
    assert "passengers" in ferry
    assert "apricots" not in ferry
    assert "apricots" in orchard
    assert all(fact in result.answer for fact in ("4,200 passengers", "31 crates", "918 loans"))


async def test_a_file_that_the_model_will_not_describe_is_quoted(start, notes):
    harness, _ = await start(chain(material=QUESTION, alone=QUESTION))
    assert "> The orchard yielded 31 crates" in (await harness.run(attachments=notes)).answer


async def test_a_document_that_leaves_a_file_out_gains_the_digests_notes(start, notes, workspace):
    partial = call("write_document", path="r.docx", markdown=REPORT.rpartition("\n")[0])
    harness, _ = await start(chain(writer=[partial, "Done."]))
    await harness.run(attachments=notes, choose=1)
    assert "Riverside made 918 loans" in text_of(workspace / "r.docx")

    await harness.run(attachments=notes, choose="Only the ferry and the orchard")
    assert "Riverside" not in text_of(workspace / "r-2.docx")


async def test_an_unreadable_file_is_named_and_the_others_go_through(start, notes, tmp_path):
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    harness, _ = await start(chain())
    result = await harness.run(attachments=[broken, *notes])
    assert "broken.pdf is damaged" in result.answer
    assert "apricots" in result.answer
    with pytest.raises(SurefootError, match=r"No attachment could be read\. broken\.pdf"):
        await harness.run(attachments=[broken])


async def test_with_a_message_and_little_text_intake_waits_for_the_model_to_stop(start, notes):
    harness, model = await start(chain())
    result = await harness.run("How many apricots?", attachments=notes)
    types = [event["type"] for event in await harness.log(result.runs[0].id)]
    assert types.index("replied") < types.index("delegated")
    assert "31 crates" in heard(asked(model, "main")[0])
    assert (agents(result), result.status) == (["main", "material"], "waiting")


async def test_with_a_message_and_much_text_intake_starts_first(start, notes):
    harness, model = await start(chain())
    await configure(harness, materialIntakeChars=100)
    await harness.run("How many apricots?", attachments=notes)
    assert "has started to read" in heard(asked(model, "main")[0])


async def test_intake_can_be_turned_off(start, notes):
    harness, model = await start(chain())
    await configure(harness, materialIntake=False)
    result = await harness.run(attachments=notes)
    assert (result.status, agents(result)) == ("completed", ["main"])
    assert "31 crates" in heard(model.requests[0])


@pytest.mark.parametrize("text", ["", "Sum these up."])
async def test_the_models_own_delegations_make_no_second_run(start, notes, text):
    def main(request):
        done = [outcome.call.arguments for outcome in outcomes(request)]
        profile = "writer" if "chose" in heard(request) else "material"
        if any(profile in arguments for arguments in done):
            return "Ok."
        return [call("delegate_task", profile=profile, task="Do it.")] * 2

    harness, _ = await start(chain(main=main))
    result = await harness.run(text, attachments=notes, choose=1)
    assert (result.status, agents(result)) == ("completed", ["main", "material", "writer"])
    assert result.runs[1].background


async def test_any_delegation_gains_the_materials(start, notes):
    delegate = call("delegate_task", profile="analyst", task="Add it up.")
    harness, model = await start(chain(main=[delegate, "Ok."], analyst="5,556."))
    await harness.run("Add it up.", attachments=notes)
    task = heard(asked(model, "analyst")[0])
    assert task.index("Add it up.") < task.index("4,200 passengers")


async def test_the_budget_follows_the_window_and_is_shared_fairly(start, notes, tmp_path):
    for name in ("big", "huge"):
        (tmp_path / f"{name}.txt").write_text(
            f"{name} line\n" * 20_000 + f"The {name} 密码是七号。"
        )
    files = [tmp_path / "big.txt", tmp_path / "huge.txt", notes[0]]
    search = call("knowledge_search", query="huge 密码")
    harness, model = await start(chain(material=[search, DIGEST], alone=""), window=12_000)
    await harness.run(attachments=files)

    first, second = asked(model, "material")
    inline = heard(first)
    assert "in March." in inline
    assert inline.count("big line") == pytest.approx(inline.count("huge line"), rel=0.2)
    assert 8_000 < len(inline) < 16_000
    assert inline.count("Use knowledge_search") == 2
    assert "[huge.txt, line 19981]" in outcomes(second)[0].text


async def test_the_same_files_are_organised_once_and_an_edited_one_is_new(home, workspace, notes):
    gate = asyncio.Event()
    model = ScriptedModel(chain(material=held(gate, DIGEST)))
    async with Harness(model=model) as harness:
        id = await harness.send(attachments=notes)
        await until(lambda: asked(model, "material"))
        await harness.send(attachments=notes[::-1], conversation=id)
    gate.set()
    async with Harness(model=model) as harness:
        waiting = await harness.resume(id)
        assert (waiting.status, agents(waiting)) == ("waiting", ["main", "material"])
        await harness.run(attachments=notes, conversation=id, choose=1)
        again = await harness.run(attachments=notes, conversation=id)
        assert (again.status, agents(again)) == (
            "waiting",
            ["main", "material", "writer", "main"],
        )

        notes[0].write_text(notes[0].read_text() + " And 12 bicycles.")
        edited = await harness.run(attachments=notes, conversation=id)
        assert (edited.status, agents(edited).count("material")) == ("waiting", 2)


async def test_a_failed_intake_fails_the_run_and_can_be_tried_again(start, notes):
    answers = iter([Fault(401, "No credit."), DIGEST])
    harness, _ = await start(chain(material=lambda _: next(answers)))
    failed = await harness.run(attachments=notes)
    assert failed.status == "failed"
    assert "No credit" in failed.reason
    retried = await harness.run("Try again.", conversation=failed.conversation, choose=1)
    assert (retried.status, len(retried.artifacts)) == ("completed", 1)


async def test_a_question_in_place_of_a_choice_leaves_the_choice_open(start, notes):
    harness, _ = await start(chain())
    id = (await harness.run(attachments=notes)).conversation
    result = await harness.run("Which branch lent most?", conversation=id)
    assert [card.status for card in result.cards[1:]] == ["cancelled", "waiting"]


async def test_two_files_with_one_name_are_both_read(start, notes, tmp_path):
    (twin := tmp_path / "ferry.txt").write_text("The night ferry was cancelled twice.")
    harness, model = await start(chain(alone=""))
    await harness.run(attachments=[notes[0], twin, notes[0]])
    inline = heard(asked(model, "material")[0])
    assert (inline.count("\nFile "), "ferry (2).txt" in inline) == (2, True)


async def test_no_file_of_the_users_is_overwritten(start, notes, workspace):
    for name in ("report.docx", "quarter.docx", "mine.md"):
        (workspace / name).write_text("mine")
    clobber = call("fs_write_file", path="mine.md", content="gone")
    harness, model = await start(chain(main=[clobber, "Ok."], writer=[(clobber, WRITE), "Done."]))
    result = await harness.run(attachments=notes, choose=1)

    assert "as report-2.docx" in heard(asked(model, "writer")[0])
    assert [artifact.path for artifact in result.artifacts] == ["quarter-2.docx"]
    assert {(workspace / n).read_text() for n in ("report.docx", "quarter.docx", "mine.md")} == {
        "mine"
    }


async def test_a_small_window_is_offered_only_the_tools_that_it_needs(start, notes):
    harness, model = await start(chain(), window=8192)
    assert (await harness.run(attachments=notes, choose=1)).status == "completed"
    offers = {(agent_of(r), *(tool.name for tool in r.tools)) for r in model.requests}
    assert offers == {("main", "confirm_choice"), ("material",), ("writer", "write_document")}
    assert len(asked(model, "writer")) == 1


async def test_another_kind_of_file_is_not_the_chosen_one(start, notes):
    scrap = call("fs_write_file", path="notes.md", content="todo")
    harness, _ = await start(chain(writer=[scrap, "Done."]))
    result = await harness.run(attachments=notes, choose=2)
    assert result.status == "failed"
    assert "slides.pptx was not written" in result.reason


async def test_a_child_may_not_overwrite_what_the_user_never_asked_to_change(
    start, notes, workspace
):
    (workspace / "mine.md").write_text("mine")
    delegate = call("delegate_task", profile="general", task="Tidy up.")
    clobber = call("fs_write_file", path="mine.md", content="gone")
    harness, _ = await start(chain(main=[delegate, "Ok."], general=[clobber, "Done."]))
    await harness.run(attachments=notes)
    assert (workspace / "mine.md").read_text() == "mine"


async def test_a_writer_delegated_beside_the_card_is_not_a_second_one(start, notes):
    def main(request):
        eager = call("delegate_task", profile="writer", task="Write.", background=True)
        return [step, eager] if (step := offers_once(request)) is OFFER else step

    harness, _ = await start(chain(main=main))
    assert agents(await harness.run(attachments=notes, choose=1)).count("writer") == 1


async def test_two_children_that_pick_one_name_both_keep_their_document(start, workspace):
    def write(request):
        return call("write_document", path="out.md", markdown=heard(request))

    harness, _ = await start(cast(general=[write, "Done."]))
    await harness.squad(["one", "two"], parallel=True)
    assert {file.read_text() for file in workspace.iterdir()} == {"one", "two"}


async def test_a_choice_offered_before_intake_is_asked_once_and_starts_the_writer(start, notes):
    harness, _ = await start(chain(main=[OFFER, QUESTION]))
    result = await harness.run("Make something of these.", attachments=notes, choose=1)
    assert [card.kind for card in result.cards] == ["progress", "choice", "progress"]
    assert (agents(result), result.status) == (["main", "material", "writer"], "completed")
