"""A header whose cells are not all ruled: its lines stack up over columns, or span them."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from surefoot.attachments.extract.page.rules import Ruling, between
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.page.tables.columns import Cells, Columns
from surefoot.attachments.extract.page.tables.rows import Band, Row, figures_in
from surefoot.attachments.extract.page.wording import HEADING_FIGURE, runs_on

MAX_LINES = 10

Room = tuple[float, float]
"""From where to where a heading is the nearest on its line."""


class _Heading(NamedTuple):
    lines: list[Word]
    span: range
    tier: int
    """How many headings are under it."""


def header_length(bands: list[Band]) -> int:
    """In lines: those above the first figures, or else above the first rule."""
    lines = [cells for band in bands for cells in band]
    is_short = len(bands[0]) <= min(MAX_LINES, 0.7 * len(lines))
    ruled = len(bands[0]) if is_short and sum(map(_is_labelled, bands[0])) < 4 else 0
    labels = 0
    for at, cells in enumerate(lines[: MAX_LINES + 1]):
        if any(not HEADING_FIGURE.fullmatch(cells[n].text) for n in figures_in(cells)):
            if at < ruled:  # Headings may be figures too, such as ages, but on one line only.
                return ruled if sum(bool(figures_in(each)) for each in bands[0][at:]) == 1 else at
            while at > ruled and _leads_in(lines[at - 1], is_ruled_off=ruled > 0):
                if at > 1 and _ends_heading(lines[at - 2], lines[at - 1]):
                    break
                at -= 1
            return at
        labels += _is_labelled(cells)
        if labels > 1 and at >= ruled and _is_labelled(cells):
            break
    return ruled


def header_rows(lines: list[Cells], columns: Columns, ruling: Ruling) -> list[Row]:
    """Each column's own heading is on the last, and those that span columns are above it."""
    headings: list[_Heading] = []
    highest: dict[int, _Heading] = {}
    for cells in reversed(lines):
        are_spread = _are_spread(cells)
        for phrase, room in zip(cells.values(), _rooms(cells), strict=True):
            span = columns.under(phrase)
            under = [highest[at] for at in span if at in highest]
            below = under[0] if under and all(each is under[0] for each in under) else None
            ruled = _ruled_span(phrase, below, room, columns, ruling)
            if below and not ruled and _is_stacked(phrase, below.lines[0], are_spread=are_spread):
                below.lines.insert(0, phrase)
                continue
            if below and not ruled:
                span = _between(span, phrase, below.lines[0])
            if under:
                span = ruled or _centred_span(span, phrase, room, columns)
            elif len(span) > 1:
                span = columns.span(phrase.centre, phrase.centre, 0)
            tier = max((highest[at].tier + 1 for at in span if at in highest), default=0)
            headings.append(_Heading([phrase], span, tier))
            highest |= dict.fromkeys(span, headings[-1])
    tiers: dict[int, Row] = {}
    for heading in headings:
        tiers.setdefault(heading.tier, {}).setdefault(heading.span.start, []).extend(heading.lines)
    return [tiers[tier] for tier in sorted(tiers, reverse=True)]


def _is_labelled(cells: Cells) -> bool:
    return 0 in cells and len(cells) > 1 and not cells[0].text[0].islower()


def _are_spread(cells: Cells) -> bool:
    """As headings are that are each centred over three columns or more."""
    steps = {b - a for a, b in pairwise(at for at in cells if at)}
    return len(steps) == 1 and min(steps) > 2


def _rooms(cells: Cells) -> Iterator[Room]:
    halfway = ((a.centre + b.centre) / 2 for a, b in pairwise(cells.values()))
    return pairwise([-inf, *halfway, inf])


def _leads_in(cells: Cells, *, is_ruled_off: bool) -> bool:
    """Whether a line just above the first figures belongs to them, as a group's name does."""
    return cells.keys() == {0} or (is_ruled_off and len(cells) == 1)


def _ends_heading(above: Cells, cells: Cells) -> bool:
    """Whether a line is the rest of the labels' heading."""
    return 0 in above and 0 in cells and len(above) > 1 and runs_on(above[0].text, cells[0].text)


def _ruled_span(
    phrase: Word, below: _Heading | None, room: Room, columns: Columns, ruling: Ruling
) -> range | None:
    """The columns that a heading has to itself, if rules set it off from what is below."""
    walls = [rule.at for rule in ruling.uprights if rule.start < phrase.middle < rule.end]
    left = max((at for at in walls if at < phrase.centre), default=-inf)
    right = min((at for at in walls if at > phrase.centre), default=inf)
    floor = below.lines[0].middle if below else phrase.bottom + phrase.height
    for level in between(ruling.levels, phrase.middle, floor):
        if level.covers(phrase.centre):
            left, right = max(left, level.start), min(right, level.end)
            break
    else:
        is_boxed = right - left < inf
        if not is_boxed or (below and columns.span(left, right, phrase.height) == below.span):
            return None
    # One rule may run under several headings, and under the labels' column too.
    own = [
        at
        for at in columns.span(left, right, phrase.height)
        if (at or 0 in columns.under(phrase)) and room[0] < columns.centre(at) < room[1]
    ]
    return range(own[0], own[-1] + 1) if own else columns.under(phrase)


def _is_stacked(phrase: Word, below: Word, *, are_spread: bool) -> bool:
    is_over = phrase.left < below.right and phrase.right > below.left
    return below.text[0].islower() or (is_over and not are_spread)


def _between(span: range, phrase: Word, below: Word) -> range:
    """A heading that stands between two others is over them both."""
    if phrase.right <= below.left and span.start > 1:
        return range(span.start - 1, span.stop)
    return range(span.start, span.stop + (phrase.left >= below.right))


def _centred_span(span: range, phrase: Word, room: Room, columns: Columns) -> range:
    """A centred heading stands over more columns than it reaches."""
    while span.start > 1 and span.stop + 1 < len(columns.bounds):
        left, right = columns.centre(span.start - 1), columns.centre(span.stop)
        is_centred = abs((left + right) / 2 - phrase.centre) < 2 * phrase.height
        if not (is_centred and room[0] < left and right < room[1]):
            break
        span = range(span.start - 1, span.stop + 1)
    return span
