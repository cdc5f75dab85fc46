"""Text that is in the file, but that nobody sees on the page."""

import ctypes
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Content, Drawn, fill_colours, is_blank
from surefoot.attachments.extract.pdf.frames import overlap
from surefoot.attachments.extract.pdf.sight import Sight

MAX_LAYERS = 24
"""On one page. Each costs a drawing of the page, and the rest are taken to be switched on."""


def hidden_texts(page: pdfium.PdfPage, content: Content, has_layered_forms: bool) -> set[Handle]:
    sight = cache(lambda: Sight(page))
    hidden = {text.handle for text in _off_page(content)}
    hidden.update(text.handle for text in _inkless(content, sight))
    for layer in _layers(content, has_layered_forms)[:MAX_LAYERS]:
        # PDFium does not say whether a layer is on, but it draws only those that are.
        if Sight(page, without=layer).rows == sight().rows:
            hidden.update(text.handle for text in content.texts if _is_inked(text, layer))
    return hidden


def is_invisible(text: Drawn) -> bool:
    return calls.render_mode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _is_inked(text: Drawn, layer: set[Handle]) -> bool:
    return text.handle in layer and not is_invisible(text)


def _off_page(content: Content) -> Iterator[Drawn]:
    left, bottom, right, top = content.paper
    for text in content.texts:
        bounds = text.bounds
        if bounds[0] > right or bounds[2] < left or bounds[1] > top or bounds[3] < bottom:
            yield text


def _inkless(content: Content, sight: Callable[[], Sight]) -> Iterator[Drawn]:
    """Invisible or white, unless there is something there to show it."""
    colours = fill_colours(content.texts)
    blank = set(filter(is_blank, set(colours)))
    shading = cache(lambda: _shading(content))
    pictures = _largest(content.pictures)
    for text, colour in zip(content.texts, colours, strict=True):
        mode = calls.render_mode(text.handle)
        is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (is_filled and not colour[3]):
            ground = pictures  # OCR lays such text over a scan
        elif is_filled and colour in blank:
            ground = shading()
        else:
            continue
        if not _lies_on(text, ground) and sight().is_white(text.bounds):
            yield text


def _shading(content: Content) -> list[Drawn]:
    """Plain coloured boxes, as behind a table's header. They spare a look at the page."""
    handles = [path.handle for path in content.paths]
    fills, _ = calls.columns(calls.draw_mode, len(handles), 2, handles, code="i")
    every = zip(content.paths, fills, fill_colours(content.paths), strict=True)
    return _largest(
        [
            path
            for path, is_filled, colour in every
            if is_filled and not is_blank(colour) and calls.count_segments(path.handle) <= 5
        ]
    )


def _largest(objects: list[Drawn]) -> list[Drawn]:
    return sorted(objects, key=lambda each: -overlap(each.bounds, each.bounds))[:64]


def _lies_on(text: Drawn, objects: list[Drawn]) -> bool:
    left, bottom, right, top = text.bounds
    x, y = (left + right) / 2, (bottom + top) / 2
    return any(b[0] <= x <= b[2] and b[1] <= y <= b[3] for _, b, _ in objects)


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
    return list(layers.values())


def _layer_of(mark: Handle) -> bytes | Handle | None:
    name, size = ctypes.create_string_buffer(256), ctypes.c_ulong()
    calls.mark_name(mark, name, len(name), ctypes.byref(size))
    if name[: size.value].decode("utf-16-le", "replace") != "OC\0":
        return None
    is_named = calls.mark_parameter(mark, b"Name", name, len(name), ctypes.byref(size))
    return name[: size.value] if is_named else mark
