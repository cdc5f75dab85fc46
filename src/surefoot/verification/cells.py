"""The figures in a table's cells, each with its row's and its column's label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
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
from surefoot.verification import words
from surefoot.verification.figures import Figure, around, figures_in
from surefoot.verification.mentions import Mention, mentions_in
from surefoot.verification.phrases import Phrase
from surefoot.verification.sentences import Sentence
from surefoot.verification.words import Terms, label_terms, operations

_PERCENT = re.compile(r"%|％|(?<!except )percent|占比|率", re.IGNORECASE)
_POINTS = re.compile(r"\b(?:pp|pts|points)\b|百分点", re.IGNORECASE)
_UNSCALED = re.compile(r"\bper\b|\beps\b|price|每|单价", re.IGNORECASE)
_IS_CHANGE = re.compile(
    r"chang|varian|\bvs\b|yoy|qoq|growth|differen|increase|decrease|[Δ∆±]|变[化动]|同比|环比|增[长幅速减]|差",
    re.IGNORECASE,
)
_NUMBERS_ROWS = re.compile(r"#|no\.?|rank|序号|排名|(?:.* )?(?:id|code)|.*编号", re.IGNORECASE)


class Label(NamedTuple):
    text: str
    terms: Terms
    periods: tuple[Period, ...]

    @classmethod
    def of(cls, text: str) -> "Label":
        found = mentions_in(text)
        periods = found.periods_in(0, len(text))
        # Its numbers tell "1–90 days" from "91–180 days".
        numbers = " ".join(text[m.start : m.end] for m in found.figures if not m.days)
        return cls(text, label_terms(f"{found.words} {numbers}"), periods)


@dataclass(frozen=True)
class Cell:
    figure: Figure
    line: int
    index: int
    row: Label
    section: Label
    column: Label
    is_change: bool
    in_prose: bool
    """The cell has words too."""


def is_change(column: str) -> bool:
    return bool(_IS_CHANGE.search(column))


def cells_in(grid: Grid, lines: list[str], starts: list[int], decimal_comma: bool) -> Iterator[Cell]:
    """`lines` are the source's, and `starts` their offsets in its text."""
    labelling = _label_columns(grid)
    # A note such as "(in thousands)" in a header row of its own is about every column.
    notes = [cell for row in grid.header for cell in row.cells if cell and not any(row.cells[: row.cells.index(cell)]) and cell == row.cells[-1]]
    scale_notes = [note for note in notes if stated_scale(note)]
    names = [reduce(lambda name, note: name.replace(note, ""), scale_notes, name) for name in grid.columns]
    columns = [Label.of(name.strip()) for name in names]
    commas = [decimal_comma or has_decimal_comma("\n".join(row.cells[at] for row in grid.rows[:1000] if len(row.cells) > at)) for at in range(len(names))]
    headings = "\n".join([grid.caption, *notes, grid.columns[0]])
    scale = stated_scale("\n".join(reversed(headings.split("\n"))))
    wider = around(*reversed(headings.split("\n")))
    section, above = Label.of(""), dict[int, str]()
    for row in grid.rows:
        if all(map(is_nothing, row.cells[1:])) and len(row.cells) == 1:
            heading = Label.of(row.cells[0])
            section = heading._replace(periods=heading.periods or section.periods)
            scale = stated_scale(row.cells[0]) or scale
        # A merged cell's text is in its first row alone.
        written = {at: row.cells[at] for at in labelling if row.cells[at : at + 1] not in ([], [""])}
        above = {at: text for at, text in above.items() if written and at < min(written)} | written
        label = Label.of(", ".join(above.values()))
        line = lines[row.line]
        for index, text, offset in _placed(row, line):
            column = columns[index]
            if index in labelling and (text.isdecimal() or _NUMBERS_ROWS.fullmatch(column.text)):
                continue
            number = None if index in labelling else parse_number(text, decimal_comma=commas[index])
            start = starts[row.line] + offset
            if number:
                number = _headed(number, label.text, column.text, headings, scale)
                found = [_plain_figure(text, start, number, column.text)]
            else:
                sentence = Sentence(text, start, grid.place, None, ())
                found = [*figures_in(sentence, decimal_comma=decimal_comma)]
            for figure in found:
                own = f"{label.text} {column.text} {figure.phrase.text}"
                periods = _crossed(column.periods, label.periods or section.periods)
                figure = replace(
                    figure,
                    context=line.strip(),
                    phrase=replace(figure.phrase, text=own),
                    scopes=(
                        label.terms | column.terms | figure.scopes[0],
                        section.terms,
                        *wider.scopes,
                    ),
                    near=2,
                    periods=figure.periods or periods,
                    periods_around=(*periods, *wider.periods),
                    baselines=tuple(period for each in columns for period in each.periods),
                    operations=operations(own) | ({"share"} if _PERCENT.search(own) else set()),
                    in_table=True,
                )
                changes = is_change(column.text) or figure.phrase.role == "by"
                yield Cell(figure, row.line, index, label, section, column, changes, not number)


def _label_columns(grid: Grid) -> list[int]:
    """Those before the first that has figures. Years, ids and row numbers are labels too."""
    for index, name in enumerate(grid.columns):
        cells = [row.cells[index] for row in grid.rows if len(row.cells) > max(index, 1)]
        numbers = [cell for cell in cells if parse_number(cell)]
        years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers) and not index
        counts = len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]
        if numbers and not (years or (counts and not index) or _NUMBERS_ROWS.fullmatch(name)):
            if index or len(numbers) * 2 > len(cells):
                return [*range(index)]
    return [0]


def _placed(row: Row, line: str) -> Iterator[tuple[int, str, int]]:
    offset = 0
    for index, text in enumerate(row.cells):
        offset = max(line.find(text, offset), offset)
        if not is_nothing(text):
            yield index, text, offset
        offset += len(text)


def _headed(number: Number, row: str, column: str, caption: str, scale: float | None) -> Number:
    """With the unit, scale and currency that its labels state."""
    labels = f"{column}\n{row}"
    if not number.unit and not number.currency and not stated_scale(labels):
        if _POINTS.search(column) and is_change(column):
            return number._replace(unit="points")
        if re.search("[%％]", labels):
            return number._replace(unit="percent")
    if number.unit:
        return number
    stated = stated_scale(row) or stated_scale(column)
    if number.scale == 1:
        number = number._replace(scale=stated or (None if _UNSCALED.search(labels) else scale) or 1)
    return number._replace(currency=number.currency or named_currency(labels))


def _plain_figure(text: str, start: int, number: Number, column: str) -> Figure:
    sign = 1 if text[0] == "+" else -1 if number.value < 0 else 0
    changes = is_change(column)
    return Figure(
        text=text,
        start=start,
        context="",
        place="",
        mention=Mention(0, len(text), number, sign=sign),
        phrase=Phrase(
            direction=sign if changes else 0,
            role="from" if words.EARLIER.search(column) and not changes else "",
        ),
        scopes=(frozenset(),),
        near=1,
        operations=frozenset(),
    )


def _crossed(columns: tuple[Period, ...], rows: tuple[Period, ...]) -> tuple[Period, ...]:
    """The row "March" under the column "2024" is March 2024."""
    if not columns or not rows:
        return columns or rows
    return tuple(row.within(column) for row in rows for column in columns)
