"""Tables in grids of rules. They are read first, wherever on the page they are."""

from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter

from surefoot.attachments.extract.page.gutters import flows
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import Ruling
from surefoot.attachments.extract.page.shapes import Line, Rule, Table, Word
from surefoot.attachments.extract.page.tables.cells import rows_in, text_of
from surefoot.attachments.extract.page.tables.likeness import is_ruled_table

TALLEST_ROW = 20
"""In lines. Prose that runs on for longer between rules is in the columns of a page."""


def with_ruled_tables(lines: list[Line], ruling: Ruling) -> list[Line]:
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

    for box, grid in sorted(grids, key=lambda each: each[0].right - each[0].left):
        inside = within(box)
        if len(inside) < 2 or _frames_prose(inside, grid):
            continue
        height = inside[0][0].height
        below = within(box._replace(top=box.bottom, bottom=box.bottom + 3 * height))
        if len(grid.levels) < 5 and any(_goes_on(line, inside, ruling) for line in below):
            continue
        rows = rows_in(inside, grid, is_grid=True)
        if is_ruled_table(rows):
            taken.update(phrase for line in inside for phrase in line)
            tables.append(Table(text_of(rows), box.left, box.top, box.right, box.top + height))
    return lines_of([phrase for phrase in phrases if phrase not in taken] + tables)


def _goes_on(line: Line, inside: list[Line], ruling: Ruling) -> bool:
    """Whether a line under the grid is a row too: only a table's header may be boxed."""
    left, middle, right = line[0].left, line[0].middle, line[-1].right
    is_boxed = ruling.within(Rule(left, middle, right, middle)).uprights
    return not is_boxed and len(line) > max(2, 0.6 * max(map(len, inside)))


def _frames_prose(lines: list[Line], grid: Ruling) -> bool:
    heights = [level.at for level in grid.levels]
    bands = [
        list(band) for _, band in groupby(lines, lambda it: bisect_left(heights, it[0].middle))
    ]
    return any(
        (len(band) > TALLEST_ROW or len(bands) == 1) and len(list(flows(band, []))) > 1
        for band in bands
    )
