"""Why a claim is unsupported, for the writer who is to mend it and for the reader."""

from typing import NamedTuple

from surefoot.text.language import is_chinese
from surefoot.verification.facts import Fact
from surefoot.verification.figures import Figure
from surefoot.verification.matching import goes_the_other_way, has_size
from surefoot.verification.tracing import Trace

MAX_LABEL_CHARS = 160


class _Wording(NamedTuple):
    nowhere: str
    no_date: str
    rise: str
    fall: str
    instead: str
    elsewhere: str
    no_quotation: str
    no_clause: str


_ENGLISH = _Wording(
    nowhere="The sources do not state it, and it does not follow from them.",
    no_date="The sources do not give this date for it.",
    rise="The sources show a rise: {source}.",
    fall="The sources show a fall: {source}.",
    instead="The sources give {shown} for “{about}” ({source}).",
    elsewhere="They have this number only for “{about}” ({source}).",
    no_quotation="No source has these words.",
    no_clause="No source has this clause.",
)
_CHINESE = _Wording(
    nowhere="材料中没有这个数，也无法由材料算出。",
    no_date="材料中这件事不是这个日期。",
    rise="材料显示的是上升：{source}。",
    fall="材料显示的是下降：{source}。",
    instead="材料中“{about}”为 {shown}（{source}）。",
    elsewhere="这个数在材料中属于“{about}”（{source}）。",
    no_quotation="材料中没有这段话。",
    no_clause="材料中没有这一条款。",
)


def of_figure(figure: Figure, trace: Trace) -> str:
    wording = _wording(figure.context)
    for fact in filter(None, [trace.instead, trace.elsewhere]):
        if has_size(figure, fact) and goes_the_other_way(figure, fact):
            return _filled(wording.rise if fact.direction > 0 else wording.fall, fact)
    opening = wording.no_date if figure.mention.days else wording.nowhere
    if trace.instead and not figure.mention.days and not has_size(figure, trace.instead):
        opening = _filled(wording.instead, trace.instead)
    elif trace.instead and figure.mention.days:
        opening += f" “{_short(trace.instead.about)}” ({trace.instead.source})"
    return (
        f"{opening} {_filled(wording.elsewhere, trace.elsewhere)}" if trace.elsewhere else opening
    )


def of_quotation(context: str, *, is_clause: bool) -> str:
    return _wording(context).no_clause if is_clause else _wording(context).no_quotation


def _wording(context: str) -> _Wording:
    return _CHINESE if is_chinese(context) else _ENGLISH


def _filled(template: str, fact: Fact) -> str:
    return template.format(shown=fact.shown, about=_short(fact.about), source=fact.source)


def _short(label: str) -> str:
    return label if len(label) <= MAX_LABEL_CHARS else f"{label[:MAX_LABEL_CHARS].rstrip()}…"
