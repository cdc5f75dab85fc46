"""Where the tables are: in grids of rules, and in runs of lines whose phrases line up."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from surefoot.attachments.extract import text
from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.lines import lines_of
from surefoot.attachments.extract.page.rules import Ruling, between
from surefoot.attachments.extract.page.shapes import Line, Rule, Word
from surefoot.attachments.extract.page.table import Table
from surefoot.attachments.extract.page.wording import FIGURE, MARKER

_CAPTION = re.compile(
    r"(?i)(?:table|figure|chart|exhibit) [A-Z]{0,3}[-.]?\d|(?:source|note)s? ?[:.]|[表图] ?\d"
)
_ITEM_NUMBER = re.compile(r"[\[(^]?\d{1,3}(?:\.\d+)*[.)\]]?|\W|\^\S+")


class Grid(Word):
    """A ruled table that has been read. Its top line stands for it among the page's phrases."""


def with_grids(lines: list[Line], ruling: Ruling) -> list[Line]:
    grids = sorted(ruling.grids(), key=lambda grid: grid.box().right - grid.box().left)
    if not grids:
        return lines
    phrases = sorted((phrase for line in lines for phrase in line), key=lambda p: p.middle)
    middles = [phrase.middle for phrase in phrases]
    taken: set[Word] = set()
    read: list[Word] = []

    def free_within(left: float, top: float, right: float, bottom: float) -> list[Line]:
        level = phrases[bisect_left(middles, top) : bisect_right(middles, bottom)]
        return lines_of(p for p in level if left < p.centre < right and p not in taken)

    for grid in grids:
        left, top, right, bottom = grid.box()
        inside = free_within(left, top, right, bottom)
        if len(inside) < 2:
            continue
        height = inside[0][0].height
        beyond = free_within(left, bottom, right, bottom + 1.6 * height)
        if len(grid.levels) < 5 and any(len(line) > 2 for line in beyond):
            continue  # Only a part of the table is boxed, such as its header.
        table = Table(inside, grid, is_grid=True)
        if _is_filled(table) and not _is_frame(table):
            taken.update(phrase for line in inside for phrase in line)
            read.append(Grid(text.table(table.texts()), left, top, right, top + height))
    return lines_of([phrase for phrase in phrases if phrase not in taken] + read)


def tables_and_prose(lines: list[Line], ruling: Ruling) -> Iterator[str | list[Line]]:
    """The text of each table in one column, and the lines between them."""
    done = at = 0
    while at < len(lines):
        if grids := [phrase for phrase in lines[at] if isinstance(phrase, Grid)]:
            beside = [phrase for phrase in lines[at] if not isinstance(phrase, Grid)]
            yield lines[done:at]
            yield from (grid.text for grid in grids)
            yield [beside] if beside else []
            done = at = at + 1
        elif _opens_table(lines[at]):
            start, end = _start(lines, at, done), _end(lines, at, ruling)
            if end - at > 1 and (found := _table_text(lines[start:end], ruling)):
                yield lines[done:start]
                yield found
                done = end
            at = end
        else:
            at += 1
    yield lines[done:]


def _opens_table(line: Line) -> bool:
    """A form's labels end in colons, and are best read with their values right after them."""
    if len(line) < 2 or _CAPTION.match(line[0].text):
        return False
    labels = sum(bool(re.search(r"[:：]($| )|：", phrase.text)) for phrase in line)
    return 2 * labels < len(line)


def _start(lines: list[Line], first: int, limit: int) -> int:
    """Headings may stand alone above the first line that has two."""
    start = first
    while start > max(limit, first - 3) and len(lines[start - 1]) == 1:
        heading, below = lines[start - 1][0], lines[start][0]
        is_over_figures = heading.left > min(lines[first][0].right, lines[first][0].left + 40) or (
            first + 1 < len(lines) and heading.left > lines[first + 1][0].right
        )
        if not is_over_figures or below.top - heading.bottom > heading.height:
            break
        if isinstance(heading, Grid) or _CAPTION.match(heading.text):
            return first
        start -= 1
    return start


