import pytest
from support import asked, cast, heard, rungs

from surefoot.agents.guarantees.claimed_files import claimed_paths
from surefoot.testing import Reply, call


@pytest.mark.parametrize(
    ("reply", "paths"),
    [
        ("I wrote report.docx.", ["report.docx"]),
        ("Saved to `out/Q3 plan.md`. Anything else?", ["out/Q3 plan.md"]),
        ("I have created these files:\n- a.csv\n- b.csv", ["a.csv", "b.csv"]),
        ("The report is in summary.pdf.", ["summary.pdf"]),
        ("I wrote report.docx, which you can open; it will not need edits.", ["report.docx"]),
        ("报告已保存到 报告.docx。", ["报告.docx"]),
        ("已生成《季度总结.pptx》", ["季度总结.pptx"]),
        ("I saved it to report.docx, let me know if you need changes.", ["report.docx"]),
        ("报告已保存到 report.docx，可以直接打开查看。", ["report.docx"]),
        ("报告已保存到report.docx。", ["report.docx"]),
        ("已创建生成器.py", ["生成器.py"]),
        ("我写好了Q3报告.docx", ["Q3报告.docx"]),
        ("已保存到./out/a.md", ["./out/a.md"]),
        ("已创建一个Node.js项目。", []),
        ("未能生成报告.docx。", []),
        ("请看生成器.py。", []),
        ("When you run npm init, a package.json file is created.", []),
        ("I could not write report.docx.", []),
        ("report.docx was not created.", []),
        ("I will have written report.docx by then.", []),
        ("Should it be saved as report.docx?", []),
        ("You could put that in a config.yaml.", []),
        ("It is written in Node.js, see https://example.com/created.html", []),
        ("Run this:\n```sh\n# files created: a.txt\n```", []),
        ("未能生成 报告.docx。", []),
    ],
)
def test_a_claim_is_told_from_a_mention(reply, paths):
    assert list(claimed_paths(reply)) == paths


async def test_a_reply_that_claims_a_missing_file_is_sent_back(start):
    write = call("fs_write_file", path="docs/plan.md", content="# Plan")
    harness, model = await start(["I saved plan.md.", write, "I saved plan.md."])
    result = await harness.run("Plan it.")
    assert result.status == "completed"
    assert "plan.md, which does not exist" in heard(model.requests[1])


@pytest.mark.parametrize(
    ("path", "reply"),
    [
        ("计划.md", "已保存到计划.md。"),
        ("docs/plan.md", "已生成一份文件docs/plan.md。"),
        ("写作计划.md", "写作计划.md已保存。"),
    ],
)
async def test_a_chinese_claim_that_runs_into_the_name_is_checked(start, path, reply):
    harness, model = await start([reply, call("fs_write_file", path=path, content="好"), reply])
    assert (await harness.run("写计划")).status == "completed"
    assert len(model.requests) == 3


async def test_a_model_that_keeps_claiming_fails(start):
    harness, _ = await start(lambda _: "I saved plan.md.")
    result = await harness.run("Plan it.")
    assert result.status == "failed"
    assert "plan.md" in result.reason


async def test_the_parents_check_covers_its_childs_claim(start):
    delegate = call("delegate_task", profile="writer", task="Write a plan.")
    main = [delegate, "The writer created plan.md.", "Sorry, there is no plan."]
    harness, model = await start(cast(main=main, writer="I created plan.md."))
    result = await harness.run("Plan it.")
    assert (result.answer, len(asked(model, "writer"))) == ("Sorry, there is no plan.", 1)
    assert rungs(await harness.log(result.runs[0].id), "ClaimedFilesExist") == ["remind"]


async def test_a_false_claim_does_not_pass_a_halted_run_off_as_finished(start):
    step = Reply("I saved final.docx.", (call("fs_write_file", path="a.txt", content="a"),))
    harness, _ = await start([step])
    assert (await harness.run("Go", max_turns=1)).status == "failed"
