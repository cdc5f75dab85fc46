"""A page's text, in reading order."""

import re
from collections.abc import Sequence

from surefoot.attachments.extract.page import wording
from surefoot.attachments.extract.page.gutters import flows
from surefoot.attachments.extract.page.hyphens import mended, unwrapped
from surefoot.attachments.extract.page.lines import in_phrases, lines_of
from surefoot.attachments.extract.page.paragraphs import paragraphs
from surefoot.attachments.extract.page.rules import Ruling, ruling_of
from surefoot.attachments.extract.page.shapes import Line, Rule, Word
from surefoot.attachments.extract.page.tables.ruled import with_ruled_tables
from surefoot.attachments.extract.page.tables.sequels import Sequels
from surefoot.attachments.extract.page.tables.unruled import tables_and_prose

_TYPED_RULE = re.compile(r"[-=─━═][-=─━═+]{3,}")


def page_text(
    words: Sequence[Word], rules: Sequence[Rule] = (), sequels: Sequels | None = None
) -> str:
    """A line for each paragraph and each row of a table, with a blank line around a table.

    The pages of a file share their `sequels`.
    """
    sequels = sequels or Sequels()
    lines, typed = _without_typed_rules(lines_of(filter(None, map(_sound, words))))
    sequels.turn_to(lines)
    rules = [*rules, *typed]
    ruling = ruling_of(rules)
    lines = in_phrases(lines, ruling.uprights, sequels.headings())
    if wording.reads_leftwards("".join(phrase.text for line in lines for phrase in line)):
        # In a mirror, such a page is laid out like any other.
        lines = [[p._replace(left=-p.right, right=-p.left) for p in line[::-1]] for line in lines]
        ruling = ruling_of(rule._replace(left=-rule.right, right=-rule.left) for rule in rules)
    blocks = _blocks(with_ruled_tables(lines, ruling, sequels), ruling, sequels)
    return mended("\n".join(blocks).replace("\n\n\n", "\n\n").strip("\n"))


def _sound(word: Word) -> Word | None:
    """With some text, and some height to measure by."""
    text, left, top, right, bottom = word
    if text and text == text.strip() and bottom - top >= 0.1 and right >= left:
        return word
    text = text.strip()
    return Word(text, left, top, max(left, right), max(top + 0.1, bottom)) if text else None


def _without_typed_rules(lines: list[Line]) -> tuple[list[Line], list[Rule]]:
    """A typewritten table is ruled with lines of dashes."""
    kept: list[Line] = []
    rules: list[Rule] = []
    for line in lines:
        if all(_TYPED_RULE.fullmatch(word.text) for word in line):
            rules += (Rule(word.left, word.middle, word.right, word.middle) for word in line)
        else:
            kept.append(line)
    return kept, rules


def _blocks(lines: list[Line], ruling: Ruling, sequels: Sequels) -> list[str]:
    """Tables and paragraphs. One of these may run on from the foot of a column to the next."""
    blocks: list[str] = []
    is_open = False
    for flow in flows(lines, ruling.levels):
        for part in filter(None, tables_and_prose(flow, ruling, sequels)):
            if isinstance(part, str):
                blocks.append(f"\n{_with_bars(part)}\n")
                is_open = False
                continue
            first, *rest = paragraphs(part)
            if is_open and first[0].islower() and wording.runs_on(blocks[-1], first):
                first = unwrapped([blocks.pop(), first])
            blocks += [first, *rest]
            is_open = wording.is_wordy(part[-1][-1].text) and not wording.ends_sentence(blocks[-1])
    return blocks


def _with_bars(table: str) -> str:
    """A row that holds only a label keeps one, so that it is seen to be in the table."""
    return re.sub(r"(?m)(?<=\n)[^|\n]+(?=\n)", r"\g<0> |", table)
