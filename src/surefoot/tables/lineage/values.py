"""What is known of an expression's value, and what may be computed from it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

Kind = Literal["quantity", "count", "ratio", "flag", "label", "date", "position", "constant"]

MAX_OPERANDS = 8
"""With enough of them, any number can be computed."""
_SHOWN_IN = {0: "", 3: "thousands", 4: "万", 6: "millions", 8: "亿", 9: "billions"}
_OPERATORS = {"+": "plus", "-": "difference", "*": "times", "/": "ratio"}


@dataclass(frozen=True)
class Value:
    kind: Kind
    words: tuple[str, ...] = ()
    """What it is about."""
    flaw: str = ""
    """Why it does not derive from the tables."""
    number: float | None = None
    """A constant's. None for NULL and for text."""
    power: int = 0
    """Of the ten by which it has been multiplied: 2 for a percentage."""
    scale: int = 0
    """The power that its column's heading states."""
    currency: str = ""
    operands: int = 1
    repeated: bool = False
    """Whether one cell may stand in several rows, so that a sum would count it twice."""
    labels: frozenset[str] = frozenset()
    """Those in its column, in lower case."""

    @property
    def is_nothing(self) -> bool:
        return self.kind == "constant" and not self.flaw and not self.number

    @property
    def is_figure(self) -> bool:
        return self.kind in ("quantity", "count", "ratio", "flag")

    @property
    def unit_power(self) -> int:
        """3 if it is in thousands, because its column is or because the query divided it."""
        if self.kind == "ratio":
            return 0 if self.power == 2 else -self.power
        return self.scale - self.power

    def about(self, *words: str) -> "Value":
        return replace(self, words=joined(self.words, words))

    def without_labels(self, columns: Sequence["Value"]) -> "Value":
        """Forgets which values of these columns a filter named, as something narrower follows."""
        named = {w for w in self.words for column in columns if w.lower() in column.labels}
        return replace(self, words=tuple(word for word in self.words if word not in named))

    def flawed(self, flaw: str) -> "Value":
        return replace(self, flaw=self.flaw or flaw)


BY_RANK = "top-ranked"
"""Marks rows that LIMIT or a row number chose. Their count is whatever the query wants."""
MADE_UP = "it uses a number or a text that is not from a table"
UNKNOWN = Value("label", flaw="it uses something that cannot be traced to a column")


def joined(*words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for each in words for word in each if word))


def as_result(value: Value) -> Value:
    """`100 * a / b` is a percentage and `a / 1000` is in thousands, but `a * 100` is just wrong."""
    if value.kind in ("constant", "flag", "position"):
        return value.flawed(MADE_UP)
    if value.operands > MAX_OPERANDS:
        return value.flawed("it combines too many figures")
    if value.kind == "ratio" and value.power == 2:
        return value.about("percent")
    if (shown_in := _SHOWN_IN.get(value.unit_power)) is not None:
        return value.about(shown_in and f"in {shown_in}")
    return value.flawed(MADE_UP) if value.power else value


def either(values: Sequence[Value]) -> Value:
    """One of these, as CASE or coalesce picks it. NULL and 0 stand for none."""
    real = [value for value in values if not value.is_nothing]
    if not real:
        return values[0]
    if all(value.kind == "constant" and value.number in (1, 100) for value in real):
        powers = {round(math.log10(value.number or 1)) for value in real}
        flag = Value("flag", power=min(powers), flaw=next((v.flaw for v in real if v.flaw), ""))
        return flag if len(powers) == 1 else flag.flawed(MADE_UP)
    merged = replace(
        _together(real),
        operands=max(value.operands for value in real),
        repeated=any(value.repeated for value in real),
        labels=frozenset().union(*(value.labels for value in real)),
    )
    if any(value.kind == "constant" for value in real):
        return merged.flawed(MADE_UP)
    return _alike(merged, real)


def arithmetic(operator: str, left: Value, right: Value) -> Value:
    result = _together([left, right])
    if left.kind == right.kind == "date" and operator == "-":
        return replace(result, kind="quantity").about("days")
    if left.is_figure and right.kind == "constant":
        return _with_constant(operator, replace(left, flaw=result.flaw), right.number)
    if left.kind == "constant" and right.is_figure and operator != "/":
        return _with_constant(operator, replace(right, flaw=result.flaw), left.number)
    if not (left.is_figure and right.is_figure):
        return result.flawed(MADE_UP)
    if operator in "+*" and left.words == right.words:
        return result.flawed("it combines a figure with itself")
    result = result.about(_OPERATORS[operator])
    if operator in "+-":
        return _alike(result, [left, right])
    if operator == "*":
        kind = right.kind if left.kind in ("ratio", "flag") else left.kind
        return replace(result, kind=kind, power=left.power + right.power)
    # A figure for each of so many is an average, and a figure over a share of it is a figure.
    stays = left.kind == "quantity" and right.kind in ("count", "ratio")
    kind, currency = ("quantity", left.currency) if stays else ("ratio", "")
    return replace(result, kind=kind, currency=currency, power=left.power - right.power)


def _with_constant(operator: str, value: Value, number: float | None) -> Value:
    """Only a change of scale, and the 1 of `new / old - 1` or `1 - discount`."""
    power = math.log10(number) if number and 0 < number < math.inf else 0.5
    if abs(power - round(power)) > 1e-12:
        return value.flawed(MADE_UP)
    if operator in "*/":
        return replace(value, power=value.power + round(power) * (1 if operator == "*" else -1))
    if value.kind != "ratio" or round(power) != value.power or "change" in value.words:
        return value.flawed(MADE_UP)
    return value.about("change")


def _together(values: Sequence[Value]) -> Value:
    return replace(
        values[0],
        words=joined(*(value.words for value in values)),
        flaw=next((value.flaw for value in values if value.flaw), ""),
        currency=next((value.currency for value in values if value.currency), ""),
        scale=max(value.scale for value in values),
        operands=sum(value.operands for value in values),
        repeated=all(value.repeated for value in values),
    )


def _alike(result: Value, values: Sequence[Value]) -> Value:
    if len({value.currency for value in values} - {""}) > 1:
        return result.flawed("it mixes currencies")
    if len({(value.kind.replace("flag", "count"), value.power) for value in values}) > 1:
        return result.flawed("it mixes figures of different kinds")
    return result
