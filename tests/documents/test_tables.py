"""What the harness adds to a document from tables: it must be wanted, and pass its own check."""

import asyncio
from pathlib import Path

import pytest
from documents.scripts import text_of
from support import cast

from surefoot.attachments.source import Source, read_source
from surefoot.documents.tables import table_warnings, totals_markdown
from surefoot.tables.table import tables_of
from surefoot.testing import call
from surefoot.verification.evidence import Evidence
from surefoot.verification.verify import verified

SHARED = Path(__file__).parents[3] / "shared" / "documents"
UNREADABLE = {"password.pdf", "password.xlsx", "scanned.pdf"}
WITH_AN_ID_AMONG_AMOUNTS = {"chart-and-groups.pptx", "two-sheets.xls", "two-sheets.xlsx"}
WITH_AN_ODD_STATUS = {"borderless-table.pdf"}
WITH_FIGURES = {
    "three-column-register.pdf",
    "wide-table.pdf",
    "bullets.pptx",
    "legacy.doc",
    "lists-and-table.docx",
    "utf16.csv",
    "zh-utf8-bom.csv",
}


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")
async def test_real_files_give_only_due_warnings_and_tables_that_pass_the_check():
    files = [file for file in SHARED.iterdir() if file.name not in UNREADABLE]
    warned, added = set(), set()
    for source in await asyncio.gather(*(read_source(x.name, x.read_bytes()) for x in files)):
        for table in tables_of(source):
            if table_warnings(table, "en"):
                warned.add(source.name)
            if shown := totals_markdown(table, "en"):
                added.add(source.name)
                assert not verified(Source("r.md", shown), Evidence([source])).unsupported, shown
    assert warned == WITH_AN_ID_AMONG_AMOUNTS | WITH_AN_ODD_STATUS
    assert added == warned | WITH_FIGURES


async def test_a_document_says_that_a_ledgers_own_total_is_not_the_counted_one(
    start, tmp_path, workspace
):
    rows = ["A-11,1040,Paid", "A-12,2500,Cancelled", "A-13,730,Paid", "Total,4270,"]
    (file := tmp_path / "orders.csv").write_text("\n".join(["order,amount,status", *rows]))
    write = call("write_document", path="r.docx", markdown="# Orders\n\nAll is well.")
    harness, _ = await start(cast(writer=[write, "Done."]))
    result = await harness.run("Write it up.", agent="writer", attachments=[file])

    said = "The table's own total of 4,270 for amount differs from the counted total: 1,770."
    assert f"orders.csv: {said}" in result.warnings
    assert said in text_of(workspace / "r.docx")
