"""Tables without a grid: runs of lines whose phrases stand under one another."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.rules import Ruling, between
from surefoot.attachments.extract.page.shapes import Line, Rule, Table, Word
from surefoot.attachments.extract.page.tables.cells import places_of, rows_in, text_of
from surefoot.attachments.extract.page.tables.columns import columns_of
from surefoot.attachments.extract.page.tables.likeness import is_unruled_table, may_be_row
from surefoot.attachments.extract.page.tables.rows import OVERLAP
from surefoot.attachments.extract.page.tables.sequels import Opening, Sequels
from surefoot.attachments.extract.page.wording import CAPTION, FIGURE

MAX_LONE_LINES = 4
"""So many lines in a row may have one phrase each, and be neither a cell's nor the table's end."""


def tables_and_prose(
    lines: list[Line], ruling: Ruling, sequels: Sequels
) -> Iterator[str | list[Line]]:
    """The text of each table in one column of a page, and the lines between them."""
    done = at = 0
    while at < len(lines):
        end = at + 1
        if tables := [phrase.text for phrase in lines[at] if isinstance(phrase, Table)]:
            beside = [phrase for phrase in lines[at] if not isinstance(phrase, Table)]
            yield from [lines[done:at], *tables, [beside] if beside else []]
            done = end
        elif may_be_row(lines[at]):
            end = _end(lines, at, ruling)
            start = _start(lines, at, done) if end > at + 1 else at
            part = _with_labels(lines, range(start, end), done)
            if text := _table(lines[part.start : part.stop], ruling, sequels):
                yield from [lines[done : part.start], text]
                done = end = part.stop
        at = end
    yield lines[done:]


def _table(lines: list[Line], ruling: Ruling, sequels: Sequels) -> str:
    """Empty if the lines are none. One row is enough, if it goes on from the page before."""
    ruling = ruling.within(_box(lines))
    if continued := sequels.continued(lines, ruling.uprights):
        opening, columns = continued
        rows = rows_in(lines, columns, ruling, is_grid=False)
    elif sum(len(line) > 1 for line in lines) == 1:
        return ""
    else:
        columns = columns_of(lines, ruling.uprights, is_grid=False)
        rows = rows_in(lines, columns, ruling, is_grid=False)
        if not is_unruled_table(rows):
            return ""
        opening = Opening(lines, columns, places_of(rows))
    sequels.note(opening, lines)
    return text_of(rows, opening.places)


def _box(lines: list[Line]) -> Rule:
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    return Rule(left, lines[0][0].middle, right, lines[-1][0].middle)


def _start(lines: list[Line], first: int, limit: int) -> int:
    """Headings may stand alone above the first line that has two phrases."""
    labels_end = min(lines[first][0].right, lines[first + 1][0].right)
    start = first
    while start > max(limit, first - 3) and len(lines[start - 1]) == 1:
        heading = lines[start - 1][0]
        if heading.left < labels_end or _gap(lines[start - 1], lines[start]) > 1.2:
            break
        if CAPTION.match(heading.text) or heading.height > 1.15 * lines[first][0].height:
            return first
        start -= 1
    return start


def _end(lines: list[Line], first: int, ruling: Ruling) -> int:
    """After the last line of the table that may start at `first`."""
    end, fullest, last, usual = first + 1, lines[first], lines[first], 1.5
    for at in range(first + 1, len(lines)):
        above, line = lines[at - 1], lines[at]
        gap = _gap(above, line)
        if gap > 3.5 or at - end > MAX_LONE_LINES or CAPTION.match(line[0].text):
            break
        if any(isinstance(phrase, Table) for phrase in line):
            break
        if len(line) > 1:
            is_in_body = end - first > 2 or _figures(last) > 0
            is_break = gap > max(1, usual + 0.5) or at > end
            if is_break and _starts_anew(line, last, fullest, is_in_body=is_in_body):
                break
            end, fullest, last, usual = at + 1, max(line, fullest, key=len), line, gap
        elif _is_prose(line[0], fullest, is_first=at == end) or _is_title(lines, at):
            break
        elif _is_sum(line[0], above, fullest):
            end = at + 1
        elif at == end or line[0].left > fullest[0].right:
            end = at + 1 if _is_wrapped(line[0], above, last, ruling) else end
    return end


def _with_labels(lines: list[Line], part: range, limit: int) -> range:
    """The first row's label may start above its figures, and the last row's may end below them."""
    start, end = part.start, part.stop
    edge = max(lines[start:end], key=len)[1].left  # of the second column
    gaps = sorted(_gap(*pair) for pair in pairwise(lines[start:end]))
    spacing = gaps[len(gaps) * 3 // 4] if gaps else 0

    def is_label(at: int) -> bool:
        first, *others = lines[at]
        is_plain = not (others or isinstance(first, Table) or CAPTION.match(first.text))
        return is_plain and first.right < edge

    def is_one_row(at: int) -> bool:
        """With the line above."""
        gap = _gap(lines[at - 1], lines[at])
        labels = [line[0].text for line in lines[max(at - 2, 0) : at] if line[0].left < edge]
        runs_on = bool(labels) and wording.runs_on(labels[-1], lines[at][0].text)
        return gap < OVERLAP or (gap < 0.6 and (runs_on or gap < spacing - 0.5))

    while start > limit and is_label(start - 1) and is_one_row(start):
        start -= 1
    while end < len(lines) and is_label(end) and is_one_row(end):
        end += 1
    return range(start, end)


def _gap(above: Line, below: Line) -> float:
    """In heights of a line."""
    return (below[0].top - above[0].bottom) / below[0].height


def _over(phrase: Word, line: Line) -> Line:
    """The phrases of another line that share some of its width."""
    first = bisect_right(line, phrase.left, key=lambda other: other.right)
    return line[first : bisect_left(line, phrase.right, key=lambda other: other.left)]


def _starts_anew(line: Line, last: Line, fullest: Line, *, is_in_body: bool) -> bool:
    """After a break, a line may be a form's, another table's header, or in other columns."""
    if not _figures(line) and is_in_body:
        is_header = len(line) > 2 and _figures(last) > 0.3 * len(last)
        aligned = sum(
            any(phrase.is_aligned(cell) for cell in _over(phrase, last) + _over(phrase, fullest))
            for phrase in line[1:]
        )
        return is_header or not may_be_row(line) or aligned < 0.6 * (len(line) - 1)
    few, many = sorted((line, fullest), key=len)
    reached = [len(_over(phrase, many)) for phrase in few]
    is_under_header = len(few) > 2 and (max(reached) == 1 or not is_in_body)
    return reached.count(1) < 0.6 * len(few) and not is_under_header


def _figures(line: Line) -> int:
    return sum(bool(FIGURE.fullmatch(phrase.text)) for phrase in line[1:])


def _is_prose(phrase: Word, fullest: Line, *, is_first: bool) -> bool:
    """A lone line from the labels' column into others. The name of a group may do that too."""
    if phrase.left > fullest[0].right or len(_over(phrase, fullest)) < 2:
        return False
    is_name = is_first and len(fullest) > 3 and phrase.right < fullest[-2].left
    return wording.is_wordy(phrase.text) and not is_name


