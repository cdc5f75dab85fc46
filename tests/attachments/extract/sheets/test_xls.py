import pytest
import xlwt


@pytest.fixture
def book():
    return xlwt.Workbook()


def test_units_strikes_and_raised_runs_are_kept(read, book):
    sheet = book.add_sheet("S")
    sheet.write(0, 0, 12, xlwt.easyxf(num_format_str='General" kg"'))
    sheet.write(0, 1, 9, xlwt.easyxf("font: struck_out on"))
    struck, raised = xlwt.easyfont("struck_out on"), xlwt.easyfont("escapement superscript")
    sheet.write_rich_text(0, 2, [("12", struck), ("15 or 10", xlwt.Font()), ("6", raised)])
    assert read("a.xls", book) == "[sheet S]\n12 kg | ~~9~~ | ~~12~~15 or 10^6"


def test_what_is_hidden_or_only_printed_is_marked(read, book):
    sheet = book.add_sheet("S")
    for row, column, text in (0, 0, "Item"), (0, 1, "Cost"), (1, 0, "Lid"):
        sheet.write(row, column, text)
    sheet.col(1).hidden = sheet.row(1).hidden = sheet.visibility = 1
    sheet.header_str = b"&CQuote Q-7"
    assert read("a.xls", book).split("\n") == [
        *("[sheet S]", "[hidden sheet]", "Item | Cost [hidden column]", "Lid [hidden row]"),
        *("", "[header: Quote Q-7]"),
    ]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("A1/(B1*2)-(1-2.5)", "2"),
        ("SUM('Price list'!A1:A2)+$A$1", "19"),
        ('IF(A1>=B1,"a ""b""",-A1%)', 'a "b"'),
        ("MIN(A1,ROUND(B1/3,1))", "1.3"),
    ],
)
def test_a_formula_reads_as_it_was_typed_and_is_computed_if_it_never_was(
    read, book, formula, value
):
    sheet, prices = book.add_sheet("S"), book.add_sheet("Price list")
    prices.write(0, 0, 15)
    for column, cell in enumerate([4, 4, xlwt.Formula(formula)]):
        sheet.write(0, column, cell)
    assert read("a.xls", book).split("\n")[1] == f"4 | 4 | {value} [={formula}]"
