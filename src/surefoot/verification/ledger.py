"""What follows from a table of records: totals, averages and counts, by group and by period."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from surefoot.tables.cells import Indexes, Mask, factorised
from surefoot.tables.table import Column, Table
from surefoot.text.dates import Period
from surefoot.text.numbers import Number
from surefoot.text.search import CJK
from surefoot.verification import vocabulary
from surefoot.verification.cells import Label, column_labels, is_change
from surefoot.verification.facts import Fact, Selection, Series
from surefoot.verification.figures import Figure, around
from surefoot.verification.measures import measure_of
from surefoot.verification.naming import Labels
from surefoot.verification.periods import bounds_a_month
from surefoot.verification.terms import Terms, label_terms, union
from surefoot.verification.timeline import FEW_VALUES, Timeline

MAX_FILTERS = 24
CACHED = 2000

_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]+")


class Grouping:
    """A column that tells records apart."""

    def __init__(self, column: Column, headers: Terms) -> None:
        self.column = column
        self.values, self.codes = factorised(column.labels)
        # Few values are named by their words, and many only as they are written.
        few = self.values if len(self.values) <= FEW_VALUES else []
        self.terms = [Label.of(value).terms for value in few]
        self.labels = Labels({code: x - headers or x for code, x in enumerate(self.terms)})

    def is_in(self, said: Terms) -> bool:
        return any(terms & said for terms in self.labels.terms.values())

    def named_by(self, figure: Figure) -> list[int | None]:
        """The codes of the values that it may be about. None stands for all of them."""
        if self.terms:
            named = self.labels.named_by(figure)
            if named.tied:
                return [None]
            return [*named.best] if named.is_subject else [*named.best, None]
        tokens = _TOKEN.findall(figure.context.casefold())
        phrases = (" ".join(tokens[at : at + n]) for at in range(len(tokens)) for n in range(1, 7))
        found = {self._spelled[x]: x for x in phrases if x in self._spelled}
        # Bare digits may be another figure, and no id.
        return [*found] if any(not x.isdecimal() for x in found.values()) else [*found, None]

    @cached_property
    def _spelled(self) -> dict[str, int]:
        return {" ".join(_TOKEN.findall(x.casefold())): code for code, x in enumerate(self.values)}


Filter = tuple[tuple[Grouping, int], ...]
"""The code of the value that each column must have."""


class Aggregate(NamedTuple):
    name: str
    value: float
    record: int | None = None
    """The one that states it, if any does."""


class Ledger:
    def __init__(self, table: Table, scales: frozenset[float], *, has_cells: bool) -> None:
        """With `has_cells`, what a single record states is found elsewhere."""
        self.table, self._scales, self._has_cells = table, scales, has_cells
        figures = [column for column in table.having("amount", "rate") if not column.is_period]
        self._labels = dict(zip(figures, column_labels([x.name for x in figures]), strict=True))
        self._columns = Labels({column: label.terms for column, label in self._labels.items()})
        headers = union(label_terms(column.name) for column in table.columns)
        self._context = headers | union(around(table.grid.caption, table.title).scopes)
        first = min((column.index for column in figures), default=0)
        naming = table.having("group", "id") + [c for c in table.having("text") if c.index < first]
        self._groupings = [Grouping(column, headers) for column in naming]
        self._timeline = Timeline(table)
        self._series = lru_cache(CACHED)(self._series)
        self._facts = lru_cache(CACHED)(self._facts)

    @cached_property
    def terms(self) -> Terms:
        return self._context | union(x for grouping in self._groupings for x in grouping.terms)

    def select(self, figure: Figure) -> Selection:
        in_own_words = [x for x in self._groupings if x.terms and x.is_in(figure.subject_terms)]
        # Once it names a group of its own, one that was named before may or may not still hold.
        choices = product(
            *(
                dict.fromkeys(
                    [
                        *[None] * bool(in_own_words and x.terms and x not in in_own_words),
                        *x.named_by(figure),
                    ]
                )
                for x in self._groupings
            )
        )
        periods, extras = self._timeline.periods_for(figure), _extras(figure)
        in_a_list = any(x.labels.continues_a_list(figure) for x in self._groupings)
        named = self._columns.named_closely_by(figure, in_a_list=in_a_list)
        selection = Selection()
        for codes in islice(choices, MAX_FILTERS):
            pairs = zip(self._groupings, codes, strict=True)
            where = tuple((grouping, code) for grouping, code in pairs if code is not None)
            selection.subjects += self._dates(figure, where)
            for column, series in (
                () if figure.mention.days else self._series(where, periods, extras)
            ):
                if named and column and self._labels[column].terms and column not in named:
                    selection.others.append(series)
                elif self._has_cells and not any(fact.formula for fact in series.facts):
                    selection.parts.append(series)
                else:
                    selection.subjects.append(series)
        return selection

    def _dates(self, figure: Figure, where: Filter) -> Iterator[Series]:
        """A date is in the source if one of the records that the words leave has it."""
        for column, day in product(self.table.having("date"), figure.mention.days):
            rows = self._rows(where, None) if where else np.arange(len(column.labels))
            # "From 1 January to 31 March" only spells out the months that it covers.
            iso = f"{day.year or ''}-{day.first:02}-"
            iso += "" if bounds_a_month(day) and not where else f"{day.day:02}"
            dates, codes = self._dates_of[column]
            on_it = np.array([iso in date for date in dates])[codes[rows]]
            for record in rows[on_it][:1]:
                fact = Fact(Number(0), column.name, self._cell(record, column), days=(day,))
                yield Series(label_terms(column.name), [fact], self._context, self.table)

    @cached_property
    def _dates_of(self) -> dict[Column, tuple[list[str], Indexes]]:
        return {column: factorised(column.labels) for column in self.table.having("date")}

    def _series(
        self, where: Filter, periods: tuple[Period | None, ...], extras: frozenset[str]
    ) -> list[tuple[Column | None, Series]]:
        terms = union(label_terms(grouping.values[code]) for grouping, code in where)
        found: dict[object, tuple[Column | None, Series]] = {}
        for period in periods:
            for column, name, fact in self._facts(where, period, extras):
                # Columns such as "Sales 2023" and "Sales 2024" make one series.
                label = self._labels[column].terms if column else label_terms(name)
                measure = (label, name, fact.number.currency, fact.is_change)
                new = Series(
                    terms | label,
                    [],
                    self._context,
                    self.table,
                    (self, where),
                    measure,
                    label=fact.about,
                    is_whole=not where,
                )
                found.setdefault((measure, period is None), (column, new))[1].facts.append(fact)
        wholes = [x for wider in _wider(where, periods) for _, x in self._series(*wider, extras)]
        for _, series in found.values():
            series.wholes = [whole for whole in wholes if whole.column == series.column]
        return [*found.values()]

    def _facts(
        self, where: Filter, period: Period | None, extras: frozenset[str]
    ) -> list[tuple[Column | None, str, Fact]]:
        """Each with its column, if it is no count, and the name of its aggregate."""
        rows = self._rows(where, period)
        scope = [grouping.values[code] for grouping, code in where] + [str(period)] * bool(period)
        periods = (period,) if period else ()
        found: list[tuple[Column | None, str, Fact]] = []
        for name, formula, count in self._counts(rows, extras) if len(rows) > 1 else ():
            about, place = ", ".join([*scope, name]), self._place(rows, scope)
            fact = Fact(Number(count), about, place, periods, formula, counts_rows=True)
            found.append((None, name, fact))
        for column, label in self._labels.items():
            for currency, own in self._by_currency(column, rows):
                for name, value, record in self._aggregates(column, own, extras):
                    step = column.step if name == "sum" else min(column.step, 0.01)
                    fact = Fact(
                        Number(value, step, column.scale or 1, column.unit, currency),
                        about=", ".join([*scope, column.name]),
                        where=self._place(own, scope)
                        if record is None
                        else self._cell(record, column),
                        periods=tuple(p.within(period or p) for p in label.periods) or periods,
                        formula=f"{name} of {column.name}" if record is None else "",
                        is_change=is_change(column.name),
                        role="from" if vocabulary.EARLIER.search(column.name) else "",
                        measure="" if currency or column.unit else measure_of(column.name),
                        is_cell=True,
                        other_scales=frozenset() if column.scale else self._scales,
                    )
                    found.append((column, name, fact))
        return found

    def _rows(self, where: Filter, period: Period | None) -> Indexes:
        """Cancelled ones count only for a figure that names a status or an id."""
        by_status = any(x.column.is_status or x.column.role == "id" for x, _ in where)
        mask: Mask = ~self.table.duplicate if by_status else self.table.counted
        for grouping, code in where:
            mask = mask & (grouping.codes == code)
        return np.flatnonzero(mask & self._timeline.during(period) if period else mask)

    def _place(self, rows: Indexes, scope: list[str]) -> str:
        within = f" ({', '.join(scope)})" if scope else ""
        return f"{self.table.title}, {len(rows):,} rows{within}"

    def _cell(self, record: int, column: Column) -> str:
        return self.table.grid.address(self.table.records[record].line, column.index)

    def _counts(self, rows: Indexes, extras: frozenset[str]) -> Iterator[tuple[str, str, int]]:
        """What is counted, how, and the count."""
        unique = (x.column.name for x in self._groupings if x.column.role != "group")
        yield " ".join([*unique, "rows"]), "count", len(rows)
        if "columns" in extras:
            yield "columns", "count of columns", self.table.shape[1]
        for grouping in self._groupings if "distinct" in extras else ():
            if 1 < (count := _distinct(grouping.codes[rows])) < len(rows):
                yield grouping.column.name, f"count of distinct {grouping.column.name}", count

    def _by_currency(self, column: Column, rows: Indexes) -> Iterator[tuple[str, Indexes]]:
        rows = rows[~np.isnan(column.values[rows])]
        currencies, codes = self._currencies[column]
        for code, currency in enumerate(currencies):
            if len(own := rows if len(currencies) == 1 else rows[codes[rows] == code]):
                yield currency, own

    @cached_property
    def _currencies(self) -> dict[Column, tuple[list[str], Indexes]]:
        return {column: factorised(column.currencies) for column in self._labels}

    def _aggregates(
        self, column: Column, rows: Indexes, extras: frozenset[str]
    ) -> Iterator[Aggregate]:
        values = column.values[rows]
        if len(rows) == 1 or (column.role == "rate" and values.min() == values.max()):
            yield Aggregate("sum", float(values[0]), int(rows[0]))
            return
        if column.role == "amount":
            yield Aggregate("sum", float(values.sum()))
        if "average" in extras:
            yield Aggregate("average", float(values.mean()))
            units = self._timeline.units(rows) if column.role == "amount" else {}
            for unit, keys in units.items():
                if 1 < keys < len(rows):
                    yield Aggregate(f"average by {unit}", float(values.sum()) / keys)
            for grouping in self._groupings if column.role == "amount" else ():
                if 1 < (keys := _distinct(grouping.codes[rows])) < len(rows):
                    yield Aggregate(
                        f"average by {grouping.column.name}", float(values.sum()) / keys
                    )
        if "median" in extras:
            yield Aggregate("median", float(np.median(values)))
        for name, pick in (("largest", np.argmax), ("smallest", np.argmin)):
            if name in extras:
                at = pick(values)
                yield Aggregate(name, float(values[at]), int(rows[at]))


def _extras(figure: Figure) -> frozenset[str]:
    """What to work out for it, besides sums and the number of rows."""
    words, is_median = figure.phrase.text, vocabulary.MEDIAN.search(figure.phrase.text)
    largest, smallest = vocabulary.LARGEST.search(words), vocabulary.SMALLEST.search(words)
    wanted = {
        "average": figure.operations & {"average", "ratio"} and not is_median,
        "median": is_median,
        "largest": "extreme" in figure.operations and (largest or not smallest),
        "smallest": "extreme" in figure.operations and (smallest or not largest),
        "columns": vocabulary.COLUMNS.search(words),
        "distinct": figure.number._replace(value=0) == Number(0),
    }
    return frozenset(name for name, is_wanted in wanted.items() if is_wanted)


def _wider(
    where: Filter, periods: tuple[Period | None, ...]
) -> Iterator[tuple[Filter, tuple[Period | None, ...]]]:
    """What these rows are a share of: those with a condition less, with none, or over more time."""
    fewer = [where[:at] + where[at + 1 :] for at in range(len(where))]
    fewer += [()] * (len(where) > 1)
    yield from ((each, periods) for each in fewer)
    years = tuple(dict.fromkeys(Period(p.year) if p and p.year else None for p in periods))
    yield from ((where, each) for each in dict.fromkeys([years, (None,)]) if each != periods)


def _distinct(codes: Indexes) -> int:
    return int(np.count_nonzero(np.bincount(codes)))
