"""Numbers in the formats of automatic lists, under the names that docx gives them."""

from collections.abc import Callable
from functools import cache, partial
from string import ascii_lowercase, ascii_uppercase

Numeral = Callable[[int], str]

_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_UNITS = (
    *("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_ORDINALS |= {"nine": "ninth", "twelve": "twelfth", "y": "ieth", "": "th"}
_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
_HAN = "〇一二三四五六七八九"
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_AIUEO = (
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
)
_IROHA = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウ"
_IROHA += "ヰノオクヤマケフコエテアサキユメミシヱヒモセスン"


def written(number: int, name: str) -> str:
    """In digits if the format is not known, or has no way to write the number."""
    if name == "none":
        return ""
    numeral = FORMATS.get(name, str)
    return numeral(number) if 0 < number < 10_000 else str(number)


@cache
def like(sample: str) -> str:
    """The format that begins as OpenDocument says: "i", or "一, 二, 三, ..."."""
    first = [each.strip() for each in sample.split(",")[:3]]
    for name, numeral in FORMATS.items():
        if first == [numeral(number + 1) for number in range(len(first))]:
            return name
    return "decimal" if sample else "none"


def _roman(number: int) -> str:
    text = ""
    for letters, value in _ROMAN.items():
        count, number = divmod(number, value)
        text += letters * count
    return text


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def _words(number: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            return f"{_UNITS[number // size]} {name} {_words(number % size)}".strip()
    if number < 20:
        return _UNITS[number]
    return f"{_TENS[number // 10]}-{_UNITS[number % 10]}".strip("-")


def _ordinal_words(number: int) -> str:
    words = _words(number)
    ending = next(ending for ending in _ORDINALS if words.endswith(ending))
    return words.removesuffix(ending) + _ORDINALS[ending]


def _doubling(letters: str, number: int) -> str:
    """y, z, aa, bb."""
    rounds, at = divmod(number - 1, len(letters))
    return letters[at] * (rounds + 1)


def _carrying(letters: str, number: int) -> str:
    """y, z, aa, ab."""
    rounds, at = divmod(number - 1, len(letters))
    return (_carrying(letters, rounds) if rounds else "") + letters[at]


def _cycling(letters: str, number: int) -> str:
    return letters[(number - 1) % len(letters)]


def _listed(signs: str, number: int) -> str:
    return signs[number - 1 : number] or str(number)


def _digits(digits: str, number: int) -> str:
    return "".join(digits[int(digit)] for digit in str(number))


def _counted(digits: str, units: str, number: int) -> str:
    """一千零一十: each digit with its unit, and one zero for each gap."""
    text = ""
    for digit, unit in zip(f"{number:04}", [*units, ""], strict=True):
        if digit != "0":
            text += digits[int(digit)] + unit
        elif not text.endswith(digits[0]):
            text += digits[0]
    return text.strip(digits[0])


def _chinese(number: int) -> str:
    text = _counted("零" + _HAN[1:], "千百十", number)
    return text[1:] if 10 <= number < 20 else text


def _chinese_to_99(number: int) -> str:
    return _chinese(number) if number < 100 else _digits(_HAN, number)


def _terse(digits: str, units: str, number: int) -> str:
    """千十: Japanese and Korean write no zero, and no one before a unit."""
    text = _counted(digits, units, number).replace(digits[0], "")
    return text[:-1].replace(digits[1], "") + text[-1]


def _hebrew(number: int) -> str:
    hundreds, rest = divmod(number, 100)
    tens, units = divmod(rest, 10)
    text = "ת" * (hundreds // 4) + " קרש"[hundreds % 4] + " יכלמנסעפצ"[tens] + " אבגדהוזחט"[units]
    return text.replace(" ", "").replace("יה", "טו").replace("יו", "טז")


def _span(first: str, count: int) -> str:
    return "".join(chr(ord(first) + step) for step in range(count))


FORMATS: dict[str, Numeral] = {
    "decimal": str,
    "decimalZero": "{:02}".format,
    "decimalZero3": "{:03}".format,
    "decimalZero4": "{:04}".format,
    "decimalZero5": "{:05}".format,
    "numberInDash": "- {} -".format,
    "hex": "{:X}".format,
    "upperRoman": _roman,
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperLetter": partial(_doubling, ascii_uppercase),
    "lowerLetter": partial(_doubling, ascii_lowercase),
    "upperAlpha": partial(_carrying, ascii_uppercase),
    "lowerAlpha": partial(_carrying, ascii_lowercase),
    "lowerGreek": partial(_carrying, "αβγδεζηθικλμνξοπρστυφχψω"),
    "russianLower": partial(_doubling, _RUSSIAN),
    "russianUpper": partial(_doubling, _RUSSIAN.upper()),
    "chicago": partial(_doubling, "*†‡§"),
    "ordinal": _ordinal,
    "cardinalText": lambda number: _words(number).capitalize(),
    "ordinalText": lambda number: _ordinal_words(number).capitalize(),
    "chineseCountingThousand": _chinese,
    "taiwaneseCountingThousand": _chinese,
    "chineseCounting": _chinese_to_99,
    "taiwaneseCounting": _chinese_to_99,
    "chineseLegalSimplified": partial(_counted, "零壹贰叁肆伍陆柒捌玖", "仟佰拾"),
    "ideographLegalTraditional": partial(_counted, "零壹貳參肆伍陸柒捌玖", "仟佰拾"),
    "japaneseLegal": partial(_counted, "〇壱弐参四伍六七八九", "阡百拾"),
    "japaneseCounting": partial(_terse, _HAN, "千百十"),
    "koreanCounting": partial(_terse, "영일이삼사오육칠팔구", "천백십"),
    "koreanDigital": partial(_digits, "영일이삼사오육칠팔구"),
    "koreanDigital2": partial(_digits, "零" + _HAN[1:]),
    "ideographDigital": partial(_digits, _HAN),
    "taiwaneseDigital": partial(_digits, _HAN),
    "japaneseDigitalTenThousand": partial(_digits, _HAN),
    "ideographTraditional": partial(_listed, _STEMS),
    "ideographZodiac": partial(_listed, _BRANCHES),
    "ideographZodiacTraditional": lambda n: _cycling(_STEMS, n) + _cycling(_BRANCHES, n),
    "ideographEnclosedCircle": partial(_listed, _span("㈠", 10)),
    "decimalEnclosedCircle": partial(_listed, _span("①", 20)),
    "decimalEnclosedCircleChinese": partial(_listed, _span("①", 20)),
    "decimalEnclosedParen": partial(_listed, _span("⑴", 20)),
    "decimalEnclosedFullstop": partial(_listed, _span("⒈", 20)),
    "decimalFullWidth": partial(_digits, _span("０", 10)),
    "decimalFullWidth2": partial(_digits, _span("０", 10)),
    "arabicIndic": partial(_digits, _span("٠", 10)),
    "hindiNumbers": partial(_digits, _span("०", 10)),
    "thaiNumbers": partial(_digits, _span("๐", 10)),
    "aiueoFullWidth": partial(_cycling, _AIUEO),
    "aiueo": partial(_cycling, _span("ｱ", 44) + "ｦﾝ"),
    "irohaFullWidth": partial(_cycling, _IROHA),
    "iroha": partial(_cycling, _IROHA),
    "ganada": partial(_cycling, "가나다라마바사아자차카타파하"),
    "chosung": partial(_cycling, "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "arabicAlpha": partial(_doubling, "أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    "arabicAbjad": partial(_doubling, "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    "hebrew1": _hebrew,
    "hebrew2": partial(_doubling, "אבגדהוזחטיכלמנסעפצקרשת"),
}

_BY_CODE = """
    decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText ordinalText hex
    chicago ideographDigital japaneseCounting aiueo iroha decimalFullWidth decimal japaneseLegal
    japaneseDigitalTenThousand decimalEnclosedCircle decimalFullWidth2 aiueoFullWidth irohaFullWidth
    decimalZero bullet ganada chosung decimalEnclosedFullstop decimalEnclosedParen
    decimalEnclosedCircleChinese ideographEnclosedCircle ideographTraditional ideographZodiac
    ideographZodiacTraditional taiwaneseCounting ideographLegalTraditional taiwaneseCountingThousand
    taiwaneseDigital chineseCounting chineseLegalSimplified chineseCountingThousand decimal
    koreanDigital koreanCounting decimal koreanDigital2 hebrew1 arabicAlpha hebrew2 arabicAbjad
    decimal decimal hindiNumbers decimal decimal thaiNumbers decimal decimal numberInDash
    russianLower russianUpper
"""
CODES = dict(enumerate(_BY_CODE.split())) | {255: "none"}
"""How doc and rtf name them (MSONFC)."""
