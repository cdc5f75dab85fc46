"""Days, months, quarters and years as people write them in prose."""

import re
from calendar import month_name
from collections.abc import Iterator
from typing import NamedTuple

from surefoot.text.numerals import numeral_value


class Period(NamedTuple):
    """0 stands for a part that was not said."""

    year: int = 0
    first: int = 0
    """Its first month. A quarter has three."""
    last: int = 0
    day: int = 0

    def __str__(self) -> str:
        months = dict.fromkeys(month_name[month] for month in (self.first, self.last))
        return " ".join(
            filter(None, [str(self.day or ""), " to ".join(months), str(self.year or "")])
        )

    def overlaps(self, other: "Period") -> bool:
        if self.year and other.year and self.year != other.year:
            return False
        if self.day and other.day and self.day != other.day:
            return False
        if self.first and other.first:
            return self.first <= other.last and other.first <= self.last
        return True

    def within(self, other: "Period") -> "Period":
        """With the parts that it lacks taken from the other: March, within 2024."""
        months = self if self.first else other
        return months._replace(year=self.year or other.year)


class Dated(NamedTuple):
    start: int
    end: int
    readings: tuple[Period, ...]
    """Two for 03/04/2024."""


_MONTHS = [
    "January|Januar|Jan",
    "February|Februar|Feb",
    "March|März|Mar",
    "April|Apr",
    "May|Mai",
    "June|Juni|Jun",
    "July|Juli|Jul",
    "August|Aug",
    "September|Sept|Sep",
    "October|Oktober|Oct",
    "November|Nov",
    "December|Dezember|Dec",
]
_MONTH_OF = {name.lower(): at for at, names in enumerate(_MONTHS, 1) for name in names.split("|")}
_ORDINALS = {
    "first": 1,
    "second": 2,
    "third": 3,
    "fourth": 4,
    "final": 4,
    "上": 1,
    "下": 2,
}

# In lower case, "may" and "march" are verbs.
_NAME = "|".join(_MONTHS)
_MONTH = rf"(?<![A-Za-z])(?:{_NAME}|{_NAME.upper()}|(?!ma[yr])(?:{_NAME.lower()}))(?![A-Za-z])"
_NOT_AN_AMOUNT = r"(?![.,]?\d|\ ?[%万亿元])"
_FOUR_DIGITS = r"(?<![\d$€£¥￥.])(?<!\d{3},)(?P<year>(?:19|20)\d\d)"
_YEAR = rf"{_FOUR_DIGITS}(?![.,]?\d|%| ?[万亿元])"
_DAY = rf"(?<![\d$€£.,])(?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?:(?=,(?:19|20)\d\d\b)|{_NOT_AN_AMOUNT})"
_HAN = "[\\d一二三四五六七八九十]{1,3}"
_HAN_YEAR = r"(?:(?P<year>(?:19|20)\d\d) ?年度?的? ?)?"
_PART = r"(?:(?P<kind>[QH])(?P<part>[1-4])(?!\d)"
_WORDED_PART = r"(?i:(?P<ordinal>first|second|third|fourth|final|[1-4])(?:st|nd|rd|th)?"
_WORDED_PART += r"[ -](?P<span>quarter|half))"
_FISCAL = r"(?:FY ?'?(?P<short>\d\d)(?!\d)|(?:FY ?|fiscal )?"

# The first that matches at a place wins.
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_FOUR_DIGITS}(?P<mark>[-/.])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d)(?!\d)",
        r"(?<![\d.])(?P<day>[0-3]?\d)(?P<mark>[-/.])(?P<either>[0-3]?\d)(?P=mark)"
        r"(?:(?P<year>(?:19|20)\d\d)|(?<=/)(?P<short>\d\d))(?!\d)",
        rf"{_HAN_YEAR}(?P<month>{_HAN})月?[至到—–~-](?P<until>{_HAN}) ?月份?",
        rf"{_HAN_YEAR}(?<![\d.])(?P<month>{_HAN}) ?月份?(?: ?(?P<day>{_HAN}) ?[日号])?",
        rf"{_HAN_YEAR}(?:第?(?P<quarter>[一二三四1-4])季度|(?P<ordinal>[上下])(?P<span>半年))",
        rf"{_DAY}(?:\.? |-| of )(?P<month>{_MONTH})(?:\.?,?[ -]{_YEAR})?",
        rf"(?P<month>{_MONTH})\.? {_DAY}(?:,? ?{_YEAR})?",
        rf"(?P<month>{_MONTH})(?:\.?,?[ -](?:of )?{_YEAR})?",
        rf"(?<![A-Za-z\d]){_PART}|{_WORDED_PART})(?:[ ,-]*(?:of )?{_FISCAL}{_YEAR}))?",
        r"(?i:(?P<ordinal>first|second|third)(?= (?:and|to) (?:the )?\w+ quarters?\b))",
        rf"{_YEAR}[ -]?{_PART})",
        rf"{_YEAR}[-/](?P<month>0\d|1[0-2])(?!\d)",
        r"(?<![\d.,])(?P<century>20)(?P<before>\d\d)(?:/(?:20)?|[-–])(?P<short>\d\d)(?!\d)",
        rf"(?<![A-Za-z]){_FISCAL}{_YEAR})(?: ?年度?| ?财年)?",
    )
]
_HINT = re.compile(rf"\d|[月季半]|{_MONTH}|(?i:quarter|half)")


def month_named(word: str) -> int:
    """From 1, or 0 if it names none."""
    return _MONTH_OF.get(word.lower(), 0)


def full_year(year: int) -> int:
    """Two digits stand for 1969 to 2068, as in POSIX."""
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def find_dates(text: str) -> list[Dated]:
    """In order. Any number from 1900 to 2099 that stands alone is taken for a year."""
    found: list[Dated] = []
    if not _HINT.search(text):
        return found
    taken = bytearray(len(text))
    for form in _FORMS:
        for match in form.finditer(text):
            start, end = match.span()
            if not any(taken[start:end]) and (readings := tuple(_readings(match.groupdict()))):
                taken[start:end] = b"\1" * (end - start)
                found.append(Dated(start, end, readings))
    return sorted(found)


def _readings(said: dict[str, str | None]) -> Iterator[Period]:
    def number(part: str) -> int:
        word = (said.get(part) or "0").lower()
        known = month_named(word) or _ORDINALS.get(word)
        return known or int(word if word.isdecimal() else numeral_value(word))

    year = number("year") or (full_year(number("short")) if said.get("short") else 0)
    if said.get("before") and number("short") != number("before") + 1:
        return  # 2018/19 is a financial year, named by its end. 2015–19 is none.
    if part := number("part") or number("quarter") or number("ordinal"):
        halves = said.get("kind") == "H" or (said.get("span") or "").lower() in ("half", "半年")
        months = 6 if halves else 3
        if part * months <= 12:
            yield Period(year, (part - 1) * months + 1, part * months)
    elif said.get("either"):
        orders = {(number("either"), number("day")), (number("day"), number("either"))}
        if said["mark"] == ".":
            orders = {(number("either"), number("day"))}
        for month, day in sorted(orders):
            if 1 <= month <= 12 and 1 <= day <= 31:
                yield Period(year, month, month, day)
    elif said.get("month"):
        month, last = number("month"), number("until") or number("month")
        if 1 <= month <= last <= 12 and number("day") <= 31:
            yield Period(year, month, last, number("day"))
    else:
        yield Period(year)
