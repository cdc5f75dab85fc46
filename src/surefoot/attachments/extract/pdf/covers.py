"""Glyphs under a box or a picture that is drawn later, as when a figure is whited out."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Content, Drawn, fill_colours
from surefoot.attachments.extract.pdf.frames import Bounds, overlap, shared
from surefoot.attachments.extract.pdf.glyphs import Glyphs
from surefoot.attachments.extract.pdf.hidden import MAX_GROUNDS
from surefoot.attachments.extract.pdf.sight import Sight

MOSTLY = 0.6
"""Of a glyph is under the cover."""
LARGEST_PATCH = 0.1
"""Of the page. A larger picture may be a scan, with what OCR has read of it underneath."""
MAX_COVERS = 20
"""Over one text object. Each costs a look at all of its glyphs."""
RIM = 2.0
"""Points at a cover's edge, where pixels are shared with what is beside it."""


def hide_covered(page: pdfium.PdfPage, meetings: list[tuple[Drawn, Drawn]], glyphs: Glyphs) -> None:
    """The objects give the suspects, and a look at the page decides."""
    if not meetings:
        return
    owned = defaultdict[Handle, list[int]](list)
    for at, owner in enumerate(glyphs.owners):
        if not glyphs.settings[at].is_hidden:
            owned[owner].append(at)
    suspects = [
        (cover, text, under)
        for cover, text in meetings
        if (under := _under(cover, text, glyphs, owned[text.handle]))
    ]
    if not suspects:
        return
    sight, bare = Sight(page), Sight(page, without={text.handle for _, text, _ in suspects})
    for cover, _, under in suspects:
        place = _core(list(under.values()), cover.bounds)
        if sight.pixels(place) == bare.pixels(place):
            for at in under:
                glyphs.settings[at] = glyphs.settings[at]._replace(is_hidden=True)


def covers_and_texts(content: Content, is_sideways: bool) -> Iterator[tuple[Drawn, Drawn]]:
    """Each cover, with each earlier text whose line runs under it."""
    largest = LARGEST_PATCH * overlap(content.paper, content.paper)
    covers = [box for box, colour in content.boxes if colour[3] == 255]
    covers += (each for each in content.pictures if overlap(each.bounds, content.paper) < largest)
    if not (covers := [cover for cover in covers if cover.texts_before]):
        return
    low, high, start, end = (0, 2, 1, 3) if is_sideways else (1, 3, 0, 2)
    texts = sorted(content.texts, key=lambda text: text.bounds[low] + text.bounds[high])
    lines = [(text.bounds[low] + text.bounds[high]) / 2 for text in texts]
    met = Counter[Handle]()
    for cover in covers[:MAX_GROUNDS]:
        area = cover.bounds
        for text in texts[bisect_left(lines, area[low]) : bisect_left(lines, area[high])]:
            meets = text.bounds[start] < area[end] and area[start] < text.bounds[end]
            if meets and text.texts_before < cover.texts_before and _is_painted(text):
                met[text.handle] += 1
                if met[text.handle] <= MAX_COVERS:
                    yield cover, text


def _is_painted(text: Drawn) -> bool:
    # The later modes paint nothing, or make a stencil that the cover is seen through.
    paints = calls.render_mode(text.handle) < raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return paints and text.has_ink and fill_colours([text])[0][3] > 0


def _under(cover: Drawn, text: Drawn, glyphs: Glyphs, own: list[int]) -> dict[int, Bounds]:
    boxes = ((glyphs.left[at], glyphs.bottom[at], glyphs.right[at], glyphs.top[at]) for at in own)
    inked = zip(own, (shared(box, text.bounds) for box in boxes), strict=True)
    return {at: ink for at, ink in inked if overlap(ink, cover.bounds) > MOSTLY * overlap(ink, ink)}


def _core(glyphs: list[Bounds], cover: Bounds) -> Bounds:
    lefts, bottoms, rights, tops = zip(*glyphs, strict=True)
    left, bottom, right, top = shared((min(lefts), min(bottoms), max(rights), max(tops)), cover)
    across, up = min(RIM, (right - left) / 2), min(RIM, (top - bottom) / 2)
    return left + across, bottom + up, right - across, top - up
