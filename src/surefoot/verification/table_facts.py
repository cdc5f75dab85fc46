"""What a short table states, cell by cell."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from surefoot.tables.table import Table
from surefoot.tables.vocabulary import TOTAL
from surefoot.text.language import is_chinese
from surefoot.text.numbers import named_currency, stated_scale
from surefoot.verification import vocabulary
from surefoot.verification.cells import Cell
from surefoot.verification.facts import Fact, Selection, Series
from surefoot.verification.figures import Figure, around
from surefoot.verification.measures import measure_of
from surefoot.verification.naming import Labels
from surefoot.verification.terms import Terms, implied_by, operations, union

MAX_FRACTION = 2


class RowKey(NamedTuple):
    label: Terms
    section: Terms


class ColumnKey(NamedTuple):
    label: Terms
    kind: tuple[object, ...]
    """Amounts, percentages and changes are named apart, since "revenue" also names its growth."""
    currency: str


class TableFacts:
    def __init__(self, table: Table, cells: Sequence[Cell], scales: Collection[float]) -> None:
        """`scales` are those that the sources speak in, for a table that states none."""
        self.table, grid = table, table.grid
        self._is_list = bool(table.having("amount"))
        labels = [grid.caption, *grid.columns, *(cell.row.text for cell in cells[:50])]
        self._is_chinese = is_chinese(" ".join(labels))
        self._series: dict[RowKey, dict[ColumnKey, Series]] = {}
        self._totals: dict[RowKey, None] = {}
        self._by_time: dict[RowKey, None] = {}
        context = union(around(grid.caption, grid.columns[0], table.title).scopes)
        total_lines, units = {row.line for row in table.total_rows}, _Units(table, cells, scales)
        for cell in cells:
            row = RowKey(cell.row.terms or cell.section.terms, cell.section.terms)
            if cell.line in total_lines or not cell.row.text or TOTAL.are_in(cell.row.text):
                self._totals[row] = None
            elif not row.label:
                self._by_time[row] = None
            column = _column_key(cell)
            terms = row.label | column.label | (cell.figure.scopes[0] if cell.has_words else set())
            new = Series(
                terms,
                [],
                row.section | context,
                table,
                (self, row),
                (self, column),
                label=f"{cell.row.text}, {cell.column.text}",
            )
            series = self._series.setdefault(row, {}).setdefault(column, new)
            series.is_whole |= cell.line in total_lines
            series.facts.append(units.fact(cell, grid.address(cell.line, cell.index)))
        self._rows = Labels({row: row.label for row in self._series})
        self._columns = [*dict.fromkeys(key for row in self._series.values() for key in row)]
        self._link_totals()

    @cached_property
    def series(self) -> list[Series]:
        return self._at(self._series, self._columns)

    @cached_property
    def terms(self) -> Terms:
        return union(series.terms | series.context for series in self.series)

    def select(self, figure: Figure) -> Selection:
        named = self._rows.named_by(figure)
        in_full = [row for row in named.whole if row.label <= figure.subject_terms]
        wants_total = "total" in figure.operations and not in_full
        # "Total fees" fits "Audit fees" and "Tax fees" alike, and means neither.
        vague = set(named.tied if self._totals and wants_total else ())
        rows = [row for row in self._by_section(named.best, figure) if row not in vague]
        if not named.is_subject or named.tied or wants_total:
            rows += [*self._by_section([*self._totals], figure), *self._by_time]
        rows += [row for row in in_full if row.section and row.section <= figure.own_terms]
        if len(self._series) == 1:
            rows = [*self._series]
        said, implied = figure.near_terms, implied_by(figure.phrase.text)
        in_section = [row for row in self._series if row.section and row.section <= said]
        money = [row for row in self._series if row.label & implied]
        related = [*named.whole, *named.tied, *money, *self._totals]

        columns, column_is_named = self._named_columns(figure)
        # "Revenue was 5" is about the whole of a list, whichever of its rows has a 5.
        any_row = not (named.is_subject or wants_total or (self._is_list and column_is_named))
        unnamed = self._at(self._series, columns) if any_row else []
        return Selection(
            subjects=self._at(rows, columns),
            parts=[] if named.whole else self._at([*in_section, *named.tied, *money], columns),
            others=[*self._at(related, columns), *self._at(rows, self._columns)],
            unnamed=unnamed if is_chinese(figure.context) == self._is_chinese else self.series,
        )

    def _named_columns(self, figure: Figure) -> tuple[list[ColumnKey], bool]:
        found: list[ColumnKey] = []
        any_named, in_a_list = False, self._rows.continues_a_list(figure)
        money = [key for key in self._columns if key.currency]
        for kind in dict.fromkeys(key.kind for key in self._columns):
            alike = {key: key.label for key in self._columns if key.kind == kind}
            if figure.number.currency and alike.keys() & money:
                alike = {key: key.label for key in alike if key.currency or not key.label}
            named = Labels(alike).named_closely_by(figure, in_a_list=in_a_list)
            any_named |= bool(named)
            found += [*named, *(key for key in alike if not key.label)] if named else alike
        return found, any_named

    def _by_section(self, rows: list[RowKey], figure: Figure) -> list[RowKey]:
        """Of rows with one label, those in the section that the words name."""
        kept: list[RowKey] = []
        for label in dict.fromkeys(row.label for row in rows):
            alike = {row: row.section for row in rows if row.label == label}
            kept += (len(alike) > 1 and Labels(alike).named_by(figure).best) or alike
        return kept

    def _at(self, rows: Iterable[RowKey], columns: Collection[ColumnKey]) -> list[Series]:
        found = (self._series[row].get(key) for row in dict.fromkeys(rows) for key in columns)
        return [*dict.fromkeys(filter(None, found))]

    def _link_totals(self) -> None:
        """A cell is part of the next total under it, of the last, and of its own row's."""
        below = [*self._totals][-1:]
        for row, cells in reversed(self._series.items()):
            for column, series in cells.items():
                across = self._at([row], [column._replace(label=frozenset())])
                series.wholes = [
                    x for x in (*self._at(below, [column]), *across) if x is not series
                ]
            if row in self._totals:
                below = [row, *below[-1:]]


