"""Finds what supports each figure, or else what the sources say instead."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import log10

from surefoot.verification import arithmetic
from surefoot.verification.candidates import Candidates
from surefoot.verification.evidence import Evidence
from surefoot.verification.facts import Fact, Series
from surefoot.verification.figures import Figure
from surefoot.verification.formulas import EVERY_OPERATION, results
from surefoot.verification.matching import (
    at_scale_of,
    goes_the_other_way,
    has_sense,
    has_size,
    is_distinctive,
    is_exact,
    tolerance,
)
from surefoot.verification.operands import Neighbour, operands_of
from surefoot.verification.periods import bounds_a_month, in_order, in_period

CHANCE = 0.1
"""About how likely a wrong figure may be to meet one of the results that are tried for it."""
UNSAID = 0.4
"""The part of that which is allowed to operations that the sentence does not name."""
UNNAMED_DIGITS = 4
"""How distinctive a figure must be, to be taken for a cell that it shares no word with."""
MIN_TRIED = 3
MAX_RESULTS = 600
MAX_COMPARED = 40
BEFORE, AFTER = 8, 4
"""How many figures on each side are a figure's neighbours."""


@dataclass(frozen=True)
class Trace:
    support: Fact | None = None
    series: Series | None = None
    """That of the support, if the sources state it."""
    instead: Fact | None = None
    """What the sources give for the thing that the figure is about."""
    elsewhere: Fact | None = None
    """Where they have its number, for something else."""


def trace_all(evidence: Evidence, figures: Sequence[Figure]) -> dict[Figure, Trace]:
    """Stated figures first, as the others are mostly worked out from those beside them."""
    candidates = [Candidates(evidence, figure) for figure in figures]
    traces = [*map(_stated, candidates)]
    corrected = [bool(trace.instead) for trace in traces]
    tried: dict[int, int] = {}
    for _ in range(2):  # A figure may be worked out from one after it.
        for at in (
            at for at, trace in enumerate(traces) if not trace.support and not corrected[at]
        ):
            neighbours = _neighbours(figures, traces, at)
            if tried.get(at) != len(neighbours):
                tried[at], traces[at] = len(neighbours), _computed(candidates[at], neighbours)
    return dict(zip(figures, traces, strict=True))


def _neighbours(figures: Sequence[Figure], traces: Sequence[Trace], at: int) -> list[Neighbour]:
    """Those of its sentence first, and of two as near, the one before it."""
    around = range(max(at - BEFORE, 0), min(at + AFTER + 1, len(figures)))
    nearest = sorted(
        around,
        key=lambda x: (figures[x].context != figures[at].context, abs(x - at) * (1 + (x > at) / 2)),
    )
    return [
        Neighbour(figures[x], fact, traces[x].series)
        for x in nearest
        if (fact := traces[x].support)
    ]


def _stated(candidates: Candidates) -> Trace:
    figure, in_tables = candidates.figure, candidates.in_tables
    unnamed = set(in_tables.unnamed if is_distinctive(figure) else ())
    is_rare = is_distinctive(figure, UNNAMED_DIGITS)
    sized = (
        series
        for series in candidates.sized
        if series.in_prose or (series in unnamed and (is_rare or series.terms & figure.own_terms))
    )
    having = (x for x in in_tables.subjects if any(has_size(figure, fact) for fact in x.facts))
    found = [
        (fact, series)
        for series in candidates.by_fit([*having, *sized])[:MAX_COMPARED]
        for fact in (_directed(each, series) for each in in_period(figure, series))
        if has_size(figure, fact) and has_sense(figure, fact) and candidates.is_about(series, fact)
    ]
    if not found:
        return Trace()
    # An exact match before a rounded one, and a stated one before a sum.
    fact, series = min(found, key=lambda x: (not is_exact(figure, x[0]), bool(x[0].formula)))
    correction = candidates.evidence.corrections.get((fact.where, fact.amount))
    if correction and figure.phrase.role != "from" and abs(correction.amount) not in figure.beside:
        return Trace(instead=correction)
    return Trace(fact, series)


def _computed(candidates: Candidates, neighbours: Sequence[Neighbour]) -> Trace:
    figure = candidates.figure
    if figure.mention.days:
        return Trace(_dated_by(figure, neighbours), instead=_instead(candidates))
    for series in candidates.named[:3]:
        for fact in in_period(figure, series):
            if fact.is_change and has_size(figure, fact) and goes_the_other_way(figure, fact):
                return Trace(instead=fact)
    sized = (fact for series in candidates.by_fit(candidates.sized) for fact in series.facts)
    elsewhere = next((x for x in sized if not x.formula and has_size(figure, x)), None)
    operands = operands_of(candidates, neighbours)
    fact = _first_meeting(figure, results(figure, figure.operations, *operands), 1)
    # Where the sources give this number for another thing, or another for this one, it is more
    # likely wrong than worked out in some way that the sentence does not say.
    is_misplaced = elsewhere and is_exact(figure, elsewhere) and is_distinctive(figure)
    if not (fact or is_misplaced or candidates.is_stated):
        fact = _first_meeting(figure, results(figure, EVERY_OPERATION, *operands), UNSAID)
    if fact:
        return Trace(instead=fact) if goes_the_other_way(figure, fact) else Trace(fact)
    return Trace(instead=_instead(candidates), elsewhere=elsewhere)


def _instead(candidates: Candidates) -> Fact | None:
    """Of things that fit equally well, a sum, and then one with about as many digits."""
    figure, named = candidates.figure, candidates.in_tables.subjects
    rivals = [x for x in candidates.rivals if x[0].terms & figure.own_terms or x[0] in named]

    def rank(rival: tuple[Series, Fact]) -> tuple[float, bool, int]:
        series, fact = rival
        apart = log10((1 + abs(fact.amount)) / (1 + abs(figure.number.amount)))
        return candidates.fit(series), fact.formula.startswith("sum"), -int(abs(apart))

    return max(rivals, key=rank)[1] if rivals else None


def _dated_by(date: Figure, neighbours: Sequence[Neighbour]) -> Fact | None:
    """A date such as 31 December 2024 may only spell out the period of the figure beside it."""
    day = date.mention.days[0]
    for other, fact, _ in neighbours if bounds_a_month(day) else ():
        if other.context == date.context and not fact.days and any(map(day.overlaps, fact.periods)):
            return replace(fact, days=date.mention.days)
    return None


def _first_meeting(figure: Figure, found: Iterable[Fact], credit: float) -> Fact | None:
    """The rounder the figure, the fewer results near it are tried, as one would fit by chance."""
    size = abs(figure.number.value)
    is_whole = size % 1 == 0 and not figure.number.unit  # $3.00 is as round as $3.
    slack = max(tolerance(figure), 0.5 * is_whole)
    allowed = max(int(credit * CHANCE * size / slack), MIN_TRIED if credit == 1 else 0)
    near: set[float] = set()
    for fact in islice(found, MAX_RESULTS if allowed else 0):
        if has_size(figure, fact) and (has_sense(figure, fact) or goes_the_other_way(figure, fact)):
            return fact
        near.update(round(x, 6) for x in at_scale_of(figure, fact) if size / 2 <= x <= size * 2)
        if len(near) >= allowed:
            break
    return None


def _directed(fact: Fact, series: Series) -> Fact:
    """With the direction in which it moved from the period before."""
    facts = in_order(series.facts)
    if fact.is_change or fact.direction or not (at := facts.index(fact)):
        return fact
    return replace(fact, direction=arithmetic.direction(fact, facts[at - 1]))
