"""What stands on an upright page. Lengths are in points, from its top left corner."""

from typing import NamedTuple


class Word(NamedTuple):
    """A word, or a run of words or Chinese characters with no wide gap in it."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


class Rule(NamedTuple):
    """A drawn line, level or upright, or the edge of a shaded area."""

    left: float
    top: float
    right: float
    bottom: float
