"""Which figure a source's own correction takes the place of."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from surefoot.text.clauses import CLAUSE, CORRECTS, OVERRIDES
from surefoot.text.numbers import Number, same_currency
from surefoot.verification.facts import Fact
from surefoot.verification.figures import Figure
from surefoot.verification.matching import has_size
from surefoot.verification.terms import label_terms

REACH = 3000
"""How many figures away the corrected one may be."""
GOVERNS_CHARS = 120

_REJECTS = re.compile(r"(?:\bnot|instead of|rather than|而非|不是|并非|原[为报称]?)\W*$", re.I)


class Stated(NamedTuple):
    fact: Fact
    figure: Figure


class Correction(NamedTuple):
    old: Stated
    new: Stated
    is_override: bool
    """The old one was no mistake, and may still hold in some cases."""


def corrections_in(stated: Sequence[Stated]) -> Iterator[Correction]:
    for at, new in enumerate(stated):
        figure = new.figure
        before = figure.context.partition(figure.text)[0][-GOVERNS_CHARS:]
        if not (word := CORRECTS.search(before) or OVERRIDES.search(before)):
            continue
        if _REJECTS.search(before) or figure.phrase.role == "from" or not is_a_value(new.fact):
            continue
        said = figure.near_terms - label_terms(word[0])
        cited = [each["number"] or each["chinese"] for each in CLAUSE.finditer(before)]
        # Files come in any order, so the one that is corrected may be later.
        around = [*stated[max(at - REACH, 0) : at][::-1], *stated[at + 1 : at + REACH]]
        alike = [x for x in around if x.figure.context != figure.context and differ(x, new)]
        repeated = [x for x in alike if abs(x.fact.amount) in figure.beside]
        old = max(repeated or alike, key=lambda x: len(said & x.figure.own_terms), default=None)
        is_override = not CORRECTS.search(before)
        shared = len(said & old.figure.near_terms) if old else 0
        if old and (repeated or shared > (is_override and not cited) or not (said or is_override)):
            yield Correction(old, new, is_override)


def is_a_value(fact: Fact) -> bool:
    """A small bare number may as well be a label, or the mark of a note."""
    return bool(fact.days or fact.measure) or fact.number != Number(fact.amount) or fact.amount > 99


def differ(one: Stated, other: Stated) -> bool:
    """They could be the same thing at the same time, and neither is the other rounded."""
    a, b = one.fact, other.fact
    if bool(a.days) != bool(b.days) or {a.is_change, b.is_change} == {True, False}:
        return False
    if not a.days:
        if (a.number.unit, a.measure, a.per_year) != (b.number.unit, b.measure, b.per_year):
            return False
        if not same_currency(a.number.currency, b.number.currency) or not are_close(a, b):
            return False
        times = [x.figure.periods or x.figure.periods_around for x in (one, other)]
        if all(times) and not any(x.overlaps(y) for x in times[0] for y in times[1]):
            return False
    return not has_size(one.figure, b) and not has_size(other.figure, a)


def are_close(a: Fact, b: Fact) -> bool:
    return abs(a.amount) <= abs(b.amount) * 10 <= abs(a.amount) * 100
