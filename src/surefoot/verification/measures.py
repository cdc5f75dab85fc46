"""Units of time, weight, distance and energy, and how they convert."""

import re
from typing import NamedTuple


class Measure(NamedTuple):
    base: str
    size: float
    """In its base. Days make no fixed month, so those two have a base each."""
    spellings: str


_MEASURES = {
    "minute": Measure("minute", 1, "minutes minute mins min 分钟"),
    "hour": Measure("minute", 60, "hours hour hrs 个小时 小时"),
    "day": Measure("day", 1, "days day 个工作日 个日历日 工作日 天 日"),
    "week": Measure("day", 7, "weeks week 个星期 周"),
    "month": Measure("month", 1, "months month 个月"),
    "year": Measure("month", 12, "years year 年"),
    "g": Measure("kg", 1e-3, "grams g 克"),
    "kg": Measure("kg", 1, "kilograms kilos kg 公斤 千克"),
    "t": Measure("kg", 1e3, "tonnes tonne tons ton t 吨"),
    "km": Measure("km", 1, "kilometres kilometers km 公里 千米"),
    "mile": Measure("km", 1.609344, "miles mile 英里"),
    "kWh": Measure("kWh", 1, "kWh 千瓦时"),
    "MWh": Measure("kWh", 1e3, "MWh"),
    "GWh": Measure("kWh", 1e6, "GWh"),
}
_NAMES = {spelling: name for name, x in _MEASURES.items() for spelling in x.spellings.split()}
_SPELLING = "|".join(sorted(_NAMES, key=len, reverse=True))
_TIME = ("minute", "day", "month")

AFTER_A_NUMBER = re.compile(
    rf"\)?[ -]?(?:(?:working|business|calendar) )?({_SPELLING})(?![A-Za-z])"
)
_IN_A_LABEL = re.compile(rf"(?:^|[ _(（])({_SPELLING}|Tonnes|Tons|Kg|KG|Miles)(?:[)）]|$)")
_RATE = re.compile(r"(?i)(?<![a-z])per(?![a-z])|[/每]")


def measure_after(text: str, end: int) -> str:
    found = AFTER_A_NUMBER.match(text, end)
    return _NAMES[found[1]] if found else ""


def measure_of(label: str) -> str:
    """As in "Weight (kg)". A label such as "Month" names a period, and no unit."""
    found = None if _RATE.search(label) else _IN_A_LABEL.search(label)
    name = (_NAMES.get(found[1]) or _NAMES[found[1].lower()]) if found else ""
    return name if name and _MEASURES[name].base not in _TIME else ""


def conversions(name: str) -> dict[str, float]:
    """How many of each like measure make one of this."""
    own = _MEASURES.get(name)
    return {
        other: own.size / x.size for other, x in _MEASURES.items() if own and x.base == own.base
    }
