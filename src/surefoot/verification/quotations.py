"""A quotation must occur in a source, and a cited clause must exist."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from surefoot.attachments.source import Source
from surefoot.text.clauses import CLAUSE, NUMBERED_LINE, cited_number, in_digits
from surefoot.text.search import CJK, PLACE
from surefoot.verification import vocabulary

MIN_WORDS = 3
"""Fewer in quotation marks may be a term or irony. Two Chinese characters count as a word."""
MAX_OMITTED_CHARS = 600
MAX_STARTS = 200
MAX_CLAUSE_CHARS = 5000

_QUOTED = re.compile(
    r"“([^“”\n]{1,3000})”|「([^「」\n]{1,3000})」|„([^„“\n]{1,3000})“|«([^«»\n]{1,3000})»"
    r'|(?<![A-Za-z\d])"((?:[^"\n]|\n(?!\n)){1,3000})"'
    r"|(?<![\w’'])[‘']((?:[^‘’'\n]|(?<=\w)[’'](?=\w)){1,600})[’'](?!\w)"
)
_NAMES_SOMETHING = re.compile(r"(?:\b(?:called|named|titled|slogan)|名为|命名为?|叫做?)\W?$")
_BLOCK_QUOTE = re.compile(r"^> (?=.*[^\W\d]{2})([^“”\"「」\n]{4,3000})$", re.MULTILINE)
_OMISSION = re.compile(r"\[[^\]]{0,60}\]|…+|\.{3}|\. \. \.")
_WORD = re.compile(rf"[{CJK}%]|[^\W_{CJK}]+")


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
        pieces = [f" {piece} " for piece in map(_words, _OMISSION.split(quotation)) if piece]
        text, starts = self._words
        found = re.finditer(re.escape(pieces[0].rstrip()) + "(?= )", text) if pieces else ()
        for first in islice(found, MAX_STARTS):
            if _goes_on(text, first.start(), pieces):
                return self._place(bisect_right(starts, first.start() + 1) - 1)
        return None

    def place_of_clause(self, number: str, item: str = "") -> str | None:
        text = self._source.live
        for offset in self._clauses.get(number, ()):
            # An item is looked for up to the next numbered line.
            first, _, rest = text[offset : offset + MAX_CLAUSE_CHARS].partition("\n")
            body = f"{first}\n{NUMBERED_LINE.split(rest, 1)[0]}"
            letters = re.findall(r"\w+", item)
            if all(re.search(rf"(?<!\w)\(?{x}[.)](?!\w)|\({x}\)", body) for x in letters):
                return self._place(bisect_right(self._line_starts, offset) - 1)
        return None

    @cached_property
    def _lines(self) -> list[str]:
        return self._source.live.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [*accumulate((len(line) + 1 for line in self._lines), initial=0)]

    @cached_property
    def _words(self) -> tuple[str, list[int]]:
        """All of them, each between blanks, and where those of each line start."""
        lines = ("" if PLACE.fullmatch(line) else _words(line) for line in self._lines)
        spaced = [line and f"{line} " for line in lines]
        return " " + "".join(spaced), [*accumulate(map(len, spaced), initial=1)]

    @cached_property
    def _clauses(self) -> dict[str, list[int]]:
        """Where each is numbered, and then where the source itself cites it."""
        text, found = self._source.live, dict[str, list[int]]()
        for line in NUMBERED_LINE.finditer(text):
            found.setdefault(in_digits(line[1]), []).append(line.start(1))
        for cited in CLAUSE.finditer(text):
            found.setdefault(cited_number(cited), []).append(cited.start())
        return found

    @cached_property
    def _places(self) -> list[tuple[int, str]]:
        found = ((number, PLACE.fullmatch(line)) for number, line in enumerate(self._lines))
        return [(number, place[1]) for number, place in found if place]

    def _place(self, line: int) -> str:
        before = bisect_right(self._places, line, key=lambda place: place[0])
        place = self._places[before - 1][1] if before else f"line {line + 1}"
        return f"{self._source.name}, {place}"


def quotations_in(draft: str, sources: Sequence[Wording]) -> Iterator[Quotation]:
    def place_of(text: str) -> str | None:
        return next(filter(None, (each.place_of(text) for each in sources)), None)

    for found in _QUOTED.finditer(draft):
        assert found.lastindex
        text, start = found[found.lastindex], found.start(found.lastindex)
        count = sum(0.5 if re.match(f"[{CJK}]", word) else 1 for word in _WORD.findall(text))
        is_a_name = _NAMES_SOMETHING.search(draft[max(start - 12, 0) : found.start()])
        if count >= MIN_WORDS and " | " not in text and not is_a_name:
            yield Quotation(text, start, place_of(text))
    for block in _BLOCK_QUOTE.finditer(draft):
        # Unless "it says:" leads up to it, it may be the writer's own call-out.
        lead = draft[max(block.start() - 60, 0) : block.start()].rstrip()
        is_cited = lead.endswith((":", "：")) and vocabulary.SAYS.search(lead)
        if (source := place_of(block[1])) or is_cited:
            yield Quotation(block[1], block.start(1), source)


def citations_in(draft: str, sources: Sequence[Wording]) -> Iterator[Quotation]:
    def place_of(number: str, item: str = "") -> str | None:
        return next(filter(None, (each.place_of_clause(number, item) for each in sources)), None)

    own = {in_digits(line[1]) for line in NUMBERED_LINE.finditer(draft) if "#" in line[0]}
    for cited in CLAUSE.finditer(draft):
        number = cited_number(cited)
        source = place_of(number, cited["item"] or "")
        if re.search(r"(?:^|\n)[#*][#* ]*$", draft[max(cited.start() - 9, 0) : cited.start()]):
            own.add(number)
        # "See section 3" may point into the draft itself.
        if source or number not in own or (cited["kind"] or "").lower() in ("clause", "article"):
            end = cited.start("more") if cited["more"] else cited.end()
            yield Quotation(draft[cited.start() : end], cited.start(), source, is_clause=True)
            for more in re.finditer(r"\d+(?:\.\d+)*", cited["more"] or ""):
                yield Quotation(more[0], end + more.start(), place_of(more[0]), is_clause=True)


def _goes_on(text: str, start: int, pieces: Sequence[str]) -> bool:
    """Whether the other pieces follow the first, with little left out, and no "not"."""
    for piece, following in pairwise(pieces):
        end = start + len(piece) - 1
        start = text.find(following, end, end + MAX_OMITTED_CHARS + len(following))
        if start < 0 or vocabulary.NEGATION.search(" ".join(text[end:start].split()[-2:])):
            return False
    return True


def _words(text: str) -> str:
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))
