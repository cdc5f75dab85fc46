"""A quotation must occur in a source, and a cited clause must exist."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from surefoot.attachments.source import Source
from surefoot.text.numerals import numeral_value
from surefoot.text.search import CJK, MARK
from surefoot.verification.mentions import CLAUSE

MIN_WORDS = 3
"""Fewer in quotation marks may be a term or irony. Two Chinese characters count as a word."""
MAX_OMITTED_CHARS = 600

_QUOTED = re.compile(
    r"“([^“”\n]{1,3000})”|「([^「」\n]{1,3000})」|„([^„“\n]{1,3000})“|«([^«»\n]{1,3000})»"
    r'|(?<![A-Za-z\d])"((?:[^"\n]|\n(?!\n)){1,3000})"'
    r"|(?<![\w’'])[‘']((?:[^‘’'\n]|(?<=\w)[’'](?=\w)){1,600})[’'](?!\w)"
)
_BLOCK_QUOTE = re.compile(r"^> (?=.*[^\W\d]{2})([^“”\"「」\n]{4,3000})$", re.MULTILINE)
_OMISSION = re.compile(r"\[[^\]]{0,60}\]|…+|\.{3}|\. \. \.")
_WORD = re.compile(rf"[{CJK}%]|[^\W_{CJK}]+")
_NUMBERED_LINE = re.compile(
    r"^[ \t#*>-]*(\d+(?:\.\d+)*|[一二三四五六七八九十]+(?=、))(?![\d,%])", re.MULTILINE
)


class Quotation(NamedTuple):
    text: str
    start: int
    source: str | None
    is_clause: bool = False


class Wording:
    """One source's words, whatever its case, punctuation, line breaks and page marks."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def place_of(self, quotation: str) -> str | None:
        pieces = [piece for piece in map(_words, _OMISSION.split(quotation)) if piece]
        text, starts = self._lines
        gap = f"(?: .{{0,{MAX_OMITTED_CHARS}}}?)?? "
        if not all(f" {piece} " in text for piece in pieces):
            return None
        found = re.search(f" {gap.join(f'(?>{re.escape(x)})' for x in pieces[:4])} ", text)
        return found and self._place(bisect_right(starts, found.start() + 1) - 1)

    def place_of_clause(self, number: str, item: str) -> str | None:
        text = self._source.text
        for offset in self._clauses.get(number, ()):
            # An item is looked for up to the next numbered line.
            following = _NUMBERED_LINE.search(text, text.find("\n", offset) % len(text) + 1)
            body = text[
                offset : following.start() if following and following.start() > offset else None
            ]
            letters = re.findall(r"\w+", item)
            if all(re.search(rf"(?<!\w)\(?{x}[.)](?!\w)|\({x}\)", body[:5000]) for x in letters):
                return self._place(text.count("\n", 0, offset))
        return None

    @cached_property
    def _lines(self) -> tuple[str, list[int]]:
        lines = ["" if MARK.fullmatch(x) else _words(x) for x in self._source.text.split("\n")]
        spaced = [line and f"{line} " for line in lines]
        return " " + "".join(spaced), [*accumulate(map(len, spaced), initial=1)]

    @cached_property
    def _clauses(self) -> dict[str, list[int]]:
        """Where each is numbered, and then where the source itself cites it."""
        text, found = self._source.text, dict[str, list[int]]()
        for line in _NUMBERED_LINE.finditer(text):
            found.setdefault(_in_digits(line[1]), []).append(line.start(1))
        for cited in CLAUSE.finditer(text):
            found.setdefault(clause_number(cited), []).append(cited.start())
        return found

    def _place(self, line: int) -> str:
        above = self._source.text.split("\n", line + 1)[: line + 1]
        mark = next(filter(None, map(MARK.fullmatch, reversed(above))), None)
        return f"{self._source.name}, {mark[1] if mark else f'line {line + 1}'}"


def quotations_in(draft: str, sources: Sequence[Wording]) -> Iterator[Quotation]:
    for found in _QUOTED.finditer(draft):
        assert found.lastindex
        text = found[found.lastindex]
        count = sum(0.5 if re.match(f"[{CJK}]", word) else 1 for word in _WORD.findall(text))
        if count >= MIN_WORDS and " | " not in text:
            source = next(filter(None, (each.place_of(text) for each in sources)), None)
            yield Quotation(text, found.start(found.lastindex), source)
    # A block quote may also be the writer's own call-out, so it counts only if it is found.
    for block in _BLOCK_QUOTE.finditer(draft):
        if source := next(filter(None, (each.place_of(block[1]) for each in sources)), None):
            yield Quotation(block[1], block.start(1), source)
    own = {_in_digits(x[1]) for x in _NUMBERED_LINE.finditer(draft) if "#" in x[0]}
    for cited in CLAUSE.finditer(draft):
        number, item = clause_number(cited), cited["item"] or ""
        source = next(filter(None, (x.place_of_clause(number, item) for x in sources)), None)
        line = draft[draft.rfind("\n", 0, cited.start()) + 1 : cited.start()]
        if not source and re.fullmatch("[#* ]*[#*][#* ]*", line):
            own.add(number)  # The draft's own heading.
        # "See section 3" may point into the draft itself.
        if source or number not in own or (cited["kind"] or "").lower() in ("clause", "article"):
            text = draft[cited.start() : cited.start("more") if cited["more"] else cited.end()]
            yield Quotation(text, cited.start(), source, is_clause=True)
            for more in re.finditer(r"\d+(?:\.\d+)*", cited["more"] or ""):
                source = next(filter(None, (x.place_of_clause(more[0], "") for x in sources)), None)
                yield Quotation(more[0], cited.start("more") + more.start(), source, is_clause=True)


def clause_number(cited: re.Match[str]) -> str:
    number = _in_digits(cited["number"] or cited["chinese"])
    kind = (cited["kind"] or "").lower()
    return f"{kind} {number}" if kind in ("schedule", "annex", "appendix") else number


def _in_digits(number: str) -> str:
    return number if number.isascii() or number[0].isdecimal() else f"{numeral_value(number):.0f}"


def _words(text: str) -> str:
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))
