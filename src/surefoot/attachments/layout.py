"""What a spreadsheet's text leaves out: where each cell stood, and the digits its format hides."""

import json
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import SupportsFloat


class Rounded(str):
    """A cell as it is displayed, which also knows the number that is stored."""

    exact: float

    @classmethod
    def of(cls, shown: str, exact: SupportsFloat) -> "Rounded":
        rounded = cls(shown)
        rounded.exact = float(exact)
        return rounded


@dataclass
class Sheet:
    first_line: int = 0
    """Of the text. Everything here counts from 0."""
    rows: list[int] = field(default_factory=list)
    """The sheet's row for each line of the text."""
    columns: list[int] = field(default_factory=list)
    """The sheet's column for each column of the text."""
    exact: list[tuple[int, int, float]] = field(default_factory=list)
    """The row, the column and the stored number of each cell that shows it rounded."""


@dataclass
class Layout:
    sheets: list[Sheet] = field(default_factory=list)

    def sheet_at(self, line: int) -> Sheet | None:
        before = bisect_right(self.sheets, line, key=lambda sheet: sheet.first_line)
        sheet = self.sheets[before - 1] if before else None
        return sheet if sheet and line < sheet.first_line + len(sheet.rows) else None

    def encode(self) -> bytes:
        """Empty for a file that is no spreadsheet. This is stored: rename no field."""
        sheets = [vars(sheet) for sheet in self.sheets]
        return json.dumps(sheets, separators=(",", ":")).encode() if sheets else b""

    @classmethod
    def decode(cls, encoded: bytes) -> "Layout":
        return cls([Sheet(**sheet) for sheet in json.loads(encoded or "[]")])