def _is_title(lines: list[Line], at: int) -> bool:
    """A lone line with much more space above and below it than the rows before it have.

    With amounts right under it, it is the name of a group.
    """
    if not 2 <= at < len(lines) - 1 or any(
        wording.is_amount(each.text) for each in lines[at + 1][1:]
    ):
        return False
    row, above, below = (_gap(*pair) for pair in pairwise(lines[at - 2 : at + 2]))
    return min(above, below) > max(row, 0.4) + 0.7


def _is_sum(phrase: Word, above: Line, fullest: Line) -> bool:
    """A figure with no label, right under a column."""
    is_in_column = any(phrase.is_aligned(cell) for cell in fullest[1:] + above[1:])
    return bool(FIGURE.fullmatch(phrase.text)) and is_in_column and _gap(above, [phrase]) < 1.5


def _is_wrapped(phrase: Word, above: Line, last: Line, ruling: Ruling) -> bool:
    """Whether a lone line is the rest of a cell. `last` is the last line that had several."""
    levels = between(ruling.levels, above[0].middle, phrase.middle)
    if _gap(above, [phrase]) > 0.6 or any(level.covers(phrase.centre) for level in levels):
        return False
    if any(wording.runs_on(cell.text, phrase.text) for cell in _over(phrase, above)):
        return True
    over = _over(phrase, last)
    return len(over) == 1 and over[0] is not last[0] and not FIGURE.fullmatch(over[0].text)
