"""What follows from a table of records: totals, averages and counts, by group and by period."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, product

import numpy as np

from surefoot.tables.cells import Floats, Mask
from surefoot.tables.table import Column, Table
from surefoot.text.dates import Period
from surefoot.text.numbers import Number
from surefoot.text.search import CJK
from surefoot.verification import words
from surefoot.verification.cells import Label, is_change
from surefoot.verification.facts import Fact, Selection, Series
from surefoot.verification.figures import Figure, around
from surefoot.verification.naming import Labels
from surefoot.verification.words import Terms, label_terms, union

FEW_VALUES = 300
"""Up to so many, a column's values are named by their words. Above, only as they are written."""
MAX_FILTERS = 24
FEW_RECORDS = 12

Filter = tuple[tuple[int, int], ...]
"""Columns, each with the code of the value that it must have."""

_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]+")


class _Values:
    """The values of a column that tells records apart."""

    def __init__(self, column: Column, headers: frozenset[str]) -> None:
        self.column = column
        codes = {label: code for code, label in enumerate(dict.fromkeys(column.labels))}
        self.distinct = [*codes]
        self.codes = np.fromiter(map(codes.__getitem__, column.labels), np.int32)
        self.labels = [*map(Label.of, codes)] if len(codes) <= FEW_VALUES else []
        self._named = Labels({at: x.terms - headers or x.terms for at, x in enumerate(self.labels)})

    def named_by(self, figure: Figure) -> list[int | None]:
        """None stands for all of them."""
        if self.labels:
            named = self._named.named_by(figure)
            sure = named.in_sentence and not named.tied
            return [*named.best] if sure else [*(() if named.tied else named.best), None]
        tokens = _TOKEN.findall(figure.context.casefold())
        phrases = (" ".join(tokens[at : at + n]) for at in range(len(tokens)) for n in range(1, 7))
        found = [self._spelled[phrase] for phrase in phrases if phrase in self._spelled]
        return [*dict.fromkeys(found)] if found and not self.distinct[0].isdecimal() else [*found, None]

    @cached_property
    def _spelled(self) -> dict[str, int]:
        return {" ".join(_TOKEN.findall(x.casefold())): at for at, x in enumerate(self.distinct)}


