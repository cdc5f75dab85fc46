"""When each record of a table happened, and the periods that a figure may add them up by."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from surefoot.tables.cells import Indexes, Mask, factorised
from surefoot.tables.table import Column, Table
from surefoot.text.dates import Period
from surefoot.verification.figures import Figure
from surefoot.verification.mentions import mentions_in

FEW_VALUES = 300
MAX_AROUND = 4


class Timeline:
    def __init__(self, table: Table) -> None:
        """The year may be in one column and the month in another."""
        when = np.zeros((len(table.records), len(Period._fields)), np.int32)
        for column in table.columns:
            if column.is_period or column.role not in ("amount", "rate"):
                values, codes = factorised(column.labels)
                few = column.role == "date" or len(values) <= FEW_VALUES
                periods = [_period(value, column) for value in values] if few else []
                if sum(map(any, periods)) * 2 > len(periods):
                    when = np.where(when == 0, np.array(periods)[codes], when)
        self._year, self._first, self._last, self._day = map(np.ascontiguousarray, when.T)
        self._has = Period(*(int(part.any()) for part in when.T))
        """1 for each part that the table gives."""

    def periods_for(self, figure: Figure) -> tuple[Period | None, ...]:
        """None stands for all time."""
        around = figure.periods_around[:MAX_AROUND]
        wanted: list[Period | None] = [*(figure.periods or (*around, None))]
        if len(figure.periods) > 1 and "change" not in figure.operations:
            wanted.append(_spanning(figure.periods))
        if figure.phrase.role == "from" or figure.operations & {"change", "comparison"}:
            said = (*figure.periods, *figure.baselines, *around)
            wanted += [*said, *(earlier for period in said for earlier in _before(period))]
            wanted += self._ends if len(said) < 2 else []
        return tuple(dict.fromkeys(period and self._as_given(period) for period in wanted))

    def during(self, period: Period) -> Mask:
        mask = self._year == period.year if period.year else np.ones(len(self._year), np.bool_)
        if period.first:
            mask = mask & (self._first >= period.first) & (self._last <= period.last)
        return mask & (self._day == period.day) if period.day else mask

    def units(self, rows: Indexes) -> dict[str, int]:
        """How many months and days the records fall in."""
        months = self._year[rows] * 13 + self._first[rows]
        days = months * 32 + self._day[rows]
        return {"month": len(np.unique(months)), "day": len(np.unique(days))}

    def _as_given(self, period: Period) -> Period | None:
        """Without the parts that the table does not give."""
        given = Period(*(part * has for part, has in zip(period, self._has, strict=True)))
        return given if any(given) else None

    @cached_property
    def _ends(self) -> list[Period]:
        """The last two years or, within one, the first and the last two months or quarters."""
        spans = np.unique((self._year * 13 + self._first) * 13 + self._last).tolist()
        spans = [Period(span // 169, span // 13 % 13, span % 13) for span in spans if span]
        years = [*dict.fromkeys(Period(span.year) for span in spans)]
        return years[-2:] if len(years) > 1 else [*spans[:1], *spans[-2:]]


def _period(value: str, column: Column) -> Period:
    if column.role == "date" and value:
        year, month, day = [*map(int, value[:10].split("-")), 0][:3]
        return Period(year, month, month, day)
    if value.isdecimal() and len(value) < 3 and re.search("month|月", column.name, re.IGNORECASE):
        return Period(0, int(value), int(value)) if int(value) <= 12 else Period()
    return next(iter(mentions_in(value).periods), Period())


def _before(period: Period) -> Iterator[Period]:
    """The same a year earlier, and the one just before it."""
    year, first, last, day = period
    if year:
        yield period._replace(year=year - 1)
    if first and not day:
        length = last - first + 1
        wraps = first <= length
        shift = 12 * wraps - length
        yield Period(year and year - wraps, first + shift, last + shift)


def _spanning(periods: Sequence[Period]) -> Period:
    """As in "January to March"."""
    first, last = min(periods), max(periods)
    return Period(first.year, first.first, last.last) if first.year == last.year else first
