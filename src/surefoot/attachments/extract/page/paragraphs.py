"""The lines of one column, with those that have wrapped joined again."""

from collections.abc import Iterator
from itertools import pairwise

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.blocks import WIDE, as_one, leads_of
from surefoot.attachments.extract.page.hyphens import unwrapped
from surefoot.attachments.extract.page.lines import merged
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import MARKER

NEARBY = 4
"""So many lines above and below show where the margin is, and how far apart lines are."""


def paragraphs(lines: list[Line]) -> Iterator[str]:
    lines = _unstretched(lines)
    whole = list(map(as_one, lines))
    pairs = list(pairwise(whole))
    rights = [line.right for line in whole]
    gaps = [below.top - above.bottom for above, below in pairs]
    run_on = [wording.runs_on(above.text, below.text) for above, below in pairs]
    leads = leads_of(lines)
    paragraph, tab, is_justified = [leads[0] + whole[0].text], _last_tab(lines[0]), False
    for at, (above, below) in enumerate(pairs):
        nearby = slice(max(at - NEARBY, 0), at + NEARBY + 1)
        room = max(rights[nearby]) - above.right
        is_long = is_justified or wording.is_wordy(above.text)
        hangs_left = tab is not None and below.left < tab - above.height
        is_justified = _are_flush(above, below)
        tab = _last_tab(lines[at + 1])
        if hangs_left or tab is not None or not _follows(above, below, min(gaps[nearby])):
            wraps = False
        elif run_on[at] and not wording.CHINESE.match(below.text):
            wraps = _may_be_full(above, below, room)
        else:
            is_prose = any(run_on[nearby]) or _is_prose(above.text)
            wraps = is_long and is_prose and _is_full(above, below, room, paragraph)
        if wraps:
            paragraph.append(below.text)
        else:
            yield unwrapped(paragraph)
            paragraph = [leads[at + 1] + below.text]
    yield unwrapped(paragraph)


def _unstretched(lines: list[Line]) -> list[Line]:
    """A justified line is one phrase, however wide its blanks are."""
    whole = [merged(line, " ".join(phrase.text for phrase in line)) for line in lines]
    justified = {
        each
        for at, (above, below) in enumerate(pairwise(whole))
        if _are_flush(above, below) and wording.runs_on(above.text, below.text)
        for each in (at, at + 1)
    }
    return [[whole[at]] if at in justified else line for at, line in enumerate(lines)]


def _last_tab(line: Line) -> float | None:
    """Where the text resumes after the last wide gap, as a form's value does."""
    tabs = [b.left for a, b in pairwise(line) if b.left - a.right > WIDE * b.height]
    return tabs[-1] if tabs else None


def _are_flush(above: Word, below: Word) -> bool:
    is_flush = abs(above.left - below.left) < 0.5 and abs(above.right - below.right) < 0.5
    return is_flush and above.width > 8 * above.height


def _follows(above: Word, below: Word, least_gap: float) -> bool:
    """Right under it, in type of the same size."""
    height = above.height
    widest_gap = min(max(least_gap, 0.2 * height) + 0.35 * height, 1.8 * height)
    is_under = below.left < above.right and above.left < below.right
    is_alike = 0.85 * height < below.height < 1.18 * height
    return is_under and is_alike and below.top - above.bottom < widest_gap


def _is_prose(text: str) -> bool:
    """Whether a line may wrap though none near it is seen to."""
    return len(text) > 70 or wording.has_no_capitals(text)


def _may_be_full(above: Word, below: Word, room: float) -> bool:
    """The words run on, so it is enough that the line is not plainly short."""
    if above.text.endswith(("-", "‐", "\xad")):
        return True
    if above.text.endswith(":") or (_is_labelled(above.text) and _is_labelled(below.text)):
        return False
    return (len(above.text) >= 16 or above.width > 8 * above.height) and room < above.width


def _is_full(above: Word, below: Word, room: float, paragraph: list[str]) -> bool:
    """Only their places can show it: the next word would not have fitted on the line."""
    if MARKER.match(below.text) or _is_labelled(below.text):
        return False
    if below.left > above.left + 0.6 * above.height and not MARKER.match(paragraph[0]):
        return False
    has_ended = wording.ends_sentence(above.text)
    if wording.CHINESE.match(below.text) or wording.CHINESE.match(above.text[-1]):
        return room < 2.5 * above.height and not has_ended
    if has_ended and (len(paragraph) == 1 or not below.text[0].isalpha()):
        return False
    return room < (len(below.text.partition(" ")[0]) + 3) * below.width / len(below.text)


def _is_labelled(text: str) -> bool:
    """As a line of a form is."""
    label, colon, _ = text[:24].partition(": ")
    return (bool(colon) and label.count(" ") < 3) or ("：" in text[:7] and "，" not in text[:7])
