import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.text.dates import Period, find_dates
from surefoot.text.numbers import find_numbers, parse_number, stated_scale


@pytest.mark.parametrize(
    ("cell", "amount", "mark"),
    [
        ("$1.2M", 1.2e6, "$"),
        ("(43)", -43, ""),
        ("$ (8.6)", -8.6, "$"),
        ("(12)%", -12, "percent"),
        ("1.234,5", 1234.5, ""),
        ("1 234,50 €", 1234.5, "EUR"),
        ("1,23,456", 123456, ""),
        ("−18", -18, ""),
        ("250-", -250, ""),
        ("$130,000 (1)", 130000, "$"),
        ("1.5亿元", 1.5e8, "CNY"),
        ("25 bps", 0.25, "points"),
        ("1.2E+05", 120000, ""),
    ],
)
def test_a_cell_is_read_in_any_spelling(cell, amount, mark):
    number = parse_number(cell)
    assert (number.amount, number.unit or number.currency) == (pytest.approx(amount), mark)


@pytest.mark.parametrize("cell", ["1–90", "2024-01-05", "12 kg", "A-12", "", "9" * 400])
def test_a_cell_with_more_in_it_is_no_number(cell):
    assert parse_number(cell) is None


@given(st.integers(1000, 10**12), st.integers(0, 99), st.sampled_from([",.", ".,", "'."]))
def test_separators_do_not_change_a_number(whole, cents, marks):
    written = f"{whole:,}.{cents:02}".translate(str.maketrans(",.", marks))
    [found] = find_numbers(f"It was {written}, they said.")
    assert found.number.value == float(f"{whole}.{cents:02}")


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("one hundred and five", 105),
        ("two million", 2e6),
        ("一百二十万", 1.2e6),
        ("三点五亿", 3.5e8),
    ],
)
def test_numbers_in_words_are_read(text, amount):
    assert [found.number.amount for found in find_numbers(text)] == [amount]


@pytest.mark.parametrize(
    ("heading", "scale"),
    [
        ("(In thousands)", 1e3),
        ("£m", 1e6),
        ("US$’000", 1e3),
        ("单位：万元", 1e4),
        ("Length (m)", None),
        ("Over $3 million", None),
    ],
)
def test_a_heading_states_a_scale_only_for_the_numbers_under_it(heading, scale):
    assert stated_scale(heading) == scale


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("March 3, 2024", [Period(2024, 3, 3, 3)]),
        ("2024年3月3日", [Period(2024, 3, 3, 3)]),
        ("03/04/2024", [Period(2024, 3, 3, 4), Period(2024, 4, 4, 3)]),
        ("the second half of 2024", [Period(2024, 7, 12)]),
        ("三季度", [Period(0, 7, 9)]),
        ("2018/19", [Period(2019)]),
        ("FY19", [Period(2019)]),
        ("we may march 2019.5 miles", []),
    ],
)
def test_a_date_or_a_period_is_read_in_any_spelling(text, readings):
    assert [period for date in find_dates(text) for period in date.readings] == readings
