"""What in the sources one figure may be about, and how well each fits its words."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from surefoot.text.language import is_chinese
from surefoot.verification.evidence import Evidence
from surefoot.verification.facts import Fact, Series
from surefoot.verification.figures import Figure
from surefoot.verification.matching import at_scale_of, has_sense, is_distinctive, is_exact
from surefoot.verification.periods import in_period
from surefoot.verification.terms import MONEY, contradict, union

OUTRANKS = 1.4
"""How much better something else must fit the words, for the figure to be about that instead."""
# What a shared term counts for, against one in the figure's own phrase and in the fact's label.
IN_SENTENCE, FURTHER_OFF, IN_CONTEXT = 0.5, 0.3, 0.4

_ACRONYM = re.compile(r"\b(?:[A-Z]{2,5}|[A-Z]{1,2}&[A-Z])\b")


class Candidates:
    def __init__(self, evidence: Evidence, figure: Figure) -> None:
        spelled_out = union(map(evidence.spelled_out, _ACRONYM.findall(figure.phrase.text)))
        self.figure = replace(figure, scopes=(figure.scopes[0] | spelled_out, *figure.scopes[1:]))
        self.evidence = evidence
        self.sized = evidence.of_its_size(figure)
        """Those that have its number, whatever they are about."""
        self.in_tables = evidence.select(self.figure, self.sized)
        self._weights: dict[str, float] = {}
        for depth, scope in enumerate(self.figure.scopes):
            nearness = IN_SENTENCE if depth < figure.near else FURTHER_OFF
            nearness = nearness if self._weights else 1
            for term in scope - self._weights.keys():
                self._weights[term] = nearness * evidence.prose.rarity(term)

    def fit(self, series: Series) -> float:
        """Shared terms count for more the rarer they are, and the nearer to both figures."""
        weights = self._weights
        in_context = weights.keys() & series.context - series.terms
        own = sum(weights[term] for term in weights.keys() & series.terms)
        return round(own + IN_CONTEXT * sum(weights[term] for term in in_context), 9)

    def by_fit(self, found: Iterable[Series]) -> list[Series]:
        return sorted(dict.fromkeys(found), key=self.fit, reverse=True)

    @cached_property
    def named(self) -> list[Series]:
        return self.by_fit([*self.in_tables.subjects, *self.evidence.prose.about(self.figure)])

    @cached_property
    def rivals(self) -> list[tuple[Series, Fact]]:
        """Those named that are of the figure's kind and time, whatever their size."""
        figure = self.figure
        figure = replace(figure, phrase=replace(figure.phrase, direction=0, compared=0))
        facts = ((series, fact) for series in self.named for fact in in_period(figure, series))
        return [x for x in facts if _same_kind(figure, *x) and has_sense(figure, x[1])]

    def is_about(self, series: Series, fact: Fact) -> bool:
        """Something links the two, and nothing else in the sources fits the words much better."""
        figure, fit = self.figure, self.fit(series)
        own, distinctive = figure.own_terms, is_distinctive(figure)
        is_named = series in self.in_tables.subjects
        if series.parts:
            names_a_part = any(len(own & x.terms) * 2 > len(x.terms) for x in series.parts)
            return (distinctive or fit > 0) and ("total" in figure.operations or not names_a_part)
        if contradict(own, figure.near_terms, series.terms):
            return False
        stands_bare = not (figure.mention.measure or figure.in_table or figure.phrase.role)
        if fact.measure and stands_bare and not distinctive:
            return False  # Not every 12 is "twelve months".
        if not (is_named or fact.formula) and is_chinese(figure.context) != is_chinese(fact.about):
            return distinctive or is_exact(figure, fact)  # Their words cannot be compared.
        if own and not (fit or is_named or distinctive):
            return False
        if is_named and fact.counts_rows:
            return True
        rivals = (x for x in self.rivals if _competes(figure, x, fact, is_named=is_named))
        return not any(self._outranks(rival, series, is_named=is_named) for rival, _ in rivals)

    def _outranks(self, rival: Series, series: Series, *, is_named: bool) -> bool:
        own = self.figure.own_terms
        if len(series.terms) > 1 and series.terms <= own and not rival.terms <= own:
            return False  # The words give the whole of its label, and only a part of the other's.
        ours, theirs = own & (series.terms | series.context & MONEY), own & rival.terms
        if is_named:
            return theirs > ours and self.fit(rival) > self.fit(series) * OUTRANKS
        is_swapped = theirs > ours and any(abs(x.amount) in self.figure.beside for x in rival.facts)
        return is_swapped or bool(theirs - ours and self.fit(rival) > self.fit(series) * OUTRANKS)


def _competes(figure: Figure, rival: tuple[Series, Fact], fact: Fact, *, is_named: bool) -> bool:
    series, other = rival
    if {fact.is_change, other.is_change} == {True, False}:
        return False
    # A sentence about some year takes nothing from a table, if the figure names no year.
    return not (is_named and series.in_prose and _has_a_year(other) and not _has_a_year(figure))


def _has_a_year(dated: Fact | Figure) -> bool:
    return any(period.year for period in dated.periods)


def _same_kind(figure: Figure, series: Series, fact: Fact) -> bool:
    if figure.mention.days or fact.days:
        return bool(figure.mention.days and fact.days)
    if fact.counts_rows or not at_scale_of(figure, fact):
        return False
    if bool(figure.number.unit) != bool(fact.number.unit):
        return False
    if figure.mention.measure != fact.measure and (series.in_prose or fact.number.currency):
        return False
    return bool(figure.number.currency) == bool(fact.number.currency) or not series.in_prose
