"""What a piece of text says of its own place: a figure, a list item, the rest of a sentence."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

_HAN = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_HEBREW_AND_ARABIC = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NUMERALS = r"\d一二三四五六七八九十百千零〇壹贰貳叁參叄肆伍陆陸柒捌玖拾佰"
_STEMS = "甲乙丙丁戊己庚辛壬癸"
_ENCLOSED = "①-⒛⓫-⓾❶-➓㈠-㈩㊀-㊉㉑-㉟"
_BULLETS = "•◦▪▫■□●○◆◇►▶➢➤‣⁃·∙\ue000-\uf8ff"

CHINESE = re.compile(f"[{_HAN}]")
RIGHT_TO_LEFT = re.compile(f"[{_HEBREW_AND_ARABIC}]")
LEFT_TO_RIGHT = re.compile(rf"[^\W\d_{_HEBREW_AND_ARABIC}]")
FIGURE = re.compile(r"[-−–+±<>≤≥~(\[$€£¥￥ ]*\.?\d[-−–\d.,/:%‰$€£*†‡()\[\] ]*(?:\^\S+)?|[-−–—]+")
HEADING_FIGURE = re.compile(
    r"(?:19|20)\d\d(?:[-–/]\d{2,4})?(?:\^\S+|\*)?|\(\d{1,2}\)|\(?[$£€]?0{3}\)?"
)
"""A year, a column's number, or its unit."""
LABEL = re.compile(r":(?: |$)|：")
MARKER = re.compile(
    rf"[{_BULLETS}{_ENCLOSED}]|o(?= [A-Z]|$)"
    r"|(?:[-–*]|\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)])(?= |$)"
    rf"|第[{_NUMERALS}]+[章节節条條]|[（(]?[{_NUMERALS}]+[、）．]|\d{{1,2}}\.(?=[^\x00-\xff])"
    rf"|[（(]?(?!\d)(?:[{_NUMERALS}]+|[{_STEMS}Ⅰ-ⅻ])[、）．.)](?![{_STEMS}])"
)
"""What a list item starts with."""
ITEM_NUMBER = re.compile(r"[\[(]?\d{1,3}(?:\.\d+)*[.)\]]?|\W{1,3}|\^\S+|[a-z]")
"""What may be such a mark, if it stands alone before a text."""
CAPTION = re.compile(
    r"(?i)(?:table|figure|chart|exhibit) [A-Z]{0,3}[-.]?\d|(?:source|note)s? ?:|[表图] ?\d"
)
"""What a line above or below a table starts with."""

_AMOUNT = re.compile(r"[-−]?\d{1,3}(?:,\d{3})+\.\d\d")
_SENTENCE_END = re.compile(r"[.!?:。！？：；][\"'”’)）]?(?:\^\S+)?$")
_OPEN_ENDS = (
    *",&，、\xad",
    *(f" {word}" for word in ("a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on")),
    *(f" {word}" for word in ("or", "per", "the", "to", "with")),
)


def is_amount(text: str) -> bool:
    """A figure that is no heading."""
    return bool(FIGURE.fullmatch(text)) and not HEADING_FIGURE.fullmatch(text)


def is_wordy(text: str) -> bool:
    """As a line of prose is, and most cells are not."""
    if text.count(" ") >= 3:
        return len(text) >= 18 and not FIGURE.fullmatch(text)
    return len(text) >= 28 or (len(text) >= 10 and len(CHINESE.findall(text)) >= 9)


def runs_on(above: str, below: str) -> bool:
    """Whether the words alone show that one line carries on in the next."""
    is_broken = above[-1] in "-‐/" and above[-2:-1].isalnum()
    is_open = is_broken or below.lstrip('~(“"')[:1].islower() or above.endswith(_OPEN_ENDS)
    return is_open and not MARKER.match(below)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-10:]))


def has_no_capitals(text: str) -> bool:
    """In such a script, nothing shows where a sentence starts."""
    return not text.isascii() and bool(CHINESE.search(text) or RIGHT_TO_LEFT.search(text))


def is_broken_amount(above: str, below: str) -> bool:
    """A narrow cell wraps 4,755,785.11 at any digit."""
    return "," in above and not _AMOUNT.fullmatch(above) and bool(_AMOUNT.fullmatch(above + below))


def spaced(texts: Iterable[str]) -> str:
    """With blanks between, but for Chinese that is spaced out a character at a time."""
    pieces: list[str] = []
    for before, text in pairwise(["", *texts]):
        is_chinese = CHINESE.match(text) and CHINESE.match(before[-1:])
        is_one = is_chinese and not all(len(each) > 1 for each in (before, text))
        pieces.append(text if is_one or not before else f" {text}")
    return "".join(pieces)


def reads_leftwards(text: str) -> bool:
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return False
    return len(RIGHT_TO_LEFT.findall(text)) >= len(LEFT_TO_RIGHT.findall(text))


def in_logical_order(texts: list[str]) -> list[str]:
    """Words as they stand from left to right, in the order in which they are read."""
    own, foreign = LEFT_TO_RIGHT, RIGHT_TO_LEFT
    if reads_leftwards("".join(texts)):
        own, foreign, texts = foreign, own, texts[::-1]
    ordered: list[str] = []
    for _, group in groupby(texts, lambda text: bool(own.search(text))):
        run = list(group)
        if quoted := [at for at, text in enumerate(run) if foreign.search(text)]:
            first, end = quoted[0], quoted[-1] + 1
            run[first:end] = reversed(run[first:end])
        ordered += run
    return ordered
