"""Finds the passages that best answer a query, in Chinese or English, by BM25.

There is no index: counting only the query's terms costs less than building one.
"""

import heapq
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from Stemmer import Stemmer

# Kana, Han and Hangul: scripts in which spaces do not mark off the words.
CJK = "\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af"
LETTER = rf"[^\W_{CJK}]"
WORD_END = rf"{LETTER}*(?:(?<=\d)\.\d+)*"
TOKEN = re.compile(rf"([{CJK}]+)|({LETTER}{WORD_END})")
THOUSANDS_COMMA = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")

PLACE = re.compile(r"^\[(page \d+|slide \d+|sheet .+|file .+)\]$", re.MULTILINE)
# Up to 600 characters: all that is left, else to the end of a line, a sentence or a word.
PASSAGE = re.compile(
    r"(?=\S)(?:.{1,600}\Z|.{250,599}\n|.{250,598}(?:[。！？；]|[.!?] )|.{250,599}[\s，]|.{600})",
    re.DOTALL,
)

# With a handful of passages, rarity alone cannot tell that these words say nothing.
FILLER = """a an and are as at be by can did do does for from has have how i in is it many much of
on or s that the this to was were what when where which who why with 的 了 是 吗 呢 什么 多少 哪"""

K1, B = 1.2, 0.75  # BM25's customary constants
SINGLE_CHARACTER = 0.4  # the weight of one CJK character, against a pair of them or a word


@dataclass(frozen=True)
class Hit:
    file: str
    place: str
    """Such as "page 3", "slide 2", "sheet Sales" or, where there are no marks, "line 40"."""
    text: str


def terms(text: str) -> list[str]:
    """Folded, stemmed words and numbers, and CJK characters both singly and in pairs."""
    stem = Stemmer("english").stemWord  # a stemmer cannot be shared between threads
    found: list[str] = []
    for run, word in TOKEN.findall(_fold(text)):
        found += [stem(word)] if word else [*run, *map(str.__add__, run, run[1:])]
    return found


def search(documents: Mapping[str, str], query: str, limit: int = 5) -> list[Hit]:
    """The best passages first. One that shares no term with the query is never a hit."""
    passages = [hit for file, text in documents.items() for hit in _passages(file, text)]
    if not passages:
        return []
    texts = [_fold(passage.text) for passage in passages]
    average = sum(map(len, texts)) / len(texts)
    wanted = set(terms(query))

    scores: dict[int, float] = {}
    for term in sorted(wanted - set(terms(FILLER)) or wanted):
        counts = {at: count for at, count in enumerate(map(_counter(term), texts)) if count}
        weight = math.log(1 + (len(texts) - len(counts) + 0.5) / (len(counts) + 0.5))
        if re.fullmatch(f"[{CJK}]", term):
            weight *= SINGLE_CHARACTER
        for at, count in counts.items():
            damping = K1 * (1 - B + B * len(texts[at]) / average)
            scores[at] = scores.get(at, 0) + weight * count / (count + damping)
    return [passages[at] for at in heapq.nsmallest(limit, scores, lambda at: (-scores[at], at))]


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", THOUSANDS_COMMA.sub("", text)).casefold()


def _counter(term: str) -> Callable[[str], int]:
    """Counts a term in folded text as `terms` would, without splitting the rest into terms."""
    if re.match(f"[{CJK}]", term):
        return lambda text: text.count(term)
    # A stem starts its words, but for its last letter: "studi" stands for "study" as well.
    start = re.escape(term[:-1] if len(term) > 2 and term[-1] in "eil" else term)
    words = re.compile(rf"{start}(?<!{LETTER}{start}){WORD_END}")
    stem = cache(Stemmer("english").stemWord)
    return lambda text: [*map(stem, words.findall(text))].count(term)


def _passages(file: str, text: str) -> Iterator[Hit]:
    unmarked, *marked = PLACE.split(text)
    line, counted = 1, 0
    for passage in PASSAGE.finditer(unmarked):
        line += unmarked.count("\n", counted, passage.start())
        counted = passage.start()
        yield Hit(file, f"line {line}", passage[0].strip())
    for place, section in zip(marked[::2], marked[1::2], strict=True):
        for passage in PASSAGE.findall(section):
            yield Hit(file, place, passage.strip())
