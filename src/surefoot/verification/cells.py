"""The figures in a table's cells, each with its row's and its column's label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from surefoot.tables.grids import Grid, Row, is_nothing
from surefoot.text.dates import Period
from surefoot.text.numbers import (
    Number,
    has_decimal_comma,
    named_currency,
    parse_number,
    stated_scale,
)
from surefoot.text.sentences import Sentence
from surefoot.verification import vocabulary
from surefoot.verification.figures import Figure, around, figures_in
from surefoot.verification.mentions import Mention, mentions_in
from surefoot.verification.phrases import Phrase
from surefoot.verification.terms import Terms, label_terms, operations

SAMPLE = 1000

_PERCENT_SIGN = re.compile(r"(?<!\d)[%％]|(?<![a-z])pct$", re.IGNORECASE | re.MULTILINE)
_POINTS = re.compile(r"\b(?:pp|pts|points)\b|百分点", re.IGNORECASE)
_UNSCALED = re.compile(r"\bper\b|\beps\b|price|每|单价", re.IGNORECASE)
_CHANGE = re.compile(
    r"chang|varian|\bvs\b|yoy|qoq|growth|differen|increase|decrease|[Δ∆±差]|变[化动]|[同环]比|增[长幅速减]",
    re.IGNORECASE,
)
_NUMBERS_ROWS = re.compile(
    r"#|no\.?|rank|序号|排名|(?:.*[ _])?(?:id|code)|.*[编单]号", re.IGNORECASE
)
_YEAR = re.compile(r"(?:19|20)\d\d")


class Label(NamedTuple):
    text: str = ""
    terms: Terms = frozenset()
    periods: tuple[Period, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Label":
        found = mentions_in(text)
        # Its numbers tell "1–90 days" from "91–180 days".
        numbers = " ".join(text[x.start : x.end] for x in found.figures if not x.days)
        return cls(text, label_terms(f"{found.words} {numbers}"), found.periods)


@dataclass(frozen=True)
class Cell:
    figure: Figure
    line: int
    index: int
    row: Label
    section: Label
    column: Label
    has_words: bool

    @property
    def is_change(self) -> bool:
        return is_change(self.column.text) or self.figure.phrase.role == "by"


def is_change(column: str) -> bool:
    return bool(_CHANGE.search(column))


def column_labels(names: Sequence[str]) -> list[Label]:
    """Where columns repeat for each period, "2023, restated" and "2024" are one thing."""
    labels = [Label.of(name) for name in names]
    by_period: defaultdict[tuple[Period, ...], list[int]] = defaultdict(list)
    for at, label in enumerate(labels):
        if len(label.periods) == 1 and not is_change(label.text):
            by_period[label.periods].append(at)
    if len({*map(len, by_period.values())}) == 1:
        for alike in zip(*by_period.values(), strict=True):
            common = frozenset.intersection(*(labels[at].terms for at in alike))
            for at in alike:
                labels[at] = labels[at]._replace(terms=common)
    return labels


class CellReader:
    def __init__(self, grid: Grid, *, decimal_comma: bool) -> None:
        self._grid = grid
        # A note such as "(in thousands)", in a header row of its own, is about every column.
        notes = [row.cells[-1] for row in grid.header if not any(row.cells[:-1])]
        scale_note = next(filter(stated_scale, notes), "")
        self._columns = column_labels([x.replace(scale_note, "").strip() for x in grid.columns])
        headings = [grid.columns[0], *notes, *reversed(grid.caption.split("\n"))]
        self._scale = next(filter(None, map(stated_scale, headings)), None)
        self._of_changes = any("change" in operations(heading) for heading in headings)
        self._around = around(*headings)
        self._baselines = tuple(period for column in self._columns for period in column.periods)
        rows = [row.cells for row in grid.rows[:SAMPLE] if len(row.cells) > 1]
        by_column = [[row[at] for row in rows if len(row) > at] for at in range(len(grid.columns))]
        self._commas = [decimal_comma or has_decimal_comma("\n".join(x)) for x in by_column]
        self._labelling = _labelling(grid.columns, by_column)

    def cells(self, lines: Sequence[str], starts: Sequence[int]) -> Iterator[Cell]:
        """`lines` are the source's, and `starts` their offsets in its text."""
        section, scale, names = Label(), self._scale, dict[int, str]()
        for row in self._grid.rows:
            if len(row.cells) == 1:
                heading = Label.of(row.cells[0])
                section = heading._replace(periods=heading.periods or section.periods)
                scale = stated_scale(heading.text) or scale
            # A merged cell's text is in its first row alone.
            own = {at: x for at, x in enumerate(row.cells[: self._width(row)]) if not is_nothing(x)}
            names = {at: text for at, text in names.items() if own and at < min(own)} | own
            label, line = Label.of(", ".join(names.values())), lines[row.line]
            for index, text, offset in _placed(row, line):
                column, start = self._columns[index], starts[row.line] + offset
                if number := self._number(text, index):
                    number = _headed(number, label.text, column.text, scale)
                    found = [_bare_figure(text, start, number, column.text)]
                else:
                    found = self._in_words(text, start, index)
                for figure in found:
                    figure = self._labelled(figure, line, label, section, column)
                    yield Cell(figure, row.line, index, label, section, column, not number)

    def _width(self, row: Row) -> int:
        """How many cells make its label. A model's row may have slipped to the right."""
        if not all(map(is_nothing, row.cells[: self._labelling])):
            return self._labelling
        return next((at for at, text in enumerate(row.cells) if parse_number(text)), 0)

    def _number(self, text: str, index: int) -> Number | None:
        if index < self._labelling or _NUMBERS_ROWS.fullmatch(self._columns[index].text):
            return None
        return parse_number(text, decimal_comma=self._commas[index])

    def _in_words(self, text: str, start: int, index: int) -> list[Figure]:
        if text.isdecimal() or _NUMBERS_ROWS.fullmatch(self._columns[index].text):
            return []
        sentence = Sentence(text, start, self._grid.place, None, ())
        return [*figures_in(sentence, decimal_comma=self._commas[index])]

    def _labelled(
        self, figure: Figure, line: str, row: Label, section: Label, column: Label
    ) -> Figure:
        own = f"{row.text} {column.text} {figure.phrase.text}"
        periods = _crossed(column.periods, row.periods or section.periods)
        is_share = figure.number.unit == "percent" and not is_change(column.text)
        return replace(
            figure,
            context=line.strip(),
            phrase=replace(figure.phrase, text=own),
            scopes=(
                row.terms | column.terms | figure.scopes[0],
                section.terms,
                *self._around.scopes,
            ),
            near=2,
            preceding=2,
            operations=operations(own) | ({"share"} if is_share else set()),
            periods=figure.periods or periods,
            periods_around=(*periods, *self._around.periods),
            baselines=self._baselines,
            under_a_change=self._of_changes,
            in_table=True,
        )


