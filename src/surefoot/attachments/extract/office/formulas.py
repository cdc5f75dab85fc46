"""Formulas and their A1 references. Rows and columns count from 0."""

import re
from collections import Counter
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from surefoot.attachments import marks

COLUMNS = 16384
FILLED_ROWS_GIVEN = 5
MOST_IN_A_COLUMN = 200

_QUOTED = r""""[^"]*"|'[^']*'|\[[^\]]*\]"""
_COLUMN, _ROW = r"\$?[A-Z]{1,3}", r"\$?\d+"
_REFERENCE = re.compile(
    rf"{_QUOTED}|(?<![\w.$])({_COLUMN}{_ROW}|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w(!.\[])"
)
_RELATIVE_ROW = re.compile(rf"{_QUOTED}|(?<=[A-Z])(\d+)(?![\w(!.\[])")


class Formula(NamedTuple):
    text: str
    row: int
    column: int
    """Of the cell that it was written for. Cells that share it move its references."""

    def mark(self, row: int, column: int, remark: str = "") -> str:
        return marks.formula(self.at(row, column) + remark)

    def at(self, row: int, column: int) -> str:
        def moved(part: re.Match[str]) -> str:
            if part[1]:
                return part[0]
            if part[2].isdigit():
                return str(int(part[2]) + row - self.row)
            return letters(max(0, column_of(part[2]) + column - self.column))

        text = _REFERENCE.sub(
            lambda found: re.sub(r"(\$?)([A-Z]+|\d+)", moved, found[1]) if found[1] else found[0],
            self.text,
        )
        return re.sub(r"_xl(fn|ws|pm)\.", "", text).removeprefix("=")


class LongColumns:
    """Spares a long sheet the repeats of a formula that is filled down."""

    def __init__(self) -> None:
        self._fills: dict[int, tuple[str, int]] = {}
        self._given = Counter[int]()

    def mark(self, formula: Formula, row: int, column: int) -> str:
        if self._given[column] >= MOST_IN_A_COLUMN:
            return ""
        pattern, (above, count) = _pattern(formula), self._fills.get(column, ("", 0))
        count = count + 1 if pattern == above else 1
        self._fills[column] = pattern, count
        if count > FILLED_ROWS_GIVEN:
            return ""
        self._given[column] += 1
        if self._given[column] == MOST_IN_A_COLUMN:
            return formula.mark(row, column, ", and formulas below are left out")
        return formula.mark(row, column, ", and so on down" if count == FILLED_ROWS_GIVEN else "")

    def interrupt(self, column: int) -> None:
        """A typed value ends a fill, so that the formula is given again under it."""
        self._fills.pop(column, None)


@cache
def column_of(letters: str) -> int:
    return reduce(lambda before, letter: before * 26 + int(letter, 36) - 9, letters, 0) - 1


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def address(row: int, column: int) -> str:
    return f"{letters(column)}{row + 1}"


@lru_cache(maxsize=256)
def _pattern(formula: Formula) -> str:
    """What the cells of one fill have in common."""
    return _RELATIVE_ROW.sub(
        lambda found: f"[{int(found[1]) - formula.row}]" if found[1] else found[0], formula.text
    )
