"""The tables of fonts, colours, styles and lists, with which the file begins."""

import codecs
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from surefoot.attachments.extract.office import numerals, symbols
from surefoot.attachments.extract.office.ink import is_white
from surefoot.attachments.extract.office.lists import Level, List, pattern
from surefoot.attachments.extract.word.rtf.groups import Group, Word
from surefoot.attachments.extract.word.story import HEADINGS

CODE_PAGES = {0: 1252, 77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253}
CODE_PAGES |= {162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874}
CODE_PAGES |= {238: 1250, 254: 437, 255: 850}
"""By character set."""
ENCODINGS = {936: "gb18030", 10000: "mac-roman", 65001: "utf-8"}
NO_WRAPPING = 3


class Font(NamedTuple):
    encoding: str
    symbols: str = ""


class Header:
    def __init__(self, root: Group) -> None:
        self._root, self.words = root, root.words()
        usual = 10000 if "mac" in self.words else 437 if "pc" in self.words else 1252
        self.encoding = _encoding(self.words.get("ansicpg", usual))
        tables = {group.name: group for group in root.groups()}
        self._fonts = dict(self._read_fonts(tables.get("fonttbl", Group())))
        self._colours = dict(enumerate(_colours(tables.get("colortbl", Group()))))
        self.headings = dict(self._read_headings(tables.get("stylesheet", Group())))
        definitions = {
            each.words().get("listid"): dict(enumerate(map(self._level, each.find("listlevel"))))
            for each in tables.get("listtable", Group()).find("list")
        }
        self.lists = {
            each.words().get("ls"): self._list(each, definitions)
            for each in tables.get("listoverridetable", Group()).find("listoverride")
        }

    def font(self, number: int | None) -> Font:
        number = self.words.get("deff") if number is None else number
        return self._fonts.get(number) or Font(self.encoding)

    def is_white(self, colour: int) -> bool:
        return is_white(self._colours.get(colour, ""))

    def is_shading(self, colour: int) -> bool:
        return bool(self._colours.get(colour)) and not self.is_white(colour)

    @cached_property
    def has_backdrop(self) -> bool:
        """A page colour, or a shape or picture that text may run over."""
        wrappings = (shape.words().get("shpwr") for shape in self._root.find("shpinst"))
        return NO_WRAPPING in wrappings or any(self._root.find("background"))

    def _read_fonts(self, table: Group) -> Iterator[tuple[int | None, Font]]:
        entries = [Group()]  # in braces of their own, or one after another
        for item in (each for one in table for each in (one if isinstance(one, Group) else [one])):
            if isinstance(item, Word) and item.name == "f":
                entries.append(Group())
            entries[-1].append(item)
        for entry in entries[1:]:
            words = entry.words()
            code_page = words.get("cpg") or CODE_PAGES.get(words.get("fcharset", 1))
            name = symbols.font(entry.text("latin-1").partition(";")[0])
            encoding = _encoding(code_page) if code_page else self.encoding
            yield words["f"], Font("latin-1" if name else encoding, name)

    def _read_headings(self, styles: Group) -> Iterator[tuple[int, int]]:
        for style in styles.groups():
            if level := HEADINGS.get(style.text(self.encoding).strip("; ").lower()):
                yield style.words().get("s", -1), level

    def _list(self, override: Group, definitions: dict[int | None, dict[int, Level]]) -> List:
        id = override.words().get("listid")
        items = List(dict(definitions.get(id, {})), id)
        for at, change in enumerate(override.find("lfolevel")):
            for level in change.find("listlevel"):
                items.levels[at] = self._level(level)
            if "listoverridestartat" in (words := change.words()) and at in items.levels:
                items.restarts[at] = words.get("levelstartat", items.levels[at].start)
        return items

    def _level(self, level: Group) -> Level:
        words = level.words()
        font = self.font(words.get("f"))
        text = next(level.find("leveltext"), Group()).text(self.encoding)
        return Level(
            numerals.CODES.get(words.get("levelnfcn", words.get("levelnfc", 0)), "decimal"),
            pattern(text[1:].removesuffix(";")),  # its length comes first
            words.get("levelstartat", 1),
            font.symbols,
            bool(words.get("levellegal")),
            0 if words.get("levelnorestart") else None,
        )


def _colours(table: Group) -> Iterator[str]:
    """In hexadecimal. The automatic colour is empty."""
    parts: dict[str, int] = {}
    for item in table:
        if isinstance(item, Word):
            parts[item.name] = item.value or 0
        elif isinstance(item, bytearray):
            for _ in range(item.count(b";")):
                yield "".join(f"{parts[p]:02x}" for p in ("red", "green", "blue") if p in parts)
                parts = {}


def _encoding(code_page: int) -> str:
    try:
        return codecs.lookup(ENCODINGS.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return "cp1252"