def _labelling(names: Sequence[str], columns: Sequence[Sequence[str]]) -> int:
    """How many columns come before the figures. Years, ids and row numbers are labels too."""
    for index, (name, cells) in enumerate(zip(names, columns, strict=True)):
        numbers = [cell for cell in cells if parse_number(cell)]
        if not numbers or _NUMBERS_ROWS.fullmatch(name):
            continue
        counts_rows = len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]
        years = all(map(_YEAR.fullmatch, numbers)) and (not index or re.search("(?i)year|年", name))
        if not years and (index or not (counts_rows or len(numbers) * 2 <= len(cells))):
            return index
    return 1


def _placed(row: Row, line: str) -> Iterator[tuple[int, str, int]]:
    """Each cell that holds something, with its column and its offset in the line."""
    offset = 0
    for index, text in enumerate(row.cells):
        offset = max(line.find(text, offset), offset)
        if not is_nothing(text):
            yield index, text, offset
        offset += len(text)


def _headed(number: Number, row: str, column: str, scale: float | None) -> Number:
    """With the unit, scale and currency that its labels state."""
    labels = f"{column}\n{row}"
    stated = stated_scale(row) or stated_scale(column)
    if not (number.unit or number.currency or stated):
        if _POINTS.search(column) and is_change(column):
            return number._replace(unit="points")
        if _PERCENT_SIGN.search(labels):
            return number._replace(unit="percent")
    if number.unit:
        return number
    if number.scale == 1:
        number = number._replace(scale=stated or (None if _UNSCALED.search(labels) else scale) or 1)
    return number._replace(currency=number.currency or named_currency(labels))


def _bare_figure(text: str, start: int, number: Number, column: str) -> Figure:
    sign = 1 if text[0] == "+" else -1 if number.value < 0 else 0
    if is_change(column):
        phrase = Phrase(direction=sign)
    else:
        phrase = Phrase(role="from" if vocabulary.EARLIER.search(column) else "")
    mention = Mention(0, len(text), number, sign=sign)
    return Figure(text, start, "", "", mention, phrase, (frozenset(),), 1, 1, frozenset())


def _crossed(columns: tuple[Period, ...], rows: tuple[Period, ...]) -> tuple[Period, ...]:
    """The row "March" under the column "2024" is March 2024."""
    if not columns or not rows or (columns[0].year and rows[0].year):
        return columns or rows
    return tuple(row.within(column) for row in rows for column in columns)
