from datetime import date
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter

from surefoot.attachments.extract import formats
from surefoot.attachments.layout import Layout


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
        "[sheet 销售]\n2024-03-15 | 12.5% | 3 [=1+2] | #DIV/0! [=1/0] | TRUE"
        " | in two runs | two lines"
    )


def test_a_cell_in_the_far_corner_costs_nothing(read):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        sheet = book.add_worksheet("S")
        sheet.write("A1", "near")
        sheet.write("XFD1048576", "far")
    assert read("a.xlsx", saved.getvalue()) == "[sheet S]\nnear\n| far"


def test_a_hidden_sheet_is_marked_and_an_empty_one_is_left_out(read, refusal):
    book = openpyxl.Workbook()
    assert "is empty" in refusal("a.xlsx", book)
    book.create_sheet("Hidden").append(["lookup"])
    book["Hidden"].sheet_state = "hidden"
    book.create_sheet("Shown").append(["data"])
    assert read("a.xlsx", book) == "[sheet Hidden]\n[hidden sheet]\nlookup\n[sheet Shown]\ndata"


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


@pytest.mark.parametrize("options", [{}, {"constant_memory": True}])
def test_struck_raised_and_symbol_text_never_fuses_with_its_neighbours(read, options):
    with xlsxwriter.Workbook(saved := BytesIO(), options) as book:
        sheet = book.add_worksheet("S")
        struck, raised, lowered, symbol = map(
            book.add_format,
            [
                {"font_strikeout": 1},
                {"font_script": 1},
                {"font_script": 2},
                {"font_name": "Symbol"},
            ],
        )
        sheet.write_row(0, 0, ["Pallets", 9], struck)
        sheet.write_rich_string(1, 0, struck, "12", "15")
        sheet.write_rich_string(1, 1, "10", raised, "6", " or 101", lowered, "2")
        sheet.write_rich_string(1, 2, "5 ", symbol, "m", "g")
        sheet.write_rich_string(1, 3, "old", book.add_format({"bold": 1}), "new", struck)
    assert read("a.xlsx", saved.getvalue()) == (
        "[sheet S]\n~~Pallets~~ | ~~9~~\n~~12~~15 | 10^6 or 101_2 | 5 µg | ~~old~~new"
    )


def test_hidden_rows_and_columns_are_read_and_marked(read):
    book = openpyxl.Workbook()
    for row in ["Item", "Cost", "Price"], ["Crate", 8, 12], ["Lid", 1]:
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True
    assert read("a.xlsx", book) == (
        "[sheet Sheet]\nItem | Cost [hidden column] | Price\nCrate | 8 | 12\nLid | 1 [hidden row]"
    )


def test_what_lies_over_a_sheet_follows_its_table_and_a_footer_is_given_once(read):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        first, second = book.add_worksheet("A"), book.add_worksheet("B")
        for sheet in first, second:
            sheet.write("A1", 4)
            sheet.set_footer('&L&"Arial,Bold"&12R&&D only&RPage &P of &N')
        first.set_header("&C&A")
        first.write_comment("A1", "Finance:\nNow 5", {"author": "Finance"})
        first.insert_textbox("C3", "Prices\nexclude VAT")
    assert read("a.xlsx", saved.getvalue()).split("\n") == [
        *("[sheet A]", "4", "", "[comment on A1 by Finance: Now 5]"),
        *("[text box at C3: Prices exclude VAT]", "[footer: R&D only]", "[sheet B]", "4"),
    ]


def test_a_thread_of_comments_is_read_in_place_of_its_copy_as_a_note(read, edited):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        book.add_worksheet("S").write_comment("B2", "[Threaded comment] Due 3 May? No, 17 June")
    link = '<Relationship Id="x" Type="a/{}" Target="/{}.xml"/></Relationships>'
    said = '<threadedComment ref="B2" personId="p"><text>{}</text></threadedComment>'
    content = edited(
        saved.getvalue(),
        {
            "xl/_rels/workbook.xml.rels": ("</Relationships>", link.format("person", "people")),
            "xl/worksheets/_rels/sheet1.xml.rels": (
                "</Relationships>",
                link.format("threadedComment", "thread"),
            ),
            "people.xml": ("", '<personList><person id="p" displayName="Sales"/></personList>'),
            "thread.xml": ("", f"<all>{said.format('Due 3 May?')}{said.format('No')}</all>"),
        },
    )
    assert read("a.xlsx", content) == (
        "[sheet S]\n[comment on B2 by Sales: Due 3 May?]\n[comment on B2 by Sales: No]"
    )


def test_the_layout_matches_the_text_past_marks_asides_and_invisible_rows():
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        first, notes, last = (book.add_worksheet(name) for name in "ABC")
        first.write_column("B2", ["one", "\u200b", "two"])
        first.write_comment("B2", "check")
        notes.insert_textbox("A1", "no cells")
        last.write("C7", "three")
        last.hide()
    lines = formats.read(".xlsx", saved.getvalue(), layout := Layout()).split("\n")
    assert [
        (lines[line], row)
        for sheet in Layout.decode(layout.encode()).sheets
        for line, row in enumerate(sheet.rows, sheet.first_line)
    ] == [("one", 1), ("two", 3), ("three", 6)]


def test_a_sheet_that_has_gone_missing_is_damage(refusal, edited):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        for name in "AB":
            book.add_worksheet(name).write("A1", 1)
    content = edited(saved.getvalue(), {"xl/_rels/workbook.xml.rels": ("sheet2", "gone")})
    assert "damaged" in refusal("a.xlsx", content)
