"""Where a table's columns part, by its upright rules and by the white between its cells."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from surefoot.attachments.extract.page.rules import Stroke, between
from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import FIGURE


def edges_of(lines: list[Line], uprights: list[Stroke], *, is_grid: bool) -> list[float]:
    """One between each two columns."""
    drawn = _drawn(lines, uprights)
    edges = [rule.at for rule in drawn]
    for left, right in _gaps(lines):
        edge = (left + right) / 2
        if between(drawn, left - 2, right + 2):
            continue
        if not is_grid or _parts_figures(lines, edge, drawn):
            edges.append(edge)
    return sorted(edges)


def span_of(phrase: Word, edges: list[float]) -> range:
    """The columns that it reaches into by more than a little."""
    margin = min(phrase.height / 2, phrase.width / 2.01)
    first, last = phrase.left + margin, phrase.right - margin
    return range(bisect_right(edges, first), bisect_right(edges, last) + 1)


def _drawn(lines: list[Line], uprights: list[Stroke]) -> list[Stroke]:
    """Of rules with no text between them, such as a border and a shading's edge, the longest."""
    centres = sorted(phrase.centre for line in lines for phrase in line)
    groups: dict[int, list[Stroke]] = {}
    for rule in uprights:
        groups.setdefault(bisect_left(centres, rule.at), []).append(rule)
    return [
        max(group, key=lambda rule: rule.length)
        for place, group in groups.items()
        if 0 < place < len(centres)
    ]


def _gaps(lines: list[Line]) -> list[tuple[float, float]]:
    """The fullest lines found the columns, and the others widen them, or span them."""
    lefts: list[float] = []
    rights: list[float] = []

    def reached(phrase: Word) -> range:
        return range(bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right))

    def order(line: Line) -> tuple[int, float]:
        return -len(line), sum(phrase.width for phrase in line)

    for line in sorted(lines, key=order):
        for phrase in line:
            at = (columns := reached(phrase)).start
            if not columns:
                lefts.insert(at, phrase.left)
                rights.insert(at, phrase.right)
            elif len(columns) == 1 and (len(line) > 1 or len(lines) < 3):
                lefts[at], rights[at] = min(lefts[at], phrase.left), max(rights[at], phrase.right)

    parted, spanned, filled = Counter[int](), Counter[int](), Counter[int]()
    for line in lines:
        spans = [span for phrase in line if (span := reached(phrase))]
        filled.update(span.start for span in spans if len(span) == 1)
        spanned.update(at for span in spans for at in span[:-1])
        parted.update(a[-1] for a, b in pairwise(spans) if a.stop == b.start)

    def gap(at: int) -> float:
        return lefts[at + 1] - rights[at] if 0 <= at < len(lefts) - 1 else float("inf")

    def is_real(at: int) -> bool:
        if parted[at] or spanned[at]:
            return parted[at] >= max(spanned[at], 1) or parted[at] > 2
        # Never filled side by side: a heading may stand a little off its figures.
        is_stray = (filled[at] <= 2 and gap(at) < gap(at - 1)) or (
            filled[at + 1] <= 2 and gap(at) < gap(at + 1)
        )
        return not is_stray and gap(at) > lines[0][0].height

    return [(rights[at], lefts[at + 1]) for at in range(len(lefts) - 1) if is_real(at)]


def _parts_figures(lines: list[Line], edge: float, drawn: list[Stroke]) -> bool:
    """Some grids rule off only groups of columns. Elsewhere, white within a cell means nothing."""
    count = 0
    for line in lines:
        if 0 < (at := bisect_left(line, edge, key=lambda phrase: phrase.left)) < len(line):
            before, after = line[at - 1], line[at]
            is_walled = between(drawn, before.centre, after.centre)
            count += not is_walled and bool(FIGURE.fullmatch(after.text))
    return count >= max(3, 0.4 * len(lines))
