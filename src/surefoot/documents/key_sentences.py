"""Picking, with no model, the sentences of a text that can least be spared."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from surefoot.kernel.tokens import clip_middle, tokens

MAX_SENTENCE_TOKENS = 200
FAR_CHARS = 3000
"""About a page. A nearer clause is likely to be read together with what refers to it."""

# A PDF wraps its lines, so a long one that stops short of a full stop goes on in the next.
_WRAP = re.compile(
    r"^([^#|\n][^|\n]{48,}[\w,]|[^|\n]{20,}[一-鿿，、])\n"
    r"(?![\n#>*|\[-]|\d+(?:\.\d+)*\.? +[A-Z一-鿿]|第.{1,8}条\s)",
    re.MULTILINE,
)
_PAGE_TURN = re.compile(r"(?<=[\w,，、])\n\[page \d+\]\n(?=[a-z$€£¥一-鿿])")
_SENTENCE = re.compile(
    r"(?:\d+(?:\.\d+)*\. )?\S.*?(?:[.!?](?= +[^\sa-z\d])|[.!?](?= +\d+\.\d)|[。！？]|$)",
    re.MULTILINE,
)
_HEADING = re.compile(r"(#+) |\[.+\]$")
_NUMBER = r"\d+(?:\.\d+)*|[一二三四五六七八九十百零]+"
# "Clause 12.3 Liability" opens a clause, and "Clause 12.3 is deleted" refers to one.
_CLAUSE = re.compile(
    rf"(?:#+ )?(?i:clause |section |article |第 ?)?({_NUMBER})"
    r"(?: ?条(?![的之所规约修改变不作中第])|[.:]?(?: (?![a-z条])|$))"
)
_REFERENCE = re.compile(
    rf"(?:\b(?:clause|section|article|paragraph)s? +|§ ?|第 ?(?=.{{1,9}}[条款]))({_NUMBER})", re.I
)
_CHANGES = re.compile(
    r"\b(?:notwithstanding|overrid|supersed|shall prevail|takes? precedence|no longer appl"
    r"|(?:is|are|be) (?:hereby )?(?:amended|corrected|restated)|correction:|errat(?:um|a)\b"
    r"|should read)|优先于|改为|变更为|调整为|更正|勘误|作废",
    re.I,
)
# Everyday words, which change something only in a sentence that names a clause.
_CHANGES_A_CLAUSE = re.compile(
    r"\b(?:amend|replace|prevail|despite|regardless|in (?:place|lieu) of|instead of|not appl"
    r"|(?:is|are) (?:hereby )?(?:deleted|waived|revoked))"
    r"|尽管|不论|不受|不适用|为准|取代|替代|修改",
    re.I,
)
_AMOUNT = re.compile(
    r"(?<=[$€£¥])\s?\d[\d,.]*\d?|\d{1,3}(?:,\d{3})+"
    r"|\d[\d.]*(?=\s?(?:[%万亿元天日]|个月|(?:per ?cent|[mb]illion|days|months|years)\b))"
)


class CrossReference(NamedTuple):
    sentence: str
    at: slice
    changes: bool
    """It overrides or corrects something, rather than only pointing to it."""


def shorten(text: str, budget: int) -> str:
    """Its own sentences within so many tokens, in order, from its end as much as its start."""
    if tokens(text) <= budget:
        return text
    longest = min(MAX_SENTENCE_TOKENS, budget * 3 // 4)
    sentences = [clip_middle(sentence, longest) for sentence, _ in _sentences(text)]
    under = _headings_above(sentences)

    def rank(index: int) -> tuple[int, float]:
        # Multiples of the golden ratio fall evenly over the text, however few are taken.
        return -_weight(sentences[index]), (len(sentences) - 1 - index) * 0.618034 % 1

    kept: set[int] = set()
    for index in sorted(under, key=rank):
        added = {index, *under[index]} - kept
        if (size := sum(tokens(f"{sentences[each]}\n") for each in added)) <= budget:
            kept |= added
            budget -= size
    return "\n".join(sentences[index] for index in sorted(kept))


def cross_references(text: str) -> list[CrossReference]:
    """Sentences that change something or name a far-away clause, the weightiest first.

    One that changes a clause is followed by that clause, as neither is understood alone.
    """
    sentences = list(_sentences(text))
    clauses = _clauses(sentences)
    weighty: list[tuple[int, list[CrossReference]]] = []
    for sentence, at in sentences:
        own = _CLAUSE.match(sentence)
        named = map(clauses.get, _REFERENCE.findall(sentence, own.end() if own else 0))
        far = [each for each in named if not each or abs(each.at.start - at.start) > FAR_CHARS]
        changes = _changes(sentence)
        if far or changes:
            found = [CrossReference(sentence, at, changes), *filter(None, far if changes else ())]
            weighty.append((_weight(sentence) + bool(far), found))
    # Of two that weigh the same, the later has the last word.
    weighty.sort(key=lambda each: (-each[0], -each[1][0].at.start))
    once: dict[str, CrossReference] = {}
    for each in (each for _, found in weighty for each in found):
        brief = clip_middle(each.sentence, MAX_SENTENCE_TOKENS)
        once.setdefault(brief, each._replace(sentence=brief))
    return list(once.values())


def amounts(text: str) -> set[str]:
    """Money, shares and periods, as against clause numbers and years."""
    return {found.strip(" .,") for found in _AMOUNT.findall(text)}


def _weight(sentence: str) -> int:
    return 3 * _changes(sentence) + 2 * bool(amounts(sentence))


def _changes(sentence: str) -> bool:
    names_a_clause = _REFERENCE.search(sentence)
    return bool(
        _CHANGES.search(sentence) or (names_a_clause and _CHANGES_A_CLAUSE.search(sentence))
    )


def _headings_above(sentences: list[str]) -> dict[int, list[int]]:
    """For each sentence that is neither, the headings and the mark that say where it stands."""
    above: dict[int, list[int]] = {}
    by_level: dict[int, int] = {}
    for index, sentence in enumerate(sentences):
        if heading := _HEADING.match(sentence):
            level = len(heading[1] or "")
            by_level = {k: v for k, v in by_level.items() if k < level} | {level: index}
        else:
            above[index] = list(by_level.values())
    return above


def _clauses(sentences: list[tuple[str, slice]]) -> dict[str, CrossReference]:
    """How each opens, by its number. The last counts, since a table of contents comes first."""
    clauses: dict[str, CrossReference] = {}
    for (sentence, at), (following, _) in pairwise([*sentences, ("", slice(0))]):
        if opening := _CLAUSE.match(sentence):
            only_a_title = tokens(sentence) < 15 and not amounts(sentence)
            words = f"{sentence} {following}".strip() if only_a_title else sentence
            clauses[opening[1]] = CrossReference(words, at, False)
    return clauses


def _sentences(text: str) -> Iterator[tuple[str, slice]]:
    # Blanks of the same length, so that offsets hold.
    unwrapped = _WRAP.sub(r"\1 ", _PAGE_TURN.sub(lambda turn: " " * len(turn[0]), text))
    for found in _SENTENCE.finditer(unwrapped):
        yield " ".join(found[0].split()), slice(*found.span())
