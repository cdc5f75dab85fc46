import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.attachments.extract.office.number_formats import show, show_text

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (13800138000, "", "13800138000"),
        (0.125, "0.0%", "12.5%"),
        (2.675, "0.00", "2.68"),
        (1.5, "0.0##", "1.5"),
        (7, "000", "007"),
        (-1234.5, '"¥"#,##0.00', "-¥1,234.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (-3, "0.0;[Red]0.0", "-3.0"),
        (3, '0 "days"', "3 days"),
        (1234567, '#,##0,"K"', "1,235K [=1234567]"),
        (123456, '0"."0,"万"', "12.3万 [=123456]"),
        (123456, "0!.0,", "12.3 [=123456]"),
        (123456, '0\\.0000"万"', "12.3456万 [=123456]"),
        (-2345678, '0.0,,"M"', "-2.3M [=-2345678]"),
        (2500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "2.5K [=2500]"),
        (25, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "25"),
        (12, 'General" kg"', "12 kg"),
        (-12.5, 'General"元"', "-12.5元"),
        (12, "0.00 USD", "12.00 USD"),
        (12, '0"万"', "12万"),
        (12, '0" kg; net"', "12 kg; net"),
        (12, '0"%"', "12%"),
        (-0.031, "[>=0]+0.0%;-0.0%", "-3.1%"),
        (-5, '0" (net)";0" (net)"', "-5 (net)"),
        (0, ACCOUNTING, "$0.00"),
        (1, '[=1]"Yes";[=0]"No"', "Yes [=1]"),
        (0, '0;-0;"nil"', "nil [=0]"),
        (7, ";;;", "[hidden: 7]"),
        (7, "@", "7"),
        (5551234, "000-0000", "555-1234"),
        (2025550123, "[<=9999999]###-####;(###) ###-####", "(202) 555-0123"),
        (0.5, '# ?/8" in"', "0.5 in"),
        (1500, '0.0E+0" Hz"', "1500 Hz"),
        (45000, "yyyy", "2023"),
        (45000, "[$-804]aaaa", "2023-03-15"),
        (0.0625, '[mm]" min"', "90 min"),
        (62.34 / 86400, "mm:ss.00", "00:01:02.34"),
        (0.5, "# ?/?", "0.5"),
        (1.5e20, "0.00E+00", "1.5e+20"),
        (45000, "m/d/yy", "2023-03-15"),
        (45000, '[$-804]yyyy"年"m"月"', "2023-03"),
        (45000.75, "yyyy-mm-dd hh:mm:ss", "2023-03-15 18:00:00"),
        (0.5625, "h:mm AM/PM", "13:30"),
        (1.5, "[h]:mm", "36:00"),
        (1e12, "m/d/yy", "1000000000000"),
    ],
)
def test_a_number_reads_as_its_format_shows_it_or_else_plainly(number, code, shown):
    assert show(number, code, since_1904=False) == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [('"Lot "@', "Lot A7"), ('0;0;0;@" (est.)"', "A7 (est.)"), (ACCOUNTING, "A7"), ('0"@"', "A7")],
)
def test_text_keeps_the_words_that_its_format_puts_around_it(code, shown):
    assert show_text("A7", code) == shown


def test_a_scaled_number_knows_its_digits_in_the_unit_that_it_shows():
    assert show(2345678, '0.0,,"M"').exact == 2.345678


def test_old_mac_workbooks_count_days_from_1904():
    assert show(1, "m/d/yy", since_1904=True) == "1904-01-02"


@given(st.floats(allow_nan=False, allow_infinity=False), st.text('#0?,.;%"\\[]$_*ymdhsE+ 万'))
def test_no_format_can_make_a_number_vanish(number, code):
    assert any(map(str.isdigit, show(number, code, since_1904=False)))
