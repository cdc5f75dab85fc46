"""Shares a sentence's words out among its figures, and reads what they say of each."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from surefoot.text.dates import Period
from surefoot.verification import vocabulary
from surefoot.verification.mentions import Mention, Mentions
from surefoot.verification.terms import Terms, label_terms, operations

Role = Literal["", "from", "to", "by"]
Hedge = Literal["", "about", "over", "under"]

# Where the words between two figures pass from the first to the second, strongest first.
_BREAKS = [
    re.compile(r"[;；]"),
    re.compile(r",? (?:while|whereas|but|although|though|as(?= (?:the|its|our) ))\b|, and\b"),
    re.compile(r"\band\s+(?:about |approximately )?$"),
    re.compile(r"[,，、]|\s[–—]\s|—"),
    re.compile(r"\b(?:and|or|with|versus|vs|against|compared|plus|of which|at a)\b|[和与及]"),
    re.compile(r"\b(?:where|when|which|because|so|after|before|despite)\b"),
    re.compile(r"\b(?:out )?of (?=(?:an?|the) )"),
    re.compile(r"[(（]|(?<=[)）])|\b(?=(?:to|from|up|down)\b)"),
]
_CLAUSE_BREAK = re.compile(f"{_BREAKS[0].pattern}|{_BREAKS[1].pattern}")
_ASIDE = re.compile(f"{_CLAUSE_BREAK.pattern}|[,，]")
_FILLER = r"(?:[\s*(（:：]|\b(?:an?|the|just|only|some|further|net|another)\b|了)*$"
_HEDGES: dict[Hedge, str] = {
    "about": r"\b(?:about|around|approx(?:imately|\.)?|roughly|circa|close to)|[~≈]|大?约|接?近",
    "over": r"\b(?:more than|over|above|at least|exceed\w*|upwards of|topped)|>|超过?|逾|至少|突破",
    "under": r"\b(?:nearly|almost|less than|fewer than|under|below|shy of)|<|不[到足]|将近",
}
_HEDGE = re.compile(
    f"(?:{'|'.join(f'(?P<{name}>{said})' for name, said in _HEDGES.items())}){_FILLER}", re.I
)
_FROM = re.compile(
    r"(?:\b(?:from|versus|vs\.?|against|than|compared (?:with|to)|instead of)|[从由较比](?!例))"
    rf"(?:[^,，;；]{{0,12}}(?:的|['’]s)| an? [a-z ]{{1,20}} of)?{_FILLER}",
    re.IGNORECASE,
)
_TO = re.compile(rf"(?:\b(?:to|at|reach\w*)|[至到]){_FILLER}", re.IGNORECASE)
_BY = re.compile(rf"\bby{_FILLER}", re.IGNORECASE)
_SIZE_OF = re.compile(rf"(?:\s+\w+ly)?(?:\s+(?:by|of))?(?:幅?[达为]|约)?{_FILLER}", re.IGNORECASE)
# After a noun: "growth over the year stood at 5%". "Rising costs reached 5" has none.
_STANDS_AT = re.compile(
    r"(?<!ed)(?<!ing)(?: (?:in|of|over|from|on|since|for|against)(?: (?!and |which |that )\S+)+?)?"
    rf" (?:reached|reaches|st(?:ood|ands) at|(?:came|comes|amount(?:ed|s)) to){_FILLER}",
    re.IGNORECASE,
)
_NEXT_WORDS = re.compile(
    r"[\s*]*(?!(?:and|but|in|as|is|was|to|(?:up|down) (?:from|on|by))\b)"
    r"(?:的\w\w|[a-z-]+(?: [a-z-]+)?)"
)
_THAN = re.compile(
    r"(?:\b(?:than|compared \w+|ahead of|behind|above|below|out(?:sold|paced|performed)|led|beat"
    r"|trailed|lagged|exceeded)\b|[比较]|[高低]于)(.*)"
)
_SINCE = re.compile(r"(?i)\b(?:since|from|between|than|compared|against|versus|vs|on)\b|[比较自从]")
_EXISTING = re.compile(r"(?i)\b(?:current(?:ly)?|existing)\b|现[价行]")
_NEW = re.compile(r"(?i)\b(?:new|revised|proposed)\b|新价|调整后")
_TIMES_A_YEAR = {"week|周": 52, "month|月": 12, "quarter|季": 4, "year|annu|年": 1}
_PER = re.compile(
    r"(?: \w+)?(?: (?:an?|per|each|every) | ?/ ?)(?:week|month|quarter|year|annum|[周月年])"
    r"(?! (?:ago|earlier|before|later))"
    r"| (?:weekly|monthly|quarterly|yearly|annually)"
)
_PER_BEFORE = re.compile(
    r"(?:每(?:个?月|[周季年])|(?i:\b(?:weekly|monthly|quarterly|yearly|annual)\b))(?=[^，,]*$)"
)


@dataclass(frozen=True)
class Phrase:
    """The words that are nearer to a figure than to any other, and what they say of it."""

    text: str = ""
    periods: tuple[Period, ...] = ()
    role: Role = ""
    """In "rose by 2, from 5 to 7"."""
    direction: int = 0
    """1 for a rise, -1 for a fall."""
    compared: int = 0
    """1 for "more than", -1 for "less than"."""
    than: Terms = frozenset()
    """What it is compared with."""
    noun: Terms = frozenset()
    """That which follows it, as in "a 5% price rise"."""
    hedge: Hedge = ""
    per_year: int = 0
    """12 for an amount "a month"."""
    opening: tuple[Period, ...] = ()
    """Those of its periods that stand before it and are compared with nothing: "In May it rose"."""

    @property
    def baselines(self) -> tuple[Period, ...]:
        """Those that the sentence compares with."""
        return tuple(x for x in self.periods if self.looks_back and x not in self.opening)

    @property
    def looks_back(self) -> bool:
        return self.role in ("from", "by") or bool(self.compared)


def phrases_of(text: str, found: Mentions) -> list[Phrase]:
    phrases: list[Phrase] = []
    for mention, (start, end) in zip(found.figures, _regions(found), strict=True):
        phrase = _phrase(text, found, mention, start, end, *phrases[-1:])
        if phrases and _NEW.search(phrase.text) and _EXISTING.search(phrases[-1].text):
            phrases[-1] = replace(phrases[-1], role="from")
        phrases.append(phrase)
    return phrases


def _regions(found: Mentions) -> list[tuple[int, int]]:
    """With no break between two figures, both own what lies between."""
    starts, ends = [0], list[int]()
    for one, other in pairwise(found.figures):
        breaks = (pattern.search(found.words, one.end, other.start) for pattern in _BREAKS)
        cut = next(filter(None, breaks), None)
        ends.append(cut.start() if cut else other.start)
        starts.append(cut.start() if cut else one.end)
    # The first and the last reach no further than their own clauses.
    first, last = found.figures[0], found.figures[-1]
    opening = [*_CLAUSE_BREAK.finditer(found.words, 0, first.start)][-1:]
    if opening and label_terms(found.words[opening[0].end() : first.start]):
        starts[0] = opening[0].end()
    has_a_subject = label_terms(found.words[starts[-1] : last.start])
    closing = (_ASIDE if has_a_subject else _CLAUSE_BREAK).search(found.words, last.end)
    return list(zip(starts, [*ends, closing.start() if closing else len(found.words)], strict=True))


def _phrase(
    text: str, found: Mentions, mention: Mention, start: int, end: int, last: Phrase | None = None
) -> Phrase:
    own = found.words[start:end]
    before, after = found.words[start : mention.start], found.words[mention.end : end]
    hedge, before = _hedge(before, text[mention.start + 1 : mention.end + 1])
    direction, is_its_size = _direction(before, after)
    if last and not direction and not label_terms(own) - label_terms(last.text):
        direction = last.direction  # "rose by 5%, to 7"
    changes = bool(direction or (last and last.role == "from"))
    than = _THAN.search(own)
    per = _PER.match(text, mention.end, end) or _PER_BEFORE.search(before)
    times = (n for said, n in _TIMES_A_YEAR.items() if per and re.search(said, per[0].lower()))
    role = _role(before, after, changes=changes, is_its_size=is_its_size)
    # In "1,620 at June 30", the date is a claim of its own and the figure's period too.
    dating = next((x for x in found.dates if x.start == end and not mention.days), None)
    since = _SINCE.search(found.words, start, mention.start)
    if role == "to" and last and last.role == "by":
        direction = 0  # If "rose" is wrong, it is the change before this that is.
    if mention.days and last and found.periods_in(mention.start, mention.end) == last.periods:
        role = last.role if last.role == "from" else role
    return Phrase(
        text=own,
        periods=found.periods_in(start, dating.end if dating else end),
        role=role,
        direction=mention.sign or direction,
        compared=_compared(before, after),
        than=label_terms(than[1]) if than else frozenset(),
        noun=label_terms(_next_words(after)),
        hedge=hedge,
        per_year=next(times, 0),
        opening=found.periods_in(start, since.start() if since else mention.start)
        * (role != "from"),
    )


def _hedge(before: str, written: str) -> tuple[Hedge, str]:
    """And the words before it."""
    found = _HEDGE.search(before, max(len(before) - 40, 0))
    for hedge in _HEDGES:
        if found and found[hedge]:
            return hedge, before[: found.start()]
    return "over" if re.search("[多余+]", written) else "", before


def _direction(before: str, after: str) -> tuple[int, bool]:
    """That of the nearest word, and whether the figure is the size of that change."""
    signs = ((vocabulary.UP, 1), (vocabulary.DOWN, -1))
    said = sorted((m.end(), sign) for pattern, sign in signs for m in pattern.finditer(before))
    if len(said) > 1 and said[-1][1] != said[-2][1] and said[-1][0] - said[-2][0] < 14:
        return 0, False  # "increase/(decrease)"
    if said and any(x.match(before, said[-1][0]) for x in (_SIZE_OF, _STANDS_AT)):
        return said[-1][1], True
    for pattern, sign in signs:
        if pattern.search(_next_words(after)):  # "a 5% annual rise"
            return sign, True
    by = bool(_BY.search(before[-40:])) and "change" in operations(before)
    return said[-1][1] if said else 0, by


def _next_words(after: str) -> str:
    found = _NEXT_WORDS.match(after)
    return found[0] if found else ""


def _compared(before: str, after: str) -> int:
    for pattern, sign in ((vocabulary.MORE, 1), (vocabulary.LESS, -1)):
        last = [*pattern.finditer(before)][-1:]
        leads_up = last and (_SIZE_OF.match(before, last[0].end()) or _BY.search(before[-40:]))
        if leads_up or pattern.search(_next_words(after)):
            return sign
    return 0


def _role(before: str, after: str, *, changes: bool, is_its_size: bool) -> Role:
    if _FROM.search(before[-40:]):
        return "from"
    is_its_subject = is_its_size and _STANDS_AT.search(before[-20:])
    if changes and _TO.search(before[-40:]) and not is_its_subject:
        return "to"
    if is_its_size:
        return "by"
    compares = operations(before + after) & {"change", "comparison"}
    return (
        "from" if vocabulary.EARLIER.search(f"{before[-30:]} {after[:25]}") and not compares else ""
    )