class _Units:
    """What a table says once, and means for many cells."""

    def __init__(self, table: Table, cells: Sequence[Cell], spoken: Collection[float]) -> None:
        headings = "\n".join([table.grid.caption, *table.grid.columns])
        numbers = [cell.figure.number for cell in cells]
        is_stated = stated_scale(headings) or any(number.scale != 1 for number in numbers)
        self._other_scales = frozenset(() if is_stated else spoken)
        self._has_exceptions = bool(re.search("except|除", headings, re.IGNORECASE))
        self._currency = named_currency(" ".join([headings, *(x.currency for x in numbers)]))
        self._all_percent = bool(re.search("(?<!except )percent", headings, re.IGNORECASE))
        self._percent_columns = {x.index for x in cells if "%" in x.figure.text and not x.is_change}

    def fact(self, cell: Cell, where: str) -> Fact:
        figure, number = cell.figure, cell.figure.number
        about = ", ".join(filter(None, [cell.row.text, cell.column.text]))
        falls = number.value < 0 or (
            vocabulary.DOWN.search(about) and not vocabulary.UP.search(about)
        )
        direction = figure.phrase.direction or (-1 if falls else 1)
        in_money = number.currency in ("$", "¥") or (number.scale > 1 and not number.currency)
        if self._currency and in_money and "share" not in about.lower():
            number = number._replace(currency=self._currency)
        is_bare = not (number.unit or number.currency or cell.has_words)
        # "In thousands, except per share": a price has decimals, and a count of shares says so.
        excepted = self._has_exceptions and (number.step < 1 or "share" in about.lower())
        scales = frozenset([1.0]) if excepted else self._other_scales
        in_percent = self._all_percent or cell.index in self._percent_columns
        labelled = measure_of(cell.column.text) or measure_of(cell.row.text)
        return Fact(
            number,
            about,
            where,
            figure.periods,
            is_change=cell.is_change or (None if "change" in operations(about) else False),
            direction=direction if cell.is_change and number.value else 0,
            role="from" if figure.phrase.role == "from" else "",
            measure=figure.mention.measure or (labelled if is_bare else ""),
            days=figure.mention.days,
            is_cell=True,
            other_scales=frozenset() if number.unit else scales,
            may_be_percent=is_bare and (in_percent or abs(number.value) <= MAX_FRACTION),
        )


def _column_key(cell: Cell) -> ColumnKey:
    figure = cell.figure
    currency = "" if cell.is_change else named_currency(cell.column.text)
    kind = (bool(figure.mention.days), bool(figure.number.unit), cell.is_change)
    return ColumnKey(cell.column.terms, kind, currency)
