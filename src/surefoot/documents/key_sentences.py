"""Picking, with no model, the sentences of a text that can least be spared."""

import re
from collections.abc import Iterator

from surefoot.kernel.tokens import clip_middle, tokens
from surefoot.text.clauses import changes_something
from surefoot.text.numbers import find_numbers
from surefoot.text.search import PLACE
from surefoot.text.sentences import sentences_of

MAX_SENTENCE_TOKENS = 200

# A page turns, or a line of Chinese wraps, in the middle of a sentence.
_BREAK = re.compile(
    r"(?<=[\w,，、])\n\[page \d+\]\n(?=[a-z$€£¥一-鿿])"
    r"|\n(?<=[^|#\n]{20}[一-鿿，、]\n)(?![\n#>*|\[-]|\d+(?:\.\d+)*\.? |第.{1,8}条\s)"
)
_HEADING = re.compile(r"(#+) |\[.+\]$")
_PERIOD = re.compile(r" ?(?:[天日]|个月|(?:days|months|years)\b)")


def shorten(text: str, budget: int) -> str:
    """Its own sentences within so many tokens, in order, from its end as much as its start."""
    if tokens(text) <= budget:
        return text
    longest = min(MAX_SENTENCE_TOKENS, budget * 3 // 4)
    sentences = [clip_middle(sentence, longest) for sentence, _ in whole_sentences(text)]
    under = _headings_above(sentences)

    def rank(index: int) -> tuple[int, float]:
        # Multiples of the golden ratio fall evenly over the text, however few are taken.
        return -weight(sentences[index]), (len(sentences) - 1 - index) * 0.618034 % 1

    kept: set[int] = set()
    for index in sorted(under, key=rank):
        added = {index, *under[index]} - kept
        if (size := sum(tokens(f"{sentences[each]}\n") for each in added)) <= budget:
            kept |= added
            budget -= size
    return "\n".join(sentences[index] for index in sorted(kept))


def weight(sentence: str) -> int:
    return 3 * changes_something(sentence) + 2 * bool(amounts(sentence))


def amounts(text: str) -> set[float]:
    """Money, shares and periods, as against clause numbers and years."""
    return {
        number.amount
        for start, end, number, _ in find_numbers(text)
        if number.currency
        or number.unit
        or number.scale > 1
        or "," in text[start:end]
        or _PERIOD.match(text, end)
    }


def whole_sentences(text: str) -> Iterator[tuple[str, slice]]:
    """Each with its number or bullet, and the marks of pages among them."""
    text = _BREAK.sub(lambda found: " " * len(found[0]), text)  # as long, so that offsets hold
    end = 0
    for sentence in sentences_of(text):
        start = max(end, text.rfind("\n", end, sentence.start) + 1)
        yield from ((mark[0], slice(*mark.span())) for mark in PLACE.finditer(text, end, start))
        end = sentence.start + len(sentence.text)
        yield " ".join(text[start:end].split()), slice(start, end)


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
