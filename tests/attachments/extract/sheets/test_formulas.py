from io import BytesIO

import openpyxl
import pytest
import xlsxwriter

from surefoot.attachments.extract.office.formulas import Formula

WORKBOOK, SHEET = "xl/workbook.xml", "xl/worksheets/sheet1.xml"
AS_IF_CALCULATED = {WORKBOOK: (' fullCalcOnLoad="1"', "")}


def workbook(*rows):
    """A formula is its text, or its text and its saved value."""
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        for number, row in enumerate(rows):
            for at, cell in enumerate(row):
                if isinstance(cell, tuple):
                    sheet.write_formula(number, at, cell[0], None, cell[1])
                else:
                    sheet.write(number, at, cell)
    return saved.getvalue()


def test_a_placeholder_gives_way_to_the_computed_value_and_a_saved_value_stays(read):
    content = workbook([4, 12, "=A1*B1", "=A1-4", '=A1&"x"', ("=RAND()", 0.5), "=1/0", '=""'])
    assert read("a.xlsx", content) == (
        '[sheet S]\n4 | 12 | 48 [=A1*B1] | 0 [=A1-4] | 4x [=A1&"x"] | 0.5 [=RAND()]'
        " | #DIV/0! [=1/0]"
    )


def test_a_formula_with_no_value_is_computed_and_shown_in_its_format(read):
    book = openpyxl.Workbook()
    book.active.append([1, 8, "=A1/B1"])
    book.active["C1"].number_format = "0.0%"
    assert read("a.xlsx", book) == "[sheet Sheet]\n1 | 8 | 12.5% [=A1/B1]"


def test_every_cell_of_an_array_formula_is_computed(read):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", [3, 4])
        sheet.write_array_formula("B1:B2", "{=A1:A2*2}")
    assert read("a.xlsx", saved.getvalue()) == "[sheet S]\n3 | 6 [=A1:A2*2]\n4 | 8"


@pytest.mark.parametrize("formula", ["=IFERROR(TARIFF(A1),5)", "=B1+1", "=1+", "=no_such_name"])
def test_a_formula_that_cannot_be_computed_stands_alone(read, formula):
    assert read("a.xlsx", workbook([4, formula])) == f"[sheet S]\n4 | [{formula}]"


def test_a_calculated_zero_stays_though_it_cannot_be_checked(read, edited):
    content = edited(workbook([("=TARIFF()", 0), ("=1+1", 2)]), AS_IF_CALCULATED)
    assert read("a.xlsx", content) == "[sheet S]\n0 [=TARIFF()] | 2 [=1+1]"


def test_placeholders_are_found_after_another_program_has_saved_them_as_results(read, edited):
    content = edited(workbook([4, "=A1*2"]), AS_IF_CALCULATED)
    assert read("a.xlsx", content) == "[sheet S]\n4 | 8 [=A1*2]"


def test_a_shared_formula_is_given_as_each_cell_has_it(read, edited):
    content = workbook([3, ("=A1*$A$1", 9)], [4, ("=X", 12)])
    content = edited(content, {SHEET: ("<f>A1", '<f t="shared" ref="B1:B2" si="0">A1')})
    content = edited(content, {SHEET: ("<f>X</f>", '<f t="shared" si="0"/>')})
    assert read("a.xlsx", content) == "[sheet S]\n3 | 9 [=A1*$A$1]\n4 | 12 [=A2*$A$1]"


def test_only_references_move_with_a_shared_formula():
    formula = Formula("LOG10(A1)+SUM(B:$C,2:2)+Q1!Z$1+'A1 b'!$A1&\"A1\"&T[A1]+1E5", 0, 0)
    assert formula.at(2, 1) == "LOG10(B3)+SUM(C:$C,4:4)+Q1!AA$1+'A1 b'!$A3&\"A1\"&T[A1]+1E5"


def test_a_formula_filled_down_a_long_column_is_given_where_it_starts_or_changes(read):
    rows = [[n, (f"=A{n}*2", 2 * n)] for n in range(1, 61)]
    rows[29][1], rows[59][1] = 7, ("=SUM(B1:B59)", 99)
    lines = read("a.xlsx", workbook(*rows)).split("\n")
    assert lines[4:7] == ["4 | 8 [=A4*2]", "5 | 10 [=A5*2, and so on down]", "6 | 12"]
    assert lines[30:32] == ["30 | 7", "31 | 62 [=A31*2]"]
    assert lines[59:] == ["59 | 118", "60 | 99 [=SUM(B1:B59)]"]


def test_a_column_of_unlike_formulas_says_where_they_stop_being_given(read):
    lines = read("a.xlsx", workbook(*([(f"={n}+0", n)] for n in range(1, 203)))).split("\n")
    assert lines[200:] == ["200 [=200+0, and formulas below are left out]", "201", "202"]
