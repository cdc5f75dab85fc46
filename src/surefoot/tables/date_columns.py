"""Columns of dates. Whether 01/02/2024 is in January is decided for a whole column."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from surefoot.text.dates import full_year, month_named

_TIME = r"(?:(?:T|,? ?)(?:[上下]午 ?)?\d{1,2}[:：时]\d\d.{0,20})?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_YEAR = r"(?P<year>(?:19|2[01])\d\d)"
_ANY_YEAR = r"(?P<year>(?:19|2[01])?\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_NAME = r"(?P<name>[a-zä]{3,9})\.?"
_FORMS = [
    re.compile(f"{_WEEKDAY}{form}{_TIME}", re.IGNORECASE)
    for form in (
        rf"{_YEAR} ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号]?",
        rf"(?P<either>\d\d?)(?P<mark>[-/.]) ?(?P<other>\d\d?)(?P=mark) ?{_ANY_YEAR}",
        rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)",
        rf"{_YEAR} ?[-/年] ?(?P<month>\d\d?) ?(?:月份?)?",
        rf"(?P<month>\d\d?)[-/]{_YEAR}",
        rf"{_DAY}[- /]?{_NAME}[- /,]*{_ANY_YEAR}",
        rf"{_NAME} {_DAY},? {_YEAR}",
        rf"{_NAME}[- /,]+{_YEAR}",
        rf"{_NAME}(?:-| ?')(?P<year>\d\d)",
    )
]


class Dates(NamedTuple):
    iso: list[str]
    """yyyy-mm-dd or yyyy-mm, and "" for a cell that is no date."""
    guessed: int | None
    """A cell whose day and month the column gives no way to tell apart."""


def is_date(cell: str) -> bool:
    return any(_readings(cell))


def serial_date(cell: str) -> str:
    """A spreadsheet counts days, and shows the count in a cell that has lost its format."""
    days = re.fullmatch(r"([2-6]\d{4})(?:\.\d+)?", cell)
    return (date(1899, 12, 30) + timedelta(int(days[1]))).isoformat() if days else ""


def read_dates(cells: Sequence[str]) -> Dates:
    readings = [_readings(cell) for cell in cells]
    day_first, month_first = ([reading[at] for reading in readings] for at in (0, 1))
    failures = day_first.count("") - month_first.count("")
    open_cell = next((at for at, (a, b) in enumerate(readings) if a and b and a != b), None)
    if failures or open_cell is None:
        # A column with dates in both orders, as a spreadsheet leaves after a bad import.
        mixed = any(a and not b for a, b in readings) and any(b and not a for a, b in readings)
        chosen = [(a or b) if failures < 0 else (b or a) for a, b in readings]
        return Dates(chosen, open_cell if mixed else None)
    if "." in cells[open_cell]:  # Nobody writes the month first with points.
        return Dates(day_first, None)
    # The first of each month is likelier than the first twelve days of each January.
    days = [len({iso[8:] for iso in order if iso}) for order in (day_first, month_first)]
    return Dates(
        day_first if days[0] == 1 else month_first if days[1] == 1 else day_first, open_cell
    )


def _readings(cell: str) -> tuple[str, str]:
    """With the day first, and with the month first."""
    for form in _FORMS:
        if found := form.fullmatch(cell):
            part = found.groupdict()
            year = full_year(int(part["year"]))
            if "either" in part:
                either, other = int(part["either"]), int(part["other"])
                return _iso(year, other, either), _iso(year, either, other)
            month = month_named(part["name"]) if "name" in part else int(part["month"])
            iso = _iso(year, month, int(part["day"])) if "day" in part else _iso(year, month, 1)[:7]
            return iso, iso
    return "", ""


def _iso(year: int, month: int, day: int) -> str:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
