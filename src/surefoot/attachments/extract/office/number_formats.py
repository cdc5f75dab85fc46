"""A spreadsheet stores 0.125 and 45000. Its number formats make them 12.5% and 2023-03-15."""

import operator
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache

from surefoot.attachments import marks
from surefoot.attachments.layout import Rounded

# Formats that a file names by number alone (ECMA-376, 18.8.30). 27-36 and 50-58 are East Asian.
BUILT_IN = {
    number: code
    for code, numbers in {
        "0": [1],
        "0.00": [2],
        "#,##0": [3, 37, 38, 41],
        "#,##0.00": [4, 39, 40, 43],
        # Excel spells these out, with its own currency. A library that does not means dollars.
        '"$"#,##0': [5, 6, 42],
        '"$"#,##0.00': [7, 8, 44],
        "0%": [9],
        "0.00%": [10],
        "y-m-d": [14, 15, 16, *range(27, 32), 36, *range(50, 55), 57, 58],
        "y-m": [17],
        "h:mm": [18, 20, 32, 34, 55],
        "h:mm:ss": [19, 21, 33, 35, 45, 56],
        "y-m-d h:mm": [22],
        "[h]:mm:ss": [46],
        "h:mm:ss.0": [47],
    }.items()
    for number in numbers
}

# What a format holds besides placeholders: "text", \c, [$€-407], [Red], and the padding _c and *c.
LITERAL = re.compile(r'"([^"]*)"|[\\!](.)|\[\$([^\]-]*)[^\]]*\]|\[(?![hmsHMS]+\])[^\]]*\]|[_*].')
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d*\.?\d+)\]")
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
GENERAL = re.compile("general|g/通用格式|g/標準|@")
PLACEHOLDERS = re.compile(r"\.?[#0?](?:.*[#0?])?(?: */\d+|\.?,*)")
UNIT_SECONDS = {"h": 3600, "m": 60, "s": 1}

Render = Callable[[float], str]


@lru_cache(maxsize=4096)  # a column repeats its dates and its counts
def show(number: float, code: str, since_1904: bool = False) -> str:
    """Dates are ISO, since 01/02/24 is ambiguous. Fractions and exponents are plain numbers."""
    try:
        return _formatter(code, since_1904)(number)
    except (ArithmeticError, ValueError):  # no such date, too many digits, or NaN
        return plain(number)


def show_text(text: str, code: str) -> str:
    around = _around_text(code)
    return text.join(around) if around and text.strip() else text


def plain(number: float) -> str:
    return f"{number:.15g}"  # Excel's precision, at which 0.1 + 0.2 is 0.3


@cache
def _around_text(code: str) -> list[str]:
    last = _split(code, ";")[-1]
    return [*map(_literal, _split(last, "@"))] if "@" in _bare(last) else []


@cache
def _formatter(code: str, since_1904: bool) -> Render:
    """Sections are for positive, negative and zero values, unless they state conditions."""
    sections = _split(code, ";")[:3]
    if len(sections) > 1 and "@" in _bare(sections[-1]):
        sections.pop()
    if len(sections) == 1:
        return _section(code and (sections[0] or '""'), since_1904, may_have_sign=False)
    usual = [(">" if len(sections) == 3 else ">=", "0"), ("<", "0")]
    stated = [CONDITION.findall(section) for section in sections]
    tests = [
        (COMPARISONS[sign], float(bound))
        for found, otherwise in zip(stated[:-1], usual, strict=False)
        for sign, bound in [found[0] if found else otherwise]
    ]
    renders = [
        _section(section or '""', since_1904, may_have_sign=bool(at or stated[0]))
        for at, section in enumerate(sections)
    ]
    # A dash or a blank in place of zero is a matter of style.
    if len(sections) == 3 and not re.search(r"\w", _literal(sections[2])) and not any(stated):
        renders[2] = renders[0]

    def render(number: float) -> str:
        for (holds, bound), section in zip(tests, renders, strict=False):
            if holds(number, bound):
                return section(number)
        return renders[-1](number)

    return render


