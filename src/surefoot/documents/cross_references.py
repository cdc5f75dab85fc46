"""The sentences of a long text that change, or depend on, a passage far away."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from surefoot.documents.key_sentences import MAX_SENTENCE_TOKENS, amounts, weight, whole_sentences
from surefoot.kernel.tokens import clip_middle, tokens
from surefoot.text.clauses import CLAUSE, NUMBERED_LINE, changes_something, cited_number, in_digits

FAR_CHARS = 3000
"""About a page. A nearer clause is likely to be read together with what refers to it."""

# "Clause 12.3 Liability" opens a clause, and "Clause 12.3 is deleted" refers to one.
_OPENS = re.compile(r"[.:]?(?: (?![a-z])|$)|、|(?<=条)(?![的之所规约修改变不作中第])")


class CrossReference(NamedTuple):
    sentence: str
    at: slice
    changes: bool
    """It overrides or corrects something, rather than only pointing to it."""


@lru_cache(16)  # Every agent of a job is shown the same long files.
def cross_references(text: str) -> tuple[CrossReference, ...]:
    """Sentences that change something or name a far-away clause, the weightiest first.

    One that changes a clause is followed by that clause, as neither is understood alone.
    """
    sentences = list(whole_sentences(text))
    clauses = _clauses(sentences)
    weighty: list[tuple[int, list[CrossReference]]] = []
    for sentence, at in sentences:
        cited = map(cited_number, CLAUSE.finditer(sentence))
        named = (clauses.get(number) for number in cited if number != _own_number(sentence))
        far = [each for each in named if not each or abs(each.at.start - at.start) > FAR_CHARS]
        changes = changes_something(sentence)
        if far or changes:
            found = [CrossReference(sentence, at, changes), *filter(None, far if changes else ())]
            weighty.append((weight(sentence) + bool(far), found))
    # Of two that weigh the same, the later has the last word.
    weighty.sort(key=lambda each: (-each[0], -each[1][0].at.start))
    once: dict[str, CrossReference] = {}
    for each in (each for _, found in weighty for each in found):
        brief = clip_middle(each.sentence, MAX_SENTENCE_TOKENS)
        once.setdefault(brief, each._replace(sentence=brief))
    return tuple(once.values())


def _clauses(sentences: list[tuple[str, slice]]) -> dict[str, CrossReference]:
    """How each opens, by its number. The last counts, since a table of contents comes first."""
    clauses: dict[str, CrossReference] = {}
    for (sentence, at), (following, _) in pairwise([*sentences, ("", slice(0))]):
        if number := _own_number(sentence):
            only_a_title = tokens(sentence) < 15 and not amounts(sentence)
            words = f"{sentence} {following}".strip() if only_a_title else sentence
            clauses[number] = CrossReference(words, at, False)
    return clauses


def _own_number(sentence: str) -> str:
    """That of the clause which it opens, if any."""
    sentence = sentence.lstrip("# ")
    found = CLAUSE.match(sentence) or NUMBERED_LINE.match(sentence)
    if not found or not _OPENS.match(sentence, found.end()):
        return ""
    return cited_number(found) if found.re is CLAUSE else in_digits(found[1])
