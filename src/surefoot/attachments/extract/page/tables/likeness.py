"""Whether rows are a table, or a chart, a list or a paragraph that happens to line up."""

import re
from itertools import pairwise

from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.tables.rows import Row
from surefoot.attachments.extract.page.wording import CAPTION, FIGURE, ITEM_NUMBER, LABEL, MARKER


def may_be_row(line: Line) -> bool:
    """A form's labels end in colons, and are best read with their values right after them."""
    if len(line) < 2 or CAPTION.match(line[0].text):
        return False
    return 2 * sum(bool(LABEL.search(phrase.text)) for phrase in line) < len(line)


def is_ruled_table(rows: list[Row]) -> bool:
    columns = {at for row in rows for at in row}
    counts = [len(row) for row in rows]
    if len(rows) < 2 or max(counts) < 2 or _has_axis(rows):
        return False
    full = [row for row in rows if len(row) > 1]
    if len(full) <= 2 and (sum(map(len, full)) < 4 or any(map(_is_caption, full))):
        return False
    # The labels of a chart are scattered. A sparse table has a full header.
    is_filled = sum(counts) > 0.45 * len(rows) * len(columns)
    headed = {at for row in rows[:3] for at in row} if counts[0] > 2 else ()  # in several tiers
    return is_filled or max(len(headed), *counts[:4]) >= 0.8 * len(columns)


def is_unruled_table(rows: list[Row]) -> bool:
    full = [row for row in rows if len(row) > 1]
    if len(full) < 2 or not is_ruled_table(rows) or not _lines_up(rows):
        return False
    if max(map(len, full)) > 2:
        return True
    if any(FIGURE.fullmatch(row[max(row)][0].text) for row in full):
        return len(full) > 2 or not FIGURE.fullmatch(_first(full[0]))
    items = [
        bool(ITEM_NUMBER.fullmatch(first) or MARKER.fullmatch(first)) for first in map(_first, full)
    ]
    return len(full) > 2 and not (items[0] and 2 * sum(items) > len(items))


def _first(row: Row) -> str:
    return row[min(row)][0].text


def _is_caption(row: Row) -> bool:
    return bool(CAPTION.match(_first(row)))


def _has_axis(rows: list[Row]) -> bool:
    """Down the left of a chart, with little or another axis beside it, or along its foot."""
    columns = sorted({at for row in rows for at in row})

    def falls(at: int) -> bool:
        return _step([row[at][0].text for row in rows if at in row]) < 0

    foot = " ".join(rows[-1][at][0].text for at in sorted(rows[-1])).split()
    if sum(map(len, rows)) < 0.7 * len(rows) * len(columns):
        return any(map(falls, columns[:2])) or (foot[0].strip("$%") == "0" and _step(foot) > 0)
    return falls(columns[0]) and falls(columns[-1])


def _step(texts: list[str]) -> float:
    """By how much the first few numbers rise, or 0 unless they do so evenly, as ticks do."""
    ticks = [re.sub(r"[,\s%$]", "", text) for text in texts[:4]]
    if len(ticks) < 4 or not all(re.fullmatch(r"-?\d{1,12}(\.\d+)?", tick) for tick in ticks):
        return 0
    steps = {round(float(b) - float(a), 6) for a, b in pairwise(ticks)}
    is_count = steps == {-1} and float(ticks[0]) > 12  # of years, or of days
    return steps.pop() if len(steps) == 1 and not is_count else 0


def _lines_up(rows: list[Row]) -> bool:
    """By chance, a few wide blanks of a justified paragraph fall under one another too."""
    columns: dict[int, list[Word]] = {}
    for row in rows:
        for at, cell in row.items():
            columns.setdefault(at, []).append(cell[0])
    pairs = [pair for at, cells in columns.items() if at for pair in pairwise(cells)]
    aligned = sum(bool(FIGURE.fullmatch(b.text)) or a.is_aligned(b) for a, b in pairs)
    return aligned >= 0.6 * len(pairs) > 0
