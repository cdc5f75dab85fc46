"""Choosing among more tools or skills than a window has room for."""

import re
from collections.abc import Iterable, Mapping

from surefoot.text.search import search

MATCHES = 5
_MAX_QUERY_CHARS = 2000


def best(descriptions: Mapping[str, str], query: str) -> list[str]:
    """The few names that best match the query, by their own words and their descriptions."""
    texts = {
        name: f"{re.sub(r'(?<=[a-z])(?=[A-Z])', ' ', name)} {description}"
        for name, description in descriptions.items()
    }
    hits = search(texts, query[:_MAX_QUERY_CHARS], limit=MATCHES * 3)
    return [*dict.fromkeys(hit.file for hit in hits)][:MATCHES]


def within(budget: int, sizes: Mapping[str, int], wanted: Iterable[str]) -> list[str]:
    """Those of the wanted names that fit, given room in that order."""
    taken: list[str] = []
    for name in dict.fromkeys(wanted):
        if sizes[name] <= budget:
            budget -= sizes[name]
            taken.append(name)
    return taken
