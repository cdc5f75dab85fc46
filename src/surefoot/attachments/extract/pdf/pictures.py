"""What a page shows that is not text: a scan, a picture, or letters drawn as outlines."""

from collections.abc import Iterator
from itertools import pairwise, repeat

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.content import Content, Drawn, fill_colours, is_blank
from surefoot.attachments.extract.pdf.frames import overlap
from surefoot.attachments.extract.pdf.hidden import is_invisible
from surefoot.attachments.extract.pdf.sight import Sight

STAMP, HEADER = 30, 300
"""Characters. A scanner stamps its brand on a page, and a filing system adds a line or two."""
WHOLE, MOST, LARGE = 0.7, 0.3, 0.04
"""Shares of the page that pictures cover."""
MAX_SEGMENTS = 20_000
"""Of the paths that are searched for letters."""


def needs_ocr(page: pdfium.PdfPage, content: Content, characters: int) -> bool:
    if not characters:
        return bool(content.pictures or any(_contours(content)))
    if characters > HEADER or _has_been_recognised(content):
        return False
    if _covered(content) > WHOLE:
        texts = (text.handle for text in content.texts)
        return characters <= STAMP or Sight(page, without=texts).has_print()
    # The marks of a chart are all alike, and letters are not.
    contours = list(_contours(content))
    return len(contours) > max(characters / 2, 20) and len(set(contours)) >= 10


def is_mostly_picture(content: Content, characters: int) -> bool:
    """A figure with its caption, or a scan that was pasted between margins."""
    is_sparse = characters <= HEADER / 3
    return is_sparse and _covered(content) > MOST and not _has_been_recognised(content)


def has_large_picture(content: Content) -> bool:
    return _covered(content) > LARGE and not _has_been_recognised(content)


def _covered(content: Content) -> float:
    covered = sum(overlap(picture.bounds, content.paper) for picture in content.pictures)
    return covered / (overlap(content.paper, content.paper) or 1)


def _has_been_recognised(content: Content) -> bool:
    return sum(map(is_invisible, content.texts)) > len(content.texts) / 2


def _contours(content: Content) -> Iterator[int]:
    """How many segments each outline has, of the shapes that are more than a line or a box."""
    left = MAX_SEGMENTS
    for path in _intricate(content.paths):
        count = min(calls.count_segments(path.handle), left)
        kinds = map(calls.segment_kind, map(calls.segment, repeat(path.handle), range(count)))
        moves = [at for at, kind in enumerate(kinds) if kind == raw.FPDF_SEGMENT_MOVETO]
        yield from (stop - first for first, stop in pairwise([*moves, count]) if stop - first > 5)
        if not (left := left - count):
            return


def _intricate(paths: list[Drawn]) -> Iterator[Drawn]:
    for path, colour in zip(paths, fill_colours(paths), strict=True):
        if calls.count_segments(path.handle) > 5 and not is_blank(colour):
            yield path
