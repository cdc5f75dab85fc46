from datetime import date
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter


@pytest.mark.parametrize("options", [{}, {"constant_memory": True}, {"date_1904": True}])
def test_cells_read_as_the_user_sees_them(read, options):
    with xlsxwriter.Workbook(saved := BytesIO(), options) as book:
        sheet = book.add_worksheet("销售")
        chinese_date, percent = (book.add_format({"num_format": code}) for code in (31, "0.0%"))
        sheet.write("A1", date(2024, 3, 15), chinese_date)
        sheet.write("B1", 0.125, percent)
        sheet.write_formula("C1", "=1+2", None, 3)
        sheet.write_formula("D1", "=1/0", None, "#DIV/0!")
        sheet.write("Z1", True)
        sheet.write_rich_string("AA1", "in ", book.add_format({"bold": True}), "two runs")
        sheet.write("AB1", "two\r\nlines")
    assert read("a.xlsx", saved.getvalue()) == (
        "[sheet 销售]\n2024-03-15 | 12.5% | 3 | #DIV/0! | TRUE | in two runs | two lines"
    )


def test_a_formula_that_was_never_calculated_is_shown(read):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "=A1+B1"])
    assert read("a.xlsx", book) == "[sheet Sheet]\n1 | 2 | =A1+B1"


def test_a_cell_in_the_far_corner_costs_nothing(read):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        sheet.write("A1", "near")
        sheet.write("XFD1048576", "far")
    assert read("a.xlsx", saved.getvalue()) == "[sheet S]\nnear\n| far"


def test_hidden_and_empty_sheets_are_left_out(read, refusal):
    book = openpyxl.Workbook()
    assert "is empty" in refusal("a.xlsx", book)
    book.create_sheet("Hidden").append(["lookup"])
    book["Hidden"].sheet_state = "hidden"
    book.create_sheet("Shown").append(["data"])
    assert read("a.xlsx", book) == "[sheet Shown]\ndata"


def test_an_old_workbook_reads_like_its_new_twin(read, public_documents):
    old, new = ((public_documents / f"two-sheets.{end}").read_bytes() for end in ("xls", "xlsx"))
    assert read("a.xls", old) == read("a.xlsx", new)


@pytest.mark.parametrize("options", [{}, {"constant_memory": True}])
def test_the_limit_on_cells_counts_every_sheet(read, refusal, shrink, options):
    with xlsxwriter.Workbook(saved := BytesIO(), options) as book:
        for name in "AB":
            book.add_worksheet(name).write_row(0, 0, ["x", 1])
    shrink("sheets.xlsx.MAX_CELLS", 4)
    assert read("a.xlsx", saved.getvalue()) == "[sheet A]\nx | 1\n[sheet B]\nx | 1"
    shrink("sheets.xlsx.MAX_CELLS", 3)
    assert "filled cells" in refusal("a.xlsx", saved.getvalue())
