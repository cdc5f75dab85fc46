"""Bullets and automatic numbers, as PowerPoint counts them."""

from textwrap import indent

from surefoot.attachments.extract.office import lists, numerals, symbols

# By the start and the end of a scheme's name, such as romanUcParenR.
NUMERALS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "arabicDb": "decimalFullWidth",
    "arabic1": "arabicAlpha",
    "arabic2": "arabicAbjad",
    "circleNum": "decimalEnclosedCircle",
    "ea1Ch": "chineseCounting",
    "ea1Jpn": "ideographDigital",
    "hebrew2": "hebrew2",
    "hindiNum": "hindiNumbers",
    "thaiNum": "thaiNumbers",
}
PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}.", "Minus": "{}-"}


class Numbering:
    """Of one box. A list goes on past deeper items, and ends at any other."""

    def __init__(self) -> None:
        self._lists: dict[int, tuple[tuple[str, int], int]] = {}

    def label(self, level: int, scheme: str, start: int) -> str:
        number = self.count(level, scheme, start)
        name = next((name for head, name in NUMERALS.items() if scheme.startswith(head)), "decimal")
        around = next((each for tail, each in PUNCTUATION.items() if scheme.endswith(tail)), "{}")
        return around.format(numerals.written(number, name))

    def count(self, level: int, scheme: str, start: int) -> int:
        kind, last = self._lists.get(level, (None, 0))
        number = last + 1 if kind == (scheme, start) else start
        self.interrupt(level)
        self._lists[level] = (scheme, start), number
        return number

    def interrupt(self, level: int) -> None:
        self._lists = {depth: each for depth, each in self._lists.items() if depth < level}


def bullet(sign: str, font: str) -> str:
    return lists.bullet(symbols.shown(sign, symbols.font(font)))


def item(label: str, level: int, text: str) -> str:
    return f"{'  ' * level}{label} {indent(text, '  ' * (level + 1)).lstrip()}" if label else text
