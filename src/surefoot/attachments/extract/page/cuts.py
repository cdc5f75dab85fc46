"""Cells that are no more than a blank apart. Only the lines near them show where they part."""

from bisect import bisect_left, bisect_right
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter, gt

from surefoot.attachments.extract.page.shapes import Line
from surefoot.attachments.extract.page.wording import FIGURE, MARKER

Runs = list[Line]
"""The words of a line, a phrase at a time."""

EXACT = 0.4
"""Edges that are this near were set at one place."""
NEARBY = 3
"""So many lines below a header show where its columns are."""
LONGEST_HEADING = 3
"""In words."""

_LEFT = attrgetter("left")


def recut(lines: list[Runs], headings: Line) -> list[Runs]:
    """`headings` are those of a table on the page before."""
    seams = _seams(lines)
    stops: Line = []
    cut: list[Runs] = []
    for runs in lines:
        runs = [piece for run in runs for piece in _after_figure(run, stops, headings, seams)]
        stops = _stops(stops, runs)
        cut.append(runs)
    for at in reversed(range(len(cut))):
        for below in cut[at + 1 : at + 1 + NEARBY]:
            if len(below) > 1:
                cut[at] = [piece for run in cut[at] for piece in _over_columns(run, below)]
    return cut


def _after_figure(run: Line, *stops: Line) -> Runs:
    """A spreadsheet sets a figure on the right of its cell, and the next text on the left."""
    if not _starts_with_figure(run):
        return [run]
    word = run[1]
    for line in stops:
        for stop in _starting(line, word.left - EXACT, word.left + EXACT):
            # "1 200" may end where "Qty" does, and so have a word that starts there too.
            if _is_tight(run) or abs(stop.right - run[-1].right) > EXACT:
                return [run[:1], run[1:]]
    return [run]


def _starts_with_figure(run: Line) -> bool:
    return len(run) > 1 and bool(FIGURE.fullmatch(run[0].text))


def _is_tight(run: Line) -> bool:
    """Whether its first gap is too narrow for a blank."""
    return run[1].left - run[0].right < 0.21 * run[1].height


def _seams(lines: list[Runs]) -> Line:
    """Where figures and texts of several lengths meet at one place, on line after line."""
    meetings: dict[int, Runs] = {}
    for run in (run for runs in lines for run in runs[1:]):
        if _starts_with_figure(run) and run[1].text[0].isalpha() and not MARKER.match(run[0].text):
            meetings.setdefault(round(run[1].left), []).append(run)
    return [
        first[1]._replace(right=inf)
        for _, (first, *others) in sorted(meetings.items())
        if any(_meet_alike(first, other) for other in others)
    ]


def _meet_alike(one: Line, other: Line) -> bool:
    ends = (one[0].left - other[0].left, one[-1].right - other[-1].right)
    middles = (one[0].right - other[0].right, one[1].left - other[1].left)
    return (
        max(map(abs, middles)) < EXACT / 2 and (max if _is_tight(one) else min)(map(abs, ends)) > 1
    )


def _stops(stops: Line, runs: Runs) -> Line:
    """The texts that start columns, from the lines so far. One holds until a phrase crosses it."""
    kept = list(stops)
    for at, run in enumerate(runs):
        first, right = run[0], run[-1].right
        start = bisect_right(kept, first.left + EXACT, key=_LEFT)
        del kept[start : bisect_left(kept, right, key=_LEFT)]
        is_known = start and kept[start - 1].left > first.left - EXACT
        if at and not is_known and not FIGURE.fullmatch(first.text):
            kept.insert(start, first._replace(right=right))
    return kept


def _over_columns(run: Line, below: Runs) -> Runs:
    """A tight header is cut if each of its pieces is then aligned with the figures below."""
    first = bisect_right(below, run[0].left, key=lambda cell: cell[-1].right)
    cells = below[first : bisect_left(below, run[-1].right, key=lambda cell: cell[0].left)]
    if not 2 <= len(cells) <= len(run) <= LONGEST_HEADING * len(cells):
        return [run]
    if 2 * sum(bool(FIGURE.fullmatch(cell[0].text)) for cell in cells) < len(cells):
        return [run]  # The words of justified lines are aligned too.
    ends, starts = [cell[-1].right for cell in cells[:-1]], [cell[0].left for cell in cells[1:]]
    halfway = [(end + start) / 2 for end, start in zip(ends, starts, strict=True)]
    # By more than a blank, unless the cells are as near.
    least = [min(gap - EXACT, 0.33 * run[0].height) for gap in _gaps(cells)]
    for pieces in (_cut_at(run, edges) for edges in (ends, starts, halfway)):
        are_aligned = len(pieces) == len(cells) and all(map(_heads, pieces, cells))
        if are_aligned and all(map(gt, _gaps(pieces), least)):
            return pieces
    return [run]


def _cut_at(run: Line, edges: list[float]) -> Runs:
    return [list(words) for _, words in groupby(run, lambda it: bisect_left(edges, it.centre))]


def _gaps(runs: Runs) -> list[float]:
    return [after[0].left - before[-1].right for before, after in pairwise(runs)]


def _heads(words: Line, cell: Line) -> bool:
    left, right = words[0].left - cell[0].left, words[-1].right - cell[-1].right
    shift = min(abs(left), abs(right), abs(left + right) / 2)
    return shift < EXACT and len(words) <= LONGEST_HEADING


def _starting(line: Line, low: float, high: float) -> Line:
    return line[bisect_left(line, low, key=_LEFT) : bisect_right(line, high, key=_LEFT)]
