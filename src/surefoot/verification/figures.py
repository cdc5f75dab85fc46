"""A figure, with all that its text says of it. Drafts and sources are read alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from surefoot.text.dates import Period
from surefoot.text.numbers import Number
from surefoot.text.sentences import Sentence
from surefoot.verification import vocabulary
from surefoot.verification.mentions import Mention, Mentions, mentions_in
from surefoot.verification.phrases import Phrase, phrases_of
from surefoot.verification.terms import Terms, label_terms, operations, union
from surefoot.verification.vocabulary import Operation

EARLIER_SENTENCES = 3
NEIGHBOURS = 6

_NAMING = re.compile(r"[a-z] \d+(?:: | (?:is|was|are|were|costs?|has|had) )(?:about )?")
_OF_A_WHOLE = re.compile(r" (?:out )?of (?:(?:the|its|our|their|all) )?(?:\w+['’]s )?")
_LIST = re.compile(r",? and |[,、和与及]")
_WORD = re.compile(r"[^\W\d_一-鿿]+|[一-鿿]{1,2}|\S")
_RESTATES = re.compile(r"[\s,，(（]*(?:or\b|即)")


@dataclass(frozen=True, eq=False)
class Figure:
    text: str
    start: int
    """In the file's text."""
    context: str
    """Its whole sentence or row."""
    place: str
    mention: Mention
    phrase: Phrase
    scopes: tuple[Terms, ...]
    """The terms of its own phrase, and then of words further and further away."""
    near: int
    """How many of the scopes are in its sentence or row."""
    preceding: int
    """How many of those are its own or come before it."""
    operations: frozenset[Operation]
    periods: tuple[Period, ...] = ()
    """Those that its sentence says it is about."""
    periods_around: tuple[Period, ...] = ()
    """Those that it may be about, where the sentence does not say."""
    baselines: tuple[Period, ...] = ()
    """Those that its sentence compares with."""
    beside: tuple[float, ...] = ()
    """The amounts of the figures next to it."""
    alike_before: Terms = frozenset()
    """The terms of those before it in its sentence that have its unit and currency."""
    in_table: bool = False
    under_a_change: bool = False
    """Its sentence, its list or its heading speaks of one."""
    numbered: bool = False
    """It is in a numbered clause or item."""

    @property
    def number(self) -> Number:
        return self.mention.number

    @property
    def own_terms(self) -> Terms:
        """The nearest that it has: in "…, up 5%", those of the figure before."""
        return next(filter(None, self.scopes[: self.near]), frozenset[str]())

    @property
    def subject_terms(self) -> Terms:
        """In "North made 5 of the total of 9", the 9 does not go on about North."""
        return self.scopes[0] if "total" in self.operations else self.own_terms

    @property
    def near_terms(self) -> Terms:
        return union(self.scopes[: self.near])


class Around(NamedTuple):
    """What the sentences and headings before a figure add."""

    scopes: tuple[Terms, ...]
    periods: tuple[Period, ...]


def figures_in(sentence: Sentence, *, decimal_comma: bool) -> Iterator[Figure]:
    text = sentence.text
    found = mentions_in(text, decimal_comma=decimal_comma)
    if not found.figures:
        return
    phrases = phrases_of(text, found)
    terms = _terms(text, found, phrases)
    lead = mentions_in("")
    subject = text[: found.figures[0].start]
    is_apart = vocabulary.AMOUNT.search(subject) or "total" in operations(subject)
    if sentence.previous and not any(terms) and not is_apart:  # "It was 5" goes on from before.
        lead = mentions_in(sentence.previous.text)
        terms = [label_terms(lead.words)] * len(terms)
    opening, whole = label_terms(found.words[: found.figures[0].start]), label_terms(found.words)
    periods = _periods(text, found, phrases, lead.periods)
    wider = around(*_earlier(sentence), *sentence.headings)
    baselines = tuple(p for phrase in phrases for p in phrase.baselines)
    stated = tuple(period for period in found.periods if period not in baselines)

    listed = _listed_in_turn(text, found)
    said = operations(lead.words)
    for at, (mention, phrase) in enumerate(zip(found.figures, phrases, strict=True)):
        before, after = range(at - 1, -1, -1)[:NEIGHBOURS], range(at + 1, len(terms))[:NEIGHBOURS]
        preceding = (terms[at], *(terms[other] for other in before), opening)
        near = (*preceding, *(terms[other] for other in after), whole)
        if listed:
            others = union(item for item in listed if item is not listed[at]) - listed[at]
            near = (whole - others,) * len(near)
        # What is said of one figure holds for one that adds no words, and an average for all.
        carried = said if lead.words or not terms[at] else said & {"average"}
        said = operations(phrase.text) | carried
        # The first figure's words open a list, however long it is.
        alike = (x for x in (*before, *range(at)[:1]) if _form(found.figures[x]) == _form(mention))
        yield Figure(
            text=text[mention.start : mention.end],
            start=sentence.start + mention.start,
            context=text,
            place=sentence.place,
            mention=mention,
            phrase=phrase,
            scopes=(*near, *wider.scopes),
            near=len(near),
            preceding=len(preceding),
            operations=_with_implied(said, mention, phrase),
            periods=periods[at],
            periods_around=(*stated, *wider.periods),
            baselines=baselines,
            under_a_change=any("change" in operations(x) for x in (text, *_opening(sentence))),
            numbered=sentence.numbered,
            beside=tuple(abs(found.figures[other].number.amount) for other in (*before, *after)),
            alike_before=union(terms[other] for other in alike),
        )


