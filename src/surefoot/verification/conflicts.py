"""Where the sources give two values for one thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from surefoot.text.dates import find_dates
from surefoot.verification.corrections import Stated, are_close, differ, is_a_value
from surefoot.verification.evidence import Evidence
from surefoot.verification.matching import at_scale_of, has_size
from surefoot.verification.periods import in_period
from surefoot.verification.terms import Terms

MAX_AGAINST_TABLES = 2000
MAX_ALIKE = 4
"""More sentences of one wording than this are a list of different things."""


class Value(NamedTuple):
    text: str
    where: str
    context: str

    @classmethod
    def of(cls, stated: Stated) -> "Value":
        return cls(stated.figure.text, stated.fact.where, stated.figure.context)


class Conflict(NamedTuple):
    first: Value
    second: Value
    is_correction: bool = False


def conflicts_in(evidence: Evidence) -> list[Conflict]:
    stated = [x for x in evidence.prose.stated if is_a_value(x.fact)]
    corrections = (
        Conflict(Value.of(old), Value.of(new), not is_override)
        for old, new, is_override in evidence.prose.corrections
    )
    distinct: dict[frozenset[str], Conflict] = {}
    for conflict in (*corrections, *_restatements(stated), *_against_tables(evidence, stated)):
        distinct.setdefault(frozenset([conflict.first.text, conflict.second.text]), conflict)
    return [*distinct.values()]


def _restatements(stated: Sequence[Stated]) -> Iterator[Conflict]:
    """Two sentences that say the same but for the figure."""
    alike: defaultdict[tuple[Terms, Terms], list[Stated]] = defaultdict(list)
    for each in stated:
        if each.figure.scopes[0] and each.figure.phrase.role != "from":
            alike[each.figure.scopes[0], each.figure.near_terms].append(each)
    for group in alike.values():
        for a, b in combinations(group if len(group) <= MAX_ALIKE else (), 2):
            if a.figure.context != b.figure.context and _same_setting(a, b) and differ(a, b):
                yield Conflict(Value.of(a), Value.of(b))


def _same_setting(a: Stated, b: Stated) -> bool:
    """A heading, a clause's number or a file's month may make two things of them."""
    files = [each.fact.where.removesuffix(each.figure.place) for each in (a, b)]
    one, other = a.figure, b.figure
    is_alike = one.scopes[one.near :] == other.scopes[other.near :]
    is_specific = len(one.near_terms) > 1
    if files[0] == files[1]:
        return is_alike and is_specific and not one.numbered and not a.fact.days
    months = [[date.readings for date in find_dates(file.replace("_", " "))] for file in files]
    return (is_alike or is_specific) and not (all(months) and months[0] != months[1])


def _against_tables(evidence: Evidence, stated: Sequence[Stated]) -> Iterator[Conflict]:
    """A sentence whose words are just a table's labels, with another figure than the table's."""
    for fact, figure in stated[:MAX_AGAINST_TABLES]:
        is_plain = figure.operations <= {"total"} and not figure.phrase.looks_back and not fact.days
        if not is_plain or not figure.scopes[0]:
            continue
        named = [x for x in evidence.select(figure).subjects if x.terms == figure.scopes[0]]
        if any(has_size(figure, each) for series in named for each in series.facts):
            continue
        rivals = (x for series in named for x in in_period(figure, series))
        # A sentence about some year may not be about a table that names none.
        dated = (x for x in rivals if bool(x.periods) == bool(figure.periods))
        if rival := next((x for x in dated if at_scale_of(figure, x) and are_close(fact, x)), None):
            yield Conflict(
                Value(rival.shown, rival.source, rival.about), Value.of(Stated(fact, figure))
            )
