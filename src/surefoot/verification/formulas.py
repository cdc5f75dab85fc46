"""What an analyst would work out from the facts that a figure names, simplest first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations
from itertools import product as cross

from surefoot.verification import vocabulary
from surefoot.verification.arithmetic import (
    annualised,
    average,
    change,
    compound_growth,
    difference,
    excess,
    growth,
    margin,
    product,
    ratio,
    share,
    total,
)
from surefoot.verification.facts import Fact, Series, are_alike
from surefoot.verification.figures import Figure
from surefoot.verification.periods import during, in_order, in_period, latest, time_of
from surefoot.verification.terms import MONEY, implied_by, is_revenue
from surefoot.verification.vocabulary import Operation

Formula = Callable[[Fact, Fact], Fact | None]

MAX_PERIODS = 40
MAX_COMBINED = 1000
"""Facts that are worked out for one figure, whichever periods they are of."""
EVERY_OPERATION = frozenset[Operation](["change", "comparison", "total", "share", "ratio"])


def results(
    figure: Figure, said: frozenset[Operation], subjects: Sequence[Series], others: Sequence[Series]
) -> Iterator[Fact]:
    """By the operations in `said`. Each result has at least one of the subjects in it."""
    for series in subjects:
        yield from _over_time(figure, said, series)
    combined, budget = list[Series](), MAX_COMBINED
    for series in _combined(figure, said, subjects, others):
        combined.append(series)
        yield from in_period(figure, series)
        if (budget := budget - len(series.facts)) < 0:
            break
    for series in combined:
        yield from _over_time(figure, said & figure.operations, series)


def _over_time(figure: Figure, said: frozenset[Operation], series: Series) -> Iterator[Fact]:
    facts = in_order(series.facts)
    found: list[Fact | None] = []
    if "ratio" in said or "total" in said:
        found += [annualised(fact, figure.phrase.per_year or 1) for fact in facts if fact.per_year]
    if len(facts) > 1 and said & {"change", "comparison"}:
        for old, new in dict.fromkeys(_steps(figure, facts)):
            found += [change(new, old), growth(new, old)]
            if figure.number.unit == "times":
                found += [ratio(new, old), ratio(change(new, old) or new, old)]
            if vocabulary.COMPOUND.search(figure.phrase.text):
                found.append(compound_growth(new, old))
    for span in _spans(figure, facts) if len(facts) > 1 else ():
        if "average" in said:
            found.append(average(span))
        # A year is the sum of its quarters, whether or not the sentence says so.
        if "total" in said or (
            len({time_of(fact)[0].year for fact in span}) == 1 and span[0].periods
        ):
            found.append(total(span))
    return filter(None, found)


def _steps(figure: Figure, facts: list[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """Between the periods named. With only one, to it or from it. With none, to the latest."""
    dated = [fact for fact in facts if fact.periods]
    named = during(dated, figure.periods)
    if len({time_of(fact) for fact in named}) > 1:
        yield from ((a, b) for a, b in combinations(named[:8], 2) if time_of(a) != time_of(b))
        return
    around = during(dated, (*figure.baselines, *figure.periods_around))[:8]
    for fact in named or [*latest(facts), *around]:
        at = facts.index(fact)
        before, after = facts[:at], facts[at + 1 :]
        olds = [*before[-1:], *(x for x in around if x in before), *before[:1]]
        yield from ((old, fact) for old in olds)
        news = [*after[:1], *(x for x in around if x in after), *after[-1:]] if named else []
        yield from ((fact, new) for new in news)


def _spans(figure: Figure, facts: list[Fact]) -> Iterator[list[Fact]]:
    """The periods named, all from the first of them to the last, or all that there are."""
    named = during(facts, figure.periods) if figure.periods else facts
    if len(named) > 1:
        yield named
        between = facts[facts.index(named[0]) : facts.index(named[-1]) + 1]
        if len(between) > len(named):
            yield between
        for order in (named, named[::-1]):  # One for each year, where a year has several.
            yearly = [*{time_of(fact)[0].year: fact for fact in order}.values()]
            if 1 < len(yearly) < len(named):
                yield yearly
        if not any(fact.periods for fact in named):  # Like rows, which the table does not date.
            yield from map(list, combinations(named[:4], 2))
    elif named and "average" in figure.operations and (at := facts.index(named[0])):
        yield facts[at - 1 : at + 1]  # A year's average balance is that of its two ends.


def _combined(
    figure: Figure, said: frozenset[Operation], subjects: Sequence[Series], others: Sequence[Series]
) -> Iterator[Series]:
    """New series, each made of two or more."""
    in_percent = figure.number.unit in ("percent", "points")
    is_share = in_percent and "share" in said
    if in_percent and vocabulary.MARGIN.search(figure.phrase.text):
        yield from _margins(figure, [*subjects, *others])
        return
    if is_share:
        beside = [series for series in subjects if series.row == figure.context][:3]
        yield from (_paired(share, a, b) for a, b in permutations(beside, 2))
        yield from _shares_of_wholes(figure, subjects[:2])
    elif _is_fraction(figure, said):
        yield from (_paired(ratio, part, whole) for part in subjects for whole in part.wholes)

    groups = [(group, _joined(total, group)) for group in _groups(subjects)]
    yield from (summed for group, summed in groups if "total" in said or _all_named(figure, group))
    yield from (_joined(average, group) for group, _ in groups if "average" in said)
    yield from _by_twos(figure, said, subjects, others)

    if is_share:
        yield from _shares_of_wholes(figure, subjects[2:])
        for group, summed in groups:
            wholes = [*group[0].wholes, *(x for x in (*subjects, *others[:3]) if x not in group)]
            yield from (_paired(share, summed, whole) for whole in wholes)
    if "average" in figure.operations and not in_percent:
        # An average price is revenue over units, neither of which it names.
        in_row = [x for x in others if x.table and any(x.row == y.row for y in subjects[:2])]
        yield from (_paired(ratio, a, b) for a, b in permutations(in_row[:4], 2))
    if "comparison" in said and not in_percent:
        yield from (_paired(difference, whole, part) for part in subjects for whole in part.wholes)


def _by_twos(
    figure: Figure, said: frozenset[Operation], subjects: Sequence[Series], others: Sequence[Series]
) -> Iterator[Series]:
    in_percent = figure.number.unit in ("percent", "points")
    is_ratio = said & {"ratio", "average"} or figure.number.unit or _is_fraction(figure, said)
    wanted: dict[Formula, object] = {
        share: in_percent and said & {"share", "ratio"},
        difference: said & {"comparison", "change"},
        excess: in_percent and figure.operations & {"comparison", "change"},
        ratio: not in_percent and is_ratio,
        product: not in_percent and said & {"ratio", "total", "share"},
    }
    for a, b in _pairs(figure, subjects, others):
        for formula in filter(wanted.get, wanted):
            yield _paired(_compared(formula, figure, a, b), a, b)
            if formula is not product:
                yield _paired(_compared(formula, figure, b, a), b, a)
        if "total" in said and b not in subjects and _can_be_added(figure, a, b):
            yield _joined(total, [a, b])


def _is_fraction(figure: Figure, said: frozenset[Operation]) -> bool:
    return "share" in said and figure.number.step < 1 and figure.number.amount < 1


def _all_named(figure: Figure, group: Sequence[Series]) -> bool:
    common = frozenset.intersection(*(series.terms for series in group))
    return all((series.terms - common) & figure.near_terms for series in group)


def _margins(figure: Figure, operands: Sequence[Series]) -> Iterator[Series]:
    """Of the profit that the words name, such as the gross one, or else of any profit or cost."""
    money = [x for x in operands if x.terms & implied_by("margin")]
    parts = [x for x in money if not is_revenue(x.terms)]
    named = [x for x in parts if x.terms & figure.scopes[0] - MONEY]
    for whole, part in islice(cross([x for x in money if x not in parts], named or parts), 12):
        if _comparable(figure, whole, part):
            yield (
                _paired(margin, whole, part)
                if "cost" in part.terms
                else _paired(share, part, whole)
            )


def _shares_of_wholes(figure: Figure, parts: Sequence[Series]) -> Iterator[Series]:
    is_one_month_or_quarter = len(figure.periods) == 1 and figure.periods[0].first
    for part in parts:
        if figure.periods:
            yield _paired(share, part, _whole_time(part))
        for whole in part.wholes:
            yield _paired(share, part, whole)
            if not is_one_month_or_quarter:
                yield _paired(share, _whole_time(part), _whole_time(whole))


def _pairs(
    figure: Figure, subjects: Sequence[Series], others: Sequence[Series]
) -> list[tuple[Series, Series]]:
    """Those that fit the words best come first."""
    everything = [*subjects, *others]
    places = [(a, b) for a in range(len(subjects)) for b in range(a + 1, len(everything))]
    pairs = ((everything[a], everything[b]) for a, b in sorted(places, key=sum))
    return [(a, b) for a, b in pairs if _comparable(figure, a, b)]


def _comparable(figure: Figure, a: Series, b: Series) -> bool:
    """Two cells of one table are set against each other along a row or a column."""
    if a.in_prose or b.in_prose:
        return True
    if a.table != b.table:  # Of two tables, only if the words name both.
        return all(series.terms & figure.near_terms for series in (a, b))
    is_a_sum = bool(a.facts[0].formula) != bool(b.facts[0].formula)
    return a.row == b.row or a.column == b.column or is_a_sum or bool(a.terms & b.terms)


def _can_be_added(figure: Figure, a: Series, b: Series) -> bool:
    """Though the words name the second less well, or not at all, as in "which brings it to"."""
    if a.table and a.column == b.column:
        return bool(b.terms) and b.terms <= figure.near_terms
    return (
        a.in_prose
        and b.in_prose
        and len(a.facts) == len(b.facts)
        and are_alike(a.facts[0], b.facts[0])
    )


def _compared(formula: Formula, figure: Figure, a: Series, b: Series) -> Formula:
    """In "5 more than B", the sign must agree."""
    ours, theirs = (bool(figure.phrase.than & (x.terms - y.terms)) for x, y in ((a, b), (b, a)))
    if formula not in (difference, excess) or ours == theirs or not figure.phrase.compared:
        return formula

    def directed(one: Fact, other: Fact) -> Fact | None:
        fact = formula(one, other) if theirs else None
        return fact and replace(fact, direction=(fact.amount > 0) - (fact.amount < 0))

    return directed


def _groups(subjects: Sequence[Series]) -> Iterator[list[Series]]:
    """Those that can be added up: all in one row or one column, or two or three of these."""
    stated = [x for x in subjects if not x.facts[0].counts_rows]
    seen: list[list[Series]] = []
    for side in (lambda x: x.column), (lambda x: x.row):
        for key in dict.fromkeys(map(side, stated)):
            line = [series for series in stated if side(series) == key]
            line = [series for series in line if not any(series in x.wholes for x in line)]
            for group in map(list, (line, *combinations(line[:4], 2), *combinations(line[:4], 3))):
                if len(group) > 1 and group not in seen:
                    seen.append(group)
                    yield group


def _whole_time(series: Series) -> Series:
    summed = total(series.facts) if len(series.facts) > 1 else None
    return Series(series.terms, [replace(summed, periods=())] if summed else [])


def _paired(formula: Formula, a: Series, b: Series) -> Series:
    return _joined(lambda facts: formula(*facts), [a, b])


def _joined(formula: Callable[[list[Fact]], Fact | None], group: Sequence[Series]) -> Series:
    """The formula, period by period."""
    first, *rest = group
    by_time = [{time_of(fact): fact for fact in reversed(series.facts)} for series in rest]
    facts: list[Fact | None] = []
    for fact in first.facts[:MAX_PERIODS]:
        partners = [x.get(time_of(fact)) or _partner(fact, [*x.values()]) for x in by_time]
        if all(partners):
            facts.append(formula([fact, *filter(None, partners)]))
    return Series(first.terms, [*filter(None, facts)])


def _partner(fact: Fact, facts: list[Fact]) -> Fact | None:
    """Where none is of just its time."""
    return next(iter(latest(during(facts, fact.periods) if fact.periods else facts)), None)
