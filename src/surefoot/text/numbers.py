"""Numbers as people write them: `$1.2M`, `(43)`, `1.234,5`, `12%`, `120万元`."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from surefoot.text.numerals import NUMERAL, numeral_value

Unit = Literal["", "percent", "points", "times"]


class Number(NamedTuple):
    value: float
    """Signed, and before its scale: the 1.2 of `$1.2M`."""
    step: float = 1
    """What its last digit counts: the 0.1 of `$1.2M`."""
    scale: float = 1
    unit: Unit = ""
    currency: str = ""
    """An ISO code, or `$` or `¥`, each of which stands for several."""

    @property
    def amount(self) -> float:
        return self.value * self.scale


class Written(NamedTuple):
    start: int
    end: int
    number: Number
    in_words: bool


def _table(names: dict[str, str]) -> dict[str, str]:
    return {name: meaning for meaning, listed in names.items() for name in listed.split()}


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_CODES = "USD EUR GBP JPY CNY HKD AUD CAD CHF SGD INR KRW TWD NZD SEK NOK DKK BRL MXN ZAR"
_CURRENCY_SIGNS = {code: code for code in _CODES.split()} | _table(
    {
        "$": "$ ＄",
        "¥": "¥ ￥",
        "USD": "US$",
        "EUR": "€",
        "GBP": "£",
        "CNY": "RMB 人民币",
        "HKD": "HK$",
        "AUD": "A$",
        "CAD": "C$",
        "SGD": "S$",
        "TWD": "NT$",
        "INR": "₹",
        "KRW": "₩",
    }
)
_CURRENCY_WORDS = _table(
    {
        "$": "dollar dollars",
        "USD": "美元 美金",
        "EUR": "euro euros 欧元",
        "GBP": "sterling 英镑",
        "JPY": "yen 日元 円",
        "CNY": "yuan renminbi 元 元人民币",
        "HKD": "港元 港币",
    }
)
_SHARED_SIGNS = {"$": "USD HKD AUD CAD SGD TWD NZD MXN", "¥": "CNY JPY"}
_SCALE_WORDS = _table(
    {
        "1e3": "thousand thousands tsd 千",
        "1e4": "万 萬",
        "1e5": "lakh",
        "1e6": "million millions mn mln mio mio. millionen 百万",
        "1e7": "crore 千万",
        "1e8": "亿 億",
        "1e9": "billion billions bn mrd mrd. milliarden",
        "1e12": "trillion trillions tn 万亿",
    }
)
_SCALE_LETTERS = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12}

_SIGN = _any_of(_CURRENCY_SIGNS)
_CURRENCY = rf"{_SIGN}|(?i:{_any_of(_CURRENCY_WORDS)})"
_SCALE = rf"(?i:{_any_of(_SCALE_WORDS)})"
_WORD_END = "(?![A-Za-z])"

_DIGITS = "|".join(
    [
        r"\d{1,3}(?:[\u00a0\u2009\u202f'’]\d{3})+(?:[.,]\d+)?(?!\d)",
        r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)",
        r"\d{1,2}(?:,\d\d)+,\d{3}(?:\.\d+)?(?!\d)",  # lakhs
        r"\d{1,3}(?:[. ]\d{3})+,\d{1,2}(?!\d)",
        r"\d{1,3}(?:\.\d{3})+,\d+",
        r"\d{1,3}(?:\.\d{3}){2,}(?!\d)",
        # A plain space may also part two numbers, so it groups only where they cannot be meant.
        r"(?<!\d )\d{1,3}(?: \d{3})+(?= ?€)|\A\d{1,3}(?: \d{3})+\Z|\d{1,3}(?: 0\d\d)+(?!\d)",
        r"\d+(?:\.\d+|(?<!,\d),\d{1,2}(?!,?\d))?",
        r"(?<![\w.])\.\d+",
    ]
)
_BEFORE = (
    r"(?P<minus>(?<![A-Za-z\d%)）年月万亿-])[-−–－]|负)?(?:(?<!\w)\+)?"
    rf"(?:(?<![A-Za-z])(?P<sign>{_SIGN}) *(?P<late_minus>[-−])?)?(?P<per_hundred>百分之)?"
)
_BODY = rf"(?P<bracket>\( ?)?(?P<digits>{_DIGITS})(?(bracket) ?\))|(?P<numeral>{NUMERAL})"
# A bare "5m" may be metres or minutes.
_SCALED = (
    rf" ?[多余]?(?P<scale>{_SCALE})(?![A-Za-z克米瓦卡])"
    r"|(?P<letter>(?(sign) ?(?i:mm|[kmbt])|[kKMB]))(?![A-Za-z²³])"
)
_UNITS = "|".join(
    [
        rf" ?(?P<points>(?i:(?:percentage|%)[ -]?points?|pp|ppts?){_WORD_END}|个?百分点)",
        rf" ?(?P<basis_points>(?i:basis[ -]points?|bps?){_WORD_END}|个?基点)",
        rf" ?(?P<percent>[%％]|(?i:per ?cent|pct|prozent){_WORD_END})",
        r"(?P<times>(?:[x×]|-?fold| times)(?![A-Za-z\d])| ?倍)",
        rf" ?[多余]?(?P<currency>(?![$€£¥￥] ?\d)(?:{_CURRENCY})){_WORD_END}",
    ]
)
_WRITTEN = re.compile(f"{_BEFORE}(?:{_BODY})(?:{_SCALED})?(?:{_UNITS})?")

_NOTE_MARK = re.compile(r"(?<=[\d%)])(?: ?\(\w\)|\*+|\[\^?\w+\])+$")
_USUAL = re.compile(
    r"(?P<sign>[$¥]?)(?P<digits>-?(?:[1-9]\d{0,2}(?:,\d{3}){1,6}|\d{1,20})(?:\.(?P<decimals>\d{1,20}))?)"
)
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,20})?[eE][-+]?\d\d?")
# In prose, this might be two numbers.
_LONG_DECIMAL_COMMA = re.compile(r"-?(?:\d+,\d{4,}|(?:\d{4,}|\d{1,3}(?:\s\d{3})+),\d{3,})")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
_COMMA_DECIMAL = re.compile(r"(?<![\d.,])(?:\d+(?:\.\d{3})*,\d{1,2}|\d+(?:\.\d{3}){2,})(?![.,]?\d)")
_POINT_DECIMAL = re.compile(r"(?<![\d.,])(?:\d+\.\d{1,2}|\d+(?:,\d{3})+\.\d+)(?![.,]?\d)")
# A column with 806 and 1.240, and no other shape: one with decimals would give each of them three.
_GROUPED_COLUMN = re.compile(
    r"(?s)(?=(?:.*\n)?\d{3}(?:\n|$))(?=.*\.)(?:[1-9]\d{0,2}(?:\.\d{3})?(?:\n|$))+"
)
_STATED_SCALE = re.compile(
    rf"(?<![A-Za-z])(?P<word>{_SCALE})(?:(?<=[A-Za-z.]){_WORD_END}|(?=[元美港欧日股人吨件台户)）]|$))"
    rf"|(?:{_SIGN}) ?(?P<letter>(?i:mm?|k)|B){_WORD_END}|\((?P<capital>[KM])\)"
    rf"|(?<![A-Za-z])(?P<prefix>[kKTM])(?:{_SIGN}){_WORD_END}"
    r"|(?<![\d,.])(?P<zeros>000s?(?!\d)|\(1[,.]?000s?\))"
)
_NAMED_CURRENCY = re.compile(
    rf"(?<![A-Za-z单])(?:{_CURRENCY}|(?<![^_(])(?:usd|eur|gbp|cny|jpy))(?![a-z]{{2}})"
)
MAX_DIGITS = 30


def find_numbers(text: str, *, decimal_comma: bool = False) -> Iterator[Written]:
    """Every number in prose, be it a figure, a year or part of a name."""
    for found in _WRITTEN.finditer(text):
        if len(found["digits"] or "") <= MAX_DIGITS:
            yield Written(*found.span(), _number(found, decimal_comma), bool(found["numeral"]))


def parse_number(cell: str, *, decimal_comma: bool = False) -> Number | None:
    """The cell's number, if it holds nothing else but a note's mark."""
    if not decimal_comma and (usual := _USUAL.fullmatch(cell)):  # five times as quick
        value = float(usual["digits"].replace(",", ""))
        return Number(value, 10.0 ** -len(usual["decimals"] or ""), currency=usual["sign"])
    if _EXPONENT.fullmatch(cell):
        return Number(float(cell), 10.0 ** int(Decimal(cell).as_tuple().exponent))
    if _LONG_DECIMAL_COMMA.fullmatch(cell):
        return parse_number("".join(cell.split()).replace(",", "."))
    cell = bare = _NOTE_MARK.sub("", cell.translate(_FULL_WIDTH))
    if cell.startswith(("(", "（")) and cell.endswith((")", "）")):
        bare = cell[1:-1].strip()
    elif cell.endswith("-"):  # as SAP writes a negative
        bare = cell[:-1]
    found = _WRITTEN.fullmatch(bare)
    if not found or not 0 < len(found["digits"] or "") <= MAX_DIGITS:
        return None
    number = _number(found, decimal_comma)
    return number if bare == cell else number._replace(value=-abs(number.value))


def has_decimal_comma(text: str) -> bool:
    """Whether `1.234` is a thousand here, going by the numbers that can be read only one way."""
    sample = text[:200_000]
    commas, points = len(_COMMA_DECIMAL.findall(sample)), len(_POINT_DECIMAL.findall(sample))
    return commas > points or bool(_GROUPED_COLUMN.fullmatch(sample))


def stated_scale(label: str) -> float | None:
    """What a heading says of the numbers under it: `in thousands`, `£m`, `US$'000`, `万元`."""
    for found in _STATED_SCALE.finditer(label):
        if word := found["word"]:
            # "$3 million" states the scale of one number only.
            if not any(n.start < found.start() < n.end for n in find_numbers(label)):
                return float(_SCALE_WORDS[word.lower()])
        elif found["zeros"] or found["prefix"] == "T":
            return 1e3
        else:
            return _SCALE_LETTERS[(found["letter"] or found["capital"] or found["prefix"]).lower()]
    return None


def named_currency(label: str) -> str:
    """The one currency that a heading or a cell names, if any."""
    named = {_currency(name) for name in _NAMED_CURRENCY.findall(label)}
    precise = named - _SHARED_SIGNS.keys() or named
    return precise.pop() if len(precise) == 1 else ""


def same_currency(one: str, other: str) -> bool:
    """Whether they can be: `$` can be USD, and an unnamed one any."""
    one, other = sorted((one, other), key=len)
    return one in ("", other) or other in _SHARED_SIGNS.get(one, "").split()


def _currency(name: str) -> str:
    return _CURRENCY_SIGNS.get(name.upper()) or _CURRENCY_WORDS.get(name.lower(), "")


def _number(found: re.Match[str], decimal_comma: bool) -> Number:
    if found["digits"]:
        value, step = _digits(found["digits"], decimal_comma)
    else:
        value, step = numeral_value(found["numeral"]), 1.0
    if found["bracket"] or found["minus"] or found["late_minus"]:
        value = -value
    scale = 1.0
    if found["scale"]:
        scale = float(_SCALE_WORDS[found["scale"].lower()])
    elif found["letter"]:
        scale = _SCALE_LETTERS[found["letter"].strip().lower()]
    if found["basis_points"]:
        return Number(value / 100, step / 100, unit="points")
    unit: Unit = ""
    if found["points"]:
        unit = "points"
    elif found["percent"] or found["per_hundred"]:
        unit = "percent"
    elif found["times"]:
        unit = "times"
    return Number(value, step, scale, unit, _currency(found["currency"] or found["sign"] or ""))


def _digits(digits: str, decimal_comma: bool) -> tuple[float, float]:
    digits = re.sub(r"[^\d.,]", "", digits)
    marks = re.findall("[.,]", digits)
    if not marks:
        return float(digits), 1.0
    whole, _, last = digits.rpartition(marks[-1])
    if len(marks) > 1:
        is_decimal = marks[-1] != marks[0]
    elif len(last) != 3 or not whole.strip("0") or len(whole) > 3:
        is_decimal = True
    else:
        is_decimal = (marks[0] == ",") == decimal_comma
    whole = re.sub("[.,]", "", whole)
    return (
        (float(f"{whole}.{last}"), 10.0 ** -len(last)) if is_decimal else (float(whole + last), 1.0)
    )
