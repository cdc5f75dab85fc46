import re
import unicodedata
from random import Random
from textwrap import dedent

import pytest

from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.page.text import page_text

LETTER, SIZE, PITCH = 5, 10, 12


@pytest.fixture
def shapes():
    """The words and rules of a page that is drawn in text, in no order. ─, │ and ┼ are rules."""

    def shapes(drawing):
        words, rules, top = [], [], 0
        for line in dedent(drawing).strip("\n").splitlines():
            is_rule = "─" in line
            for found in re.finditer("[─┼]+" if is_rule else r"│|[^\s│]+", line):
                left, right = (width(line[:at]) for at in found.span())
                if is_rule:
                    rules.append(Rule(left, top - 1, right, top - 1))
                elif found[0] == "│":
                    rules.append(Rule(left + 2, top - 1, left + 2, top + PITCH - 1))
                else:
                    words.append(Word(found[0], left, top, right, top + SIZE))
            top += 0 if is_rule else PITCH
        Random(0).shuffle(words)
        return words, rules

    return shapes


@pytest.fixture
def lines(shapes):
    """What is read from such a page."""
    return lambda drawing: page_text(*shapes(drawing)).splitlines()


def width(text):
    return sum(LETTER * (1 + (unicodedata.east_asian_width(each) in "WF")) for each in text)
