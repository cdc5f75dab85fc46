"""Which records the totals leave out: duplicates, and what was cancelled."""

from collections.abc import Sequence

import numpy as np

from surefoot.tables import vocabulary
from surefoot.tables.caveats import (
    Cancelled,
    Caveat,
    Duplicates,
    IdenticalRows,
    RepeatedIds,
    Statuses,
)
from surefoot.tables.cells import Cells, Indexes, Mask, factorised
from surefoot.tables.roles import MAX_GROUPS, Role


def duplicates(columns: Sequence[Cells], roles: Sequence[Role]) -> tuple[Mask, list[Caveat]]:
    """Two coffees on one day make two identical rows. Only an id shows that they are one sale."""
    codes = [_identities(column, role) for column, role in zip(columns, roles, strict=True)]
    rows = np.zeros(len(columns[0]), np.intp)
    for each in codes:
        rows = np.unique(rows * (each.max() + 1) + each, return_inverse=True)[1]
    repeats = _seen_before(rows)
    caveats: list[Caveat] = []
    for column, role, ids in zip(columns, roles, codes, strict=True):
        if role != "id":
            continue
        reused = _seen_before(ids) & ~repeats & column.filled
        if reused.sum() <= max(0.05 * len(ids), len(ids) >= 5):
            repeats &= column.filled
            for caveat, found in (Duplicates, repeats), (RepeatedIds, reused):
                if found.any():
                    caveats.append(caveat(int(found.sum()), column.name, _labels(column, found)))
            return repeats, caveats
    alike = np.prod([((np.bincount(each) / len(each)) ** 2).sum() for each in codes])
    if "amount" in roles and repeats.sum() > len(rows) ** 2 * alike:  # twice what chance gives
        caveats.append(IdenticalRows(int(repeats.sum())))
    return np.zeros_like(repeats), caveats


def status_columns(columns: Sequence[Cells]) -> list[int]:
    return [
        at
        for at, column in enumerate(columns)
        if (_is_a_flag(column) and 0 < len(column.tally) <= 2)
        or (
            column.kind == "words"
            and 0 < len(column.tally) <= MAX_GROUPS
            and (vocabulary.STATUS.are_in(column.name) or any(map(_says_undone, column.tally)))
        )
    ]


def cancellations(
    statuses: Sequence[Cells], amounts: Sequence[Cells], among: Mask
) -> tuple[Mask, list[Caveat]]:
    cancelled = np.zeros_like(among)
    caveats: list[Caveat] = []
    for column in statuses:
        labels = _cancelling(column)
        found = np.array([label in labels for label in column.labels]) & among
        # A list of cancellations has nothing else to count, and a reversal offsets another row.
        if (
            found.any()
            and (among & ~found & ~cancelled).any()
            and not _are_reversals(found, amounts)
        ):
            cancelled |= found
            caveats.append(Cancelled(int(found.sum()), column.name, _labels(column, found)))
    for column in statuses if amounts else ():
        labels = _doubtful(column)
        found = np.array([label in labels for label in column.labels]) & among & ~cancelled
        if found.any() and len(set(column.labels)) > 1:
            caveats.append(Statuses(int(found.sum()), column.name, _labels(column, found)))
    return cancelled, caveats


def _says_undone(text: str) -> bool:
    return vocabulary.CANCELLED.are_all_of(text) or vocabulary.UNDONE.are_all_of(text)


def _is_a_flag(column: Cells) -> bool:
    """Its name is the status, as in "Refunded", and its cells say yes or no."""
    return _says_undone(column.name)


def _doubtful(column: Cells) -> set[str]:
    """Any status that does not plainly say that the thing happened, in whatever language."""
    if _is_a_flag(column):
        return set(filter(vocabulary.YES.are_all_of, column.tally))
    return {label for label in column.tally if not vocabulary.HAPPENED.are_all_of(label)}


def _cancelling(column: Cells) -> set[str]:
    said = vocabulary.YES if vocabulary.CANCELLED.are_all_of(column.name) else vocabulary.CANCELLED
    return set(filter(said.are_all_of, column.tally))


def _are_reversals(rows: Mask, amounts: Sequence[Cells]) -> bool:
    return any((c.values[rows] < 0).all() and np.nansum(c.values[~rows]) > 0 for c in amounts)


def _identities(column: Cells, role: Role) -> Indexes:
    """Equal for cells that say the same. A date keeps its time, and a long id all its digits."""
    if column.kind == "words":
        return factorised(column.labels)[1]
    if column.kind == "date":
        pairs = zip(column.distinct, column.dates, strict=True)
        said = [cell if ":" in cell else date or cell for cell, date in pairs]
    elif role != "id":
        pairs = zip(column.distinct, column.numbers, strict=True)
        said = [(n.amount, n.currency) if n else cell for cell, n in pairs]
    else:
        return column.codes
    return factorised(said)[1][column.codes]


def _seen_before(codes: Indexes) -> Mask:
    seen = np.ones(len(codes), np.bool_)
    seen[np.unique(codes, return_index=True)[1]] = False
    return seen


def _labels(column: Cells, rows: Mask) -> tuple[str, ...]:
    labels = (column.labels[at] for at in np.flatnonzero(rows).tolist())
    return tuple(filter(None, dict.fromkeys(labels)))
