"""A file's tables, cleaned: their records, what each column is for, and what totals may count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import PurePath

import numpy as np

from surefoot.attachments.source import Source
from surefoot.tables.caveats import (
    Caveat,
    FilledDown,
    GuessedDateOrder,
    GuessedDecimalMark,
    MixedCurrencies,
    NotNumbers,
    OwnTotals,
    Statement,
)
from surefoot.tables.cells import Cells, Floats, Mask, read_columns, words_column
from surefoot.tables.counting import cancellations, duplicates, status_columns
from surefoot.tables.currencies import currencies_of, currency_column, is_money
from surefoot.tables.grids import Grid, Row, find_grids, is_nothing
from surefoot.tables.roles import (
    Role,
    has_keys,
    is_period,
    is_statement,
    role_alone,
    roles_of,
    unit_of,
)
from surefoot.tables.sql_names import sql_names
from surefoot.tables.total_rows import TotalRows, find_total_rows, raw_totals, wrong_totals
from surefoot.text.language import is_chinese
from surefoot.text.numbers import Unit, named_currency, stated_scale

MAX_CAPTION_CHARS = 100
"""A longer line above a table is prose, whose currency and scale may be another figure's."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    index: int
    """In the grid. The last column may be made of the section headings, and then has index 0."""
    role: Role
    """An amount may be summed. A rate is any other number. A group has few values."""
    labels: Sequence[str]
    """For each record: one spelling for `north ` and `North`, an ISO date, or a number's cell."""
    values: Floats
    """For each record, or NaN. A cell's own scale (1.2万) is applied, and `scale` is not."""
    unit: Unit
    scale: float | None
    """What the heading or the caption states."""
    currencies: Sequence[str]
    """For each record, or ""."""
    step: float = 1
    """What the last digit that its cells show counts."""
    is_status: bool = False
    is_period: bool = False
    """A rate that holds years, or numbers of months or weeks."""


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    """For SQL, from the names of the file and the sheet."""
    grid: Grid
    records: list[Row]
    """Without title, section, repeated header and total rows."""
    total_rows: list[Row]
    columns: list[Column]
    counted: Mask
    """For each record, whether totals include it: it is neither a duplicate nor cancelled."""
    caveats: list[Caveat]
    duplicate: Mask
    is_statement: bool = False
    """Its rows are different measures. All of them are records, and no column is an amount."""

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [self.grid.source.name, self.grid.place]))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.records), len(self.grid.columns)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]


def tables_of(source: Source) -> list[Table]:
    grids = find_grids(source)
    stem = PurePath(source.name).stem
    several = len({grid.place for grid in grids}) > 1
    places = (grid.place.removeprefix("sheet ") if several else "" for grid in grids)
    names = sql_names([f"{stem} {place}" for place in places], "t")
    return [*map(_cleaned, grids, names)]


def _cleaned(grid: Grid, name: str) -> Table:
    rows, sections = _body(grid)
    opens = np.array([at > 0 and sections[at - 1] != each for at, each in enumerate(sections)])
    every_row = read_columns(grid, rows)
    if not any(grid.columns):
        return _as_it_stands(grid, name, rows, every_row)
    is_label = [c.kind != "number" or role_alone(c) == "id" or is_period(c) for c in every_row]
    figures = [c for c, label in zip(every_row, is_label, strict=True) if not label]
    summable = [column for column in figures if role_alone(column) == "amount"] or figures
    totals = find_total_rows([*compress(every_row, is_label)], summable, opens)

    cells, caveats = _filled_down([column.only(~totals.rows) for column in every_row])
    roles = roles_of(cells)
    if statement := is_statement(every_row, roles, totals):
        totals = TotalRows.none(len(rows))
        cells, caveats = every_row, [Statement()]
        roles: list[Role] = ["rate" if role == "amount" else role for role in roles]
    if len(set(headings := [*compress(sections, ~totals.rows)])) > 1:
        cells = [*cells, words_column("分组" if is_chinese(headings[-1]) else "Section", headings)]
        roles.append("group")

    statuses = [] if statement else status_columns(cells)
    amounts = [column for column, role in zip(cells, roles, strict=True) if role == "amount"]
    duplicate, on_duplicates = duplicates(cells, roles)
    cancelled, on_statuses = cancellations([cells[at] for at in statuses], amounts, ~duplicate)
    counted = ~duplicate & ~cancelled
    columns, on_columns = _columns(grid, cells, roles, statuses)
    caveats = [*on_duplicates, *on_statuses, *on_columns, *caveats]
    if totals.rows.any():
        caveats.append(OwnTotals(int(totals.rows.sum())))
        for column in (column for column in columns if column.role == "amount"):
            selections = [*_selections(column, duplicate, cancelled)]
            stated = every_row[column.index]
            caveats += [*wrong_totals(stated, totals, opens, selections)][:2]
            caveats += [*raw_totals(stated, totals, selections, _by_currency(column, counted))][-1:]
    records, total_rows = [*compress(rows, ~totals.rows)], [*compress(rows, totals.rows)]
    return Table(name, grid, records, total_rows, columns, counted, caveats, duplicate, statement)


