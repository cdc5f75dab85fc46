"""A table's totals over all its rows: overall, by month, and by each column with few values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from surefoot.tables.cells import Floats, Mask, factorised
from surefoot.tables.roles import MAX_GROUPS
from surefoot.tables.table import Column, Table

MAX_MONTHS = 24
"""A longer time is also summed by year."""


class Measure(NamedTuple):
    """One thing to add up: a column's amounts in one currency."""

    column: Column
    currency: str
    values: Floats
    """For each record, and NaN for those in another currency."""


class Line(NamedTuple):
    label: str
    """Empty for the rows that have none."""
    rows: int
    sums: list[float]
    """For each measure. NaN where these rows have no such amount."""


class Breakdown(NamedTuple):
    column: Column
    by: Literal["status", "year", "month", "group"]
    """That by status also has the cancelled rows, so that none is hidden."""
    lines: list[Line]
    """Times in their order, and others from the largest down."""


class Spread(NamedTuple):
    measure: Measure
    least: float
    mean: float
    most: float


@dataclass(frozen=True)
class Summary:
    table: Table
    measures: list[Measure]
    overall: Line
    breakdowns: list[Breakdown]
    spreads: list[Spread]
    """Of the amounts and the rates."""


def summarise(table: Table) -> Summary:
    measures = [each for column in table.having("amount") for each in measures_of(column)]
    overall = _lines([""] * len(table.records), table.counted, measures)[0]
    if table.is_statement or not any(table.grid.columns):
        return Summary(table, [], overall, [], [])
    rates = [
        m for column in table.having("rate") if not column.is_period for m in measures_of(column)
    ]
    spreads = [
        Spread(measure, float(values.min()), float(values.mean()), float(values.max()))
        for measure in (*measures, *rates)
        if len(values := measure.values[table.counted & ~np.isnan(measure.values)])
    ]
    breakdowns = [each for each in _breakdowns(table, measures) if len(each.lines) > 1]
    return Summary(table, measures, overall, breakdowns, spreads)


def measures_of(column: Column) -> list[Measure]:
    """One for each currency, the commonest first."""
    currencies, codes = factorised(column.currencies)
    counts = np.bincount(codes[~np.isnan(column.values)], minlength=len(currencies))
    return [
        Measure(column, currencies[code], np.where(codes == code, column.values, np.nan))
        for code in np.argsort(-counts, kind="stable")
        if counts[code]
    ]


def _breakdowns(table: Table, measures: Sequence[Measure]) -> Iterator[Breakdown]:
    """The most needed first."""
    for column in table.columns:
        if column.is_status:
            lines = _lines(column.labels, ~table.duplicate, measures)
            yield Breakdown(column, "status", _largest_first(lines))
    for column in table.having("date")[:1]:
        months = _lines([date[:7] for date in column.labels], table.counted, measures)
        if len(months) > MAX_MONTHS:
            years = _lines([date[:4] for date in column.labels], table.counted, measures)
            yield Breakdown(column, "year", _in_order(years))
        yield Breakdown(column, "month", _in_order(months))
    for column in table.columns:
        if column.is_period and len(set(column.labels)) <= MAX_GROUPS:
            yield Breakdown(
                column, "group", _in_order(_lines(column.labels, table.counted, measures))
            )
        elif column.role == "group" and not column.is_status:
            lines = _lines(column.labels, table.counted, measures)
            yield Breakdown(column, "group", _largest_first(lines))


def _lines(labels: Sequence[str], rows: Mask, measures: Sequence[Measure]) -> list[Line]:
    names, codes = factorised([*compress(labels, rows.tolist())])
    sums = np.full((len(names), len(measures)), np.nan)
    for at, measure in enumerate(measures):
        values = measure.values[rows]
        present = np.bincount(codes, ~np.isnan(values)) > 0
        sums[present, at] = np.bincount(codes, np.nan_to_num(values))[present]
    return [*map(Line, names, np.bincount(codes).tolist(), sums.tolist())]


def _in_order(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (not line.label, len(line.label), line.label))


def _largest_first(lines: list[Line]) -> list[Line]:
    sums = np.nan_to_num([[line.rows, *line.sums] for line in lines])
    # By the largest measure that most lines have, which is likely money in the usual currency.
    filled = np.count_nonzero(sums, axis=0)
    key = max(range(sums.shape[1]), key=lambda at: (filled[at], at > 0, np.abs(sums[:, at]).sum()))
    return [lines[at] for at in np.argsort(-sums[:, key], kind="stable")]
