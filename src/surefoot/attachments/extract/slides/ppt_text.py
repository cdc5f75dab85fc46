"""The text of a ppt's box, whose styles are runs of optional fields ([MS-PPT] 2.9)."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from struct import calcsize, error, unpack_from
from typing import NamedTuple

from surefoot.attachments.extract.office.drawing_lists import Numbering, bullet, item
from surefoot.attachments.extract.office.rich_text import look_of, marked
from surefoot.attachments.extract.office.runs import Look
from surefoot.attachments.extract.slides.ppt_records import MISSING, Record

TEXT_HEADER, CHARS, STYLES, BYTES = 0xF9F, 0xFA0, 0xFA1, 0xFA8
TITLES, BODIES = {0, 6}, {1, 7, 8}
STRUCK = 0x100
FIELDS = {0xFD8, 0xFF7, 0xFF8, 0xFF9, 0xFFA, 0x1015}
"""Each says where an asterisk stands for the slide's number, the date or a footer."""

# The fields in their order, each as the bits that announce it and its shape.
BULLET_FLAGS, BULLET_SIGN, BULLET_FONT, TAB_STOPS = 0xF, 0x80, 0x10, 0x100000
PARAGRAPH = {
    **dict.fromkeys([BULLET_FLAGS, BULLET_SIGN, BULLET_FONT, 0x40], "H"),
    0x20: "I",
    **dict.fromkeys([0x800, 0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000], "H"),
    **dict.fromkeys([TAB_STOPS, 0x10000, 0xE0000, 0x200000], "H"),
}
FLAGS, FONT, SYMBOL_FONT, SIZE, POSITION = 0xFFFF, 0x10000, 0x800000, 0x20000, 0x80000
CHARACTER = {
    **dict.fromkeys([FLAGS, FONT, 0x200000, 0x400000, SYMBOL_FONT, SIZE], "H"),
    0x40000: "I",
    POSITION: "h",
}
# Automatic numbers came with PowerPoint 2000, in records of their own.
IS_NUMBERED, SCHEME = 0x2000000, 0x1000000
PARAGRAPH_9 = {0x800000: "H", IS_NUMBERED: "H", SCHEME: "I"}
CHARACTER_9 = {0x100000: "I"}
SPELLING = {0x1: "H", 0x2: "H", 0x4: "H", 0x40: "H", 0x20: "I"}
SCHEMES = (
    *("alphaLcPeriod", "alphaUcPeriod", "arabicParenR", "arabicPeriod", "romanLcParenBoth"),
    *("romanLcParenR", "romanLcPeriod", "romanUcPeriod", "alphaLcParenBoth", "alphaLcParenR"),
    *("alphaUcParenBoth", "alphaUcParenR", "arabicParenBoth", "arabicPlain", "romanUcParenBoth"),
    *("romanUcParenR", "ea1ChsPlain", "ea1ChsPeriod", *["circleNumPlain"] * 3),
    *("ea1ChtPlain", "ea1ChtPeriod"),
)
ARABIC_PERIOD = SCHEMES.index("arabicPeriod")


class Style(NamedTuple):
    level: int
    bits: int
    fields: dict[int, int]


UNSTYLED = Style(0, 0, {})


class Fields:
    def __init__(self, record: Record) -> None:
        self.data, self.at = record.data, 0

    def take(self, shape: str) -> int:
        (value,) = unpack_from(f"<{shape}", self.data, self.at)
        self.at += calcsize(shape)
        return value

    def style(self, shapes: dict[int, str], level: int = 0) -> Style:
        bits, fields = self.take("I"), {}
        for mask, shape in shapes.items():
            if bits & mask:
                fields[mask] = self.take(shape)
                self.at += 4 * fields[mask] if shapes is PARAGRAPH and mask == TAB_STOPS else 0
        return Style(level, bits, fields)

    def runs(self, shapes: dict[int, str], length: int) -> list[Style]:
        """The style of each character, and of the one after the last."""
        styles: list[Style] = []
        with suppress(error):
            while len(styles) <= length:
                count = min(self.take("I"), length + 1)
                styles += [self.style(shapes, self.take("H") if shapes is PARAGRAPH else 0)] * count
        return styles + [UNSTYLED] * (length + 1 - len(styles))


class Text:
    def __init__(self, records: list[Record], numbers: Record, fonts: dict[int, str]) -> None:
        by_kind = {record.kind: record for record in records}
        (self.kind,) = by_kind.get(TEXT_HEADER, MISSING).numbers("I")
        wide = by_kind.get(CHARS, MISSING).data
        # Styles count UTF-16 units, so a surrogate pair stays two characters for now.
        units = (
            by_kind[BYTES].data if BYTES in by_kind else unpack_from(f"<{len(wide) // 2}H", wide)
        )
        filled_in = {record.numbers("I")[0] for record in records if record.kind in FIELDS}
        self.units = "".join(" " if at in filled_in else chr(unit) for at, unit in enumerate(units))
        fields = Fields(by_kind.get(STYLES, MISSING))
        self.paragraphs = fields.runs(PARAGRAPH, len(units))
        self.characters = fields.runs(CHARACTER, len(units))
        self.numbers, self.fonts = [*_numbers(numbers)], fonts

    @property
    def font(self) -> tuple[int | None, int]:
        fields = self.characters[0].fields
        return fields.get(SIZE), fields.get(FLAGS, 0) & 1

    def lines(self) -> Iterator[str]:
        numbering = Numbering()
        for paragraph in re.finditer("[^\r]+", self.units):
            runs = groupby(range(*paragraph.span()), self._look)
            text = marked((_decoded(self.units[at] for at in run), look) for look, run in runs)
            if text := text.strip():
                level = min(8, self.paragraphs[paragraph.start()].level)
                yield item(self._label(paragraph.start(), level, numbering), level, text)

    def _look(self, at: int) -> Look:
        _, bits, fields = self.characters[at]
        masks = (SYMBOL_FONT, FONT) if "\uf020" <= self.units[at] <= "\uf0ff" else (FONT,)
        fonts = (self.fonts.get(fields.get(mask, -1), "") for mask in masks)
        return look_of(bool(fields.get(FLAGS, 0) & bits & STRUCK), fields.get(POSITION, 0), *fonts)

    def _label(self, at: int, level: int, numbering: Numbering) -> str:
        _, bits, fields = self.paragraphs[at]
        has_bullet = fields[BULLET_FLAGS] & 1 if bits & 1 else self.kind in BODIES
        which = self.characters[at].fields.get(FLAGS, 0) >> 10 & 0xF
        numbers = self.numbers[which] if which < len(self.numbers) else {}
        if has_bullet and numbers.get(IS_NUMBERED):
            start, scheme = divmod(numbers.get(SCHEME, 1 << 16 | ARABIC_PERIOD), 1 << 16)
            return numbering.label(
                level, SCHEMES[scheme if scheme < len(SCHEMES) else ARABIC_PERIOD], start
            )
        numbering.interrupt(level)
        font = self.fonts.get(fields.get(BULLET_FONT, -1), "")
        return bullet(chr(fields.get(BULLET_SIGN, 0)), font) if has_bullet else ""


def _numbers(record: Record) -> Iterator[dict[int, int]]:
    fields = Fields(record)
    with suppress(error):  # at its end
        while True:
            yield fields.style(PARAGRAPH_9).fields
            fields.style(CHARACTER_9)
            fields.style(SPELLING)


def _decoded(units: Iterator[str]) -> str:
    text = "".join(units).replace("\v", "\n")
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