class Ledger:
    def __init__(self, table: Table, scales: frozenset[float], *, has_cells: bool) -> None:
        """With `has_cells`, what a single record states is found elsewhere."""
        self._table, self._scales, self._has_cells = table, scales, has_cells
        self._figures = [c for c in table.having("amount", "rate") if not c.is_period]
        self._labels = {column: Label.of(column.name) for column in self._figures}
        headers = union(label_terms(column.name) for column in table.columns)
        grid = table.grid
        self._context = headers | union(around(grid.caption, table.title).scopes)
        naming = table.having("group", "id", "text")
        first_figure = min((column.index for column in self._figures), default=0)
        naming = [c for c in naming if c.role != "text" or c.index < first_figure]
        self._values = [_Values(column, headers) for column in naming]
        self._counted = union(label_terms(x.name) for x in table.having("id")) | label_terms(f"{table.name} rows records")
        self._when = self._times()
        self._rows = cache(self._rows)
        self._series = cache(self._series)

    def select(self, figure: Figure) -> Selection:
        options = [values.named_by(figure) for values in self._values]
        filters = [
            tuple((at, code) for at, code in enumerate(choice) if code is not None)
            for choice in islice(product(*options), MAX_FILTERS)
        ]
        periods, how = self._periods(figure), _aggregates(figure)
        named = Labels({column: label.terms for column, label in self._labels.items()}).named_by(figure)
        columns = [c for c in self._figures if c in named.best or not self._labels[c].terms]
        restricts = any(self._labels[c].terms & figure.own_terms for c in named.best)
        selection = Selection()
        for where in filters:
            for series in self._series(where, periods, how):
                column = series.column[1]
                if column and restricts and column not in columns:
                    selection.others.append(series)
                elif self._has_cells and not any(fact.formula for fact in series.facts):
                    selection.parts.append(series)
                else:
                    selection.subjects.append(series)
        return selection

    @cached_property
    def terms(self) -> Terms:
        return self._context | union(x.terms for values in self._values for x in values.labels)

    def _times(self) -> np.ndarray:
        """For each record, its `Period`."""
        when = np.zeros((len(self._table.records), 4), np.int32)
        for column in self._table.columns:
            if column.role in ("date", "group", "id", "text") or column.is_period:
                distinct = dict.fromkeys(column.labels)
                if column.role != "date" and len(distinct) > FEW_VALUES:
                    continue
                found = {x: _period(x, column) for x in distinct}
                if sum(map(any, found.values())) * 2 > len(found):
                    known = np.array([found[label] for label in column.labels], np.int32)
                    when = np.where(when == 0, known, when)
        return when

    def _periods(self, figure: Figure) -> tuple[Period | None, ...]:
        """Those to add up by. None stands for all time."""
        if not self._when.any():
            return (None,)
        named: list[Period | None] = [*(figure.periods or (*figure.periods_around[:4], None))]
        if len(figure.periods) > 1 and "change" not in figure.operations:
            named.append(_spanning(figure.periods))
        if figure.phrase.role == "from" or figure.operations & {"change", "comparison"}:
            said = (*figure.periods, *figure.baselines, *figure.periods_around[:4])
            named += [*said, *(earlier for period in said for earlier in _before(period))]
            if len(said) < 2:
                named += self._ends()
        return tuple(dict.fromkeys(named))

    def _ends(self) -> list[Period]:
        """The last two years or, within one, the first and the last two months or quarters."""
        spans = [Period(*map(int, span)) for span in np.unique(self._when[:, :3], axis=0) if span.any()]
        years = [*dict.fromkeys(Period(span.year) for span in spans)]
        return years[-2:] if len(years) > 1 else [spans[0], *spans[-2:]]

    def _rows(self, where: Filter, period: Period | None) -> np.ndarray:
        table = self._table
        by_status = any(self._values[at].column.is_status for at, _ in where)
        mask: Mask = ~table.duplicate if by_status else table.counted.copy()
        for at, code in where:
            mask &= self._values[at].codes == code
        if period:
            year, first, last, day = self._when.T
            if period.year:
                mask &= (year == period.year) | (year == 0)
            if period.first:
                mask &= ((first >= period.first) & (last <= period.last)) | (first == 0)
            if period.day:
                mask &= (day == period.day) | (day == 0)
        return np.flatnonzero(mask).astype(np.int32)

    def _series(
        self, where: Filter, periods: tuple[Period | None, ...], how: frozenset[str]
    ) -> list[Series]:
        values = [self._values[at].distinct[code] for at, code in where]
        terms = union(label_terms(value) for value in values)
        found: dict[object, Series] = {}
        for period in periods:
            rows = self._rows(where, period)
            if not len(rows):
                continue
            for column, name, fact in self._facts(rows, values, period, how):
                label = self._labels[column].terms if column in self._labels else label_terms(name) - {"count"} or self._counted
                key = (label, name, fact.number.currency, fact.is_change)
                own = (key, period is None)
                new = Series(terms | label, [], self._context, self, (self, where), (key, column))
                found.setdefault(own, new).facts.append(fact)
        wider = {where[:at] + where[at + 1 :] for at in range(len(where))} | ({()} if where else set())
        wholes = [x for each in sorted(wider) for x in self._series(each, periods, how)]
        if periods != (None,):
            years = tuple(dict.fromkeys(p and Period(p.year) for p in periods))
            wholes += self._series(where, (None,), how)
            wholes += self._series(where, years, how) if years != periods else []
        for series in found.values():
            series.wholes = [whole for whole in wholes if whole.column[0] == series.column[0]]
        return [*found.values()]

    def _facts(
        self, rows: np.ndarray, values: Sequence[str], period: Period | None, how: frozenset[str]
    ) -> Iterator[tuple[Column | None, str, Fact]]:
        scope = ", ".join([*values, *([_shown(period)] if period else [])])
        where = f"{self._table.title}, {len(rows):,} rows" + (f" ({scope})" if scope else "")
        periods = (period,) if period else ()
        if len(rows) > 1:
            yield None, "count", Fact(Number(len(rows)), scope or "all rows", where, periods, "count")
        for each in self._values:
            if "count" in how and 1 < (count := len(np.unique(each.codes[rows]))) < len(rows):
                formula = f"count of distinct {each.column.name}"
                yield None, each.column.name, Fact(Number(count), scope, where, periods, formula)
        for column in self._figures:
            label = self._labels[column]
            about = ", ".join(filter(None, [scope, column.name]))
            for currency, own in self._by_currency(column, rows):
                for name, value, row in self._aggregated(column, own, how):
                    number = Number(value, min(column.step, 1 if name == "sum" else 0.01), column.scale or 1, column.unit, currency)
                    cell = row is not None and self._table.grid.address(self._table.records[row].line, column.index)
                    yield column, name, Fact(
                        number,
                        about,
                        cell or where.replace(f"{len(rows):,} rows", f"{len(own):,} rows"),
                        tuple(p.within(period or p) for p in label.periods) or periods,
                        "" if cell else f"{name} of {column.name}",
                        is_change=is_change(column.name),
                        role="from" if words.EARLIER.search(column.name) else "",
                        other_scales=frozenset() if column.scale else self._scales,
                    )

    def _by_currency(self, column: Column, rows: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        rows = rows[~np.isnan(column.values[rows])]
        for currency, mask in self._currencies[column].items():
            if len(own := rows[mask[rows]]):
                yield currency, own

    @cached_property
    def _currencies(self) -> dict[Column, dict[str, Mask]]:
        found: defaultdict[Column, dict[str, Mask]] = defaultdict(dict)
        for column in self._figures:
            each = np.array(column.currencies)
            found[column] = {currency: each == currency for currency in sorted(set(column.currencies))}
        return found

    def _aggregated(
        self, column: Column, rows: np.ndarray, how: frozenset[str]
    ) -> Iterator[tuple[str, float, int | None]]:
        """With the record that states it, if one does."""
        values: Floats = column.values[rows]
        if len(rows) == 1 or (column.role == "rate" and values.min() == values.max()):
            yield "sum", float(values[0]), int(rows[0])
            return
        if column.role == "amount":
            yield "sum", float(values.sum()), None
        if "average" in how:
            yield "average", float(values.mean()), None
            if column.role == "amount":
                for name, count in self._counts(rows):
                    yield f"average by {name}", float(values.sum()) / count, None
        if "median" in how:
            yield "median", float(np.median(values)), None
        if "extreme" in how:
            for name, at in (("largest", values.argmax()), ("smallest", values.argmin())):
                yield name, float(values[at]), int(rows[at])

    def _counts(self, rows: np.ndarray) -> Iterator[tuple[str, int]]:
        year, first, _, day = self._when[rows].T
        keys = {"month": year * 13 + first, "day": (year * 13 + first) * 32 + day}
        keys |= {x.column.name: x.codes[rows] for x in self._values if x.column.role == "group"}
        for name, key in keys.items():
            if 1 < (count := len(np.unique(key))) < len(rows):
                yield name, count


def _aggregates(figure: Figure) -> frozenset[str]:
    how = {"average"} if figure.operations & {"average", "ratio"} else set[str]()
    if figure.number._replace(value=0) == Number(0):
        how.add("count")
    if re.search("median|中位", figure.context, re.IGNORECASE):
        how.add("median")
    return frozenset(how | (figure.operations & {"extreme"}))


def _period(label: str, column: Column) -> Period:
    if column.role == "date" and label:
        year, month, day = [*map(int, label[:10].split("-")), 0][:3]
        return Period(year, month, month, day)
    if column.is_period and label.isdecimal() and 1 <= int(label) <= 12:
        months = re.search("month|月", column.name, re.IGNORECASE)
        return Period(0, int(label), int(label)) if months else Period()
    return next(iter(Label.of(label).periods), Period())


def _before(period: Period) -> list[Period]:
    """The one just before it, and the same a year earlier."""
    year, first, last, day = period
    earlier = [period._replace(year=year - 1)] if year else []
    if first and not day:
        length = last - first + 1
        wraps = first <= length
        shift = 12 * wraps - length
        earlier.append(Period(year and year - wraps, first + shift, last + shift))
    return earlier


def _spanning(periods: Sequence[Period]) -> Period:
    """"January to March"."""
    first, last = min(periods), max(periods)
    return Period(first.year, first.first, last.last) if first.year == last.year else first


def _shown(period: Period) -> str:
    year, first, last, day = period
    months = f"months {first}–{last}" if first != last else f"month {first}" if first else ""
    return " ".join(filter(None, [str(year or ""), months, f"day {day}" if day else ""]))
