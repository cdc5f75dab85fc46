"""Numbers in words, in English and Chinese: `twenty-five`, `一百二十`."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_DIGIT = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {
        sign: value
        for signs in ("零一二三四五六七八九", "〇壹贰叁肆伍陆柒捌玖")
        for value, sign in enumerate(signs)
    }
    | {"两": 2}
)
_PLACE = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "hundred": 100}
_GROUP = {"thousand": 10**3, "million": 10**6, "万": 10**4, "亿": 10**8}

_ONES = "|".join(_SMALL.split()[1:10])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS.split())})(?:[- ](?:{_ONES}))?|{'|'.join(_SMALL.split())})\b"
_BELOW_1000 = rf"{_BELOW_100}(?: hundred\b(?: (?:and )?{_BELOW_100})?)?"
_HAN_DIGIT = "[零〇一二两三四五六七八九壹贰叁肆伍陆柒捌玖]"
_HAN = rf"(?:{_HAN_DIGIT}|[十拾])(?:{_HAN_DIGIT}|[十拾百佰千仟]){{0,8}}"

NUMERAL = (
    rf"(?<![A-Za-z])(?i:{_BELOW_1000}(?: (?:million|thousand),? (?:and )?{_BELOW_1000}){{0,2}})"
    rf"|{_HAN}(?:[亿万]{_HAN}){{0,2}}(?:点{_HAN_DIGIT}{{1,4}})?"
)
"""A pattern. It leaves a last `million` or `万`, which is read as after digits."""


def numeral_value(numeral: str) -> float:
    whole, _, decimals = numeral.lower().partition("点")
    total = group = digit = 0
    for word in re.findall(r"[a-z]+|\S", whole):
        if word in _DIGIT:
            digit = digit + _DIGIT[word] if word.isascii() else digit * 10 + _DIGIT[word]
        elif word in _PLACE:
            group, digit = group + (digit or 1) * _PLACE[word], 0
        elif word in _GROUP:
            total, group, digit = total + (group + digit) * _GROUP[word], 0, 0
    fraction = "".join(str(_DIGIT[sign]) for sign in decimals)
    return float(f"{total + group + digit}.{fraction}")
