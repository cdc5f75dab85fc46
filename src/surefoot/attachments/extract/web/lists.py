"""The bullets and numbers of a list's items."""

from lxml.html import HtmlElement

from surefoot.attachments import marks
from surefoot.attachments.extract.office import numerals
from surefoot.attachments.extract.web.css import Style

TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha"}
TYPES |= {"i": "lower-roman", "I": "upper-roman"}
BULLETS = {"disc", "circle", "square", "none"}
WESTERN = {
    "decimal": "decimal",
    "decimal-leading-zero": "decimalZero",
    "lower-greek": "lowerGreek",
    "lower-alpha": "lowerAlpha",
    "lower-latin": "lowerAlpha",
    "lower-roman": "lowerRoman",
    "upper-alpha": "upperAlpha",
    "upper-latin": "upperAlpha",
    "upper-roman": "upperRoman",
    "hebrew": "hebrew1",
    "arabic-indic": "arabicIndic",
    "devanagari": "hindiNumbers",
    "thai": "thaiNumbers",
}
EASTERN = {
    "cjk-decimal": "ideographDigital",
    "cjk-ideographic": "chineseCountingThousand",
    "simp-chinese-informal": "chineseCountingThousand",
    "trad-chinese-informal": "chineseCountingThousand",
    "simp-chinese-formal": "chineseLegalSimplified",
    "trad-chinese-formal": "ideographLegalTraditional",
    "cjk-heavenly-stem": "ideographTraditional",
    "cjk-earthly-branch": "ideographZodiac",
    "japanese-informal": "japaneseCounting",
    "japanese-formal": "japaneseLegal",
    "katakana": "aiueoFullWidth",
    "katakana-iroha": "irohaFullWidth",
}


def kind(element: HtmlElement, style: Style, inherited: str) -> str:
    """The list-style-type of a list or an item."""
    words = style.get("list-style", "").split()
    known = (word for word in words if word in BULLETS or word in WESTERN or word in EASTERN)
    return next(known, "") or TYPES.get(element.get("type", ""), inherited)


def label(kind: str, number: int) -> str:
    if kind in EASTERN:
        return f"{numerals.written(number, EASTERN[kind])}、"
    if kind in WESTERN:
        return f"{numerals.written(number, WESTERN[kind])}."
    return marks.BULLET
