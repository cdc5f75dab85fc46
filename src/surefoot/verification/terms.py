"""What the words around a figure say: which thing it is about, and how it was worked out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from surefoot.text.search import CJK, terms
from surefoot.verification import vocabulary as v
from surefoot.verification.vocabulary import Operation

Terms = frozenset[str]

MONEY = frozenset(terms("revenue cost profit"))
IN_MONEY = MONEY | {term for term in terms("price discount 价格 单价 折扣") if len(term) > 1}
"""Without the single characters that `terms` adds: 单 alone is an order, not a price."""

_ACCOUNTS = MONEY | frozenset(terms("income"))
_UNTELLING = frozenset(terms(v.UNTELLING))
_NOTE_MARK = re.compile(r"(?<=[a-z]{4})\d\b|(?<=[a-z): ])\(\d\)")
_WIDE = re.compile(f"[{CJK}]")


@lru_cache(16_384)
def label_terms(text: str) -> Terms:
    """Those that can tell one thing from another. Chinese counts by pairs of characters."""
    text = _NOTE_MARK.sub("", text).replace("&", "").replace("_", " ")
    for said in (v.UP, v.DOWN, v.EARLIER, v.CURRENT):
        text = said.sub(" ", text)
    for word, spellings in v.SYNONYMS.items():
        text = spellings.sub(f" {word} ", text)
    found: set[str] = set()
    for piece in map(terms, v.UNTELLING_CHINESE.split(text)):
        pairs = "".join(term for term in piece if len(term) == 2)
        found.update(term for term in piece if not (_WIDE.fullmatch(term) and term in pairs))
    return frozenset(x for x in found - _UNTELLING if x.strip(v.JOINING) and x[-1] not in "为约达")


@lru_cache(16_384)
def operations(text: str) -> frozenset[Operation]:
    said: set[Operation] = {name for name, words in v.OPERATIONS.items() if words.search(text)}
    if v.UP.search(text) or v.DOWN.search(text):
        said.add("change")
    if v.MORE.search(text) or v.LESS.search(text):
        said.add("comparison")
    return frozenset(said)


def implied_by(text: str) -> Terms:
    """A profit, a margin or a total cost is worked out from rows that it does not name."""
    return _ACCOUNTS if v.FROM_ACCOUNTS.search(text) else frozenset()


def is_revenue(label: Terms) -> bool:
    return label & MONEY == label_terms("revenue")


def contradict(own: Terms, sentence: Terms, label: Terms) -> bool:
    """Whether a figure is about cost, say, and the label about revenue."""
    return bool(own & MONEY and label & MONEY) and not sentence & label & MONEY


def union(groups: Iterable[Terms]) -> Terms:
    return frozenset[str]().union(*groups)
