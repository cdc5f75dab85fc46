"""Text that nobody can read on the page: white on bare paper, or tiny."""

import re
from typing import NamedTuple

TINY = 2
"""Points."""
WHITE = re.compile("(?i)#?(?:f[89a-f]){3}")


class Ink(NamedTuple):
    is_white: bool = False
    is_tiny: bool = False
    has_ground: bool = False
    """Something other than bare paper is behind it, or may be."""

    @property
    def is_faint(self) -> bool:
        return self.is_tiny or (self.is_white and not self.has_ground)

    def on(self, has_ground: bool) -> "Ink":
        return self._replace(has_ground=True) if has_ground else self


BLACK = Ink()


def is_white(colour: str) -> bool:
    """Of six hexadecimal digits."""
    return bool(WHITE.fullmatch(colour))


def is_tiny(points: float) -> bool:
    return 0 < points < TINY
