"""What in the sources one figure may be about, and how well each fits its words."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from surefoot.text.language import is_chinese
from surefoot.verification import vocabulary
from surefoot.verification.evidence import Evidence
from surefoot.verification.facts import Fact, Series
from surefoot.verification.figures import Figure
from surefoot.verification.matching import at_scale_of, has_sense, is_distinctive, is_exact
from surefoot.verification.measures import measure_of
from surefoot.verification.periods import in_period
from surefoot.verification.qualifiers import differ, narrow
from surefoot.verification.terms import MONEY, contradict, label_terms, union

OUTRANKS = 1.4
"""How much better something else must fit the words, for the figure to be about that instead."""
# What a shared term counts for, against one in the figure's own phrase and in the fact's label.
IN_SENTENCE, FURTHER_OFF, IN_CONTEXT = 0.5, 0.3, 0.4


class Candidates:
    def __init__(self, evidence: Evidence, figure: Figure) -> None:
        self.figure = _with_implied_terms(figure, evidence)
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

    @property
    def is_stated(self) -> bool:
        """Whether the sources give a figure for just what its words say."""
        own = self.figure.subject_terms
        return any(len(own & x.terms) * 3 >= 2 * len(own | x.terms) > 0 for x, _ in self.rivals)

    def is_about(self, series: Series, fact: Fact) -> bool:
        """Something links the two, and nothing else in the sources fits the words much better."""
        figure, is_named = self.figure, series in self.in_tables.subjects
        own, distinctive = figure.own_terms, is_distinctive(figure)
        if series.parts:
            names_a_part = any(len(own & x.terms) * 2 > len(x.terms) for x in series.parts)
            common = frozenset.intersection(*(x.terms for x in series.parts))
            names_each = all(own & x.terms - common for x in series.parts)
            linked = distinctive or self.fit(series) > 0
            return linked and ("total" in figure.operations or names_each or not names_a_part)
        if contradict(own, figure.near_terms, series.terms):
            return False
        stands_bare = not (figure.mention.measure or figure.in_table or figure.phrase.role)
        if fact.measure and stands_bare and not distinctive:
            return False  # Not every 12 is "twelve months".
        if not (is_named or fact.formula) and is_chinese(figure.context) != is_chinese(fact.about):
            return distinctive or is_exact(figure, fact)  # Their words cannot be compared.
        if own and not (self.fit(series) or is_named or distinctive):
            return False
        if self.is_qualified_otherwise(series):
            return False
        if is_named and fact.counts_rows:
            return bool(
                not own or self.fit(series) or vocabulary.RECORDS.search(figure.phrase.text)
            )
        rivals = [x for x in self.rivals if _competes(figure, x, fact, is_named=is_named)]
        return not any(self._outranks(rival, series, is_named=is_named) for rival, _ in rivals)

    def is_qualified_otherwise(self, series: Series) -> bool:
        """The words make something narrower of it, or another thing of its kind."""
        figure, words = self.figure, self.figure.phrase.text
        if series.is_whole:
            return narrow(words, series.terms, self.evidence.vocabulary)
        own = figure.own_terms
        known = series.terms if series.in_prose else series.terms | series.context
        narrower = (x for x in self.named if x.row != series.row and series.terms < x.terms <= own)
        if series.in_prose and series.terms and any(narrower):
            return True
        return differ(words, union(figure.scopes), series.label, known)

    def _outranks(self, rival: Series, series: Series, *, is_named: bool) -> bool:
        figure, own = self.figure, self.figure.subject_terms
        if len(series.terms) > 1 and series.terms <= own and not rival.terms <= own:
            return False  # The words give the whole of its label, and only a part of the other's.
        ours, theirs = own & (series.terms | series.context & MONEY), own & rival.terms
        fits_better = self.fit(rival) > self.fit(series) * OUTRANKS
        if is_named:
            return theirs > ours and fits_better
        is_plainer = ours <= rival.terms <= own and 0 < len(rival.terms) < 3
        is_plainer = is_plainer or ours < rival.terms == own
        if is_plainer and not series.terms <= union(figure.scopes):
            return True  # "Revenue" is the total's whole label, and only a part of "Rye revenue".
        if rival.row == series.row and len(theirs) > len(ours):  # What they share tells nothing.
            return self.fit(rival) > self.fit(series)
        is_swapped = theirs > ours and any(abs(x.amount) in figure.beside for x in rival.facts)
        return is_swapped or bool(theirs - ours and fits_better)


def _with_implied_terms(figure: Figure, evidence: Evidence) -> Figure:
    """Those of its acronyms, and its unit, which a label may name: "Average trip (km)"."""
    own, *further = figure.scopes
    unit = label_terms(measure_of(figure.mention.measure))
    scopes = (own | evidence.acronyms.terms_in(figure.phrase.text), *further)
    return replace(
        figure, scopes=tuple(x | unit if x and x == figure.own_terms else x for x in scopes)
    )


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
    # A table may name its currency once.
    in_a_table = not series.in_prose or (figure.in_table and not figure.number.currency)
    return bool(figure.number.currency) == bool(fact.number.currency) or in_a_table
