"""Whether a figure and a fact are about the same time."""

from calendar import monthrange
from collections.abc import Iterable, Sequence

from surefoot.text.dates import Period
from surefoot.verification import vocabulary
from surefoot.verification.facts import Fact, Series
from surefoot.verification.figures import Figure
from surefoot.verification.terms import operations


def in_period(figure: Figure, series: Series) -> list[Fact]:
    """The facts of the series that the figure can be quoting."""
    facts = series.facts
    if figure.mention.days:
        return facts
    if figure.phrase.role == "by" or any(fact.is_change for fact in facts):
        # "Up 5% on 2023" names the year before the one that it is about.
        named = (*figure.periods, *figure.periods_around, *figure.baselines)
        later = [Period(period.year + 1) for period in figure.periods if period.year]
        return during(facts, [*named, *later]) if figure.periods else facts
    if figure.periods:
        return [x for x in during(facts, figure.periods) if x.periods or not _was(x, figure, facts)]
    if figure.phrase.role == "from" or "extreme" in figure.operations or len(facts) < 2:
        return facts
    if vocabulary.FUTURE.search(facts[0].about):
        return facts  # By "it will cost $23 instead of $20", either may be meant.
    if _are_parts_of_a_year(facts) and _says_more(figure, facts[0]):
        return []  # "North's total" is not that of its last quarter.
    # With no time named, it is the latest, unless the sentence goes through several.
    now = latest(facts)
    if figure.phrase.role != "to" and any(abs(fact.amount) in figure.beside for fact in now):
        return facts
    dated = [fact for fact in facts if fact.periods]
    return [*dict.fromkeys([*now, *during(dated, figure.periods_around)])]


def bounds_a_month(day: Period) -> bool:
    return day.day == 1 or day.day >= monthrange(day.year or 2001, day.first)[1]


def during(facts: Iterable[Fact], periods: Sequence[Period]) -> list[Fact]:
    """With those that name no time, which may be about any."""
    return [
        fact
        for fact in facts
        if not fact.periods or any(a.overlaps(b) for a in fact.periods for b in periods)
    ]


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    facts = list(facts)
    if all(fact.periods and fact.periods[0].year for fact in facts):
        return sorted(facts, key=time_of)
    # "9 days, down from 13 in January": what has no date is the present.
    dated = all(fact.periods for fact in facts)
    year = Period(max(time_of(fact)[0].year for fact in facts))
    return sorted(
        facts, key=lambda x: (x.role != "from", dated or not x.periods, time_of(x)[0].within(year))
    )


def latest(facts: Sequence[Fact]) -> list[Fact]:
    last = in_order(facts)[-1:]
    return [fact for fact in facts if time_of(fact) == time_of(last[0])]


def time_of(fact: Fact) -> tuple[Period, bool]:
    return max(fact.periods, default=Period()), fact.role != "from"


def _are_parts_of_a_year(facts: list[Fact]) -> bool:
    return sum(bool(x.periods and x.periods[0].first and not x.periods[0].day) for x in facts) > 2


def _says_more(figure: Figure, fact: Fact) -> bool:
    over_time = {"total", "average"} - operations(fact.about)
    return bool(figure.operations & over_time) and not (figure.periods_around or fact.formula)


def _was(fact: Fact, figure: Figure, facts: list[Fact]) -> bool:
    """It is what another fact is compared with, and that one is of the figure's time."""
    dated = [other for other in facts if other.periods]
    return fact.role == "from" and bool(during(dated, figure.periods))
