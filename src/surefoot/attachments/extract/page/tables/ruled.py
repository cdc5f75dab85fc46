"""Tables in grids of rules. They are read first, wherever on the page they are."""

from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter

from surefoot.attachments.extract.page.gutters import flows
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import Ruling
from surefoot.attachments.extract.page.shapes import Line, Rule, Table, Word
from surefoot.attachments.extract.page.tables.cells import rows_in, text_of
from surefoot.attachments.extract.page.tables.likeness import is_ruled_table, may_be_row

HIGHEST_HEADER = 5
"""In level rules."""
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
        height, fullest = inside[0][0].height, max(map(len, inside))
        below = within(box._replace(top=box.bottom, bottom=box.bottom + 3 * height))
        is_low = len({level.at for level in grid.levels}) <= HIGHEST_HEADER
        if is_low and any(_is_loose_row(line, fullest, ruling) for line in below):
            continue  # Only the header is boxed, so the table is found like one without a grid.
        above = within(box._replace(top=box.top - 1.5 * height, bottom=box.top))
        if above and _is_loose_row(above[-1], fullest, ruling):
            inside.insert(0, above[-1])
        rows = rows_in(inside, grid, is_grid=True)
        if is_ruled_table(rows):
            taken.update(phrase for line in inside for phrase in line)
            tables.append(Table(text_of(rows), box.left, box.top, box.right, box.top + height))
    return lines_of([phrase for phrase in phrases if phrase not in taken] + tables)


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
