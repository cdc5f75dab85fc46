"""Texts that stand side by side, and are neither a table nor columns. They are kept apart."""

import re
from itertools import pairwise

from surefoot.attachments.extract.page.lines import LEADER, merged
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import CAPTION, FIGURE, ITEM_NUMBER, LABEL, MARKER

WIDE = 2
"""Of a gap, in heights of a line."""
BAR = " | "

_DIGIT = re.compile(r"\d")


def as_one(line: Line) -> Word:
    if len(line) == 1:
        return line[0]
    pieces = (joint + phrase.text for joint, phrase in zip(_joints(line), line[1:], strict=True))
    return merged(line, line[0].text + "".join(pieces))


def leads_of(lines: list[Line]) -> list[str]:
    """A bar for each line of a block on the right that has nothing on its left."""
    leads = [""] * len(lines)
    barred = [
        [phrase for joint, phrase in zip(_joints(line), line[1:], strict=True) if joint == BAR]
        for line in lines
    ]
    for order in (range(len(lines)), reversed(range(len(lines)))):
        starts: Line = []
        for at in order:
            if any(_is_next_to(lines[at][0], start) for start in starts):
                leads[at], starts = BAR.lstrip(), lines[at][:1]
            else:
                starts = barred[at]
    return leads


def _joints(line: Line) -> list[str]:
    """What goes in each gap."""
    apart = [_are_apart(*pair) for pair in pairwise(line)]
    if not any(apart) or (len(line) == 2 and _is_entry(*line)):
        return [" "] * len(apart)
    parting = "\n" if _is_of_a_chart(line) else BAR
    return [parting if is_apart else " " for is_apart in apart]


def _are_apart(before: Word, after: Word) -> bool:
    """Across a wide gap, and neither a label and its value nor a list's mark and its item."""
    if after.left - before.right <= WIDE * max(before.height, after.height):
        return False
    is_label = before.text.endswith((":", "：")) and not LABEL.search(after.text)
    return not (is_label or before.text.endswith(LEADER) or MARKER.fullmatch(before.text))


def _is_entry(first: Word, second: Word) -> bool:
    """A name and its figure, or a number and its heading."""
    if FIGURE.fullmatch(second.text):
        return not _DIGIT.match(first.text[-1]) and not LABEL.search(first.text)
    return bool(ITEM_NUMBER.fullmatch(first.text))


def _is_of_a_chart(line: Line) -> bool:
    """An axis, or the titles and legends of charts side by side. Bars would make them a table."""
    texts = [phrase.text for phrase in line]
    if CAPTION.match(texts[0]):
        return True
    if any(map(LABEL.search, texts)):
        return False
    if len(texts) == 2:
        return texts[0] == texts[1] or bool(FIGURE.fullmatch(texts[0]))
    return len(texts) > 3 and all(_DIGIT.search(text) for text in texts)


def _is_next_to(line: Word, other: Word) -> bool:
    """Right above or below it, in one block."""
    return abs(line.left - other.left) < 1 and abs(line.middle - other.middle) < 2.5 * line.height
