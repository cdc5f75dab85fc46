"""A column's cells, read as numbers, dates or words. Each distinct cell is read once."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, repeat, zip_longest
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from surefoot.tables import vocabulary
from surefoot.tables.date_columns import is_date, read_dates, serial_date
from surefoot.tables.grids import Grid, Row, is_nothing
from surefoot.text.numbers import Number, has_decimal_comma, parse_number

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]
T = TypeVar("T")

SAMPLE = 400

# 3月 and 5号 name a month and a number, and measure nothing.
_WITH_UNIT = re.compile(
    r"[-−]?\d[\d,.]*( ?[^\W\d年月日号期级楼层班]{1,8}[²³]?(?:/\w{1,4})?)(?<!\d[A-Z])"
)
_EITHER_WAY = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")


@dataclass(frozen=True)
class Cells:
    name: str
    kind: Literal["number", "date", "words"]
    distinct: list[str]
    codes: Indexes
    """For each row, its cell's place in `distinct`."""
    values: Floats
    """For each row. NaN where there is no number."""
    numbers: list[Number | None]
    """For each distinct cell, like `dates`."""
    dates: list[str]
    guessed: int | None = None
    """A distinct cell that could also be read another way."""

    def __len__(self) -> int:
        return len(self.codes)

    def only(self, rows: Mask) -> "Cells":
        return replace(self, codes=self.codes[rows], values=self.values[rows])

    def each(self, by_cell: Sequence[T]) -> list[T]:
        """For each row, from a list for each distinct cell."""
        return [by_cell[code] for code in self.codes.tolist()]

    def where(self, by_cell: Sequence[object]) -> Mask:
        return np.fromiter(map(bool, by_cell), np.bool_, len(by_cell))[self.codes]

    @cached_property
    def filled(self) -> Mask:
        return self.where(self.distinct)

    @cached_property
    def sample(self) -> list[str]:
        return [self.distinct[code] for code in _spaced(self.codes[self.filled])]

    @cached_property
    def sampled_numbers(self) -> list[Number]:
        codes = _spaced(self.codes[~np.isnan(self.values)])
        return [number for code in codes if (number := self.numbers[code])]

    @cached_property
    def step(self) -> float:
        """What the last digit of most of its numbers counts, or of the finer ones if they vary."""
        steps = sorted(number.step * number.scale for number in self.sampled_numbers)
        return steps[len(steps) // 4] if steps else 1.0

    @cached_property
    def labels(self) -> list[str]:
        """For each row: its date, or one spelling of its cell: "North", or else the commonest."""
        if self.kind != "words":
            return self.each(self.dates if self.kind == "date" else self.distinct)
        keys = [_spelling_key(cell) for cell in self.distinct]
        if len(set(keys)) == len(keys):
            return self.each(self.distinct)
        counts = np.bincount(self.codes, minlength=len(self.distinct))
        capitalised = [cell[:1].isupper() and not cell.isupper() for cell in self.distinct]
        usual: dict[str, str] = {}
        for code in np.lexsort((-counts, np.logical_not(capitalised))).tolist():
            usual.setdefault(keys[code], self.distinct[code])
        return self.each([usual[key] for key in keys])

    @cached_property
    def tally(self) -> Counter[str]:
        """How often each label occurs."""
        tally = Counter(self.labels)
        del tally[""]
        return tally


def read_columns(grid: Grid, rows: Sequence[Row]) -> list[Cells]:
    some_rows = rows[:: len(rows) // SAMPLE + 1]
    figures = (cell for row in some_rows for cell in row.cells if not is_date(cell))
    comma = has_decimal_comma("\n".join(figures))
    transposed = zip_longest(*(row.cells for row in rows), fillvalue="")
    cells = [*transposed, *repeat(("",) * len(rows), len(grid.columns))]
    columns = [_read(name, each, comma) for name, each in zip(grid.columns, cells, strict=False)]
    for at, exact in grid.source.exact_numbers(grid.lines).items():
        if at < len(columns) and columns[at].kind == "number":
            columns[at] = _unrounded(columns[at], [exact.get(row.line, np.nan) for row in rows])
    return columns


def factorised(items: Sequence[T]) -> tuple[list[T], Indexes]:
    """The distinct items in order of appearance, and the place of each item among them."""
    places = {item: at for at, item in enumerate(dict.fromkeys(items))}
    return [*places], np.fromiter(map(places.__getitem__, items), np.intp, len(items))


def words_column(name: str, cells: Sequence[str]) -> Cells:
    distinct, codes = factorised(cells)
    nothing = np.full(len(cells), np.nan)
    return Cells(name, "words", distinct, codes, nothing, [None] * len(distinct), [])


def _read(name: str, cells: Sequence[str], comma_elsewhere: bool) -> Cells:
    column = words_column(name, cells)
    distinct, codes = column.distinct, column.codes
    sample = [cell for cell in column.sample if not is_nothing(cell)]
    dates = [cell for cell in sample if is_date(cell)]
    # Some amounts and ids look like 20240131, but not all of a column's.
    if len(dates) * 2 > len(sample) and not any(c.isdigit() for c in {*sample} - {*dates}):
        iso, guessed = read_dates(distinct)
        return replace(column, kind="date", dates=iso, guessed=guessed)
    if sample and vocabulary.DATE.are_in(name) and all(map(serial_date, sample)):
        return replace(column, kind="date", dates=[*map(serial_date, distinct)])
    if not _are_numbers(sample):
        if not (unit := _shared_unit(sample)):
            return column
        distinct = [cell.removesuffix(unit) for cell in distinct]

    marked = [cell for cell in distinct if "." in cell or "," in cell]
    telling = (_number_mark(cell) for cell in marked if not _EITHER_WAY.fullmatch(cell))
    marks = Counter(islice(filter(None, telling), SAMPLE))
    comma = (
        marks[","] > marks["."]
        if marks
        else comma_elsewhere or has_decimal_comma("\n".join(sample))
    )
    numbers = [parse_number(cell, decimal_comma=comma) for cell in distinct]
    values = np.array([number.amount if number else np.nan for number in numbers])[codes]
    pointed = (
        at for at, cell in enumerate(distinct) if "." in cell and _EITHER_WAY.fullmatch(cell)
    )
    guessed = None if marks or comma else next(pointed, None)
    return replace(column, kind="number", numbers=numbers, values=values, guessed=guessed)


def _are_numbers(sample: Sequence[str]) -> bool:
    return bool(sample) and sum(parse_number(x) is not None for x in sample) * 2 >= len(sample)


def _shared_unit(sample: Sequence[str]) -> str:
    """As in "12 kg". Cells in several units are not added up."""
    found = [_WITH_UNIT.fullmatch(cell) for cell in sample if not parse_number(cell)]
    units = {each[1] if each else "" for each in found}
    return units.pop() if len(units) == 1 else ""


def _unrounded(column: Cells, stored: list[float]) -> Cells:
    """A spreadsheet adds up what it stores, and not what it shows."""
    scales = np.array([number.scale if number else np.nan for number in column.numbers])
    exact = np.array(stored) * scales[column.codes]
    return replace(column, values=np.where(np.isnan(exact), column.values, exact))


def _number_mark(cell: str) -> str:
    """The decimal mark of whoever wrote this number."""
    marks = re.findall(r"[.,](?=\d)", cell)
    if not marks or not parse_number(cell):
        return ""
    groups_thousands = len(marks) > 1 and marks[0] == marks[-1]
    return {".": ",", ",": "."}[marks[-1]] if groups_thousands else marks[-1]


def _spelling_key(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().replace(" ", "").rstrip(".。,;")


def _spaced(codes: Indexes) -> list[int]:
    return codes[:: len(codes) // SAMPLE + 1].tolist()
