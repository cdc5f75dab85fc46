"""Sums, differences and quotients of facts. Each is None where it would mean nothing."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, starmap

from surefoot.text.dates import Period
from surefoot.text.numbers import Number, Unit, same_currency
from surefoot.verification.facts import Fact
from surefoot.verification.periods import in_order, time_of
from surefoot.verification.terms import label_terms
from surefoot.verification.vocabulary import BALANCE

NEGLIGIBLE = 1e-4
"""Beside so much larger an operand, the result would be that operand."""


def total(facts: list[Fact]) -> Fact | None:
    formula = " + ".join(f"{{{at}}}" for at in range(len(facts)))
    return _in_kind(sum(fact.amount for fact in facts), formula, facts)


def average(facts: list[Fact]) -> Fact | None:
    summed = total(facts)
    return summed and _in_kind(
        summed.amount / len(facts), f"({summed.formula}) / {len(facts)}", facts, 0.01
    )


def difference(a: Fact, b: Fact) -> Fact | None:
    fact = _in_kind(a.amount - b.amount, "{0} − {1}", [a, b])
    old, new = in_order([a, b])
    dated = bool(a.periods and b.periods) or "from" in (a.role, b.role)
    return fact and replace(_in_points(fact), is_change=None, direction=direction(new, old) * dated)


def change(new: Fact, old: Fact) -> Fact | None:
    fact = difference(new, old)
    return fact and replace(fact, is_change=True, direction=direction(new, old))


def growth(new: Fact, old: Fact) -> Fact | None:
    fact = excess(new, old)
    # From below zero, people give it either sign.
    return fact and replace(
        fact,
        is_change=True,
        direction=direction(new, old) * (old.amount * new.amount > 0 or old.amount > 0),
    )


def excess(a: Fact, b: Fact) -> Fact | None:
    if a.is_change or b.is_change:
        return None
    fact = _quotient(a.amount - b.amount, b, "({0} − {1}) / {1}", [a, b])
    # The second is the base, so the sign says which way it went.
    rises = (a.amount > b.amount) - (a.amount < b.amount)
    return fact and replace(fact, is_change=None, direction=rises * (b.amount > 0))


def margin(a: Fact, b: Fact) -> Fact | None:
    return _quotient(abs(a.amount) - abs(b.amount), a, "({0} − {1}) / {0}", [a, b])


def share(part: Fact, whole: Fact) -> Fact | None:
    return None if part.number.unit else _quotient(part.amount, whole, "{0} / {1}", [part, whole])


def compound_growth(new: Fact, old: Fact) -> Fact | None:
    years = time_of(new)[0].year - time_of(old)[0].year
    if not (fact := growth(new, old)) or not 1 < years < 100 or new.amount * old.amount <= 0:
        return None
    rate = ((new.amount / old.amount) ** (1 / years) - 1) * 100
    formula = f"({{0}} / {{1}}) ^ (1/{years}) − 1"
    return replace(fact, number=fact.number._replace(value=rate), formula=formula)


def ratio(a: Fact, b: Fact) -> Fact | None:
    if (
        b.amount in (0, a.amount)
        or (a.measure and b.measure and a.measure != b.measure)
        or a.number.unit != b.number.unit
        or a.days
        or b.days
    ):
        return None
    value = a.amount / b.amount
    number = Number(value, 0.01, currency="" if b.number.currency else a.number.currency)
    # One of the two may be a count, which "in thousands" above a table does not mean.
    scales = {b.number.scale, 1 / a.number.scale, *a.other_scales} if not b.number.currency else ()
    return replace(
        _result(number, "{0} / {1}", [a, b]), other_scales=frozenset(scales), is_change=None
    )


def product(a: Fact, b: Fact) -> Fact | None:
    if (
        (a.number.currency and b.number.currency)
        or (a.number.unit and b.number.unit)
        or a.days
        or b.days
    ):
        return None
    if (a.counts_rows and b.number.currency == "") or (b.counts_rows and a.number.currency == ""):
        return None
    value = a.amount * b.amount / (100 if a.number.unit or b.number.unit else 1)
    number = Number(value, 0.01, currency=a.number.currency or b.number.currency)
    return replace(
        _result(number, "{0} × {1}", [a, b]),
        is_change=None,
        per_year=a.per_year or b.per_year,
        measure=b.measure if a.number.unit else a.measure if b.number.unit else "",
    )


def annualised(fact: Fact, per_year: int) -> Fact | None:
    if fact.per_year == per_year or fact.number.unit:
        return None
    number = fact.number._replace(value=fact.number.value * fact.per_year / per_year)
    formula = f"{{0}} × {fact.per_year}" + (f" / {per_year}" if per_year > 1 else "")
    return replace(_result(number, formula, [fact]), per_year=per_year, is_change=None)


def direction(new: Fact, old: Fact) -> int:
    """An outgoing in brackets rises as it grows. Of a balance below zero, either may be said."""
    sign = (new.amount > old.amount) - (new.amount < old.amount)
    if new.amount < 0 and old.amount < 0:
        sign = -sign if "cost" in label_terms(new.about) or not BALANCE.search(new.about) else 0
    at_once = any(a.overlaps(b) and a.first == b.first for a in new.periods for b in old.periods)
    return 0 if time_of(new) == time_of(old) or (at_once and new.role == old.role) else sign


def _in_kind(amount: float, formula: str, facts: list[Fact], step: float = 1) -> Fact | None:
    """In the unit and the scale of its operands."""
    sizes = [abs(fact.amount) for fact in facts]
    if not _alike(facts) or (len(facts) == 2 and 0 < min(sizes) < max(sizes) * NEGLIGIBLE):
        return None
    first = facts[0].number
    currency = max((fact.number.currency for fact in facts), key=len)
    step = min(step, *(fact.number.step for fact in facts))
    unit: Unit = max(fact.number.unit for fact in facts)
    fact = _result(Number(amount / first.scale, step, first.scale, unit, currency), formula, facts)
    return replace(
        fact,
        measure=facts[0].measure,
        other_scales=facts[0].other_scales,
        may_be_percent=all(x.may_be_percent for x in facts),
        is_change=facts[0].is_change,
        # The sum of "A less B" over several periods still says which is the larger.
        direction=(amount > 0) - (amount < 0)
        if facts[0].direction and facts[0].is_change is None
        else 0,
    )


def _in_points(fact: Fact) -> Fact:
    is_percent = fact.number.unit == "percent"
    return replace(fact, number=fact.number._replace(unit="points")) if is_percent else fact


def _quotient(amount: float, base: Fact, formula: str, facts: list[Fact]) -> Fact | None:
    if not base.amount or not _alike(facts):
        return None
    return _result(Number(100 * amount / abs(base.amount), 0.01, unit="percent"), formula, facts)


def _alike(facts: Iterable[Fact]) -> bool:
    return all(starmap(_can_be_combined, combinations(facts, 2)))


def _can_be_combined(a: Fact, b: Fact) -> bool:
    if a.days or b.days or a.counts_rows != b.counts_rows:
        return False
    if not same_currency(a.number.currency, b.number.currency):
        return False
    if a.number.unit != b.number.unit and not (a.may_be_percent or b.may_be_percent):
        return False
    if a.is_cell or b.is_cell:  # A table writes a currency or a unit once, if at all.
        return bool(a.is_change) == bool(b.is_change) and len({a.measure, b.measure} - {""}) < 2
    # So does a sentence, as in "410 of 520 tonnes".
    same_measure = a.measure == b.measure or (a.about == b.about and not (a.measure and b.measure))
    return same_measure and bool(a.number.currency) == bool(b.number.currency)


def _result(number: Number, formula: str, facts: list[Fact]) -> Fact:
    periods: tuple[Period, ...] = next((x.periods for x in facts if x.periods), ())
    role = "from" if all(x.role == "from" for x in facts) else ""
    return Fact(
        number,
        facts[0].about,
        "",
        periods,
        formula,
        tuple(facts),
        role=role,
        is_cell=facts[0].is_cell,
    )
