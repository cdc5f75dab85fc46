import pytest
from docx import Document
from support import rungs

from surefoot import Harness
from surefoot.testing import ScriptedModel, call


@pytest.mark.parametrize(
    ("path", "reply", "saved"),
    [
        ("out/notes.md", "Sure!\n\n# Notes\n\nMilk.", "# Notes\n\nMilk.\n"),
        ("rows.csv", "Run:\n```sh\nmake all the rows\n```\n```csv\na,b\n```", "a,b\n"),
        ("data.json", '{"a": 1}', '{"a": 1}'),
    ],
)
async def test_a_file_that_the_model_only_recites_is_saved_for_it(
    declare, run, workspace, path, reply, saved
):
    declare({"file": path})
    result, log, model = await run(lambda request: reply)
    assert (result.status, [a.path for a in result.artifacts]) == ("completed", [path])
    assert rungs(log, "FileExists") == ["remind", "force", "do"]
    assert [tool.name for tool in model.requests[2].tools] == ["fs_write_file"]
    assert (workspace / path).read_text() == saved


async def test_a_declared_document_is_a_real_one(declare, run, workspace):
    declare({"file": "report.docx"})
    result, _, _ = await run(lambda request: "# 报告\n\n三月运送了 4,200 人。")
    assert result.status == "completed"
    assert "三月运送了 4,200 人。" in [
        p.text for p in Document(workspace / "report.docx").paragraphs
    ]


@pytest.mark.parametrize(
    "reply", ["It is all done.", "Sorry, I cannot. " * 30, "```sh\n# make it\ntouch notes.md\n```"]
)
async def test_talk_never_passes_for_the_file_and_nor_does_an_empty_one(
    declare, run, workspace, reply
):
    declare({"file": "notes.md"})
    (workspace / "notes.md").touch()
    result, log, _ = await run(lambda request: reply)
    assert (result.status, rungs(log, "FileExists")) == ("failed", ["remind", "force", "fail"])
    assert "notes.md is empty" in result.reason


async def test_a_restart_repeats_no_rung(declare, start):
    declare({"file": "a.md"}, {"tool": "shell"})
    async with Harness(model=ScriptedModel(["No.", call("shell", command="true")])) as first:
        conversation = (await first.run("Go", agent="clerk")).conversation
    harness, _ = await start(lambda request: "# A\n\nText.")
    assert (await harness.resume(conversation, yes=True)).status == "completed"
    assert rungs(await harness.log(conversation), "FileExists") == ["remind", "force", "do"]


async def test_a_file_that_the_run_never_touched_does_not_count(declare, run, workspace):
    declare({"file": "NOTES.txt"})
    (workspace / "NOTES.txt").write_text("From last week.")
    result, _, _ = await run(lambda _: "I have updated it.")
    assert result.status == "failed"
    assert "still as it was before your work" in result.reason


@pytest.mark.parametrize("command, warnings", [("echo . >> NOTES.txt", 0), ("touch NOTES.txt", 1)])
async def test_a_command_may_write_the_file_and_one_that_changes_nothing_is_named(
    declare, run, workspace, command, warnings
):
    declare({"file": "NOTES.txt"})
    (workspace / "NOTES.txt").write_text("From last week.")
    result, _, _ = await run([call("shell", command=command), "Done."], yes=True)
    assert (result.status, len(result.warnings)) == ("completed", warnings)
