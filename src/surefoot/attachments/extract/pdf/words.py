"""Joins spans that touch into words, with what is raised, lowered or struck in them marked."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from surefoot.attachments import marks
from surefoot.attachments.extract.office import symbols
from surefoot.attachments.extract.page.shapes import Word
from surefoot.attachments.extract.page.wording import reads_leftwards
from surefoot.attachments.extract.pdf import right_to_left
from surefoot.attachments.extract.pdf.frames import Box, Frame
from surefoot.attachments.extract.pdf.spans import FILLER, Span

# Each is a share of the font's size.
ASCENT, DESCENT = 0.8, 0.2
NARROWEST_BLANK = 0.15
WIDEST_IN_PHRASE = 0.65

# Fonts map glyphs back to radicals (⼈ for 人) and ligatures (ﬁ), which no one would search for.
_LOOKALIKE = re.compile(r"[\u2f00-\u2fdf\ufb00-\ufb06\ufb50-\ufdff\ufe70-\ufefc]")


def words_of(
    spans: Sequence[Span], frame: Frame, rules: Sequence[Box] = (), in_phrases: bool = False
) -> list[Word]:
    """`in_phrases` keeps words together that the page's layout could not put in order."""
    walls = [rule for rule in rules if rule.bottom - rule.top > rule.right - rule.left]

    def is_walled(last: Span, span: Span) -> bool:
        left, right = last.right - frame.left - 1, span.left - frame.left + 1
        y = span.setting.baseline - frame.top - span.setting.size / 3
        return any(left < w.left and w.right < right and w.top < y < w.bottom for w in walls)

    page = "".join(span.text for span in spans)
    has_reversed = bool(right_to_left.LETTER.search(page))
    is_reversed = reads_leftwards(page)
    is_plain = page.isascii()
    words: list[Word] = []
    for group, main in _groups(spans, in_phrases or has_reversed, is_walled):
        if len(group) == 1 and not main.is_struck and not has_reversed:
            text = main.text
        else:
            text = _text(group, main, is_reversed)
        size, baseline = main.setting.size, main.setting.baseline - frame.top
        left, right = group[0].left - frame.left, group[-1].right - frame.left
        top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
        words.append(Word(text if is_plain else _plain(text), left, top, max(left, right), bottom))
    return words


def _groups(
    spans: Sequence[Span], in_phrases: bool, is_walled: Callable[[Span, Span], bool]
) -> Iterator[tuple[list[Span], Span]]:
    """Each with its main span, which the others are raised or lowered from."""
    if not spans:
        return
    group, main = [spans[0]], spans[0]
    for span in spans[1:]:
        last = group[-1]
        if span.follows_blank and span.setting is main.setting:  # the next word, most often
            could_join = in_phrases or span.is_struck
        else:
            could_join = True
        if could_join and _joins(main, last, span, in_phrases, is_walled):
            group.append(span)
            if span.setting.size > 1.1 * main.setting.size or _is_drop_cap(main, span):
                main = span
        else:
            yield group, main
            group, main = [span], span
    yield group, main


def _joins(
    main: Span, last: Span, span: Span, in_phrases: bool, is_walled: Callable[[Span, Span], bool]
) -> bool:
    size = max(main.setting.size, span.setting.size)
    gap = (span.left - last.right) / size
    distance = abs(span.setting.baseline - main.setting.baseline) / size
    if not -0.6 < gap < WIDEST_IN_PHRASE or distance > 0.75:
        return False
    if gap < -0.25 and span.text[0].isdigit() and last.text[-1].isdigit():  # one is over the other
        return False
    if min(main.setting.size, span.setting.size) < size / 7:
        return False
    if FILLER.match(span.text) or FILLER.match(last.text):
        return False
    if not _is_apart(last, span):
        return True
    if _shift(main, span):
        is_near = gap < 0.4 and span.setting.size < 0.9 * size and len(span.text) <= 6
    else:
        is_near = in_phrases or (last.is_struck and span.is_struck)
    return is_near and not is_walled(last, span)


def _is_apart(last: Span, span: Span) -> bool:
    size = max(last.setting.size, span.setting.size)
    return span.follows_blank or span.left - last.right > NARROWEST_BLANK * size


def _is_drop_cap(first: Span, span: Span) -> bool:
    is_capital = len(first.text) == 1 and first.text.isupper()
    return is_capital and span.setting.size < first.setting.size / 2


def _shift(main: Span, span: Span) -> int:
    """1 if it is raised, and -1 if it is lowered."""
    if right_to_left.LETTER.match(span.text):  # its vowel signs are placed one by one
        return 0
    size = main.setting.size
    rise = (main.setting.baseline - span.setting.baseline) / size
    least = 0.06 if span.setting.size < 0.9 * size else 0.15
    return 0 if abs(rise) < least or span.setting.size > 1.1 * size else 1 if rise > 0 else -1


def _text(group: list[Span], main: Span, is_reversed: bool) -> str:
    """The blank between two parts belongs to neither."""
    parts: list[tuple[int, bool, str]] = []
    last = None
    for (shift, is_struck), alike in groupby(group, lambda s: (_shift(main, s), s.is_struck)):
        text = ""
        for span in alike:
            text += f" {span.text}" if last and _is_apart(last, span) else span.text
            last = span
        parts.append((shift, is_struck, text))
    marked = ""
    for at, (shift, is_struck, text) in enumerate(parts):
        after = parts[at + 1][2] if at + 1 < len(parts) else ""
        if shift:
            text = marks.raised(text, after) if shift > 0 else marks.lowered(text, marked, after)
        marked += marks.struck(text) if is_struck else text
    return right_to_left.as_read(marked.replace("~~~~", ""), is_reversed)


def _plain(text: str) -> str:
    if text.isascii():
        return text
    # PDFium counts a character beyond U+FFFF as two.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = symbols.shown(text, font="")
    return _LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
