"""What stands on an upright page. Lengths are in points, from its top left corner."""

from typing import NamedTuple


class Word(NamedTuple):
    """A word, or a run of words or Chinese characters with no wide gap in it."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        """Between left and right."""
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        """Between top and bottom."""
        return (self.top + self.bottom) / 2

    def is_aligned(self, other: "Word") -> bool:
        """By its left end, its right end or its centre, as the cells of a column are."""
        shifts = (self.left - other.left, self.right - other.right, self.centre - other.centre)
        return min(map(abs, shifts)) < self.height / 2


class Table(Word):
    """A table that has been read. Its top line stands for it among the page's other text."""


class Rule(NamedTuple):
    """A drawn line, level or upright, or the edge of a shaded area."""

    left: float
    top: float
    right: float
    bottom: float


Line = list[Word]
"""What stands side by side, from left to right."""
