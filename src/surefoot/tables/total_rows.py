"""Tells a table's own totals from its records.

A row that equals the sum of those above it is a total, whatever it is called, unless chance
explains that as well. One that does not add up needs both the name and the look of a total.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from surefoot.tables import vocabulary
from surefoot.tables.caveats import RawTotal, WrongTotal
from surefoot.tables.cells import Cells, Floats, Mask

MAX_CHANCE = 0.01
MAX_PLAIN_ROWS = 2000
"""In a longer table, a total is at either end or looks different from the records."""
MAX_STARTS = 40
"""How many subtotals back a total may reach, short of covering the whole table."""

_MAY_NAME_A_TOTAL = re.compile(r"tot|sum|all|comb|av[eg]|me[ad]|imum|[计計总均位最全所整]", re.I)


class TotalRows(NamedTuple):
    rows: Mask
    sums: Mask
    """Those that claim to be sums, as an average does not."""
    confirmed: bool
    """Whether one of them is the sum of all the records."""

    @classmethod
    def none(cls, count: int) -> "TotalRows":
        return cls(np.zeros(count, np.bool_), np.zeros(count, np.bool_), False)


class _Looks(NamedTuple):
    """For each row, what speaks for a total apart from its figures."""

    named: Mask
    """A cell says "Total" and no more."""
    worded: Mask
    hinted: Mask
    statistic: Mask
    sparse: Mask
    """It lacks a label that most rows have."""
    keyed: Mask
    """It has a date or an id like the others, as no total does."""


def find_total_rows(labels: Sequence[Cells], figures: Sequence[Cells], opens: Mask) -> TotalRows:
    """`opens` marks the first row under each section heading."""
    count = len(opens)
    if not figures or count < 2:
        return TotalRows.none(count)
    values = np.column_stack([column.values for column in figures])
    steps = np.array([column.step for column in figures])
    looks = _looks(labels, count)
    at_end = np.isin(np.arange(count), [0, count - 1])
    largest = np.nanmax(np.abs(values), axis=0, initial=0)
    towers = (np.abs(values) >= largest).any(axis=1)
    unlabelled = ~np.any([column.filled for column in labels] or [np.ones(count)], axis=0)

    statistics = looks.statistic & ~looks.keyed
    looks.sparse[unlabelled & (unlabelled.mean() <= 0.5)] = True
    certain = (looks.named | looks.worded & (looks.sparse | at_end & towers)) & ~looks.keyed
    certain[-1] |= unlabelled[-1] & looks.sparse[-1] & towers[-1]
    marked = (looks.worded | looks.hinted | looks.sparse) & ~looks.keyed | looks.named
    possible = marked | ~looks.keyed & (at_end | (count <= MAX_PLAIN_ROWS))
    # How rare a match must be by chance. A plain row has had as many tries as the table has rows.
    needed = np.where(marked, np.inf, np.where(at_end, MAX_CHANCE, MAX_CHANCE / count))
    needed[~possible | statistics] = 0
    values[statistics] = np.nan

    below = _sums(values, steps, needed, certain, opens)
    above = _sums(values[::-1], steps, needed[::-1], certain[::-1], np.roll(opens, -1)[::-1])[::-1]
    sums = certain | (above if above.sum() > below.sum() else below)
    if (sums | statistics).all():
        return TotalRows.none(count)
    whole = np.nansum(values[~sums], axis=0)
    agree = (np.abs(values[sums] - whole) <= _slack(steps, count)) & (whole != 0)
    given = (~np.isnan(values[sums])).sum(axis=1)
    return TotalRows(sums | statistics, sums, bool((agree.sum(axis=1) * 2 > given).any()))


def wrong_totals(
    column: Cells, totals: TotalRows, opens: Mask, selections: Sequence[Mask]
) -> Iterator[WrongTotal]:
    """Those that no run of records next to them explains, in any of these selections of them."""
    values = np.nan_to_num(column.values[~totals.rows])
    running = np.array([np.append(0, np.cumsum(values * chosen)) for chosen in selections])
    records_before = np.cumsum(~totals.rows) - ~totals.rows
    edges = np.union1d([0, len(values)], records_before[totals.rows | opens])
    for row in np.flatnonzero(totals.sums & ~np.isnan(column.values)):
        here, stated = records_before[row], column.values[row]
        at = int(np.searchsorted(edges, here))
        near = np.append(edges[max(at - MAX_STARTS, 0) : at + MAX_STARTS], [0, len(values)])
        spans = (running[:, near] - running[:, [here]]) * np.sign(near - here)
        fits = np.abs(spans - stated) <= _slack(column.step, np.abs(near - here))
        whole = np.abs(running[:, -1] - stated) <= _slack(column.step, len(values))
        if not fits.any() and not whole.any():
            sums = spans[0, near < here] if here else spans[0, near > here]
            nearest = sums[np.argmin(np.abs(sums - stated))]
            yield WrongTotal(column.name, float(stated), float(nearest))


def raw_totals(
    column: Cells, totals: TotalRows, selections: Sequence[Mask], counted: Mapping[str, Mask]
) -> Iterator[RawTotal]:
    """Those that add up, but over other records than are counted in any one currency."""
    values = np.nan_to_num(column.values[~totals.rows])
    sums = {currency: values[rows].sum() for currency, rows in counted.items()}
    slack = _slack(column.step, len(values))
    raw = np.array([values[chosen].sum() for chosen in selections])
    raw = raw[~np.isclose(raw[:, None], [*sums.values()], rtol=1e-12).any(axis=1)]
    for stated in dict.fromkeys(column.values[totals.sums].tolist()):
        if sums and (np.abs(raw - stated) <= slack).any() and stated not in sums.values():
            worded = (
                f"{currency * (len(sums) > 1)} {round(total, 4):,.15g}".strip()
                for currency, total in sums.items()
            )
            yield RawTotal(column.name, stated, tuple(worded))


def _slack(step: float | Floats, parts: ArrayLike) -> Floats:
    """How far rounding each part may move their sum: fully for a few, at random for many."""
    parts = np.asarray(parts) + 1
    return step * np.minimum(parts / 2, 1.5 * np.sqrt(parts))


def _looks(labels: Sequence[Cells], count: int) -> _Looks:
    looks = _Looks(*np.zeros((len(_Looks._fields), count), np.bool_))
    for column in labels:
        said = [cell if _MAY_NAME_A_TOTAL.search(cell[:60]) else "" for cell in column.distinct]
        if any(said):
            short = [cell if len(cell) <= 60 else "" for cell in said]
            once = np.bincount(column.codes)[column.codes] == 1
            looks.named[column.where([c and vocabulary.TOTAL.are_all_of(c) for c in short])] = True
            looks.worded[column.where([c and vocabulary.TOTAL.are_in(c) for c in short])] = True
            looks.hinted[column.where([c and vocabulary.EVERYTHING.are_in(c) for c in short])] = (
                True
            )
            statistic = column.where([c and vocabulary.STATISTIC.are_all_of(c) for c in short])
            looks.statistic[statistic & once & (np.arange(count) >= max(count - 5, 2))] = True
        if column.filled.mean() > 0.6:
            looks.sparse[~column.filled] = True
        looks.keyed[_keyed(column)] = True
    # In "2024-03 | Total", the date names a group.
    looks.keyed[looks.named] = False
    return looks


def _keyed(column: Cells) -> Mask:
    if column.kind == "date":
        return column.where(column.dates)
    coded = re.compile(r"[^\s\d]*\d{3}\S*" if column.kind == "words" else r"\d+").fullmatch
    if sum(map(bool, map(coded, column.sample))) * 2 > len(column.sample):
        return column.where([coded(c) and not c.endswith("计") for c in column.distinct])
    return np.zeros(len(column), np.bool_)


def _sums(values: Floats, steps: Floats, needed: Floats, certain: Mask, opens: Mask) -> Mask:
    """The rows that equal the sum of the records from some earlier total or heading on."""
    found = np.zeros(len(values), np.bool_)
    # Each row's figures, then whether each is one, so that one running sum also counts the parts.
    terms = np.hstack([np.nan_to_num(values), np.nan_to_num(values) != 0])
    running = np.cumsum(terms, axis=0) - terms
    left_out = np.zeros(terms.shape[1])
    starts = [left_out]
    for row in np.flatnonzero((needed > 0) | certain | opens):
        here = running[row] - left_out
        if opens[row]:
            starts.append(here)
        if needed[row]:
            sums, parts = np.hsplit(here - np.array([starts[0], *starts[-MAX_STARTS:]]), 2)
            # Once there are subtotals, a row that looks like one may be that of a single record.
            fewest = 1 if needed[row] == np.inf and left_out.any() else 2
            found[row] = _chance(values[row], sums, parts, steps, fewest) < needed[row]
        if found[row] or certain[row]:
            left_out = left_out + terms[row]
            starts.append(here)
    return found


def _chance(stated: Floats, sums: Floats, parts: Floats, steps: Floats, fewest: int) -> float:
    """That a record would come so near to one of these sums. Infinite if this row does not."""
    given = np.nan_to_num(stated) != 0
    gaps = np.abs(sums - stated)
    # Rounding explains a gap only where it is small beside the figure.
    agrees = given & (gaps <= np.minimum(_slack(steps, parts), np.abs(stated) / 100))
    enough = (agrees.sum(axis=1) * 2 >= max(given.sum(), 1)) & (agrees & (parts >= fewest)).any(
        axis=1
    )
    if not enough.any():
        return np.inf
    nearness = np.where(agrees, (2 * gaps + steps) / np.where(given, np.abs(stated), 1), 1)
    # The more parts, the rarer is a record as large as all of them together.
    size = 0.5 ** np.minimum(parts.max(axis=1) - 2, 30)
    two_parts = np.where((parts.max(axis=1) == 2) & (agrees.sum(axis=1) == 1), 10, 1)
    roundness = np.prod(np.where(agrees, _roundness(stated, steps), 1), axis=1)
    return float((nearness.prod(axis=1) * roundness * size * two_parts)[enough].min())


def _roundness(stated: Floats, steps: Floats) -> Floats:
    """100 + 200 = 300 is no rarer than 1 + 2 = 3."""
    digits = np.round(np.nan_to_num(stated) / steps)
    return 10.0 ** np.sum([digits % 10**zeros == 0 for zeros in range(1, 10)], axis=0)
