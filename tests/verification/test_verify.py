"""The command, the Python function, and the rates on public cases."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import openpyxl
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import surefoot
from surefoot.attachments.source import Source
from surefoot.verification.evidence import Evidence
from surefoot.verification.verify import verified

BENCH = Path(__file__).parents[2] / "bench" / "figures"


@pytest.fixture
def sources(workspace):
    book = openpyxl.Workbook()
    book.active.title = "Q1"
    for row, cells in enumerate([("Region", "Revenue"), ("North", 4100), ("South", 3050)], 4):
        book.active.cell(row, 3, cells[0])
        book.active.cell(row, 5, cells[1])
    book.save(workspace / "sales.xlsx")
    deck = pptx.Presentation()
    for title in ("Plan", "We hire 14 bakers in the spring"):
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
    deck.save(workspace / "plan.pptx")
    return ["sales.xlsx", "plan.pptx"]


def test_the_command_gives_each_claims_source_and_fails_on_one_without(cli, sources, workspace):
    (workspace / "draft.md").write_text(
        'South made 3,050. North made 9,999.\n\nThey "hire 14 bakers in the spring".'
    )
    done = cli("verify", "draft.md", "-a", *sources, "-o", "json", code=1)
    result = done.json

    assert list(result) == ["figures", "quotations"]
    assert result["figures"][0] == {
        "text": "3,050",
        "context": "South made 3,050.",
        "status": "quoted",
        "source": "sales.xlsx, sheet Q1, cell E6",
        "reason": None,
    }
    assert [x["status"] for x in result["figures"]] == ["quoted", "unsupported", "quoted"]
    assert result["quotations"][0]["source"] == "plan.pptx, slide 2"


def test_the_command_passes_a_true_draft_and_names_a_file_that_it_cannot_read(cli, workspace):
    (workspace / "draft.md").write_text("The fee is $900, and we aim for $700 [target].")
    (workspace / "fee.txt").write_text("The fee is $900.")
    assert cli("verify", "draft.md", "-a", "fee.txt").stdout.endswith(
        "1 quoted, 0 computed, 0 unsupported. Not checked, as targets or assumptions: $700.\n"
    )
    done = cli("verify", "draft.md", "-a", "gone.txt", code=2)
    assert done.stderr == "Error: Cannot read gone.txt: No such file or directory.\n"


async def test_python_has_the_same_check(sources, workspace):
    (workspace / "draft.md").write_text("Together the regions made 7,150. North made 3,050.")
    result = await surefoot.verify(workspace / "draft.md", [workspace / sources[0]])
    assert [claim.status for claim in result.figures] == ["computed", "unsupported"]
    assert result.unsupported == result.figures[1:]


def test_a_draft_with_too_many_figures_is_refused(monkeypatch):
    monkeypatch.setattr("surefoot.verification.verify.MAX_FIGURES", 2)
    with pytest.raises(surefoot.SurefootError, match=r"draft\.md has over 2 figures"):
        verified(Source("draft.md", "We made $5, $6 and $7."), Evidence([]))


def test_the_verdicts_do_not_depend_on_the_order_of_sets():
    command = [sys.executable, BENCH / "run.py", "--show", "--cases", os.devnull]
    runs = [
        subprocess.Popen(command, env={"PYTHONHASHSEED": seed}, stdout=subprocess.PIPE)
        for seed in "12"
    ]
    one, other = (run.communicate()[0] for run in runs)
    assert b"refused" in one
    assert one == other


def test_marking_a_draft_changes_no_verdict(evidence):
    for file in sorted((BENCH / "prose").glob("*.md"))[::3]:
        _, *parts = re.split(r"^=== (.+)\n", file.read_text("utf-8"), flags=re.MULTILINE)
        files = dict(zip(parts[::2], parts[1::2], strict=True))
        draft = re.sub(r"\{\{(.+?)\|\w+\}\}", r"\1", files.pop("draft.md"))
        before = verified(Source("draft.md", draft), sources := evidence(files))
        for end in sorted({claim.end for claim in before.figures}, reverse=True):
            draft = f"{draft[:end]} [unverified]{draft[end:]}"
        after = verified(Source("draft.md", draft), sources)

        assert [(x.text, x.status) for x in after.figures] == [
            (x.text, x.status) for x in before.figures
        ]
        assert [x.status for x in after.quotations] == [x.status for x in before.quotations]
        assert all(draft.startswith(x.text, x.start) for x in (*after.figures, *after.quotations))


def test_the_rates_on_public_cases_meet_their_targets():
    cases = BENCH.parents[2] / "shared" / "figures" / "cases.jsonl"
    if not cases.exists():
        pytest.skip("the public cases are not in ../shared/figures")
    bench = runpy.run_path(str(BENCH / "run.py"))
    verdicts = [*bench["questions"](cases)]

    def refused(*kinds):
        alike = [verdict.refused for verdict in verdicts if verdict.kind in kinds]
        return sum(alike) / len(alike)

    assert all(verdict.claims for verdict in verdicts)
    assert refused("quoted", "computed") <= 0.04
    assert refused("invented") >= 0.95
    assert refused("misplaced") >= 0.80


PIECES = """$ % ( ) - | | | \n \n \n\n . , 0 1 12 2019 2020 1,234.5 0.00 万 元 月 年 分别 “ ” "
Total revenue cost rose from to by average of March Q1 million clause 第 条 # [target] margin"""
TEXTS = st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " "]), max_size=50).map(" ".join)


@settings(max_examples=150)
@given(TEXTS, TEXTS)
def test_each_claim_is_where_it_says_whatever_the_texts(draft, source):
    result = verified(Source("draft.md", draft), Evidence([Source("a.txt", f"{source}\n{draft}")]))
    for claim in (*result.figures, *result.quotations):
        assert draft[claim.start : claim.end].split() == claim.text.split()
        assert (claim.source is None) == (claim.status == "unsupported") == bool(claim.reason)
