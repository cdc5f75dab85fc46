"""Finds what supports each figure, or else what the sources say instead."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice, zip_longest

from surefoot.text.language import is_chinese
from surefoot.verification import formulas, words
from surefoot.verification.evidence import Evidence
from surefoot.verification.facts import (
    Fact,
    Series,
    at_scale_of,
    goes_the_other_way,
    has_sense,
    has_size,
    is_exact,
    significant_digits,
    tolerance,
)
from surefoot.verification.figures import Figure
from surefoot.verification.periods import in_order, in_period
from surefoot.verification.words import union

OUTRANKS = 1.4
"""How much better another fact must fit the words, for the figure to be about that one."""
DISTINCTIVE_DIGITS = 3
CHANCE = 0.1
"""How likely a wrong figure may be to meet one of the results that are tried for it."""
MAX_RESULTS = 600
MAX_SUBJECTS = 8
MAX_OTHERS = 10
NEIGHBOURS = 8

_ACRONYM = re.compile(r"\b(?:[A-Z]{2,5}|[A-Z]{1,2}&[A-Z])\b")


@dataclass(frozen=True)
class Trace:
    support: Fact | None
    series: Series | None = None
    """That of the support, if the sources state it."""
    instead: Fact | None = None
    """What the sources give for the thing that the figure is about."""
    elsewhere: Fact | None = None
    """Where they have its number, for something else."""


def trace_all(evidence: Evidence, figures: Sequence[Figure]) -> dict[Figure, Trace]:
    """Stated figures first, as the others are mostly worked out from those beside them."""
    tracers = [_Tracer(evidence, figure) for figure in figures]
    traces = [tracer.stated() for tracer in tracers]
    tried: dict[int, list[int]] = {}
    for _ in range(2):
        for at, tracer in enumerate(tracers):
            around = range(max(at - NEIGHBOURS, 0), min(at + NEIGHBOURS // 2, len(figures)))
            known = [x for x in around if traces[x].support]
            if not traces[at].support and tried.get(at) != known:
                tried[at] = known
                known.sort(key=lambda x: (figures[x].context != figures[at].context, abs(x - at + 0.4)))
                traces[at] = tracer.computed([(figures[x], traces[x]) for x in known])
                tried[at] = sorted(known)
    return dict(zip(figures, traces, strict=True))


class _Tracer:
    def __init__(self, evidence: Evidence, figure: Figure) -> None:
        spelled = union(map(evidence.spelled_out, _ACRONYM.findall(figure.phrase.text)))
        self._figure = replace(figure, scopes=(figure.scopes[0] | spelled, *figure.scopes[1:]))
        self._evidence = evidence
        self._fit = cache(self._fit)
        self._tables = evidence.select(self._figure)
        self._sized = evidence.of_its_size(figure)
        self._own = self._figure.own_terms

    def stated(self) -> Trace:
        figure = self._figure
        prose = [series for series in self._sized if series.in_prose]
        unnamed = [x for x in self._tables.unnamed if x in self._sized and self._is_distinctive]
        found: list[tuple[bool, Fact, Series]] = []
        for series in self._by_fit([*self._tables.subjects, *prose, *unnamed]):
            if any(has_size(figure, fact) for fact in series.facts):
                for fact in (_directed(x, series) for x in in_period(figure, series)):
                    if has_size(figure, fact) and has_sense(figure, fact) and self._is_about(series, fact):
                        found.append((bool(fact.formula) or not is_exact(figure, fact), fact, series))
            if len(found) > 3:
                break
        return Trace(*min(found, key=lambda x: x[0])[1:]) if found else Trace(None)

    def computed(self, neighbours: Sequence[tuple[Figure, Trace]]) -> Trace:
        figure = self._figure
        elsewhere = next((x for series in self._by_fit(self._sized) for x in series.facts if has_size(figure, x) and not x.formula), None)
        named = (x for series in self._named[:3] for x in in_period(figure, series))
        if contrary := next((x for x in named if x.is_change and has_size(figure, x) and goes_the_other_way(figure, x)), None):
            return Trace(None, instead=contrary)
        if not figure.mention.days:
            subjects, others = self._operands(neighbours)
            said = figure.operations | ({"change"} if figure.phrase.direction else set())
            if figure.number.unit == "percent" and figure.phrase.role != "by" and not said - {"total"}:
                said |= {"share"}
            attempts = [(said, 1.0)]
            # A number that the sources give for something else is more likely misplaced.
            if not (elsewhere and is_exact(figure, elsewhere) and self._is_distinctive):
                attempts.append((said | formulas.EVERY_OPERATION, 0.4))
            for operations, credit in attempts:
                fact = self._first_meeting(formulas.results(figure, operations, subjects, others), credit)
                if fact and goes_the_other_way(figure, fact):
                    return Trace(None, instead=fact)
                if fact:
                    return Trace(fact)
        return Trace(None, None, self._instead(), elsewhere)

    def _operands(self, neighbours: Sequence[tuple[Figure, Trace]]) -> tuple[list[Series], list[Series]]:
        """What the figure is about, and what else may go into it."""
        figure, prose = self._figure, self._evidence.prose
        named = self._by_fit([*self._named, *self._tables.parts])
        best = max(map(self._fit, named), default=0)
        subjects: list[Series] = []
        for in_prose, most in ((False, 6), (True, 3)):
            alike = _distinct(x for x in named if x.in_prose == in_prose and not x.facts[0].days)
            least = max(map(self._fit, alike), default=0) if not in_prose and any(x.terms & self._own for x in alike) else best
            subjects += [x for x in alike if self._fit(x) * OUTRANKS**2 >= least][:most]
        subjects = self._by_fit(subjects)
        beside: list[Series] = []
        for other, trace in neighbours:
            assert trace.support
            if trace.support.days:
                continue
            fact = replace(trace.support, periods=other.periods or trace.support.periods, role=other.phrase.role)
            alone = Series(other.scopes[0], [fact], row=other.context, in_prose=True)
            series = trace.series if trace.series and len(trace.series.facts) > 1 else None
            if trace.series:
                alone.wholes = trace.series.wholes
            beside += filter(None, [series, alone])
            # A figure whose own words name nothing goes on about the one beside it.
            names_its_own = any(x.terms & figure.scopes[0] - union(other.scopes[: 1]) for x in named[:3] if not x.in_prose and x.row != getattr(trace.series, "row", None) and trace.series and x.table == trace.series.table)
            if (other.context == figure.context and not names_its_own) or (not best and len(beside) <= 4):
                subjects += filter(None, [series, alone])
        linked = [x for x in subjects if x in beside]
        subjects = _distinct([*linked[:2], *subjects])[:MAX_SUBJECTS]
        nearby = [x for series in (*subjects[:3], *(t.series for _, t in neighbours[:2] if t.series)) for x in prose.nearby(series)[:4]]
        implied = words.implied(figure.phrase.text)
        related = sorted(self._by_fit([*self._tables.others, *named]), key=lambda x: not x.terms & implied)
        others = [x for group in zip_longest(related, beside, nearby) for x in group if x and not x.facts[0].days]
        return subjects, _distinct([*subjects, *others])[len(subjects) :][:MAX_OTHERS]

    def _first_meeting(self, results: Iterable[Fact], credit: float) -> Fact | None:
        """The rounder the figure, the fewer results near it are tried, as one would fit by chance."""
        figure = self._figure
        size = abs(figure.number.value)
        allowed = credit * max(CHANCE * size / tolerance(figure), 2)
        near: set[float] = set()
        for fact in islice(results, MAX_RESULTS):
            if len(near) + 1 > allowed:
                break
            if has_size(figure, fact) and (has_sense(figure, fact) or goes_the_other_way(figure, fact)):
                return fact
            near.update(round(x, 6) for x in at_scale_of(figure, fact)[:1] if size / 2 <= x <= size * 2)
        return None

    @cached_property
    def _named(self) -> list[Series]:
        return self._by_fit([*self._tables.subjects, *self._evidence.prose.about(self._figure)])

    @cached_property
    def _rivals(self) -> list[tuple[Series, Fact]]:
        """Those named that could be what the figure gives."""
        figure = replace(self._figure, phrase=replace(self._figure.phrase, direction=0, compared=0))
        facts = ((series, fact) for series in self._named for fact in in_period(figure, series))
        return [(series, x) for series, x in facts if _same_kind(figure, x, series) and has_sense(figure, x)]

    @cached_property
    def _is_distinctive(self) -> bool:
        figure = self._figure
        marked = bool(figure.number.unit or figure.number.currency or figure.mention.measure)
        return bool(figure.mention.days) or significant_digits(figure) + marked >= DISTINCTIVE_DIGITS

    def _is_about(self, series: Series, fact: Fact) -> bool:
        """Something links the two, and nothing else in the sources fits the words much better."""
        figure, fit, own = self._figure, self._fit(series), self._own
        if series.parts:
            is_a_part = any(len(own & part.terms) * 2 > len(part.terms) for part in series.parts)
            return (self._is_distinctive or bool(fit)) and ("total" in figure.operations or not is_a_part)
        if fact.measure and not (figure.mention.measure or figure.in_table or self._is_distinctive or figure.phrase.role):
            return False  # Any 12 is not "twelve months".
        if words.contradict(own, figure.near_terms, series.terms):
            return False
        is_named = series in self._tables.subjects
        if not is_named and is_chinese(figure.context) != is_chinese(fact.about):
            return self._is_distinctive or is_exact(figure, fact)  # Their words cannot be compared.
        if own and not (fit or is_named or self._is_distinctive):
            return False
        shared = series.terms & own
        return not any(
            self._fit(rival) > fit * OUTRANKS
            and (rival.terms & own > shared if is_named else rival.terms & own - shared)
            and (other.is_change is not False or not fact.is_change)
            for rival, other in self._rivals
        )

    def _instead(self) -> Fact | None:
        named = self._tables.subjects
        return next((x for series, x in self._rivals if series.terms & self._own or series in named), None)

    def _by_fit(self, found: Iterable[Series]) -> list[Series]:
        return sorted(dict.fromkeys(found), key=self._fit, reverse=True)

    def _fit(self, series: Series) -> float:
        """Shared terms count for more the rarer they are, and the nearer to both figures."""
        figure, rarity = self._figure, self._evidence.prose.rarity
        score, seen = 0.0, frozenset[str]()
        for depth, scope in enumerate(figure.scopes):
            weight = 1 if not seen else 0.5 if depth < figure.near else 0.3
            for term in sorted(scope - seen):
                if term in series.terms:
                    score += weight * rarity(term)
                elif term in series.context:
                    score += weight * rarity(term) * 0.4
            seen |= scope
        return score


def _distinct(found: Iterable[Series]) -> list[Series]:
    """A table's cell is also its ledger's, and a neighbour's."""
    by_values: dict[object, Series] = {}
    for series in found:
        kept = by_values.setdefault(tuple(sorted(x.amount for x in series.facts)), series)
        if series.wholes and not kept.wholes:
            by_values[tuple(sorted(x.amount for x in series.facts))] = series
    return [*by_values.values()]


def _same_kind(figure: Figure, fact: Fact, series: Series) -> bool:
    if figure.mention.days or fact.days:
        return bool(figure.mention.days and fact.days)
    if fact.formula.startswith("count") or not at_scale_of(figure, fact):
        return False
    if bool(figure.number.unit) != bool(fact.number.unit):
        return False
    if figure.mention.measure != fact.measure and (series.in_prose or fact.number.currency):
        return False
    return bool(figure.number.currency) == bool(fact.number.currency) or not series.in_prose


def _directed(fact: Fact, series: Series) -> Fact:
    """With the direction in which it moved from the period before."""
    facts = in_order(series.facts)
    at = facts.index(fact)
    if fact.is_change or fact.direction or not at:
        return fact
    return replace(fact, direction=formulas.direction(fact, facts[at - 1]))
