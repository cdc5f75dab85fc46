"""The lines of one column, with those that have wrapped joined again."""

from collections.abc import Iterator
from itertools import pairwise

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.hyphens import unwrapped
from surefoot.attachments.extract.page.lines import merged
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import MARKER

NEARBY = 4
"""So many lines above and below show where the margin is, and how far apart lines are."""


def paragraphs(lines: list[Line]) -> Iterator[str]:
    whole = [
        merged(line, " ".join(phrase.text for phrase in line)) if line[1:] else line[0]
        for line in lines
    ]
    tabs = list(map(_last_tab, lines))
    rights = [line.right for line in whole]
    gaps = [below.top - above.bottom for above, below in pairwise(whole)]
    run_on = [wording.runs_on(above.text, below.text) for above, below in pairwise(whole)]
    paragraph = [whole[0].text]
    for at, (above, below) in enumerate(pairwise(whole)):
        nearby = slice(max(at - NEARBY, 0), at + NEARBY + 1)
        height, room = above.height, max(rights[nearby]) - above.right
        is_close = gaps[at] < min(
            1.8 * height, max(min(gaps[nearby]), 0.2 * height) + 0.35 * height
        )
        is_tabbed = tabs[at + 1] or (tabs[at] and below.left < lines[at][tabs[at]].left - height)
        if is_tabbed or not is_close or not _are_alike(above, below):
            wraps = False
        elif run_on[at] and not wording.CHINESE.match(below.text):
            wraps = _may_be_full(above, below, room)
        else:
            is_prose = (
                any(run_on[nearby]) or len(above.text) > 70 or wording.has_no_capitals(above.text)
            )
            wraps = is_prose and _is_full(above, below, room, paragraph)
        if not wraps:
            yield unwrapped(paragraph)
            paragraph = []
        paragraph.append(below.text)
    yield unwrapped(paragraph)


def _last_tab(line: Line) -> int:
    """Which phrase follows the last gap that no stretched blank explains, or 0."""
    for at in range(len(line) - 1, 0, -1):
        if line[at].left - line[at - 1].right > 2 * line[at].height:
            return at
    return 0


def _are_alike(above: Word, below: Word) -> bool:
    is_under = below.left < above.right and above.left < below.right
    return is_under and 0.85 * above.height < below.height < 1.18 * above.height


def _may_be_full(above: Word, below: Word, room: float) -> bool:
    """The words run on, so it is enough that the line is not plainly short."""
    if above.text.endswith(("-", "‐", "\xad")):
        return True
    if above.text.endswith(":") or (_is_labelled(above.text) and _is_labelled(below.text)):
        return False
    return len(above.text) >= 16 and room < above.width


def _is_full(above: Word, below: Word, room: float, paragraph: list[str]) -> bool:
    """Only their places can show it: the next word would not have fitted on the line."""
    if not wording.is_wordy(above.text) or MARKER.match(below.text) or _is_labelled(below.text):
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
