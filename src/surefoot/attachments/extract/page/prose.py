"""Whether what stands on the two sides of a white strip is two columns, or one table.

In a table the two sides start together, row after row. Prose flows on, whatever is beside it.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.shapes import Line, Word

Sides = tuple[Line, Line]
"""What one line has on the left of the strip, and on its right."""

_LAST_WORDS = re.compile(r"(?:\b[a-z]+\.|。)$")


class _Side(NamedTuple):
    phrases: dict[int, Word]
    """Those next to the strip, by line."""
    width: float
    wraps: set[int]
    """The lines that carry on from the one above."""

    @property
    def starts(self) -> set[int]:
        return self.phrases.keys() - self.wraps

    @property
    def ends(self) -> set[int]:
        return {at for at, after in pairwise([*self.phrases, -1]) if after not in self.wraps}

    @property
    def is_prose(self) -> bool:
        return sum(map(is_prose, self.phrases.values())) >= max(2, len(self.phrases) / 2)


def is_prose(phrase: Word) -> bool:
    text = phrase.text
    return wording.is_wordy(text) or (len(text) > 5 and bool(wording.MARKER.match(text)))


def rows_among(lines: dict[int, Sides]) -> set[int]:
    """Those of a table that runs across the strip, with no prose next to it."""
    rows: set[int] = set()
    for has_prose, group in groupby(lines, lambda at: _has_prose(*lines[at])):
        run = [] if has_prose else list(group)
        across = [at for at in run if _is_row(*lines[at])]
        if len(across) >= max(2, 0.4 * len(run)):
            rows.update(range(across[0], across[-1] + 1))
    return rows


def are_columns(lines: list[Sides], *, is_ruled: bool) -> bool:
    """`is_ruled` says that rules cross the strip, as those of a table would."""
    left = _side({at: line[-1] for at, (line, _) in enumerate(lines) if line})
    right = _side({at: line[0] for at, (_, line) in enumerate(lines) if line})
    other, main = sorted((left, right), key=lambda side: len(side.wraps))
    widths = sorted((left.width, right.width))
    are_twins = left.is_prose and right.is_prose and widths[0] > 0.6 * widths[1]
    flows = len(main.wraps) >= max(2, 0.3 * len(main.phrases))
    if not other.phrases or not (are_twins or flows) or _are_labels(left):
        return False
    # A cell starts level with the first line of the text beside it, or stands by the last.
    in_step = max(other.starts & main.starts, other.starts & main.ends, key=len)
    if len(in_step) < 0.65 * len(other.starts):
        return True
    if len(in_step) == len(other.phrases) and not other.is_prose and other is left:
        return False
    if 2 * sum(_has_third_cell(*lines[at]) for at in in_step) >= len(in_step):
        return False
    return len(in_step) < 3 or (are_twins and not is_ruled)


def _has_prose(left: Line, right: Line) -> bool:
    """Next to the strip, if only the last words of a sentence."""
    return any(is_prose(each) or _LAST_WORDS.search(each.text) for each in left[-1:] + right[:1])


def _is_row(left: Line, right: Line) -> bool:
    if not left or not right or abs(left[-1].middle - right[0].middle) > 0.2 * right[0].height:
        return False
    cells = [phrase.text for phrase in left + right if not is_prose(phrase)]
    if any(cell[0].islower() for cell in cells):  # as in the lines of narrow columns
        return bool(wording.FIGURE.fullmatch(right[-1].text))
    return len(cells) > 2 or bool(wording.FIGURE.fullmatch(right[0].text))


def _are_labels(side: _Side) -> bool:
    """Those of a form, or the bullets of a list."""
    texts = [phrase.text for phrase in side.phrases.values()]
    labels = [text for text in texts if wording.MARKER.fullmatch(text) or text[-1] in ":："]
    return 2 * len(labels) > len(texts)


def _has_third_cell(left: Line, right: Line) -> bool:
    return any(not is_prose(cell) and not cell.text[0].islower() for cell in left[:-1] + right[1:])


def _side(phrases: dict[int, Word]) -> _Side:
    widths = sorted(phrase.width for phrase in phrases.values()) or [0]
    width = widths[len(widths) * 3 // 4]  # Not the widest, which may be a table's title.
    pairs = pairwise(phrases.items())
    wraps = {at for (_, above), (at, below) in pairs if _carries_on(above, below, width)}
    return _Side(phrases, width, wraps)


def _carries_on(above: Word, below: Word, width: float) -> bool:
    if below.top - above.bottom > 1.4 * above.height or above.width < 0.6 * width:
        return False
    if wording.has_no_capitals(above.text):
        is_full = above.width > 0.9 * width and wording.is_wordy(above.text)
        return is_full and not wording.ends_sentence(above.text)
    return " " in above.text and wording.runs_on(above.text, below.text)
