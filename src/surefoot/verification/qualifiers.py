"""The word before a noun tells net profit from gross profit, and 华南区 from 西南区."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from surefoot.verification import vocabulary
from surefoot.verification.terms import Terms, label_terms

_WORDS = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)+")
_VERB = re.compile(r"\w+(?:ed|ing|ly)|took|made|saw|got|brought|earns?|makes?|hit|paid|spent|lost")
_SUBJECT = re.compile(r"[一-鿿]{3,8}")
_CHINESE_VERB = re.compile("其中|实现|完成|取得|[为是达有共约由从占]|增|降|提高|下滑")
_NAME = re.compile(r"\b(?:in|for|at|from) (?:the )?([A-Z][a-z]+)")


class Qualified(NamedTuple):
    qualifier: str
    noun: Terms


@lru_cache(16_384)
def qualified_in(text: str) -> tuple[Qualified, ...]:
    pairs = [pair for run in _WORDS.findall(text) for pair in pairwise(run.lower().split())]
    pairs = [pair for pair in pairs if not _VERB.fullmatch(pair[0]) and not pair[1].endswith("ed")]
    for piece in _CHINESE_VERB.split(vocabulary.GENERAL.sub(" ", text)):
        for subject in _SUBJECT.findall(piece)[:1]:
            pairs += [(subject[:at], subject[at:]) for at in range(1, min(len(subject) - 1, 4))]
    return tuple(
        Qualified(qualifier, label_terms(noun))
        for qualifier, noun in pairs
        if label_terms(noun)
        and label_terms(qualifier)
        and not vocabulary.GENERAL.fullmatch(qualifier)
    )


def differ(ours: str, said: Terms, theirs: str, known: Terms) -> bool:
    """Whether two labels qualify one noun, each with a word that the other's side never uses."""
    return any(
        one.noun == other.noun
        and one.qualifier.isascii() + (len(one.qualifier) == len(other.qualifier))
        and _is_foreign(one.qualifier, theirs, known)
        and _is_foreign(other.qualifier, ours, said)
        for one in qualified_in(ours)
        for other in qualified_in(theirs)
    )


def narrow(text: str, label: Terms, known: Terms) -> bool:
    """Whether the text puts a name on a whole's label that no source has: "West revenue"."""
    qualifiers = [x.qualifier for x in qualified_in(text) if x.noun <= label]
    timeless = vocabulary.EARLIER.sub("-", vocabulary.CURRENT.sub("-", text))  # "from Last Year"
    names = [*qualifiers, *_NAME.findall(timeless)]
    return any(label_terms(name) and not label_terms(name) & known for name in names)


def _is_foreign(qualifier: str, text: str, terms: Terms) -> bool:
    return not label_terms(qualifier) & terms and (qualifier.isascii() or qualifier not in text)
