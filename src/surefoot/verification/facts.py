"""What a source states or implies."""

import math
from dataclasses import dataclass, field

from surefoot.text.dates import Period
from surefoot.text.numbers import Number, same_currency
from surefoot.verification.phrases import Role
from surefoot.verification.terms import Terms


@dataclass(frozen=True, eq=False)
class Fact:
    number: Number
    about: str
    """Its label, or its sentence."""
    where: str = ""
    periods: tuple[Period, ...] = ()
    formula: str = ""
    """With `{0}` for its first operand. Empty if the source states it."""
    operands: "tuple[Fact, ...]" = ()
    is_change: bool | None = False
    """None where a sentence does not show which it is."""
    direction: int = 0
    """0 if it has none, or none that is known."""
    role: Role = ""
    measure: str = ""
    per_year: int = 0
    days: tuple[Period, ...] = ()
    other_scales: frozenset[float] = frozenset()
    """Where the source leaves its scale in doubt, the others that it may have."""
    may_be_percent: bool = False
    """Its table writes the sign once, or it is a fraction."""
    counts_rows: bool = False
    is_cell: bool = False
    """It is or comes from a table, whose heading gives its scale."""

    @property
    def amount(self) -> float:
        return self.number.amount

    @property
    def shown(self) -> str:
        value, step, scale, unit, currency = self.number
        decimals = max(0, round(-math.log10(step)))
        scaled = {1e3: " thousand", 1e4: "万", 1e6: " million", 1e8: "亿", 1e9: " billion"}
        units = {"": "", "percent": "%", "points": " points", "times": " times"}
        if scale not in scaled:
            value = self.amount
        sign = {"USD": "$", "EUR": "€", "GBP": "£"}.get(currency, currency)
        sign += " " * sign.isalpha()
        return f"{sign}{value:,.{decimals}f}{scaled.get(scale, '')}{units[unit]}"

    @property
    def source(self) -> str:
        if not self.formula:
            return self.where
        if not self.operands:
            return f"{self.formula}: {self.where}"
        stated = dict.fromkeys(self._stated())
        listed = "; ".join(f"{fact.shown} is {fact.source}" for fact in stated)
        return f"{self._worked()} = {self.shown}, where {listed}"

    def _worked(self) -> str:
        parts = (f"({x._worked()})" if x.operands else x.shown for x in self.operands)
        return self.formula.format(*parts)

    def _stated(self) -> "list[Fact]":
        return [fact for x in self.operands for fact in x._stated()] or [self]


@dataclass(eq=False)
class Series:
    """One thing, with a fact for each period."""

    terms: Terms
    """Those of its label."""
    facts: list[Fact]
    context: Terms = frozenset()
    """Those of what stands around the label."""
    table: object = None
    row: object = None
    column: object = None
    """Two series with either in common can be set against each other."""
    label: str = ""
    """Its words, where their order matters."""
    is_whole: bool = False
    """It is about all the rows of its table."""
    in_prose: bool = False
    wholes: "list[Series]" = field(default_factory=list["Series"])
    """The totals that it is a part of."""
    parts: "list[Series]" = field(default_factory=list["Series"])
    """If it is the sum of a list in a sentence."""


@dataclass
class Selection:
    """The series that a figure's words point to."""

    subjects: list[Series] = field(default_factory=list[Series])
    parts: list[Series] = field(default_factory=list[Series])
    """Subjects whose own facts are also found elsewhere, kept for the totals that they are in."""
    others: list[Series] = field(default_factory=list[Series])
    """Named too, but less well: they can only be operands."""
    unnamed: list[Series] = field(default_factory=list[Series])
    """Not ruled out: the figure may call them by other words."""

    def __add__(self, other: "Selection") -> "Selection":
        return Selection(**{name: own + vars(other)[name] for name, own in vars(self).items()})


def are_alike(one: Fact, other: Fact) -> bool:
    """Two levels of one kind and of a like size, which could be one thing at two times."""
    if one.days or other.days or one.is_change or other.is_change:
        return False
    a, b = one.number, other.number
    measured = one.measure == other.measure or not (one.measure and other.measure)
    sized = abs(a.amount) < abs(b.amount) * 200 and abs(b.amount) < abs(a.amount) * 200
    priced = bool(a.currency) == bool(b.currency) and same_currency(a.currency, b.currency)
    return a.unit == b.unit and priced and measured and sized
