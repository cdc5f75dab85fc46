"""What the sources' sentences state."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from surefoot.verification import vocabulary
from surefoot.verification.arithmetic import total
from surefoot.verification.corrections import Correction, Stated, corrections_in
from surefoot.verification.facts import Fact, Series, are_alike
from surefoot.verification.figures import Figure
from surefoot.verification.periods import time_of
from surefoot.verification.terms import Terms, union

CANDIDATES = 12
MAX_POSTINGS = 2000
"""A term that more figures have than this tells nothing."""
NEARBY = 6
NEARBY_CHARS = 500


class ProseFacts:
    def __init__(self) -> None:
        self.series: list[Series] = []
        self.stated: list[Stated] = []
        self.corrections: list[Correction] = []
        self._nearby: dict[Series, list[Series]] = {}
        self._having: defaultdict[str, list[Series]] = defaultdict(list)

    def rarity(self, term: str) -> float:
        return 1 / (1 + math.log(max(len(self._having.get(term, ())), 1)) / 2)

    def about(self, figure: Figure) -> list[Series]:
        """Those that share most with its sentence, or else with the one before."""
        return self.sharing(figure.scopes[: figure.near + 1])

    def sharing(self, scopes: Sequence[Terms]) -> list[Series]:
        shared: defaultdict[Series, float] = defaultdict(float)
        for distance, scope in enumerate(scopes, 1):
            for term in sorted(scope):
                if len(having := self._having.get(term, ())) <= MAX_POSTINGS:
                    weight = self.rarity(term) / distance
                    for series in having:
                        shared[series] += weight
        return heapq.nlargest(CANDIDATES, shared, key=shared.__getitem__)

    def nearby(self, series: Series) -> list[Series]:
        """Those of its sentence, and then of the sentences around."""
        return self._nearby.get(series, [])

    def read(self, file: str, figures: Sequence[Figure], *, is_source: bool = True) -> list[Series]:
        found: list[Series] = []
        starts: dict[Series, int] = {}
        for _, together in groupby(figures, key=lambda figure: (figure.place, figure.context)):
            first = len(found)
            for figure in together:
                series = _series(file, figure)
                if is_source and figure.mention.is_claim:
                    self.stated.append(Stated(series.facts[0], figure))
                if earlier := _same_thing(series, figure, found[-NEARBY:]):
                    earlier.facts += series.facts
                    earlier.terms |= series.terms
                else:
                    found.append(series)
                    starts[series] = figure.start
            found += _sums(found[first:], starts)
        for at, series in enumerate(found):
            around = found[max(at - NEARBY, 0) : at + NEARBY + 1]
            around = [x for x in around if abs(starts[x] - starts[series]) < NEARBY_CHARS]
            around.sort(key=lambda x: (x.row != series.row, abs(starts[x] - starts[series])))
            self._nearby[series] = [other for other in around if other is not series]
            for term in series.terms:
                self._having[term].append(series)
        self.series += found
        return found

    def take_corrections(self) -> dict[tuple[str, float], Fact]:
        """Once all is read. "Correction: $105" is about whatever the figure that it replaces is."""
        self.corrections = [*corrections_in(self.stated)]
        holding = {fact: series for series in self.series for fact in series.facts}
        for old, new, _ in self.corrections:
            series, inherited = holding[new.fact], holding[old.fact]
            for term in inherited.terms - series.terms:
                self._having[term].append(series)
            series.terms, series.context = inherited.terms, series.context | inherited.context
        wrong = (
            each for each in self.corrections if not each.is_override and not each.old.fact.days
        )
        return {(old.fact.where, old.fact.amount): new.fact for old, new, _ in wrong}


def _series(file: str, figure: Figure) -> Series:
    fact = Fact(
        figure.number,
        about=figure.context,
        where=f"{file}, {figure.place}",
        periods=figure.periods,
        is_change=_is_change(figure),
        direction=figure.phrase.direction if figure.phrase.role in ("by", "to") else 0,
        role=figure.phrase.role,
        measure=figure.mention.measure,
        per_year=figure.phrase.per_year,
        days=figure.mention.days,
    )
    # "…, up 5%" has no words of its own, and is about what came before it.
    terms = next(filter(None, figure.scopes[: figure.near + 1]), frozenset[str]())
    return Series(
        terms,
        [fact],
        union(figure.scopes),
        row=(file, figure.context),
        label=figure.phrase.text,
        in_prose=True,
    )


def _is_change(figure: Figure) -> bool | None:
    if figure.phrase.role:
        return figure.phrase.role == "by"
    # A heading such as "Growth by region" may make changes of all that is under it.
    return None if figure.operations & {"change", "comparison"} or figure.under_a_change else False


def _same_thing(series: Series, figure: Figure, earlier: list[Series]) -> Series | None:
    """The one that gives the same thing for another time, as in "rose from 5 to 7"."""
    [new] = series.facts
    for other in reversed(earlier):
        old = other.facts[-1]
        if (
            old.formula
            or not are_alike(old, new)
            or any(time_of(x) == time_of(new) for x in other.facts)
        ):
            continue
        shared = series.terms & other.terms
        if series.row == other.row:
            compared = new.role == "from" or (old.role == "from" and len(other.facts) == 1)
            if compared or not figure.scopes[0] or shared in (series.terms, other.terms):
                return other
        elif len(shared) * 3 >= 2 * max(len(series.terms), len(other.terms), 1):
            return other
    return None


def _sums(sentence: list[Series], starts: dict[Series, int]) -> list[Series]:
    """A sentence that lists like amounts has their total, unless it states one."""
    found: list[Series] = []
    rest = [x for x in sentence if len(x.facts) == 1 and not x.facts[0].number.unit]
    while rest:
        parts = [x for x in rest if x is rest[0] or are_alike(x.facts[0], rest[0].facts[0])]
        rest = [x for x in rest if x not in parts]
        facts = [x.facts[0] for x in parts]
        if len(parts) < 2 or not (summed := total(facts)):
            continue
        whole = max(parts, key=lambda x: x.facts[0].amount)
        adds_up = math.isclose(summed.amount, 2 * whole.facts[0].amount, rel_tol=0.02)
        if not adds_up and not vocabulary.OF_WHICH.search(whole.facts[0].about):
            # What they have in common is said before the first of them.
            whole = replace(parts[0], terms=frozenset(), facts=[summed], wholes=[], parts=parts)
            starts[whole] = starts[parts[0]]
            found.append(whole)
        for part in parts:
            part.wholes = [whole] if part is not whole else []
    return found
