"""The cleaned tables as SQL sees them, laid out so that the obvious query is the right one.

A table has only the records that totals count, and its `_all` twin has the rest too. A column in
several currencies becomes one for each, so `sum(amount)` fails rather than add yen to dollars.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Literal

import numpy as np

from surefoot.tables.cells import Mask
from surefoot.tables.sql_names import sql_names
from surefoot.tables.summary import measures_of
from surefoot.tables.table import Column, Table

_SIGNS = {"$": "dollars", "¥": "yen_or_yuan", "": "no_currency"}


@dataclass(frozen=True, eq=False)
class SqlColumn:
    name: str
    type: Literal["DOUBLE", "DATE", "VARCHAR"]
    column: Column
    currency: str = ""

    def cells(self, rows: Mask) -> list[str]:
        """As text, with "" for NULL."""
        if self.type == "DOUBLE":
            return [repr(x) if x == x else "" for x in self.column.values[rows].tolist()]
        labels = compress(self.column.labels, rows.tolist())
        return [x and f"{x}-01"[:10] for x in labels] if self.type == "DATE" else [*labels]


@dataclass(frozen=True, eq=False)
class SqlTable:
    name: str
    table: Table
    whole: bool = False
    """With the duplicate and cancelled records."""

    @property
    def rows(self) -> Mask:
        return self.table.counted | self.whole

    @cached_property
    def columns(self) -> list[SqlColumn]:
        columns = [each for column in self.table.columns for each in _sql_columns(column)]
        if self.whole:
            why = np.select(
                [self.table.duplicate, self.table.counted], ["duplicate", ""], "cancelled"
            )
            left_out = replace(
                columns[0].column, name="left out", role="group", labels=why.tolist()
            )
            columns.append(SqlColumn("left_out", "VARCHAR", left_out))
        names = sql_names((column.name for column in columns), "c")
        return [replace(column, name=name) for column, name in zip(columns, names, strict=True)]


def schema_of(tables: Sequence[Table]) -> list[SqlTable]:
    every = [SqlTable(table.name, table) for table in tables]
    every += [SqlTable(f"{t.name}_all", t, whole=True) for t in tables if not t.counted.all()]
    names = sql_names((each.name for each in every), "t")
    return [replace(each, name=name) for each, name in zip(every, names, strict=True)]


def _sql_columns(column: Column) -> Iterator[SqlColumn]:
    name = column.name or f"column {column.index + 1}"
    if column.role not in ("amount", "rate"):
        yield SqlColumn(name, "DATE" if column.role == "date" else "VARCHAR", column)
    elif len(measures := measures_of(column)) < 2:
        yield SqlColumn(name, "DOUBLE", column, measures[0].currency if measures else "")
    else:
        for _, currency, values in measures:
            own = replace(column, values=values)
            yield SqlColumn(f"{name} {_SIGNS.get(currency, currency)}", "DOUBLE", own, currency)