def _end(lines: list[Line], first: int, ruling: Ruling) -> int:
    """After the last line of the table that may start at `first`."""
    last, fullest = first, lines[first]
    end = first + 1
    for at in range(first + 1, len(lines)):
        line, above = lines[at], lines[at - 1]
        height = line[0].height
        gap = (line[0].top - above[0].bottom) / height
        if gap > 3 or _CAPTION.match(line[0].text) or any(isinstance(p, Grid) for p in line):
            break
        if len(line) > 1:
            if (gap > 1 or at > end) and not _fits(line, fullest):
                break
            last, end, fullest = at, at + 1, max(line, fullest, key=len)
            continue
        phrase = line[0]
        crossed = [
            cell for cell in fullest if cell.left < phrase.right and cell.right > phrase.left
        ]
        if len(crossed) > 1 and phrase.left < fullest[0].right and wording.is_wordy(phrase.text):
            if len(fullest) < 4 or at > end or phrase.right > fullest[-2].left:
                break
        elif at == end and gap < 0.5 and len(crossed) == 1 and _is_wrapped(phrase, above, ruling):
            end = at + 1
        if at - end > 3:
            break
    return end


def _fits(line: Line, other: Line) -> bool:
    """Whether the phrases of two lines stand in the same columns."""
    few, many = sorted((line, other), key=len)
    lefts, rights = [phrase.left for phrase in many], [phrase.right for phrase in many]
    reached = [bisect_left(lefts, p.right) - bisect_right(rights, p.left) for p in few]
    return reached.count(1) >= 0.6 * len(few) or (len(few) > 2 and max(reached) == 1)


def _is_wrapped(phrase: Word, above: Line, ruling: Ruling) -> bool:
    over = [cell for cell in above if cell.left < phrase.right and cell.right > phrase.left]
    levels = between(ruling.levels, above[0].middle, phrase.middle)
    if not over or any(level.covers(phrase.centre) for level in levels):
        return False
    is_inner = len(above) == 1 or over[0] is not above[0]
    return wording.runs_on(over[0].text, phrase.text) or (
        is_inner and not FIGURE.fullmatch(over[0].text)
    )


def _table_text(lines: list[Line], ruling: Ruling) -> str:
    """Nothing, if the lines are not a table after all."""
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    box = Rule(left, lines[0][0].middle, right, lines[-1][0].middle)
    table = Table(lines, ruling.within(box), is_grid=False)
    rows = [row for row in table.rows if len(row) > 1]
    columns = {at for row in rows for at in row}
    if len(rows) < 2 or not _is_filled(table) or not _lines_up(table):
        return ""
    if len(columns) == 2:
        firsts = [row[min(row)][0].text for row in rows]
        is_list = all(_ITEM_NUMBER.fullmatch(first) or MARKER.fullmatch(first) for first in firsts)
        has_figures = any(FIGURE.fullmatch(row[max(row)][0].text) for row in rows)
        if (is_list and not has_figures) or len(rows) < 3 - has_figures:
            return ""
    return text.table(table.texts())


def _is_filled(table: Table) -> bool:
    """The labels of a chart are scattered, or run down its axis in even steps to nought."""
    columns = {at for row in table.rows for at in row}
    counts = [len(row) for row in table.rows]
    if len(columns) < 2 or sum(count > 1 for count in counts) < 2:
        return False
    share = sum(counts) / (len(counts) * len(columns))
    firsts = [row[min(columns)][0].text for row in table.rows if min(columns) in row]
    ticks = [re.sub(r"[,\s%$]", "", first).replace("−", "-") for first in firsts]
    numbers = [float(tick) for tick in ticks if re.fullmatch(r"-?\d{1,12}(\.\d+)?", tick)]
    steps = {round(a - b, 6) for a, b in pairwise(numbers)}
    if (
        len(numbers) > 2
        and len(steps) == 1
        and min(steps) > 0
        and (share < 0.7 or not FIGURE.fullmatch(firsts[0]) is None)
    ):
        return False
    return share > 0.45 or max(counts[:3]) >= 0.8 * len(columns)


def _is_frame(table: Table) -> bool:
    """Rules around and between the columns of a page."""
    return any(len(cell) > 25 for row in table.rows for cell in row.values())


def _lines_up(table: Table) -> bool:
    """By chance, a few wide blanks of a justified paragraph fall under one another too."""
    columns: dict[int, list[Word]] = {}
    for row in table.rows:
        for at, cell in row.items():
            columns.setdefault(at, []).append(cell[0])
    pairs = [pair for at, cells in columns.items() if at for pair in pairwise(cells)]
    aligned = sum(
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre - b.centre)) < a.height / 2
        or bool(FIGURE.fullmatch(b.text))
        for a, b in pairs
    )
    return aligned >= 0.6 * len(pairs) > 0
