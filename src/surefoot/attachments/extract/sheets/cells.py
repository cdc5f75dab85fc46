"""A spreadsheet stores 0.125 and 45000. Its number formats make them 12.5% and 2023-03-15."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from surefoot.attachments.layout import Rounded

# Formats that a file names by number alone (ECMA-376, 18.8.30). 27-36 and 50-58 are East Asian.
BUILT_IN = {
    number: code
    for code, numbers in {
        "0": [1],
        "0.00": [2],
        "#,##0": [3, 5, 6, 37, 38, 41, 42],
        "#,##0.00": [4, 7, 8, 39, 40, 43, 44],
        "0%": [9],
        "0.00%": [10],
        "y-m-d": [14, 15, 16, *range(27, 32), 36, *range(50, 55), 57, 58],
        "y-m": [17],
        "h:mm": [18, 20, 32, 34, 55],
        "h:mm:ss": [19, 21, 33, 35, 45, 47, 56],
        "y-m-d h:mm": [22],
        "[h]:mm:ss": [46],
    }.items()
    for number in numbers
}

# What a format holds besides placeholders: "text", \c, [$€-407], [Red], and the padding _c and *c.
LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[(?![hms]+\])[^\]]*\]|[_*].')
DIGITS = re.compile(r"#*,?#*(?P<whole>0*)(?:\.(?P<least>0*)(?P<more>#*))?")


def show(number: float, code: str, since_1904: bool) -> str:
    """Dates are ISO, since 01/02/24 is ambiguous. An exotic format gives the plain number."""
    try:
        return _formatter(code, number < 0, since_1904)(number)
    except ArithmeticError:  # no such date, or too many digits
        return _plain(number)


@cache
def _formatter(code: str, negative: bool, since_1904: bool) -> Callable[[float], str]:
    sections = code.split(";")
    own_sign = negative and len(sections) > 1
    code = sections[1 if own_sign else 0]
    # Literals are blanked in place, so that offsets still point into the code.
    bare = LITERAL.sub(lambda literal: " " * len(literal[0]), code).lower()
    if "general" in bare or "e+" in bare or re.search(r"\[[<>=]", sections[0]):
        return _plain
    if re.search("[ymdhs]", bare):
        return _date_formatter(bare, since_1904)

    span = re.search(r"[#0?.](.*[#0?.,])?", bare)
    digits = span and DIGITS.fullmatch(span[0])
    if not span or not digits:
        return _plain
    before, after = (LITERAL.sub(r"\1\2\3", s) for s in (code[: span.start()], code[span.end() :]))
    least, more = len(digits["least"] or ""), len(digits["more"] or "")
    step, scale = Decimal(10) ** -(least + more), 100 if "%" in bare else 1
    spec = f"0{len(digits['whole']) or 1}{',' if ',' in span[0] else ''}d"
    # Red is a minus sign that text cannot show.
    sign = "-" if negative and not (own_sign and re.search("[-(]", before + after)) else ""

    def render(number: float) -> str:
        exact = Decimal(_plain(abs(number))) * scale
        rounded = exact.quantize(step, ROUND_HALF_UP)
        whole, _, fraction = f"{rounded:f}".partition(".")
        fraction = fraction.rstrip("0").ljust(least, "0")
        shown = f"{sign}{before}{int(whole):{spec}}{fraction and '.'}{fraction}{after}"
        if rounded != exact:
            shown = Rounded(shown)
            shown.exact = float(-exact if negative else exact)
        return shown

    return render


def _date_formatter(bare: str, since_1904: bool) -> Callable[[float], str]:
    timed = "h" in bare or "s" in bare
    tail = ":%M:%S" if "s" in bare else ":%M"
    day = "%Y-%m-%d" if "d" in bare else "%Y-%m" if "y" in bare or not timed else ""
    pattern = f"{day} %H{tail}".strip() if timed else day
    epoch = datetime(1904, 1, 1) if since_1904 else datetime(1899, 12, 30)

    def render(days: float) -> str:
        seconds = round(days * 86400)
        moment = epoch + timedelta(seconds=seconds)
        if "[" in bare:  # a duration, whose hours go past 24
            return f"{seconds // 3600}{moment:{tail}}"
        return f"{moment:{pattern}}"

    return render


def _plain(number: float) -> str:
    return f"{number:.15g}"  # Excel's precision, at which 0.1 + 0.2 is 0.3
