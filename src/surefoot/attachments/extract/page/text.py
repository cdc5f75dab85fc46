"""A page's text, in reading order."""

import re
from collections.abc import Iterator, Sequence

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.finding import tables_and_prose, with_grids
from surefoot.attachments.extract.page.gutters import flows
from surefoot.attachments.extract.page.hyphens import mended, unwrapped
from surefoot.attachments.extract.page.lines import lines_of, phrases_of
from surefoot.attachments.extract.page.paragraphs import paragraphs
from surefoot.attachments.extract.page.rules import Ruling, ruling_of
from surefoot.attachments.extract.page.shapes import Line, Rule, Word

_TYPED_RULE = re.compile(r"[-=_─━═+ ]{8,}")


def page_text(words: Sequence[Word], rules: Sequence[Rule] = ()) -> str:
    lines = lines_of(word for word in words if word.text.strip() and word.bottom > word.top)
    typed = [line for line in lines if _is_typed_rule(line)]
    if typed:
        lines = [line for line in lines if not _is_typed_rule(line)]
        rules = [*rules, *(Rule(w.left, w.middle, w.right, w.middle) for l in typed for w in l)]
    ruling = ruling_of(rules)
    lines = [phrases_of(line, ruling.uprights) for line in lines]
    if wording.reads_leftwards("".join(phrase.text for line in lines for phrase in line)):
        # In a mirror, such a page is laid out like any other.
        lines = [[p._replace(left=-p.right, right=-p.left) for p in line[::-1]] for line in lines]
        ruling = ruling_of(rule._replace(left=-rule.right, right=-rule.left) for rule in rules)
    return mended("\n".join(_blocks(with_grids(lines, ruling), ruling)))


def _is_typed_rule(line: Line) -> bool:
    return (
        line[0].text[0] in "-=_─━═+"
        and bool(_TYPED_RULE.fullmatch(" ".join(w.text for w in line)))
        and len(line[0].text) > 3
    )


def _blocks(lines: list[Line], ruling: Ruling) -> list[str]:
    """Tables and paragraphs. One of these may run on from the foot of a column to the next."""
    blocks: list[str] = []
    is_open = False
    for flow in flows(lines, ruling.levels):
        for part in filter(None, tables_and_prose(flow, ruling)):
            if isinstance(part, str):
                blocks.append(f"\n{part}\n")
                is_open = False
                continue
            first, *rest = paragraphs(part)
            if is_open and first[0].islower() and wording.runs_on(blocks[-1], first):
                first = unwrapped([blocks.pop(), first])
            blocks += [first, *rest]
            is_open = wording.is_wordy(blocks[-1]) and not wording.SENTENCE_END.search(blocks[-1])
    return blocks
