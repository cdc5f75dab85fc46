"""What a short table states, cell by cell."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from surefoot.tables.table import Table
from surefoot.text.language import is_chinese
from surefoot.text.numbers import named_currency, stated_scale
from surefoot.verification import words
from surefoot.verification.cells import Cell
from surefoot.verification.facts import Fact, Selection, Series
from surefoot.verification.figures import Figure, around
from surefoot.verification.naming import Labels
from surefoot.verification.words import Terms, union

_TOTAL = re.compile(r"\b(?:sub)?totals?\b|^all\b|\boverall\b|合计|总计|小计|总额|全部", re.IGNORECASE)

RowKey = tuple[Terms, Terms]
"""The terms of its label and of its section's."""
ColumnKey = tuple[Terms, str]
"""Its terms, and the kind of its figures."""


class TableFacts:
    def __init__(self, table: Table, cells: Iterable[Cell], scales: Collection[float]) -> None:
        """`scales` are those that the sources speak in, for a table that states none."""
        grid = table.grid
        self._is_list = bool(table.having("amount"))
        self._series: dict[RowKey, dict[ColumnKey, Series]] = {}
        self._totals: dict[RowKey, None] = {}
        cells = list(cells)
        headings = "\n".join([grid.caption, *grid.columns])
        context = union(around(grid.caption, grid.columns[0], grid.source.name, grid.place).scopes)
        stated = {cell.figure.number.scale for cell in cells} | {stated_scale(headings) or 1}
        currencies = {cell.figure.number.currency for cell in cells} | {named_currency(headings)}
        self._currency = max(currencies, key=len) if len(currencies - {"", "$", "¥"}) < 2 else ""
        self._scales = frozenset(() if stated - {1} else scales)
        # A table may write the sign once for a column or a row, or once above it all.
        in_percent = [cell for cell in cells if "%" in cell.figure.text and not cell.is_change]
        self._percent_columns = {cell.index for cell in in_percent}
        self._all_percent = bool(re.search("(?<!except )percent", headings, re.IGNORECASE))
        self._has_exceptions = bool(re.search("except|除", headings, re.IGNORECASE))
        self._is_chinese = is_chinese(" ".join([headings, *(cell.row.text for cell in cells[:50])]))
        total_lines = {row.line for row in table.total_rows}
        for cell in cells:
            is_total = cell.line in total_lines or bool(_TOTAL.search(cell.row.text))
            row = (cell.row.terms or cell.section.terms, cell.section.terms)
            if is_total or not cell.row.text:
                self._totals[row] = None
            column = (cell.column.terms, _kind(cell))
            terms = row[0] | cell.column.terms | (cell.figure.scopes[0] if cell.in_prose else set())
            new = Series(terms, [], row[1] | context, self, (self, row), (self, column))
            series = self._series.setdefault(row, {}).setdefault(column, new)
            series.facts.append(self._fact(cell, grid.address(cell.line, cell.index)))
        self._rows = Labels({row: row[0] for row in self._series})
        self._columns = dict.fromkeys(key for row in self._series.values() for key in row)
        self._link_totals()

    @property
    def series(self) -> list[Series]:
        return [series for row in self._series.values() for series in row.values()]

    @cached_property
    def terms(self) -> Terms:
        return union(series.terms | series.context for series in self.series)

    def select(self, figure: Figure) -> Selection:
        named = self._rows.named_by(figure)
        columns, column_named = self._named_columns(figure)
        rows = self._by_section(named.best, figure)
        wants_total = "total" in figure.operations and not named.whole
        vague = named.tied if self._totals and wants_total else set[RowKey]()
        subjects = [row for row in rows if row not in vague]
        if not named.in_sentence or named.tied or wants_total:
            subjects += self._by_section([*self._totals], figure)
        if len(self._series) == 1:
            subjects = [*self._series]
        in_section = [row for row in self._series if row[1] and row[1] <= figure.near_terms and not named.whole]
        implied = words.implied(figure.phrase.text)
        others = [*named.whole, *vague, *(row for row in self._series if row[0] & implied)]
        open_ended = not named.in_sentence and not wants_total
        if self._is_list and column_named:
            open_ended = False  # "Revenue was 5" is about all the rows, whichever has a 5.
        if is_chinese(figure.context) != self._is_chinese:
            open_ended, columns = True, [*self._columns]
        return Selection(
            subjects=self._at(subjects, columns),
            parts=self._at(in_section, columns),
            others=[*self._at(others, columns), *self._at(subjects, self._columns)],
            unnamed=self._at(self._series, columns) if open_ended else [],
        )

    def _named_columns(self, figure: Figure) -> tuple[list[ColumnKey], bool]:
        """Those of each kind compete apart, since "revenue" also names its growth."""
        found: list[ColumnKey] = []
        any_named = False
        for kind in dict.fromkeys(kind for _, kind in self._columns):
            alike = {key: key[0] for key in self._columns if key[1] == kind}
            named = Labels(alike).named_by(figure)
            restricts = any(key[0] & figure.own_terms for key in named.best)
            any_named |= restricts
            unlabelled = [key for key in alike if not key[0]]
            found += [*named.best, *unlabelled] if restricts else alike
        return found, any_named

    def _by_section(self, rows: list[RowKey], figure: Figure) -> list[RowKey]:
        """Of rows with one label, those in the section that the words name."""
        kept: list[RowKey] = []
        for label in dict.fromkeys(label for label, _ in rows):
            alike = {row: row[1] for row in rows if row[0] == label}
            named = Labels(alike).named_by(figure) if len(alike) > 1 else None
            kept += named.best if named and named.best else alike
        return kept

    def _at(self, rows: Iterable[RowKey], columns: Collection[ColumnKey]) -> list[Series]:
        cells = (self._series[row].get(key) for row in dict.fromkeys(rows) for key in columns)
        return [*dict.fromkeys(filter(None, cells))]

    def _link_totals(self) -> None:
        """A row is part of the next total under it, of the last, and of its own row's."""
        below: list[RowKey] = [*self._totals][-1:]
        for row, cells in reversed(self._series.items()):
            for column, series in cells.items():
                across = [x for key, x in cells.items() if not key[0] and column[0] and key[1] == column[1]]
                series.wholes = [x for x in (*self._at(below, [column]), *across) if x is not series]
            if row in self._totals:
                below = [row, *below[-1:]]

    def _fact(self, cell: Cell, where: str) -> Fact:
        figure, number = cell.figure, cell.figure.number
        labels = f"{cell.row.text} {cell.column.text}"
        up, down = words.UP.search(labels), words.DOWN.search(labels)
        direction = figure.phrase.direction or (-1 if number.value < 0 or (down and not up) else 1)
        changes = cell.is_change or (None if "change" in words.operations(labels) else False)
        plain = not number.unit and not number.currency and not cell.in_prose
        if self._currency and number.currency in ("$", "¥"):
            number = replace_currency(number, self._currency)
        return Fact(
            number,
            about=", ".join(filter(None, [cell.row.text, cell.column.text])),
            where=where,
            periods=figure.periods,
            is_change=changes,
            direction=direction if cell.is_change and number.value else 0,
            role=figure.phrase.role if figure.phrase.role == "from" else "",
            measure=figure.mention.measure,
            days=figure.mention.days,
            other_scales=frozenset() if number.unit else self._scales or (frozenset([1]) if self._has_exceptions else frozenset()),
            may_be_percent=plain and (self._all_percent or cell.index in self._percent_columns or abs(number.value) <= 2),
        )


def replace_currency(number, currency):
    return number._replace(currency=currency)


def _kind(cell: Cell) -> str:
    number = cell.figure.number
    kind = "date" if cell.figure.mention.days else "percent" if number.unit else "amount"
    return f"{kind} change" if cell.is_change else f"{kind} {named_currency(cell.column.text)}"
