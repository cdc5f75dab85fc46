"""A hyphen at the end of a line may be real. It stays, unless the word is plainly broken."""

import re
from collections.abc import Iterable
from itertools import pairwise

from surefoot.attachments.extract.page.wording import CHINESE, is_broken_amount

_BREAK = "\0"  # Follows each hyphen in doubt, until the whole page is there to judge it by.
_BROKEN = re.compile(rf"(?<![^\W\d_])([^\W\d_]*)-{_BREAK}([^\W\d_]*)")
_WORD = re.compile(r"[^\W\d_]+")

# Syllables that are no words, and that English does not set off with a hyphen.
_HEAD = re.compile(
    r"ac|ad|af|ap|com|con|dis|em|en|es|im|ob|oc|op|suc|sug|sup|sur|manu|equip|gov|govern"
)
_TAIL = re.compile(
    r"(?:[a-z]?(?:ing|ed|er|est)|[a-z]?[aiu]?[ts]ion(?:al)?|ment(?:al)?|[a-z]?[ae]n(?:ce|cy|t)"
    r"|[a-z]?i(?:ty|ties|ve|cal|zed?|ble|ous|al)|[a-z]?ous|[a-z]?(?:ary|ory)|ture|dure|[bp]le"
    r"|t[ao]l|[mnr]al|tor|tic|ness|ful|ly|ty|ties|ry|ries|cy|cies|ated?|ung(?:en)?|keit|lich)"
    r"(?:s|ly)?"
)
_WORDS_LIKE_TAILS = frozenset(
    "bed best dive fed five give king led live nest per red rent rest ring sent sized size "  # noqa: SIM905
    "test vary want west wing cent city dial fence hive vent tent".split()
)


def unwrapped(lines: Iterable[str]) -> str:
    """The lines of one paragraph or cell. The page must then be `mended`."""
    pieces: list[str] = []
    for above, line in pairwise(["", *lines]):
        if above.endswith("\xad"):
            pieces[-1] = above[:-1]
        elif re.fullmatch(r"\w[-‐]", above[-2:]) and not re.match(r"(and|or|und|oder) ", line):
            pieces[-1] = f"{above[:-1]}-{_BREAK}"
        elif above and _is_at_blank(above, line):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def _is_at_blank(above: str, below: str) -> bool:
    if CHINESE.match(below) and CHINESE.match(above[-1]):
        return False
    return not (re.fullmatch(r"\S[/–—]", above[-2:]) or is_broken_amount(above, below))


def mended(page: str) -> str:
    if _BREAK not in page:
        return page
    words = set(_WORD.findall(_BROKEN.sub(" ", page).lower()))
    stems = {word[:-cut] for word in words for cut in (1, 2, 3)} | words

    def mend(found: re.Match[str]) -> str:
        head, tail = found.groups()
        whole = (head + tail).lower()
        is_broken = (
            len(head) > 1 and len(tail) > 1 and head[1:].islower() and tail.islower()
        ) and (
            whole in words
            or (len(tail) > 4 and whole[:-2] in stems)
            or _HEAD.fullmatch(head.lower())
            or (_TAIL.fullmatch(tail) and tail.removesuffix("s") not in _WORDS_LIKE_TAILS)
        )
        return head + tail if is_broken else f"{head}-{tail}"

    return _BROKEN.sub(mend, page).replace(_BREAK, "")
