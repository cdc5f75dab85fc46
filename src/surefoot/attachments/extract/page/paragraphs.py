"""The lines of one column, with those that have wrapped joined again."""

from collections.abc import Iterator
from itertools import pairwise

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.hyphens import unwrapped
from surefoot.attachments.extract.page.lines import merged
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import MARKER, SENTENCE_END

NEARBY = 4
"""So many lines above and below show where the margin is."""


def paragraphs(lines: list[Line]) -> Iterator[str]:
    whole = [
        merged(line, " ".join(word.text for word in line)) if line[1:] else line[0]
        for line in lines
    ]
    rights = [line.right for line in whole]
    gaps = [below.top - above.bottom for above, below in pairwise(whole)]
    run_on = [wording.runs_on(above.text, below.text) for above, below in pairwise(whole)]
    paragraph = [line.text for line in whole[:1]]
    for at, (above, below) in enumerate(pairwise(whole)):
        nearby = slice(max(at - NEARBY, 0), at + NEARBY + 1)
        is_close = gaps[at] < min(1.6 * above.height, min(gaps[nearby]) + 0.35 * above.height)
        is_pair = len(lines[at + 1]) > 1 and not wording.is_wordy(lines[at + 1][0].text)
        room = max(rights[nearby]) - above.right
        if not is_close or not _are_alike(above, below):
            wraps = False
        elif run_on[at] and not wording.CHINESE.match(below.text):
            wraps = _may_be_full(above, below, room) and not (is_pair and ":" in below.text)
        else:
            is_prose = any(run_on[nearby]) or wording.has_no_capitals(above.text)
            wraps = is_prose and not is_pair and _is_full(above, below, room, paragraph[0])
        if not wraps:
            yield unwrapped(paragraph)
            paragraph = []
        paragraph.append(below.text)
    if paragraph:
        yield unwrapped(paragraph)


def _are_alike(above: Word, below: Word) -> bool:
    is_under = below.left < above.right and above.left < below.right
    return is_under and 0.72 * above.height < below.height < 1.4 * above.height


def _may_be_full(above: Word, below: Word, room: float) -> bool:
    """The words run on, so it is enough that the line is not plainly short."""
    if above.text.endswith(("-", "‐", "\xad")):
        return True
    return len(above.text) >= 16 and room < above.width and not above.text.endswith(":")


def _is_full(above: Word, below: Word, room: float, opening: str) -> bool:
    """Only their places can show it: the next word would not have fitted on the line."""
    if not wording.is_wordy(above.text) or MARKER.match(below.text):
        return False
    is_indented = below.left > above.left + 0.6 * above.height
    if is_indented and not MARKER.match(opening):
        return False
    if wording.CHINESE.match(below.text):
        return room < 2 * above.height and not SENTENCE_END.search(above.text[-8:])
    first = below.text.partition(" ")[0]
    if first.endswith(":") or above.text.endswith(":"):
        return False
    if SENTENCE_END.search(above.text[-8:]) and (opening is above.text or first[0].isdigit()):
        return False
    return room < (len(first) + 2) * below.width / len(below.text)
