"""Tells the numbers in a text apart: figures, dates, periods, and parts of names."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from surefoot.text.clauses import CLAUSE
from surefoot.text.dates import Dated, Period, find_dates
from surefoot.text.numbers import Number, Written, find_numbers
from surefoot.verification.measures import AFTER_A_NUMBER, measure_after

MAX_SMALL_COUNT = 12

_NUMBERED_THINGS = """tables? figures? fig\\. charts? exhibit notes? chapter step phase stage option
item row column part no\\. version week top scope tier level grade room"""
_NO_FIGURES = re.compile(
    "|".join(
        [
            r"https?://\S+|\S{1,64}@\w\S*|\]\([^)]{0,2000}\)",
            r"\[(?:\^\w+|\d{1,3}|image:[^\]]*)\]|[(（]\d[)）](?![%\d])",  # marks of notes
            r"(?<![\w-])[\w-]{1,80}\.(?:docx?|xlsx?|pptx?|pdf|csv|tsv|txt|md|html?|eml|json)\b",
            r"(?<![\d.])\d{1,2}(?:[:：]\d\d(?::\d\d)?|(?:\.\d\d)? ?[ap]\.?m\b)|24/7",  # times
            r"(?<![\d.,])(?:\+\d[\d ()-]{7,20}\d|\d{3,4}-\d{3,4}-\d{4}|0\d{2,}[\d -]*)",  # phones
            r"(?<![\d.,])\d{1,2}(?:\.\d{1,2}){2,}(?!\d)",  # versions
            rf"\b(?:{'|'.join(_NUMBERED_THINGS.split())}) \d{{1,3}}(?:\.\d\d?)?"
            r"(?:(?:[–-]| and | to )\d{1,3})?(?![.,]?\d| ?%)",
            r"\b(?:(?:page|line|slide)s?|pp?\.) \d+(?:[–-]\d+)?(?![.,]?\d| ?%)",
            r"(?:第|[表图#]|附件)\d+(?:[–-]\d+)?(?![.,]?\d|[%万亿])|前\d{1,2}[名大位]",
            r"(?<!\d)\d+(?:(?:st|nd|rd|th)\b|号)",
        ]
    ),
    re.IGNORECASE,
)
_IN_A_NAME = re.compile(r"(?:[A-Za-z]_?|[A-Z][-/]|[A-Za-z]\d+[-.]|(?<![a-z])[a-z]{1,3}-)$")
_POINTS = re.compile(r"[ -](?:points?|pts)\b")
_COUNTED = re.compile(
    r" (?!was|is|has|as|results|sales|figures)[a-z]+s\b| ?[个人名家台件只户份次辆套吨张]"
)
_BEFORE_A_YEAR = re.compile(
    r"(?:^\W*|\b(?:in|for|since|until|by|the|our|its|their|from|to|and|during|[a-z]+['’]s) )$", re.I
)
_RANGE = re.compile(r" ?(?:[-–—~至到]|to|and|or) ?")


class Mention(NamedTuple):
    start: int
    end: int
    number: Number = Number(0)
    days: tuple[Period, ...] = ()
    """If it is a date, the days that it can mean."""
    measure: str = ""
    """A unit of time, weight, distance or energy."""
    sign: int = 0
    """If a plus or a minus is written."""
    is_claim: bool = True
    """A small count in words can support a figure, and is none itself."""


@dataclass(frozen=True)
class Mentions:
    figures: list[Mention]
    dates: list[Dated]
    words: str
    """The text, with figures and dates blanked."""

    @property
    def periods(self) -> tuple[Period, ...]:
        return self.periods_in(0, len(self.words))

    def periods_in(self, start: int, end: int) -> tuple[Period, ...]:
        dates = [date for date in self.dates if start <= date.start < end]
        periods = [period for date in dates for period in date.readings]
        years = {period.year for period in periods} - {0}
        if len(years) == 1:  # "March and April 2024", or "in 2024, March"
            year = Period(*years)
            periods = [p.within(year) for p in periods if p.first] or [year]
        return tuple(dict.fromkeys(periods))


@lru_cache(8192)
def mentions_in(text: str, *, decimal_comma: bool = False) -> Mentions:
    dates = [date for date in find_dates(text) if not _is_a_count(text, date)]
    rest = _blanked(text, [(date.start, date.end) for date in dates])
    rest = _blanked(rest, [m.span() for form in (CLAUSE, _NO_FIGURES) for m in form.finditer(rest)])
    written = find_numbers(rest, decimal_comma=decimal_comma)
    numbers = _with_ranges(rest, [_mention(rest, w) for w in written if _stands_alone(rest, w)])
    days = [Mention(d.start, d.end, days=d.readings) for d in dates if d.readings[0].day]
    figures = sorted([*numbers, *days])
    spans = [
        *((date.start, date.end) for date in dates),
        *(x.span() for x in CLAUSE.finditer(text)),
    ]
    for number in (x for x in numbers if x.is_claim):
        measure = AFTER_A_NUMBER.match(text, number.end)
        spans.append((number.start, measure.end() if measure else number.end))
    return Mentions(figures, dates, _blanked(text, spans))


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _is_a_count(text: str, date: Dated) -> bool:
    """ "Sold 2000 loaves" names no year."""
    if not text[date.start : date.end].isdecimal():
        return False
    before = text[max(date.start - 20, 0) : date.start]
    if re.search(r"(?:[A-Z]{3} |[A-Za-z]-)$", before):
        return True
    counted = _COUNTED.match(text, date.end) or re.match(
        " ?(?:[A-Z]{3}|k?g|km)\\b", text[date.end :]
    )
    return bool(counted) and not _BEFORE_A_YEAR.search(before)


def _stands_alone(text: str, written: Written) -> bool:
    """Not the digits of B2B, SKU-88 or 3D, nor the "one" of "no one"."""
    start, end, number, in_words = written
    if _is_marked(number) or (not in_words and "," in text[start:end]):
        return True
    measured = AFTER_A_NUMBER.match(text, end)
    if in_words:
        counts = (measured or _COUNTED.match(text, end)) and number.value > 1
        return bool(counts) or (number.amount > MAX_SMALL_COUNT and text[start].isascii())
    in_a_name = _IN_A_NAME.search(text[max(start - 8, 0) : start])
    return not in_a_name and bool(measured or not re.match("[A-Z](?![a-zW])", text[end : end + 2]))


def _is_marked(number: Number) -> bool:
    return number.unit in ("percent", "points") or bool(number.currency)


def _mention(text: str, written: Written) -> Mention:
    start, end, number, in_words = written
    if text[start] == "(" and text[end - 1] == ")":  # an aside, in prose
        start, end, number = start + 1, end - 1, number._replace(value=abs(number.value))
    if not number.unit and _POINTS.match(text, end):
        number = number._replace(unit="points")
    sign = 1 if text[start] == "+" else -1 if number.value < 0 else 0
    return Mention(
        start,
        end,
        number,
        measure=measure_after(text, end),
        sign=sign,
        is_claim=not in_words or _is_marked(number) or number.amount > MAX_SMALL_COUNT,
    )


def _with_ranges(text: str, mentions: list[Mention]) -> list[Mention]:
    """In "5–10%" and "$1 to $2 million", the first has the unit and the scale of the second."""
    for at, (low, high) in enumerate(pairwise(mentions)):
        one, other = low.number, high.number
        bare = one.scale == 1 and not one.unit and not low.measure
        alike = other.value / 20 < one.value < other.value * 20
        if bare and alike and _RANGE.fullmatch(text, low.end, high.start):
            if one.currency and other.unit:
                continue
            shared = other._replace(value=one.value, step=one.step)
            mentions[at] = low._replace(number=shared, measure=high.measure)
    return mentions
