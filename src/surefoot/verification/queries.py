"""What `query_table` gave. A result of some rows is about them only where a figure says so."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from surefoot.attachments.source import Source
from surefoot.tables.table import tables_of
from surefoot.text.numbers import Number
from surefoot.verification import vocabulary
from surefoot.verification.facts import Fact, Selection, Series
from surefoot.verification.figures import Figure
from surefoot.verification.mentions import mentions_in
from surefoot.verification.parsed import Parsed
from surefoot.verification.table_facts import TableFacts
from surefoot.verification.terms import Terms, label_terms

_VALUES = re.compile(r"(?:(?<![<>!])=|(?<!not )\b(?:i?like|in))[\s(]*((?:'[^']*'[\s,]*)+)", re.I)
_THRESHOLD = re.compile(r"(?:[<>]=?|\bbetween|\band)\s*(\d+(?:\.\d+)?)\b", re.IGNORECASE)
_DATE = re.compile(r"'\d{4}-\d\d|\b(?:month|quarter)\([^)]*\)\s*(?:[<>=]|in\b|between)", re.I)


class Query(NamedTuple):
    """Only the columns that derive from the files, each named by what it derives from."""

    sql: str
    files: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class QueryFacts:
    def __init__(self, query: Query, scales: frozenset[float]) -> None:
        self._query = query
        self._values = [*filter(None, map(label_terms, _VALUES.findall(query.sql)))]
        self._thresholds = {float(x) for x in _THRESHOLD.findall(query.sql)} - {0}
        # It is read as any table is, with a first column for a result that has no labels.
        lines = (f"| - | {' | '.join(row)} |" for row in (query.columns, *query.rows))
        source = Source(query.files, "\n".join(lines))
        cells = Parsed(source, ()).cells
        self._tables = [TableFacts(table, cells(table.grid), scales) for table in tables_of(source)]
        for series in self.series:
            series.facts = [self._worked_out(fact) for fact in series.facts]

    @cached_property
    def series(self) -> list[Series]:
        return [series for table in self._tables for series in table.series]

    @cached_property
    def terms(self) -> Terms:
        return label_terms(" ".join([*self._query.columns, self._query.sql]))

    def select(self, figure: Figure) -> Selection:
        found = Selection()
        if self._names_the_rows(figure):
            for table in self._tables:
                found += table.select(figure)
            if (size := abs(figure.number.amount)) in self._thresholds:
                found.subjects.append(Series(self.terms, [self._threshold(size)]))
        return found

    def _names_the_rows(self, figure: Figure) -> bool:
        """As "orders above 500 in the North" does, and "total revenue" does not."""
        sql, said = self._query.sql, frozenset[str]().union(*figure.scopes)
        amounts: Sequence[float] = [
            abs(x.number.amount) for x in mentions_in(figure.context).figures
        ]
        periods = (*figure.periods, *figure.periods_around)
        return (
            all(value & said for value in self._values)
            and self._thresholds <= {*amounts}
            and (bool(periods) or not _DATE.search(sql))
            and bool(vocabulary.MEDIAN.search(figure.context) or not vocabulary.MEDIAN.search(sql))
        )

    def _threshold(self, size: float) -> Fact:
        return self._worked_out(Fact(Number(size), "a query's condition", is_change=None))

    def _worked_out(self, fact: Fact) -> Fact:
        return replace(fact, formula=self._query.sql, where=self._query.files)
