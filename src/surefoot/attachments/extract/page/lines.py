"""Words into lines, and a line into phrases: the runs of words that wide gaps or rules part."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.cuts import Runs, recut
from surefoot.attachments.extract.page.rules import Stroke, between
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import FIGURE, MARKER

LEADER = "..."
"""What is left of a row of dots, at the end of the phrase that it follows."""

_DOTS = re.compile(r"(?:[.·] ?){5,}|(?:… ?){3,}")
_CURRENCY = re.compile(r"\(?(?:[A-Z]{0,2}\$|[£€¥￥])\(?")


def lines_of(words: Iterable[Word]) -> list[Line]:
    lines: list[Line] = []
    first = previous = float("-inf")
    least = 0.0
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        _, _, top, _, bottom = word
        middle, height = (top + bottom) / 2, bottom - top
        if height < least:
            least = height
        if middle - previous > 0.42 * least or middle - first > 0.65 * least:
            lines.append([])
            first, least = middle, height
        lines[-1].append(word)
        previous = middle
    for line in lines:
        line.sort(key=attrgetter("left"))
    return lines


def in_phrases(lines: list[Line], uprights: list[Stroke], headings: Line) -> list[Line]:
    """`headings` are those of a table on the page before."""
    runs = recut([_runs(line, uprights) for line in lines], headings)
    return [list(map(_phrase, line)) for line in runs]


def _runs(line: Line, uprights: list[Stroke]) -> Runs:
    text = " ".join([word.text for word in line])
    if _DOTS.search(text):
        line = list(_without_leaders(line))
    near = between(uprights, line[0].left, line[-1].right)
    walls = [rule.at for rule in reversed(near) if rule.start < line[0].middle < rule.end]
    runs: Runs = [[line[0]]]
    for at, (before, word) in enumerate(pairwise(line), 1):
        is_walled = False
        while walls and walls[-1] < word.left + 1:
            is_walled |= walls.pop() > before.right - 1
        gap = word.left - before.right
        if is_walled or (gap > 0.3 * (word.bottom - word.top) and _is_parted(line, at, runs[-1])):
            runs.append([word])
        else:
            runs[-1].append(word)
    return runs


def merged(words: Line, text: str) -> Word:
    _, lefts, tops, rights, bottoms = zip(*words, strict=True)
    # The middle values, so that one large letter or bullet does not decide the line's height.
    half = len(words) // 2
    return Word(text, min(lefts), sorted(tops)[half], max(rights), sorted(bottoms)[half])


def _is_parted(line: Line, at: int, run: Line) -> bool:
    """Whether the gap before a word is more than a blank. `run` is the phrase so far."""
    before, word = line[at - 1], line[at]
    gap, height = word.left - before.right, max(word.height, before.height)
    if len(run) == 1 and _CURRENCY.fullmatch(before.text) and FIGURE.fullmatch(word.text):
        return False
    if len(run) == 1 and gap < 3.5 * height and _is_bullet(line, at - 1):
        return False
    if gap > 1.8 * height or before.text.endswith(".."):
        return True
    if FIGURE.fullmatch(before.text):  # The columns of a tight table may be only a blank apart.
        if _CURRENCY.fullmatch(word.text):
            return at + 1 < len(line) and bool(FIGURE.fullmatch(line[at + 1].text))
        is_thousands = gap < 0.45 * height and re.match(r"\d{3}\b", word.text)
        is_range = before.text[-1] in "-–," or word.text in ("-", "–")
        if FIGURE.fullmatch(word.text) and not is_thousands and not is_range:
            return True
    blank = 0.45 if word.text[0].isupper() and before.text[-1].isalnum() else 0.65
    letter = (before.width + word.width) / (len(before.text) + len(word.text))
    typed_blank = min(1.15 * letter, 0.9 * height)  # A typewriter's is as wide as its letters.
    return gap > max(blank * height, typed_blank) and not _is_stretched(line, at)


def _is_stretched(line: Line, at: int) -> bool:
    """A justified line stretches all its blanks alike. Cells that repeat have equal gaps too."""
    before, word = line[at - 1], line[at]
    if not any(len(text) > 1 and text.islower() for text in (before.text, word.text)):
        return False
    return any(
        abs((b.left - a.right) - (c.left - b.right)) < 0.2 and len({a.text, b.text, c.text}) == 3
        for a, b, c in (line[n : n + 3] for n in (at - 2, at - 1) if 0 <= n <= len(line) - 3)
    )


def _is_bullet(line: Line, at: int) -> bool:
    """Or an item's number. Among a table's figures, a dash or an (X) stands for a missing one."""
    if not MARKER.fullmatch(line[at].text) or (at and FIGURE.fullmatch(line[at - 1].text)):
        return False
    item = line[at + 1].text
    return item[0].isalpha() and (len(item) > 3 or len(item) == 1 or not item.isupper())


def _without_leaders(line: Line) -> Iterator[Word]:
    """The dots between a label and its figure would hide the gap between their columns."""
    text = " ".join(word.text for word in line)
    dots = {at for found in _DOTS.finditer(text) for at in range(*found.span())}
    start = 0
    for word in line:
        letter = word.width / len(word.text)
        kept = "".join("\n" if at in dots else c for at, c in enumerate(word.text, start))
        start += len(word.text) + 1
        for piece in re.finditer(r"\S(?:.*\S)?", kept):
            end = start - len(kept) - 1 + piece.end()
            leader = LEADER if {end, end + 1} & dots else ""
            left, right = (word.left + letter * at for at in piece.span())
            yield Word(piece[0] + leader, left, word.top, right, word.bottom)
    if not text.strip(".·… "):
        yield line[0]._replace(text=LEADER)


def _phrase(run: Line) -> Word:
    if len(run) == 1:
        return run[0]
    texts = [word.text for word in run]
    if len(run) == 2 and _CURRENCY.fullmatch(texts[0]):
        return merged(run, "".join(texts))
    if (text := " ".join(texts)).isascii():
        return merged(run, text)
    if wording.RIGHT_TO_LEFT.search(text):
        texts = wording.in_logical_order(texts)
    return merged(run, wording.spaced(texts))
