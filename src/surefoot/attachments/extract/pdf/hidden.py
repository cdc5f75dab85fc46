"""Text that is in the file, but that nobody sees on the page."""

import ctypes
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from operator import sub

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Colour, Content, Drawn, fill_colours, is_blank
from surefoot.attachments.extract.pdf.frames import Bounds, shared
from surefoot.attachments.extract.pdf.sight import Sight

MAX_LAYERS = 24
"""On one page. Each costs a drawing of the page, and the rest are taken to be switched on."""
MAX_GROUNDS = 1000
"""The boxes or pictures of one page that are searched for text."""
MAX_CLIP_SEGMENTS = 24
"""Enough for a box with round corners."""
MOSTLY = 0.6
"""Of a text's place is white. Other text may cross it."""


def hidden_texts(page: pdfium.PdfPage, content: Content, has_layered_forms: bool) -> set[Handle]:
    """The objects give the suspects, and a look at the page decides."""
    hidden = {text.handle for text in _cut_off(content)}
    colours = fill_colours(content.texts)
    invisible, white = _inkless(content, colours)
    blending = _blending(content, colours)
    layers = _layers(content, has_layered_forms)[:MAX_LAYERS]
    if not (invisible or white or blending or layers):
        return hidden

    sight = Sight(page)
    bare = cache(lambda: Sight(page, without=(text.handle for text in white + blending)))

    def darkens(text: Drawn) -> bool:  # PDFium reports a gradient as white
        return sum(sight.pixels(text.bounds)) < sum(bare().pixels(text.bounds))

    for text in white:
        whiteness = sight.whiteness(text.bounds)
        if whiteness == 1 or (whiteness > MOSTLY and not darkens(text)):
            hidden.add(text.handle)
    hidden.update(text.handle for text in invisible if sight.whiteness(text.bounds) > MOSTLY)
    for text in blending:
        changes = map(sub, sight.pixels(text.bounds), bare().pixels(text.bounds))
        if max(map(abs, changes), default=0) <= 2:  # smoothing rounds a shade up or down
            hidden.add(text.handle)
    for layer in layers:
        # PDFium does not say whether a layer is on, but it draws only those that are.
        if Sight(page, without=layer).rows == sight.rows:
            hidden |= layer
    return hidden


def is_invisible(text: Drawn) -> bool:
    return calls.render_mode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _cut_off(content: Content) -> Iterator[Drawn]:
    """Wholly off the page, or outside a clipping path."""
    clips = map(calls.count_clip_paths, map(calls.clip, (text.handle for text in content.texts)))
    for text, count in zip(content.texts, clips, strict=True):
        bounds, (left, bottom, right, top) = text.bounds, content.paper
        if count > 0:
            left, bottom, right, top = shared(content.paper, _innermost_clip(text, count))
        if bounds[0] > right or bounds[2] < left or bounds[1] > top or bounds[3] < bottom:
            yield text


def _innermost_clip(text: Drawn, paths: int) -> Bounds:
    clip = calls.clip(text.handle)
    count = calls.count_clip_segments(clip, paths - 1)
    if not 0 < count <= MAX_CLIP_SEGMENTS:
        return text.bounds
    segments = [calls.clip_segment(clip, paths - 1, at) for at in range(count)]
    xs, ys = calls.columns(calls.segment_point, count, 2, segments)
    bounds = min(xs), min(ys), max(xs), max(ys)
    return text.form.to_page.on_rect(*bounds) if text.form else bounds


def _inkless(content: Content, colours: list[Colour]) -> tuple[list[Drawn], list[Drawn]]:
    """Invisible text that OCR has not laid over a scan, and white text that is on no shading."""
    invisible: list[Drawn] = []
    white: list[Drawn] = []
    blank = set(filter(is_blank, set(colours)))
    for text, colour in zip(content.texts, colours, strict=True):
        mode = calls.render_mode(text.handle)
        is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (is_filled and not colour[3]):
            invisible.append(text)
        elif is_filled and colour in blank:
            white.append(text)
    shading = [box for box, colour in content.boxes if not is_blank(colour)] if white else []
    return _clear_of(content.pictures, invisible), _clear_of(shading, white)


def _clear_of(grounds: list[Drawn], texts: list[Drawn]) -> list[Drawn]:
    lying_on = {text.handle for _, text in _meetings(grounds, texts)}
    return [text for text in texts if text.handle not in lying_on]


def _blending(content: Content, colours: list[Colour]) -> list[Drawn]:
    """Text in the colour of the shading that it is on, such as black on black."""
    inks = {colour for colour in set(colours) if not is_blank(colour)}
    if inks.isdisjoint(colour for _, colour in content.boxes):
        return []
    shades = {box.handle: colour for box, colour in content.boxes}
    meetings = _meetings([box for box, _ in content.boxes], content.texts)
    grounds = {
        text.handle: shades[box.handle]
        for box, text in meetings
        if box.texts_before <= text.texts_before
    }
    return [
        text
        for text, colour in zip(content.texts, colours, strict=True)
        if colour in inks and grounds.get(text.handle) == colour and text.has_ink
        if not is_invisible(text)
    ]


def _meetings(grounds: list[Drawn], texts: list[Drawn]) -> Iterator[tuple[Drawn, Drawn]]:
    """Each ground, with each text that has its middle on it."""
    if not grounds:
        return
    texts = sorted(texts, key=lambda text: text.bounds[1] + text.bounds[3])
    heights = [(text.bounds[1] + text.bounds[3]) / 2 for text in texts]
    for ground in grounds[:MAX_GROUNDS]:
        left, bottom, right, top = ground.bounds
        for text in texts[bisect_left(heights, bottom) : bisect_left(heights, top)]:
            if 2 * left < text.bounds[0] + text.bounds[2] < 2 * right:
                yield ground, text


def _layers(content: Content, has_layered_forms: bool) -> list[set[Handle]]:
    """The text objects of each optional content group, and of each form that may be in one."""
    layers = defaultdict[bytes | Handle, set[Handle]](set)
    layer_of = cache(_layer_of)
    for text in content.texts:
        forms = text.form.handles if text.form else ()
        for handle in (text.handle, *forms):
            for at in range(calls.count_marks(handle)):
                if layer := layer_of(calls.mark(handle, at)):
                    layers[layer].add(text.handle)
        for form in forms if has_layered_forms else ():
            layers[form].add(text.handle)
    # A layer with nothing to draw looks the same when it is on.
    seen = {t.handle for t in content.texts if t.has_ink and not is_invisible(t)} if layers else ()
    return [layer for layer in layers.values() if not layer.isdisjoint(seen)]


def _layer_of(mark: Handle) -> bytes | Handle | None:
    name, size = ctypes.create_string_buffer(256), ctypes.c_ulong()
    calls.mark_name(mark, name, len(name), ctypes.byref(size))
    if name.raw[: size.value].decode("utf-16-le", "replace") != "OC\0":
        return None
    is_named = calls.mark_parameter(mark, b"Name", name, len(name), ctypes.byref(size))
    return name.raw[: size.value] if is_named else mark
