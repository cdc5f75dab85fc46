import pytest

from surefoot.attachments.extract.page.tables.sequels import Sequels
from surefoot.attachments.extract.page.text import page_text

FIRST = """
    Statement                                    1

    Date     Details     Out       In      Balance
    3 May    Rent        900                 4,100
    4 May    Refund                40        4,140
"""


@pytest.fixture
def last_page(shapes):
    """What is read from the last of a file's pages."""

    def last_page(*drawings):
        sequels = Sequels()
        return [page_text(*shapes(drawing), sequels) for drawing in drawings][-1].splitlines()

    return last_page


def test_a_grid_keeps_the_columns_that_are_empty(lines):
    assert lines("""
        ┼─────┼────────┼──────┼─────┼───────┼
        │     │ Salary │      │ 500 │ 4,640 │
        ┼─────┼────────┼──────┼─────┼───────┼
        │     │ Refund │      │  10 │ 4,650 │
        ┼─────┼────────┼──────┼─────┼───────┼
    """) == ["| Salary |  | 500 | 4,640", "| Refund |  | 10 | 4,650"]


def test_a_borderless_table_keeps_its_columns_on_page_after_page(last_page):
    page = """
    5 May    Salary               500        4,640
    6 May    Refund                10        4,650
    """
    rows = ["5 May | Salary |  | 500 | 4,640", "6 May | Refund |  | 10 | 4,650"]
    assert last_page(FIRST, page) == last_page(FIRST, page, page) == rows


def test_two_columns_that_share_no_row_of_a_page_stay_two(last_page):
    page = """
    5 May    Salary               500        4,640
    6 May    Fees         15                 4,625
    """
    assert last_page(FIRST, page) == [
        "5 May | Salary |  | 500 | 4,640",
        "6 May | Fees | 15 |  | 4,625",
    ]


def test_a_last_row_that_is_alone_on_its_page_is_a_row(last_page):
    page = "5 May    Salary               500        4,640"
    assert last_page(FIRST, page) == ["5 May | Salary |  | 500 | 4,640"]


def test_a_running_title_is_no_row(last_page):
    assert last_page(FIRST, "Statement                                    2") == ["Statement 2"]


def test_a_table_that_is_aligned_otherwise_is_a_new_one(last_page):
    page = """
    North                       410     1,200
    South                        35       760
    """
    assert last_page(FIRST, page) == ["North | 410 | 1,200", "South | 35 | 760"]


def test_a_grids_last_row_that_is_alone_on_its_page_is_a_row(last_page):
    rule = "┼────────┼──────┼─────┼─────────┼\n"
    rows = [
        "│ Item   │  Out │  In │ Balance │\n",
        "│ Rent   │  900 │     │   4,100 │\n",
        "│ Salary │      │ 500 │   4,600 │\n",
    ]
    pages = (rule + rule.join(part) + rule for part in (rows[:2], rows[2:]))
    assert last_page(*pages) == ["Salary |  | 500 | 4,600"]