@lru_cache(1024)
def around(*texts: str) -> Around:
    found = [mentions_in(text) for text in texts]
    periods = [period for each in found for period in each.periods]
    if len(years := {period.year for period in periods} - {0}) == 1:
        periods = [period.within(Period(*years)) for period in periods]
    return Around(tuple(label_terms(x.words) for x in found), tuple(dict.fromkeys(periods)))


def _form(mention: Mention) -> tuple[object, ...]:
    return mention.number.unit, mention.number.currency, mention.measure, bool(mention.days)


def _terms(text: str, found: Mentions, phrases: Sequence[Phrase]) -> list[Terms]:
    """In "the fee for berth 57 is $900", the 57 is a part of the fee's label.

    In "184 of the 460 racks", both count racks.
    """
    terms = [label_terms(phrase.text) for phrase in phrases]
    for at, (one, other) in enumerate(pairwise(found.figures)):
        name = text[one.start : one.end]
        if name.isdecimal() and _NAMING.fullmatch(text, max(one.start - 2, 0), other.start):
            terms[at + 1] |= terms[at] | {name}
        if _OF_A_WHOLE.fullmatch(text, one.end, other.start):
            terms[at] |= label_terms(
                "".join(_WORD.findall(found.words, other.end, other.end + 30)[:1])
            )
    return terms


def _listed_in_turn(text: str, found: Mentions) -> list[Terms]:
    """As in "North and South made 5 and 6, respectively": what each figure alone is about."""
    if len(found.figures) > 1 and vocabulary.RESPECTIVELY.search(text):
        for side in (found.words[: found.figures[0].start], found.words[found.figures[-1].end :]):
            items = [item.strip() for item in _LIST.split(side) if label_terms(item)]
            if len(items) == len(found.figures):
                # The first item ends the words before it, and the last starts those after.
                first, last = _WORD.findall(items[0])[-1], _WORD.findall(items[-1])[0]
                return [*map(label_terms, [first, *items[1:-1], last])]
    return []


def _with_implied(
    said: frozenset[Operation], mention: Mention, phrase: Phrase
) -> frozenset[Operation]:
    """A signed figure is a change, and a percentage of which nothing else is said is a share."""
    if phrase.direction:
        return frozenset([*said, "change"])
    is_share = mention.number.unit == "percent" and not said & {"change", "comparison"}
    return frozenset([*said, "share"]) if is_share else said


def _opening(sentence: Sentence) -> list[str]:
    lead = [x for x in _earlier(sentence) if x.rstrip("*").endswith((":", "："))]
    return [*lead, *sentence.headings[:1]]


def _earlier(sentence: Sentence) -> Iterator[str]:
    before = sentence.previous
    for _ in range(EARLIER_SENTENCES):
        if before:
            yield before.text
            before = before.previous


def _periods(
    text: str, found: Mentions, phrases: Sequence[Phrase], standing: tuple[Period, ...]
) -> list[tuple[Period, ...]]:
    """Each figure's. A period holds for the figures after it, unless it is compared with."""
    if vocabulary.RESPECTIVELY.search(text) and len(named := found.periods) > 1:
        return _in_turn(found.figures, named)
    each: list[tuple[Period, ...]] = []
    for at, phrase in enumerate(phrases):
        own = phrase.periods
        if following := phrases[at + 1 : at + 2]:  # "$5, or 3% of sales, in 2024"
            own = own or (following[0].periods if _RESTATES.match(following[0].text) else ())
        if len(years := {period.year for period in standing}) == 1:
            own = tuple(period.within(Period(*years)) for period in own)
        is_apart = phrase.role == "from" or vocabulary.CURRENT.search(phrase.text)
        spans_more = (
            at > 0 and not found.figures[at - 1].days and "total" in operations(phrase.text)
        )
        each.append(own or (() if is_apart or spans_more else standing))
        standing = (phrase.opening if phrase.looks_back else each[-1]) or standing
    return each


def _in_turn(mentions: Sequence[Mention], named: tuple[Period, ...]) -> list[tuple[Period, ...]]:
    """As in "5 and 6 in 2019 and 2018, respectively"."""
    numbers = [mention for mention in mentions if not mention.days]
    if len(numbers) % len(named):
        return [named] * len(mentions)
    turn = {mention: named[order % len(named)] for order, mention in enumerate(numbers)}
    return [(turn[mention],) if mention in turn else () for mention in mentions]
