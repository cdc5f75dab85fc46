import csv
from io import StringIO

import pytest

ROWS = [["name", "amount", "note"], ["张三", "1,5", 'said "no"; left'], ["Ann", "", "two\nlines"]]
TEXT = 'name | amount | note\n张三 | 1,5 | said "no"; left\nAnn | | two lines'


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_separators_line_endings_titles_and_empty_rows_change_nothing(
    read, name, separator, ending
):
    rows = [["Sales 2024"], [], *ROWS[:2], ["", "", ""], ROWS[2]]
    csv.writer(saved := StringIO(), delimiter=separator, lineterminator=ending).writerows(rows)
    assert read(name, saved.getvalue()) == f"Sales 2024\n{TEXT}"


def test_decimal_commas_do_not_split_cells(read):
    assert read("a.csv", "a;b\n1,5;2,5\n3,5;4,5") == "a | b\n1,5 | 2,5\n3,5 | 4,5"


def test_excels_separator_line_is_obeyed_and_dropped(read):
    assert read("a.csv", "sep=^\r\na^b") == "a | b"


def test_a_single_column_is_not_split_at_a_chance_semicolon(read):
    assert read("a.csv", "note\nfirst; second\nthird") == "note\nfirst; second\nthird"


def test_a_stray_quote_does_not_swallow_the_rows_after_it(read):
    assert read("a.csv", 'a,b\n1,"oops\n2,fine') == 'a | b\n1 | "oops\n2 | fine'


def test_empty_columns_go_and_bars_in_cells_are_escaped(read):
    assert read("a.csv", ",a,,b,\n,x|y,,2,") == "a | b\nx\\|y | 2"


def test_too_much_text_is_refused_before_it_is_parsed_and_empty_rows_do_not_count(
    read, refusal, shrink
):
    shrink("sheets.delimited.MAX_CHARS", 100)
    assert read("a.csv", "a,b\r\n" + ",\r\n" * 100) == "a | b"
    assert "is too large" in refusal("a.csv", "a,b\r\n" * 51)
