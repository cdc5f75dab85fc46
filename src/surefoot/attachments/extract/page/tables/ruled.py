"""Tables in grids of rules. They are read first, wherever on the page they are."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter

from surefoot.attachments.extract.page.gutters import flows
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import Ruling
from surefoot.attachments.extract.page.shapes import Line, Rule, Table, Word
from surefoot.attachments.extract.page.tables.cells import places_of, rows_in, text_of
from surefoot.attachments.extract.page.tables.columns import columns_of
from surefoot.attachments.extract.page.tables.likeness import is_ruled_table, may_be_row
from surefoot.attachments.extract.page.tables.sequels import Opening, Sequels

HIGHEST_HEADER = 5
"""In level rules."""
TALLEST_ROW = 20
"""In lines. Prose that runs on for longer between rules is in the columns of a page."""
TALLEST_STRIPE = 8
"""In lines."""


def with_ruled_tables(lines: list[Line], ruling: Ruling, sequels: Sequels) -> list[Line]:
    grids = [(grid.box(), grid) for grid in ruling.grids()]
    if not grids:
        return lines
    phrases = sorted((phrase for line in lines for phrase in line), key=attrgetter("middle"))
    middles = [phrase.middle for phrase in phrases]
    taken: set[Word] = set()
    tables: list[Word] = []

    def within(box: Rule) -> list[Line]:
        level = phrases[bisect_left(middles, box.top) : bisect_right(middles, box.bottom)]
        return lines_of(p for p in level if box.left < p.centre < box.right and p not in taken)

    stripes = {box for pair in _stripes(grids) if _are_of_one_table(*pair, within) for box in pair}
    for box, grid in sorted(grids, key=lambda each: each[0].right - each[0].left):
        inside = within(box)
        if len(inside) < 2 or box in stripes or _frames_prose(inside, grid):
            continue
        height, fullest = inside[0][0].height, max(map(len, inside))
        below = within(box._replace(top=box.bottom, bottom=box.bottom + 3 * height))
        is_low = len({level.at for level in grid.levels}) <= HIGHEST_HEADER
        if is_low and any(_is_loose_row(line, fullest, ruling) for line in below):
            continue  # Only the header is boxed, so the table is found like one without a grid.
        above = within(box._replace(top=box.top - 1.5 * height, bottom=box.top))
        if above and _is_loose_row(above[-1], fullest, ruling):
            inside.insert(0, above[-1])
        columns = columns_of(inside, grid.uprights, is_grid=True)
        rows = rows_in(inside, columns, grid, is_grid=True)
        if is_ruled_table(rows):
            taken.update(phrase for line in inside for phrase in line)
            places = places_of(rows, _walls(grid, height))
            sequels.note(Opening(inside, columns, places), inside)
            text = text_of(rows, places)
            tables.append(Table(text, box.left, box.top, box.right, box.top + height))
    return lines_of([phrase for phrase in phrases if phrase not in taken] + tables)


def _stripes(grids: list[tuple[Rule, Ruling]]) -> Iterator[tuple[Rule, Rule]]:
    """Pairs with the same columns, of which the lower is one row, as a shaded one is."""
    last: dict[tuple[float, ...], Rule] = {}
    for box, grid in sorted(grids, key=lambda each: each[0].top):
        sides = tuple(upright.at for upright in grid.uprights)
        if sides in last and len(grid.levels) == 2:
            yield last[sides], box
        last[sides] = box


def _are_of_one_table(upper: Rule, lower: Rule, within: Callable[[Rule], list[Line]]) -> bool:
    """Whether an unshaded row is between two shaded ones. They are then read as without a grid."""
    lines = within(upper._replace(top=upper.bottom, bottom=lower.top))
    return len(lines) <= TALLEST_STRIPE and any(map(may_be_row, lines))


def _walls(grid: Ruling, height: float) -> list[float]:
    """Where each drawn column starts. An empty one may be filled on another page."""
    longest = max(upright.length for upright in grid.uprights)
    walls = [upright.at for upright in grid.uprights if upright.length > longest / 2]
    edges = sorted([grid.box().left, *walls, inf])
    return [left for left, right in pairwise(edges) if right - left > 1.5 * height]


def _is_loose_row(line: Line, fullest: int, ruling: Ruling) -> bool:
    """Whether a line next to a grid is a row of its table too."""
    left, middle, right = line[0].left, line[0].middle, line[-1].right
    if ruling.within(Rule(left, middle, right, middle)).uprights:
        return False
    return len(line) > 0.6 * fullest and may_be_row(line)


def _frames_prose(lines: list[Line], grid: Ruling) -> bool:
    heights = [level.at for level in grid.levels]
    bands = [
        list(band) for _, band in groupby(lines, lambda it: bisect_left(heights, it[0].middle))
    ]
    return any(
        (len(band) > max(TALLEST_ROW, len(lines) / 3) or len(bands) == 1)
        and len(list(flows(band, []))) > 1
        for band in bands
    )
