"""Which cells of a table are numbers or dates. In doubt, a cell is text."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

_NUMBER = re.compile(
    r"(?P<sign>[-+−]?)(?P<currency>[$€£¥￥]?)"
    r"(?P<whole>0|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]*)(?P<fraction>\.[0-9]+)?(?P<percent>%?)"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
_DATE_FORMATS = {10: "yyyy-mm-dd", 16: "yyyy-mm-dd hh:mm", 19: "yyyy-mm-dd hh:mm:ss"}
_FIRST_DATE = datetime(1900, 3, 1)  # before it, Excel's calendar is off by a day
_PRECISION = 15  # Excel turns further digits into zeros
# A leading zero, or as many bare digits as a mobile number has.
_IDENTIFIER = re.compile(r"0\d+|\+?\d{11,}|\d{17}[xX]")
_IDENTIFIER_HEADER = re.compile(
    r"(\b(id|sku|isbn|zip|postcode|code|phone|telephone|tel|mobile|fax|version)"
    r"|\b(phone|account|order|invoice|card|serial) (number|no\.?)"
    r"|(?<!序)号|號|号码|號碼|编码|代码|邮编|电话|電話|手机|手機|身份证|版本|联系方式)$",
    re.IGNORECASE,
)


class Value(NamedTuple):
    value: float | datetime
    number_format: str  # shows it as it was written


def column_values(header: str, cells: list[str]) -> list[Value | None]:
    """A value for each cell that has one. One identifier marks its column's bare digits as such."""
    if _IDENTIFIER_HEADER.search(header.replace("_", " ")):
        return [None] * len(cells)
    identifiers = any(_IDENTIFIER.fullmatch(cell) for cell in cells)
    return [
        None if identifiers and cell.lstrip("+").isdigit() else _number(cell) or _date(cell)
        for cell in cells
    ]


def _number(cell: str) -> Value | None:
    if not (found := _NUMBER.fullmatch(cell)):
        return None
    sign, currency, whole, fraction, percent = found.groups("")
    digits = whole.replace(",", "") + fraction
    if len(digits.replace(".", "")) > _PRECISION or (currency and percent):
        return None
    value = float(digits + ("e-2" if percent else ""))
    shown = f'"{currency}"' if currency else ""
    shown += ("#,##0" if "," in whole else "0") + re.sub(r"\d", "0", fraction) + percent
    if sign == "+":
        return Value(value, f"+{shown};-{shown}")
    return Value(-value if sign else value, shown)


def _date(cell: str) -> Value | None:
    with suppress(ValueError):  # the 30th of February
        if _DATE.fullmatch(cell) and (moment := datetime.fromisoformat(cell)) >= _FIRST_DATE:
            return Value(moment, _DATE_FORMATS[len(cell)])
    return None
