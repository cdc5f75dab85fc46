"""How a text numbers its clauses, and how it cites them."""

import re

from surefoot.text.numerals import numeral_value
from surefoot.text.words import any_word

CLAUSE = re.compile(
    r"(?:\b(?:sub-?)?(?P<kind>clause|section|article|art\.|paragraph|rule|schedule|annex|appendix)"
    r"(?P<plural>s)?|§)"
    r" ?(?P<number>\d+(?:\.\d+)*|(?-i:[IVX]+|[A-H])\b)(?P<item>(?: ?\(\w{1,3}\))*)"
    r"(?(plural)(?P<more>(?:(?:,? and |,? or | to |, |[–-])\d+(?:\.\d+)*(?![\d,]\d|%)){1,20})?)"
    r"|第 ?(?P<chinese>\d+(?:\.\d+)*|[零〇一二三四五六七八九十百]+) ?(?P<unit>[条章款])",
    re.IGNORECASE,
)
NUMBERED_LINE = re.compile(
    r"^[ \t#*>-]*(\d+(?:\.\d+)*|[一二三四五六七八九十]+(?=、))(?![\d,%])", re.MULTILINE
)
CORRECTS = any_word(
    """correction errat(?:um|a) (?:corrected|revised|amended|restated)_to should_read
    should_have_(?:been|read)""",
    "更正 订正 勘误 应为 修正为",
)
"""What follows takes the place of a figure that was wrong."""
OVERRIDES = any_word(
    r"""notwithstanding overrid\w+ supersed\w+ shall_prevail takes?_precedence no_longer_appl\w+
    (?:is|are|be)_(?:hereby_)?(?:amended|corrected|restated)""",
    "优先于 改为 变更为 调整为 作废",
)
"""What follows takes the place of another passage, perhaps only in some cases."""
_CHANGES_A_CLAUSE = any_word(
    r"""amend\w* replac\w+ prevail\w* despite regardless in_(?:place|lieu)_of instead_of
    not_appl\w+ (?:is|are)_(?:hereby_)?(?:deleted|waived|revoked)""",
    "尽管 不论 不受 不适用 为准 取代 替代 修改",
)


def changes_something(sentence: str) -> bool:
    """Everyday words, such as "despite", count only beside the name of a clause."""
    if CORRECTS.search(sentence) or OVERRIDES.search(sentence):
        return True
    return bool(CLAUSE.search(sentence) and _CHANGES_A_CLAUSE.search(sentence))


def cited_number(cited: re.Match[str]) -> str:
    """In digits, from a match of `CLAUSE`. Schedules are numbered apart from clauses."""
    number = in_digits(cited["number"] or cited["chinese"])
    kind = (cited["kind"] or "").lower()
    return f"{kind} {number}" if kind in ("schedule", "annex", "appendix") else number


def in_digits(number: str) -> str:
    return number if number.isascii() or number[0].isdecimal() else f"{numeral_value(number):.0f}"
