import pytest
from documents.scripts import REPORT, WRITE, chain, text_of
from support import asked, cast, heard

from surefoot.testing import call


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
    start, one_note, workspace, words
):
    harness, _ = await start(chain(writer=words))
    result = await harness.run(attachments=one_note, choose=1)
    assert (result.status, result.artifacts, list(workspace.iterdir())) == ("failed", [], [])
    assert "no usable prose" in result.reason


async def test_prose_in_a_call_that_failed_is_not_lost(start, one_note, workspace):
    outside = call("write_document", path="/path/to/report.docx", markdown=REPORT)
    harness, _ = await start(chain(writer=[outside, "Done."]))
    assert (await harness.run(attachments=one_note, choose=1)).status == "completed"
    assert "apricots" in text_of(workspace / "report.docx")


async def test_a_document_that_leaves_a_file_out_gains_the_digests_notes(start, notes, workspace):
    partial = call("write_document", path="r.docx", markdown=REPORT.partition("\nRiverside")[0])
    harness, _ = await start(chain(writer=[partial, "Done."]))
    await harness.run(attachments=notes, choose=1)
    assert "Riverside made 918 loans" in text_of(workspace / "r.docx")

    await harness.run(attachments=notes, choose="Only the ferry and the orchard")
    assert "Riverside" not in text_of(workspace / "r-2.docx")


async def test_no_file_of_the_users_is_overwritten(start, one_note, workspace):
    for name in ("report.docx", "quarter.docx", "mine.md"):
        (workspace / name).write_text("mine")
    clobber = call("fs_write_file", path="mine.md", content="gone")
    harness, model = await start(chain(main=[clobber, "Ok."], writer=[(clobber, WRITE), "Done."]))
    result = await harness.run(attachments=one_note, choose=1)

    assert "as report-2.docx" in heard(asked(model, "writer")[0])
    assert [artifact.path for artifact in result.artifacts] == ["quarter-2.docx"]
    assert {(workspace / n).read_text() for n in ("report.docx", "quarter.docx", "mine.md")} == {
        "mine"
    }


async def test_another_kind_of_file_is_not_the_chosen_one(start, one_note):
    scrap = call("fs_write_file", path="notes.md", content="todo")
    harness, _ = await start(chain(writer=[scrap, "Done."]))
    result = await harness.run(attachments=one_note, choose=2)
    assert result.status == "failed"
    assert "slides.pptx was not written" in result.reason


async def test_a_child_may_not_overwrite_what_the_user_never_asked_to_change(
    start, one_note, workspace
):
    (workspace / "mine.md").write_text("mine")
    delegate = call("delegate_task", profile="general", task="Tidy up.")
    clobber = call("fs_write_file", path="mine.md", content="gone")
    harness, _ = await start(chain(main=[delegate, "Ok."], general=[clobber, "Done."]))
    await harness.run(attachments=one_note)
    assert (workspace / "mine.md").read_text() == "mine"


async def test_two_children_that_pick_one_name_both_keep_their_document(start, workspace):
    def write(request):
        return call("write_document", path="out.md", markdown=heard(request))

    harness, _ = await start(cast(general=[write, "Done."]))
    await harness.squad(["one", "two"], parallel=True)
    assert {file.read_text() for file in workspace.iterdir()} == {"one", "two"}