def _section(code: str, since_1904: bool, *, may_have_sign: bool) -> Render:
    bare = _bare(code)
    general = GENERAL.search(bare)
    # Beside digits, as in 0.00 USD, such letters are a unit that lacks its quotes.
    has_digits = re.search("[#0?]", re.sub(r"s\]?[.,]0+", "", bare))
    if not general and not has_digits and re.search("[ymdhs]|aaa", bare):
        return _duration(code) if re.search(r"\[[hms]", bare) else _date(bare, since_1904)
    span = general or PLACEHOLDERS.search(bare)
    if not span:
        return _words(_literal(code)) if code else plain

    before, after = _literal(code[: span.start()]), _literal(code[span.end() :])
    has_sign = may_have_sign and re.search(r"[-−]|\(.*\0.*\)", f"{before}\0{after}")
    # Red is a minus sign that text cannot show.
    before_negative = before if has_sign else f"-{before.lstrip()}"
    scale = Decimal(100 if "%" in bare else 1)
    if general or re.search("e[-+]|/", span[0]):
        factor = int(scale)
        return lambda n: f"{before_negative if n < 0 else before}{plain(abs(n) * factor)}{after}"

    pattern, digits = code[span.start() : span.end()], span[0]
    thousands = len(digits) - len(digits.rstrip(","))
    pattern, places = pattern.rstrip(","), 3 * thousands
    # 0"."0,"万" moves the point by writing one among the digits.
    if "." not in digits and (point := re.fullmatch(r"([#0,]+)\.([#0]+)", _literal(pattern))):
        pattern, places = point[0], places + len(point[2])
    scale, write = scale.scaleb(-places), _digits(pattern)
    step = Decimal(1).scaleb(-len(re.findall("[#0?]", _bare(pattern).partition(".")[2])))

    def render(number: float) -> str:
        exact = Decimal(plain(abs(number))) * scale
        rounded = exact.quantize(step, ROUND_HALF_UP)
        shown = f"{before_negative if number < 0 else before}{write(rounded)}{after}"
        if places and number:
            shown = f"{shown} {marks.formula(plain(number))}"
        return shown if rounded == exact else Rounded.of(shown, -exact if number < 0 else exact)

    return render


def _digits(pattern: str) -> Callable[[Decimal], str]:
    """For a pattern such as #,##0.0# or (000) 000-0000."""
    whole_pattern, *fraction_pattern = _split(pattern, ".")
    bare = _bare(whole_pattern)
    least = _bare("".join(fraction_pattern)).count("0")
    grouping, width = "," if "," in bare else "", bare.count("0") or 1
    between = [_literal(piece) for piece in _split(whole_pattern, "#0?")[1:]]
    is_mask = not grouping and any(between)

    def write(number: Decimal) -> str:
        whole, _, fraction = f"{number:f}".partition(".")
        whole = f"{int(whole):,}" if grouping else whole.zfill(width)
        if is_mask:
            pairs = zip(reversed(whole), reversed(between), strict=False)
            whole = whole[: -len(between)] + "".join(reversed([a + b for a, b in pairs]))
        fraction = fraction.rstrip("0").ljust(least, "0")
        return f"{whole}{fraction and '.'}{fraction}"

    return write


def _words(words: str) -> Render:
    """A section with no place for the number shows words instead, or nothing."""
    if words.strip():
        return lambda number: f"{words} {marks.formula(plain(number))}"
    return lambda number: marks.aside("hidden", plain(number))


def _date(bare: str, since_1904: bool) -> Render:
    timed = "h" in bare or "s" in bare
    month = "%Y-%m" if "m" in bare else "%Y"
    day = "%Y-%m-%d" if re.search("d|aaa", bare) else month if "y" in bare or not timed else ""
    pattern = f"{day} %H:%M{':%S' if 's' in bare else ''}".strip() if timed else day
    epoch = datetime(1904, 1, 1) if since_1904 else datetime(1899, 12, 30)

    def render(days: float) -> str:
        seconds, fraction = _seconds(days, bare)
        return f"{epoch + timedelta(seconds=seconds):{pattern}}{fraction}"

    return render


def _duration(code: str) -> Render:
    """Its unit in brackets goes past 24 hours or 60 minutes."""
    bare = _bare(code)
    fields = list(re.finditer(r"\[([hms])+\]|([hms])\2*(?:\.0+)?", bare))
    edges = [0, *(edge for field in fields for edge in field.span()), len(code)]
    literals = [
        _literal(code[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]

    def render(days: float) -> str:
        seconds, fraction = _seconds(abs(days), bare)
        shown = ("-" if days < 0 else "") + literals[0].lstrip("-")
        for field, literal in zip(fields, literals[1:], strict=True):
            count = seconds // UNIT_SECONDS[unit := field[1] or field[2]]
            shown += f"{count}" if field[1] else f"{count % 60:02}"
            shown += (fraction if unit == "s" and field[2] else "") + literal
        return shown

    return render


def _seconds(days: float, bare: str) -> tuple[int, str]:
    """The whole ones, and as much of a fraction as the format shows."""
    places = bare.partition("s.")[2].count("0")
    seconds, rest = divmod(round(days * 86400 * 10**places), 10**places)
    return seconds, f".{rest:0{places}}" if places else ""


def _bare(code: str) -> str:
    """Literals are blanked in place, so that offsets still point into the code."""
    return LITERAL.sub(lambda literal: " " * len(literal[0]), code).lower()


def _literal(code: str) -> str:
    return LITERAL.sub(r"\1\2\3", code)


def _split(code: str, separators: str) -> list[str]:
    """At those outside its literals."""
    cuts = [at for at, character in enumerate(_bare(code)) if character in separators]
    return [code[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, None], strict=True)]
