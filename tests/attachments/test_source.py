from io import BytesIO
from types import SimpleNamespace

import openpyxl

from surefoot.attachments.source import read_source, source_of
from surefoot.kernel.events import Attachment
from surefoot.tables.table import tables_of


async def test_a_workbooks_cells_keep_their_addresses_and_the_digits_that_they_hide():
    book = openpyxl.Workbook()
    book.active["A1"] = "Cover"
    book.create_sheet("Empty")
    sheet = book.create_sheet("Costs")
    sheet["C4"], sheet["AB4"] = "Item", "Cost"
    for row, item in (5, "Rent"), (6, "Gas"), (9, "Power"):
        sheet[f"C{row}"], sheet[f"AB{row}"] = item, 10.4
        sheet[f"AB{row}"].number_format = "#,##0"
    book.save(saved := BytesIO())

    source = await read_source("book.xlsx", saved.getvalue())
    [table] = tables_of(source)
    last = table.records[-1]
    assert last.cells == ["Power", "10"]
    assert table.grid.address(last.line, 1) == "book.xlsx, sheet Costs, cell AB9"
    assert [source.follows_empty_row(row.line) for row in table.records] == [False, False, True]
    assert table.columns[1].values.tolist() == [10.4] * 3
    assert [source.cell(line, 0) for line in range(4)] == [None, "A1", None, "C4"]


async def test_a_csv_files_cells_are_where_a_spreadsheet_would_show_them():
    text = 'sep=;\n\n;Café;;Coût\n;"deux\nlignes";;5\n\n;Thé;;7\n'
    source = await read_source("menu.csv", text.encode("cp1252"))
    last = source.text.count("\n")
    assert [source.cell(last - up, 1) for up in (2, 1, 0)] == ["D2", "D3", "D5"]


async def test_an_attachment_from_before_addresses_were_kept_has_none():
    async def get(blob):
        return b"a | b\n1 | 2"

    source = await source_of(SimpleNamespace(get=get), Attachment("file_1", "old.csv", "blob", 11))
    assert (source.cell(1, 1), len(tables_of(source))) == (None, 1)
