"""Whether a figure says what a fact does: its size as rounded, its unit, and its direction."""

import math

from surefoot.text.numbers import same_currency
from surefoot.verification import vocabulary
from surefoot.verification.facts import Fact
from surefoot.verification.figures import Figure
from surefoot.verification.measures import conversions
from surefoot.verification.terms import label_terms

HEDGED = 0.08
"""How far "about", "nearly" or "over" may stretch a round figure."""
ROUND = 0.02
"""How far a figure that ends in zeros may be off, with no such word."""
DISTINCTIVE_DIGITS = 3


def tolerance(figure: Figure) -> float:
    """Half of the last digit that counts, at the figure's own scale."""
    value, step = abs(figure.number.value), figure.number.step
    if step < 1 or not value or (figure.number.unit and not figure.phrase.hedge):
        return step / 2
    digits = f"{value:.0f}"
    last = 10 ** (len(digits) - len(digits.rstrip("0")))
    return max(step / 2, min(last / 2, value * (HEDGED if figure.phrase.hedge else ROUND)))


def is_distinctive(figure: Figure, least: int = DISTINCTIVE_DIGITS) -> bool:
    """Whether a source is unlikely to have it by chance. A unit or zeros count as a digit."""
    number = figure.number
    digits = f"{abs(number.value) / min(number.step, 1):.0f}"
    digits = digits.rstrip("0") if number.step >= 1 else digits
    has_unit = bool(number.unit or number.currency or figure.mention.measure)
    is_large = abs(number.amount) >= 1000
    return bool(figure.mention.days) or len(digits) + (has_unit or is_large) >= least


def at_scale_of(figure: Figure, fact: Fact) -> list[float]:
    """The fact's size as the figure would write it, in each way that the fact can be read."""
    claimed, stated = figure.number, fact.number
    if not same_currency(claimed.currency, stated.currency):
        return []
    measures = {figure.mention.measure, fact.measure} - {""}
    factor = conversions(fact.measure).get(figure.mention.measure) if len(measures) > 1 else 1
    if not factor or (measures and bool(claimed.currency) != bool(stated.currency)):
        return []
    if figure.phrase.per_year and fact.per_year and figure.phrase.per_year != fact.per_year:
        return []
    size = abs(stated.value) * factor
    if claimed.unit in ("percent", "points") and not stated.unit:
        return [size, *([size * 100] if size <= 2 else [])] if fact.may_be_percent else []
    if claimed.unit != stated.unit and not _unit_may_differ(figure, fact):
        return []
    scales = {stated.scale, *fact.other_scales}
    if fact.is_cell and claimed.scale == 1 and not claimed.currency and not figure.mention.measure:
        scales.add(1)  # Bare digits, as the table has them.
    return [size * scale / claimed.scale for scale in scales]


def has_size(figure: Figure, fact: Fact) -> bool:
    if figure.mention.days or fact.days:
        return any(a.overlaps(b) for a in figure.mention.days for b in fact.days)
    claimed, slack = abs(figure.number.value), tolerance(figure)
    if figure.number.scale > 1:
        slack = min(slack, claimed * 0.15)  # 1.4 million is not "1 million".
    below = above = slack * (1 + 1e-9)
    if figure.phrase.hedge == "over":
        below, above = min(below, claimed / 200), max(above, min(slack * 4, claimed * 0.2))
    elif figure.phrase.hedge == "under":
        below, above = max(below, min(slack * 2, claimed * 0.1)), min(above, claimed / 200)
    return any(claimed - below <= size <= claimed + above for size in at_scale_of(figure, fact))


def is_exact(figure: Figure, fact: Fact) -> bool:
    sizes = at_scale_of(figure, fact)
    return bool(fact.days) or any(math.isclose(abs(figure.number.value), x) for x in sizes)


def has_sense(figure: Figure, fact: Fact) -> bool:
    """A change is not a level, a rise not a fall, and a loss not a profit."""
    if (
        fact.is_change is not None
        and figure.phrase.role
        and (figure.phrase.role == "by") != fact.is_change
    ):
        return False
    if {figure.phrase.role, fact.role} == {"from", "to"} and not (figure.periods and fact.periods):
        return False
    if goes_the_other_way(figure, fact):
        return False
    if fact.is_change:
        return bool(figure.operations & {"change", "comparison"}) or figure.under_a_change
    return _has_sign(figure, fact)


def _has_sign(figure: Figure, fact: Fact) -> bool:
    """Costs are written with either sign, and a loss as a positive number."""
    claimed, stated, words = figure.number.value, fact.number.value, figure.phrase.text
    is_a_cost = vocabulary.LOSS.search(fact.about) or "cost" in label_terms(fact.about)
    if stated > 0 and claimed < 0:
        return bool(is_a_cost or fact.is_change is None)
    if stated > 0 and vocabulary.NET_LOSS.search(words) and not vocabulary.INCOME.search(words):
        return bool(is_a_cost or not vocabulary.INCOME.search(fact.about))
    if stated < 0 < claimed and not vocabulary.LOSS.search(words):
        if fact.operands and fact.is_change is None:  # "A less B" is no level below zero.
            return (
                bool(figure.operations & {"change", "comparison"})
                or min(x.amount for x in fact.operands) < 0
            )
        return not vocabulary.INCOME.search(words) or "tax" in words.lower()
    return True


def goes_the_other_way(figure: Figure, fact: Fact) -> bool:
    if fact.is_change is False:
        return figure.phrase.role == "to" and figure.phrase.direction * fact.direction < 0
    if figure.mention.sign and fact.operands and all(x.amount < 0 for x in fact.operands):
        return False  # Between two negatives, a bare sign is written both ways.
    compared, phrase = figure.phrase.compared, figure.phrase
    if len(figure.periods) > 1:  # Either may be the one that is "lower".
        is_clear = fact.is_change and len(phrase.opening) == len(phrase.baselines) == 1
        compared *= (1 if phrase.opening > phrase.baselines else -1) if is_clear else 0
    return (phrase.direction or compared) * fact.direction < 0


def _unit_may_differ(figure: Figure, fact: Fact) -> bool:
    claimed, stated = figure.number, fact.number
    if (claimed.unit, stated.unit) == ("percent", "points"):
        # "A change of 2%" is loosely said. "Rose 2%" would be wrong.
        return figure.phrase.role != "by" or figure.in_table or bool(figure.mention.sign)
    if (claimed.unit, stated.unit) == ("points", "percent"):
        return bool(fact.is_change) and not fact.formula and figure.in_table
    if not claimed.unit:
        return (
            not claimed.currency
            and claimed.scale == 1
            and (figure.in_table or stated.unit != "percent")
        )
    return claimed.unit == "times" and not stated.unit and not stated.currency