def _as_it_stands(grid: Grid, name: str, rows: list[Row], cells: list[Cells]) -> Table:
    """With no column names, nothing can be totalled or said of it. Its cells can still be cited."""
    columns, _ = _columns(grid, cells, roles_of(cells), [])
    counted = np.ones(len(rows), np.bool_)
    return Table(name, grid, rows, [], columns, counted, [], ~counted)


def _body(grid: Grid) -> tuple[list[Row], list[str]]:
    """The rows that are neither headings nor the header again, and the heading over each."""
    header = [row.cells for row in grid.header]
    rows, sections, section = [], [], ""
    for row in grid.rows:
        if len(row.cells) == 1:
            section = row.cells[0].rstrip(":：")
        elif row.cells not in header:
            rows.append(row)
            sections.append(section)
    # One stray line in a long table, such as a remark, does not head half of it.
    if not rows or not sections[0]:
        return rows or grid.rows, [""] * len(rows or grid.rows)
    return rows, sections


def _filled_down(columns: list[Cells]) -> tuple[list[Cells], list[Caveat]]:
    """A merged cell's text is in its first row alone. Such columns lead, and never repeat it."""
    caveats: list[Caveat] = []
    for at, column in enumerate(columns[:-1]):
        if column.kind == "number" and not is_period(column) and role_alone(column) != "id":
            break
        written = column.codes[column.filled]
        if column.filled[0] and 0 < column.filled.mean() <= 0.75 and np.diff(written).all():
            above = np.maximum.accumulate(np.arange(len(column)) * column.filled)
            columns[at] = replace(column, codes=column.codes[above], values=column.values[above])
            caveats.append(FilledDown(column.name))
        elif column.kind == "words" and role_alone(column) != "id":
            break
    return columns, caveats


def _columns(
    grid: Grid, cells: list[Cells], roles: list[Role], statuses: list[int]
) -> tuple[list[Column], list[Caveat]]:
    lines = [line for line in grid.caption.split("\n") if len(line) <= MAX_CAPTION_CHARS]
    # The corner of the header speaks for the whole table, as in "$ in millions".
    caption = "\n".join([*lines, cells[0].name if cells[0].kind == "words" else ""])
    figures = [c for c, role in zip(cells, roles, strict=True) if role in ("amount", "rate")]
    money = [c for c in figures if not unit_of(c) and not is_period(c) and is_money(c, figures)]
    by_row = currency_column(cells)
    columns: list[Column] = []
    caveats: list[Caveat] = []
    for at, (each, role) in enumerate(zip(cells, roles, strict=True)):
        index = at if at < len(grid.columns) else 0
        none = np.full(len(each), np.nan), "", None, [""] * len(each)
        column = Column(each.name, index, role, each.labels, *none, is_status=at in statuses)
        if role in ("amount", "rate"):
            shares = any(each is other for other in money)
            stated = named_currency(each.name)
            # "Amount (USD)" beside another amount and a currency column is that amount, converted.
            its_rows = by_row if shares and not (stated and len(money) > 1) else None
            stated = stated or (named_currency(caption) if shares else "")
            currencies, assumed = currencies_of(each, its_rows, stated, ledger=has_keys(roles))
            column = replace(
                column,
                values=np.where(_has_a_unit(each), np.nan, each.values)
                if role == "amount"
                else each.values,
                unit=unit_of(each),
                scale=stated_scale(each.name) or (stated_scale(caption) if shares else None),
                currencies=currencies,
                step=each.step,
                is_period=is_period(each),
            )
            caveats += assumed if role == "amount" else []
        columns.append(column)
        caveats += _doubts(grid, each, column)
    return columns, caveats


def _has_a_unit(cells: Cells) -> Mask:
    return cells.where([number and number.unit for number in cells.numbers])


def _doubts(grid: Grid, cells: Cells, column: Column) -> Iterator[Caveat]:
    if cells.guessed is not None:
        cell = cells.distinct[cells.guessed]
        if column.role == "date":
            yield GuessedDateOrder(column.name, cell, cells.dates[cells.guessed])
        elif column.role == "amount" and not grid.place.startswith("sheet "):
            yield GuessedDecimalMark(column.name, cell)
    if column.role == "amount":
        numbered = ~np.isnan(column.values)
        if len(used := dict.fromkeys(compress(column.currencies, numbered))) > 1:
            yield MixedCurrencies(column.name, tuple(each or "?" for each in used))
        if odd := [cell for cell in compress(column.labels, ~numbered) if not is_nothing(cell)]:
            yield NotNumbers(len(odd), column.name, tuple(dict.fromkeys(odd)))


def _selections(column: Column, duplicate: Mask, cancelled: Mask) -> Iterator[Mask]:
    """The records that the table's author may have meant to add up, all of them first."""
    for rows in (np.ones_like(duplicate), ~duplicate, ~cancelled, ~duplicate & ~cancelled):
        yield rows
        yield from _by_currency(column, rows).values()


def _by_currency(column: Column, rows: Mask) -> dict[str, Mask]:
    """The commonest first."""
    currencies = np.array(column.currencies)
    used = Counter(compress(column.currencies, rows & ~np.isnan(column.values)))
    return {each: rows & (currencies == each) for each, _ in used.most_common()}
