"""A draft says R&D or ARR where its sources spell them out."""

import re
from collections.abc import Sequence
from functools import cache

from surefoot.attachments.source import Source
from surefoot.verification.terms import Terms, label_terms, union

SEARCHED_CHARS = 1_000_000

_ACRONYM = re.compile(r"\b(?:[A-Z]{2,5}|[A-Z]{1,2}&[A-Z])\b")


class Acronyms:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._texts = [source.text[:SEARCHED_CHARS] for source in sources]
        self._spelled_out = cache(self._spelled_out)

    def terms_in(self, text: str) -> Terms:
        return union(map(self._spelled_out, _ACRONYM.findall(text)))

    def _spelled_out(self, acronym: str) -> Terms:
        """The first phrase with those initials. Two letters fit too much, unless as capitals."""
        letters = acronym.replace("&", "")
        initials = letters if len(acronym) == 2 else [f"[{x}{x.lower()}]" for x in letters]
        phrase = re.compile(rf"\b{'[a-z]+,? (?:and |of )?'.join(initials)}[a-z]+")
        found = next(filter(None, map(phrase.search, self._texts)), None)
        return label_terms(found[0]) if found else frozenset()
