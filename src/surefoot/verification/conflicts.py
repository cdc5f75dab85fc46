"""Where the sources give two values for one thing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from surefoot.text.clauses import CORRECTS
from surefoot.text.numbers import Number, same_currency
from surefoot.verification.evidence import Evidence
from surefoot.verification.facts import Fact
from surefoot.verification.figures import Figure
from surefoot.verification.matching import at_scale_of, has_size
from surefoot.verification.periods import in_period
from surefoot.verification.terms import Terms, label_terms

LOOK_BACK = 200
MAX_ALIKE = 4
"""More sentences of one wording than this are a list of different things."""

_REJECTS = re.compile(
    r"(?:\bnot|instead of|rather than|而非|不是|并非|原[为报称]?)\W*$", re.IGNORECASE
)


class Stated(NamedTuple):
    text: str
    where: str
    context: str


class Conflict(NamedTuple):
    first: Stated
    second: Stated
    is_correction: bool = False


def conflicts_in(evidence: Evidence) -> list[Conflict]:
    stated = [(fact, x) for fact, x in evidence.prose.figure_of.items() if x.mention.is_claim]
    found = [*_corrections(stated), *_restatements(stated), *_against_tables(evidence, stated)]
    distinct: dict[frozenset[str], Conflict] = {}
    for conflict in found:
        distinct.setdefault(frozenset([conflict.first.text, conflict.second.text]), conflict)
    return [*distinct.values()]


def _corrections(stated: list[tuple[Fact, Figure]]) -> Iterator[Conflict]:
    """A figure that is called a correction replaces the like one that shares most words with it."""
    for at, (fact, figure) in enumerate(stated):
        before = figure.context.partition(figure.text)[0]
        if not CORRECTS.search(before) or _REJECTS.search(before) or figure.phrase.role == "from":
            continue
        said = figure.near_terms - label_terms(" ".join(CORRECTS.findall(before)))
        # Files come in any order, so the one that is corrected may be later.
        around = [*stated[at + 1 : at + LOOK_BACK][::-1], *stated[max(at - LOOK_BACK, 0) : at]]
        others = [x for x in around if x[1].context != figure.context and _differ(fact, figure, *x)]
        repeated = [x for x in others if abs(x[0].amount) in figure.beside]
        best = max(
            reversed(repeated or others), key=lambda x: len(said & x[1].own_terms), default=None
        )
        if best and (repeated or not said or said & best[1].near_terms):
            yield Conflict(_stated(*best), _stated(fact, figure), is_correction=True)


def _restatements(stated: list[tuple[Fact, Figure]]) -> Iterator[Conflict]:
    """Two sentences that say the same but for the figure."""
    alike: defaultdict[tuple[Terms, Terms], list[tuple[Fact, Figure]]] = defaultdict(list)
    for fact, figure in stated:
        is_a_label = not fact.days and fact.number == Number(fact.amount) and fact.amount < 100
        if figure.scopes[0] and figure.phrase.role != "from" and (fact.measure or not is_a_label):
            alike[figure.scopes[0], figure.near_terms].append((fact, figure))
    for (_, terms), group in alike.items():
        for a, b in combinations(group if len(group) <= MAX_ALIKE else (), 2):
            # What stands before them may make them two things, unless they are in two files.
            apart = a[0].where.removesuffix(a[1].place) != b[0].where.removesuffix(b[1].place)
            same_setting = a[1].scopes[a[1].near :] == b[1].scopes[b[1].near :]
            enough = (apart and (len(terms) > 1 or same_setting)) or (
                same_setting and len(terms) > 1 and not a[1].numbered
            )
            if enough and a[1].context != b[1].context and _differ(*a, *b):
                yield Conflict(_stated(*a), _stated(*b))


def _against_tables(evidence: Evidence, stated: list[tuple[Fact, Figure]]) -> Iterator[Conflict]:
    """A sentence whose words are just a table's labels, with another figure than the table's."""
    for fact, figure in stated[: LOOK_BACK * 10]:
        if (
            figure.phrase.looks_back
            or figure.mention.days
            or not figure.scopes[0]
            or figure.operations - {"total"}
        ):
            continue
        named = [x for x in evidence.select(figure).subjects if x.terms == figure.scopes[0]]
        facts = [x for series in named for x in in_period(figure, series) if at_scale_of(figure, x)]
        everything = [x for series in named for x in series.facts]
        if facts and not any(has_size(figure, x) for x in everything) and _close(fact, facts[0]):
            yield Conflict(
                Stated(facts[0].shown, facts[0].source, facts[0].about), _stated(fact, figure)
            )


def _differ(a: Fact, one: Figure, b: Fact, other: Figure) -> bool:
    """They could be the same thing at the same time, and neither is the other rounded."""
    if bool(a.days) != bool(b.days) or (
        a.is_change != b.is_change and None not in (a.is_change, b.is_change)
    ):
        return False
    if not a.days:
        times = [figure.periods or figure.periods_around for figure in (one, other)]
        if all(times) and not any(x.overlaps(y) for x in times[0] for y in times[1]):
            return False
        if (a.number.unit, a.measure, a.per_year) != (b.number.unit, b.measure, b.per_year):
            return False
        if not same_currency(a.number.currency, b.number.currency) or not _close(a, b):
            return False
    return not has_size(one, b) and not has_size(other, a)


def _close(a: Fact, b: Fact) -> bool:
    return abs(a.amount) <= abs(b.amount) * 10 <= abs(a.amount) * 100


def _stated(fact: Fact, figure: Figure) -> Stated:
    return Stated(figure.text, fact.where, figure.context)
