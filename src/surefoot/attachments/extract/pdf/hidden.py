"""Text that is in the file, but that nobody sees on the page."""

import ctypes
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Colour, Content, Drawn, fill_colours, is_blank
from surefoot.attachments.extract.pdf.sight import Sight

MAX_LAYERS = 24
"""On one page. Each costs a drawing of the page, and the rest are taken to be switched on."""
MAX_GROUNDS = 1000
"""The boxes or pictures of one page that are searched for text."""
MOSTLY = 0.6
"""Of a text's place is white. Other text may cross it."""


def hidden_texts(page: pdfium.PdfPage, content: Content, has_layered_forms: bool) -> set[Handle]:
    """The objects give the suspects, and a look at the page decides."""
    hidden = {text.handle for text in _off_page(content)}
    boxes = _filled_boxes(content)
    invisible, white = _inkless(content, boxes)
    covered = list(_covered(content, boxes))
    layers = _layers(content, has_layered_forms)[:MAX_LAYERS]
    if not (invisible or white or covered or layers):
        return hidden

    sight = Sight(page)
    bare = cache(lambda: Sight(page, without=(text.handle for text in white + covered)))

    def darkens(text: Drawn) -> bool:  # PDFium reports a gradient as white
        return sum(sight.pixels(text.bounds)) < sum(bare().pixels(text.bounds))

    for text in white:
        whiteness = sight.whiteness(text.bounds)
        if whiteness == 1 or (whiteness > MOSTLY and not darkens(text)):
            hidden.add(text.handle)
    hidden.update(text.handle for text in invisible if sight.whiteness(text.bounds) > MOSTLY)
    hidden.update(t.handle for t in covered if sight.pixels(t.bounds) == bare().pixels(t.bounds))
    for layer in layers:
        # PDFium does not say whether a layer is on, but it draws only those that are.
        if Sight(page, without=layer).rows == sight.rows:
            hidden |= layer
    return hidden


def is_invisible(text: Drawn) -> bool:
    return calls.render_mode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _off_page(content: Content) -> Iterator[Drawn]:
    left, bottom, right, top = content.paper
    for text in content.texts:
        bounds = text.bounds
        if bounds[0] > right or bounds[2] < left or bounds[1] > top or bounds[3] < bottom:
            yield text


def _filled_boxes(content: Content) -> list[tuple[Drawn, Colour]]:
    """Those that are high and wide enough to hold text."""
    paths = [
        path
        for path in content.paths
        if path.bounds[3] - path.bounds[1] > 4 < path.bounds[2] - path.bounds[0]
        and calls.count_segments(path.handle) <= 5
    ]
    fills, _ = calls.columns(calls.draw_mode, len(paths), 2, (p.handle for p in paths), code="i")
    return list(compress(zip(paths, fill_colours(paths), strict=True), fills))


def _inkless(
    content: Content, boxes: list[tuple[Drawn, Colour]]
) -> tuple[list[Drawn], list[Drawn]]:
    """Invisible text that OCR has not laid over a scan, and white text that is on no shading."""
    invisible: list[Drawn] = []
    white: list[Drawn] = []
    colours = fill_colours(content.texts)
    blank = set(filter(is_blank, set(colours)))
    for text, colour in zip(content.texts, colours, strict=True):
        mode = calls.render_mode(text.handle)
        is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (is_filled and not colour[3]):
            invisible.append(text)
        elif is_filled and colour in blank:
            white.append(text)
    shading = [box for box, colour in boxes if not is_blank(colour)] if white else []
    return _clear_of(content.pictures, invisible), _clear_of(shading, white)


def _clear_of(grounds: list[Drawn], texts: list[Drawn]) -> list[Drawn]:
    lying_on = {text.handle for _, text in _meetings(grounds, texts)}
    return [text for text in texts if text.handle not in lying_on]


def _covered(content: Content, boxes: list[tuple[Drawn, Colour]]) -> Iterator[Drawn]:
    """By an opaque box that is drawn later, as when a figure is whited out and another typed."""
    opaque = [box for box, colour in boxes if box.texts_before and colour[3] == 255]
    for box, text in _meetings(opaque, content.texts):
        is_under = text.texts_before < box.texts_before and text.has_ink
        # The later modes paint nothing, or make a stencil that the box is seen through.
        if is_under and calls.render_mode(text.handle) < raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            yield text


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
