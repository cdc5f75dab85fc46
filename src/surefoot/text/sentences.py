"""Splits a text into sentences, each with its place and what stands above it."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from surefoot.text.search import PLACE

MAX_SENTENCE_CHARS = 2000
PLAIN_HEADING = 7
"""The level of a short line with no full stop, such as "Week 2"."""

_MARKER = re.compile(
    r"[\s>]*(?P<heading>#{1,6} +)?(?P<item>[-*+•] +)?(?:\*\*|\[\^\w+\]: )?"
    r"(?P<number>\d{1,5}[.)]\**\s|\d{1,2}[.、．）](?=[^\d\s])|[(（]\w{1,2}[)）]|[一二三四五六七八九十]+、"
    r"|\d{1,3}(?:\.\d{1,2})+\.? +(?=[A-Z][a-z ]|[^\x00-\x7f万亿€])"
    r"|(?(heading)\d{1,2} (?=[A-Z])|$^))?"
)
_END = re.compile(
    r"(?:(?<![A-Z]\.[A-Z])(?<!\b[Vv]s)(?<!\b[ei]\.[ge])(?<!\bapprox)(?<!\bM[rs])(?<!\bDr)(?<!\bNo)"
    r"(?<!\bInc)(?<!\bLtd)(?<!\bArt)(?<!\bFig)(?<!\bMio)(?<!\bMrd)(?<!\bSept)"
    r"(?<!\bJan|\bFeb|\bMar|\bApr|\bAug|\bSep|\bOct|\bNov|\bDec)\.|[!?])"
    r"[\"”’)*]*(?=\s+[^\sa-z]|\s*$)|[。！？]+[”’」）]*"
)
_LIKE_A_HEADING = re.compile(r"[^\W\d][^\d.,:;!?。，：；！？]{1,40}(?: \d{1,2}| (?:19|20)\d\d)?")
_WRAPS = re.compile(r"[\w,]$")


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int
    place: str
    """Such as "page 3" or, in a file with no such parts, "line 40"."""
    previous: "Sentence | None"
    """In its paragraph, or the one that opens its list."""
    headings: tuple[str, ...]
    """The nearest first."""
    numbered: bool = False


def sentences_of(text: str, skipped: Container[int] = ()) -> Iterator[Sentence]:
    """`skipped` are the numbers of lines, from 0, that are not prose."""
    mark, headings = "", dict[int, str]()
    opener: Sentence | None = None
    for number, start, paragraph in _paragraphs(text, skipped):
        if found := PLACE.fullmatch(paragraph):
            mark, opener = found[1], None
            if mark.startswith("slide"):
                headings = {}
            continue
        marker = _MARKER.match(paragraph)
        assert marker
        level = len((marker["heading"] or "").strip())
        if not marker[0] and _LIKE_A_HEADING.fullmatch(paragraph):
            level = PLAIN_HEADING
        if level:
            headings = {above: words for above, words in headings.items() if above < level}
        above = tuple(reversed(headings.values()))
        last = opener if marker["item"] or marker["number"] else None
        for begin, end in _spans(paragraph, marker.end()):
            place = mark or f"line {number + 1}" + "".join(f", under “{x[:60]}”" for x in above[:1])
            last = Sentence(
                paragraph[begin:end], start + begin, place, last, above, bool(marker["number"])
            )
            yield last
        if level:
            headings[level], opener = paragraph[marker.end() :], None
        elif not (marker["item"] or marker["number"]) or paragraph.rstrip("*").endswith(
            (":", "：")
        ):
            opener = last


def _paragraphs(text: str, skipped: Container[int]) -> Iterator[tuple[int, int, str]]:
    """A line, with those that it wraps onto: its number, its offset and its text."""
    held: list[str] = []
    first = start = offset = 0
    for number, line in enumerate([*text.split("\n"), ""]):
        prose = bool(line.strip()) and number not in skipped
        if held and not (prose and _wraps(held[-1], line)):
            yield first, start, " ".join(held)
            held = []
        if prose:
            if not held:
                first, start = number, offset
            held.append(line)
        offset += len(line) + 1


def _wraps(line: str, following: str) -> bool:
    if len(line) < 55 or line[0] == "#" or not _WRAPS.search(line):
        return False
    marker = _MARKER.match(following)
    opens = bool(marker and marker[0].strip())
    return not opens and (following.lstrip()[0].islower() or line.split()[-1].islower())


def _spans(paragraph: str, begin: int) -> Iterator[tuple[int, int]]:
    for end in [*(found.end() for found in _END.finditer(paragraph, begin)), len(paragraph)]:
        while begin < end:
            stop = end
            if end - begin > MAX_SENTENCE_CHARS:
                stop = begin + MAX_SENTENCE_CHARS
                stop = max(
                    paragraph.rfind(" ", begin + 1, stop), paragraph.rfind("，", begin + 1, stop)
                )
                stop = stop if stop > begin else begin + MAX_SENTENCE_CHARS
            piece = paragraph[begin:stop]
            if piece.strip():
                yield stop - len(piece.lstrip()), stop
            begin = stop
