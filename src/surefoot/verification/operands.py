"""What a figure may have been worked out from: what it names, and the figures beside it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from surefoot.verification.candidates import OUTRANKS, Candidates
from surefoot.verification.facts import Fact, Series, are_alike
from surefoot.verification.figures import Figure
from surefoot.verification.periods import time_of
from surefoot.verification.terms import IN_MONEY, implied_by

MAX_SUBJECTS = 8
MAX_OTHERS = 12
MAX_SUMS = 60
FURTHER = 0.7
"""What each step away from the figure's own words leaves of an operand's weight."""


class Neighbour(NamedTuple):
    """A figure of the draft that is supported."""

    figure: Figure
    fact: Fact
    series: Series | None
    """That of the fact, if the sources state it."""


class Operands(NamedTuple):
    subjects: list[Series]
    """What the figure is about. One of them goes into any formula."""
    others: list[Series]


def operands_of(candidates: Candidates, neighbours: Sequence[Neighbour]) -> Operands:
    """The likeliest first, as are the `neighbours`."""
    figure, prose = candidates.figure, candidates.evidence.prose
    subjects = _named(candidates)
    best = max(subjects.values(), default=0) or 1
    names_something = any(series.terms & figure.scopes[0] for series in subjects)
    subjects = {
        series: fit / best * (1 if names_something else FURTHER) for series, fit in subjects.items()
    }
    implied = implied_by(figure.phrase.text)
    others = {
        series: 1 if series.terms & implied else FURTHER * min(candidates.fit(series) / best, 1)
        for series in (*candidates.in_tables.others, *candidates.named)
    }
    for distance, neighbour in enumerate(x for x in neighbours if not x.fact.days):
        in_sentence = neighbour.figure.context == figure.context
        weight = (1 if in_sentence else FURTHER) * 0.9**distance
        # A figure goes on about the one beside it, unless it names another row of that table.
        goes_on = in_sentence or (not names_something and distance < 2)
        goes_on &= not _names_another(figure, subjects, neighbour)
        for series in _as_series(neighbour):
            (subjects if goes_on else others)[series] = weight
        if neighbour.series and distance < 3:
            # It may have called the thing by other words than the sources do.
            _add(others, prose.sharing([neighbour.series.terms])[:2], weight * FURTHER)
            _add(others, prose.nearby(neighbour.series), weight * FURTHER)
    for series, weight in subjects.items():
        in_its_row = [x for x in candidates.in_tables.others if x.row == series.row]
        _add(others, prose.nearby(series) or in_its_row, weight * FURTHER)
    first = [x for x in _likeliest(figure, subjects) if not _is_a_mere_count(figure, x)]
    first = first[:MAX_SUBJECTS]
    rest = _distinct([*first, *_likeliest(figure, others | subjects)])[len(first) :][:MAX_OTHERS]
    return Operands([*_over_time(first, rest), *first], rest)


def _named(candidates: Candidates) -> dict[Series, float]:
    """Those that fit nearly as well as the best. A sentence has more words to fit than a label."""
    figure = candidates.figure
    found = candidates.by_fit([*candidates.named, *candidates.in_tables.parts])
    found = [x for x in found if not (x.is_whole and candidates.is_qualified_otherwise(x))]
    sums = [x for x in (*found, *candidates.in_tables.others) if x.table and x.facts[0].formula]
    sums = [x for x in sums if x.terms & figure.scopes[0]]
    found = [x for x in found if not _has_a_wider(figure, x, sums[:MAX_SUMS])]
    fits = {series: candidates.fit(series) for series in found}
    in_tables = [x for x in found if not x.in_prose and x.terms & figure.own_terms]
    best = max(fits.values(), default=0)
    best_in_tables = fits[in_tables[0]] if in_tables else best
    named = {
        series: fit if series.in_prose or not best_in_tables else fit * best / best_in_tables
        for series, fit in fits.items()
        if fit * OUTRANKS**2 >= (best if series.in_prose else best_in_tables)
    }
    # What a table's labels chose stays, unless the words name something in another table.
    tables = {series.table for series in in_tables}
    chosen = (candidates.in_tables.subjects, candidates.in_tables.parts)
    kept = ([x for x in each if not tables or x.table in tables] for each in chosen)
    by_label = [series for each in kept for series in each[:4]]
    return dict.fromkeys(by_label, (best or 1) * FURTHER**2) | named


def _has_a_wider(figure: Figure, series: Series, sums: Iterable[Series]) -> bool:
    """A group means all its rows, rather than one of them or those of a group named before."""
    said, amounts = series.terms & figure.near_terms, series.facts[0].number.currency
    return any(
        said <= x.terms < series.terms and x.facts[0].number.currency == amounts
        for x in sums
        if x.table == series.table and x.facts[0].counts_rows == series.facts[0].counts_rows
    )


def _names_another(figure: Figure, named: Iterable[Series], neighbour: Neighbour) -> bool:
    its = neighbour.series
    own = figure.scopes[0] - neighbour.figure.scopes[0]
    return bool(its and its.table) and any(
        its and x.table == its.table and x.row != its.row and own & x.terms - its.terms
        for x in named
    )


def _is_a_mere_count(figure: Figure, series: Series) -> bool:
    """A price does not fall by 20% because 48 sacks are 20% fewer than 60."""
    fact, own = series.facts[0], figure.phrase.noun & IN_MONEY or figure.scopes[0]
    is_money = fact.number.currency or fact.number.scale > 1 or series.terms & IN_MONEY
    is_count = series.in_prose and not (is_money or fact.number.unit or fact.role)
    return bool(own & IN_MONEY and is_count and not own & series.terms)


def _as_series(neighbour: Neighbour) -> Iterator[Series]:
    figure, fact, stated = neighbour
    if stated and len(stated.facts) > 1:
        yield stated
    number = fact.number._replace(currency=fact.number.currency or figure.number.currency)
    fact = replace(
        fact, number=number, periods=figure.periods or fact.periods, role=figure.phrase.role
    )
    terms = figure.own_terms | (stated.terms if stated else frozenset())
    wholes = stated.wholes if stated else []
    yield Series(terms, [fact], row=figure.context, in_prose=True, wholes=wholes)


def _add(weights: dict[Series, float], found: Sequence[Series], weight: float) -> None:
    for distance, series in enumerate(found):
        weights[series] = max(weights.get(series, 0), weight * 0.9**distance)


def _likeliest(figure: Figure, weights: dict[Series, float]) -> list[Series]:
    counts_matter = not figure.number.unit or "share" in figure.operations

    def weight(series: Series) -> float:
        fact = series.facts[0]
        # Figures are seldom worked out from counts of rows or changes, or amounts from percentages.
        seldom = (fact.counts_rows and not series.terms & figure.scopes[0]) or fact.is_change
        seldom = seldom or (fact.number.unit and not figure.number.unit)
        of_another_kind = figure.number.currency and not fact.number.currency
        return weights[series] * (FURTHER**2 if seldom else FURTHER if of_another_kind else 1)

    usable = (
        x for x in weights if not x.facts[0].days and (counts_matter or not x.facts[0].counts_rows)
    )
    return _distinct(sorted(usable, key=weight, reverse=True))


def _distinct(found: Iterable[Series]) -> list[Series]:
    """A table's cell is also its ledger's, and a neighbour's."""
    by_amounts: dict[object, Series] = {}
    for series in found:
        key = (series.facts[0].number.unit, *sorted(fact.amount for fact in series.facts))
        if series.wholes and not by_amounts.setdefault(key, series).wholes:
            by_amounts[key] = series
        by_amounts.setdefault(key, series)
    return [*by_amounts.values()]


def _over_time(subjects: Sequence[Series], others: Sequence[Series]) -> Iterator[Series]:
    """This year's figure may be in a table, and last year's in a sentence."""
    single = [series for series in (*subjects, *others) if len(series.facts) == 1]
    for one in (series for series in subjects[:3] if series in single):
        [new] = one.facts
        for other in single:
            [old] = other.facts
            compared = one.row == other.row and "from" in (old.role, new.role)
            same_thing = compared or (other.terms and other.terms <= one.terms)
            if same_thing and are_alike(old, new) and _apart_in_time(old, new):
                yield replace(one, facts=[old, new])
                break


def _apart_in_time(one: Fact, other: Fact) -> bool:
    if one.periods and other.periods:
        return not any(a.overlaps(b) for a in one.periods for b in other.periods)
    return time_of(one)[1] != time_of(other)[1]
