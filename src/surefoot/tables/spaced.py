"""Tables whose cells are parted by blanks alone, as in plain text and in a PDF's text."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from surefoot.text.dates import find_dates

MAX_LINE_CHARS = 200
MAX_GAP = 2
"""So many lines, such as a section's heading, may stand between two rows."""

_FIGURE = r"(?:[$€£¥] ?)?[-−+(（]?[$€£¥]?\d[\d,.]*(?<![.,])%?[)）]?%?|[-–—]"
_LAST_FIGURE = re.compile(rf"\s+({_FIGURE})$")
_LAST_GROUPED = re.compile(rf"\s+([-−$€£¥]?\d{{1,3}}(?:[^\S\t]\d{{3}})+(?:[.,]\d+)?|{_FIGURE})$")
# "98 452" is one figure in a line that has "35 007", or wider gaps between its figures.
_GROUPS_BY_BLANKS = re.compile(r"\d\s0\d\d\b|\d(?:\s{2,}|\t)\d|\d[\u00a0\u2009\u202f]\d{3}")
_YEAR = re.compile(r"(?:19|20)\d\d")


def spaced_rows(lines: Sequence[str]) -> dict[int, list[str]]:
    """By line number: headers, and rows that end in as many figures as the rows around them."""
    split = ((number, _split(line)) for number, line in enumerate(lines) if "|" not in line)
    rows = [(number, cells) for number, cells in split if len(cells) > 2]
    found: dict[int, list[str]] = {}
    for width, alike in groupby(rows, key=lambda row: len(row[1])):
        for run in _runs([*alike]):
            first = run[0][0]
            above = [
                n for n in range(first - 1, first - MAX_GAP - 2, -1) if n >= 0 and n not in found
            ]
            headers = ((n, _header(lines[n], width)) for n in above)
            at, names = next((each for each in headers if each[1]), (0, []))
            if names and at and at - 1 not in found:
                names = _under_dates(names, lines[at - 1])
            if len(run) > (1 if names else 2):
                found |= ({at: names} if names else {}) | dict(run)
    return found


def _split(line: str) -> list[str]:
    """A label, and the figures after it. Years alone are a header's."""
    label, figures = line.strip(), list[str]()
    figure = _LAST_GROUPED if _GROUPS_BY_BLANKS.search(label[:MAX_LINE_CHARS]) else _LAST_FIGURE
    while len(label) <= MAX_LINE_CHARS and (last := figure.search(label, max(len(label) - 40, 0))):
        label, figures = label[: last.start()], [last[1], *figures]
    return [] if all(map(_YEAR.fullmatch, figures)) else [label.rstrip(" .:"), *figures]


def _runs(rows: list[tuple[int, list[str]]]) -> list[list[tuple[int, list[str]]]]:
    runs = [rows[:1]]
    for row in rows[1:]:
        if row[0] - runs[-1][-1][0] > MAX_GAP + 1:
            runs.append([])
        runs[-1].append(row)
    return runs


def _header(line: str, width: int) -> list[str]:
    """One date or one word for each column of figures, or nothing."""
    if len(line := line.strip()) > MAX_LINE_CHARS or line.endswith((".", "。", ":", "：")):
        return []
    dates = find_dates(line)
    if len(dates) == width - 1:
        starts = [0, *(date.start for date in dates), len(line)]
        return [line[start:end].strip() for start, end in pairwise(starts)]
    names = re.split(r"\s{2,}|\t" if re.search(r"\s{2}|\t", line) else " ", line)
    return ["", *names][-width:] if width - 1 <= len(names) <= width else []


def _under_dates(names: list[str], above: str) -> list[str]:
    """A line of dates above a header stands over its columns in equal parts, if these repeat."""
    dates, (label, *columns) = find_dates(above[:MAX_LINE_CHARS]), names
    each = len(columns) // max(len(dates), 1)
    if len(dates) < 2 or columns != columns[:each] * len(dates):
        return names
    spans = [above[date.start : date.end] for date in dates for _ in range(each)]
    return [label, *map(" ".join, zip(spans, columns, strict=True))]
