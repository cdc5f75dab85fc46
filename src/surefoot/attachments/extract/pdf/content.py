"""The objects that a page draws, those inside form XObjects among them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.frames import Bounds

Colour = tuple[int, int, int, int]
"""Red, green, blue and opacity, each up to 255."""
Matrix = tuple[float, float, float, float, float, float]


class Form(NamedTuple):
    handles: tuple[Handle, ...]
    """Of this form XObject, and of those around it."""
    to_page: pdfium.PdfMatrix


class Drawn(NamedTuple):
    handle: Handle
    bounds: Bounds
    form: Form | None
    texts_before: int
    """How many text objects are drawn earlier, and so may lie under it."""

    @property
    def has_ink(self) -> bool:
        """A blank has none, nor has a glyph that no font at hand can draw."""
        left, bottom, right, top = self.bounds
        return right - left > 0.02 and top - bottom > 0.02


class Content:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.paper: Bounds = page.get_bbox()
        self.texts: list[Drawn] = []
        self.paths: list[Drawn] = []
        self.pictures: list[Drawn] = []
        places = range(raw.FPDFPage_CountObjects(page))
        self._add(list(map(calls.page_object, repeat(calls.handle_of(page.raw)), places)), None)

    @cached_property
    def boxes(self) -> list[tuple[Drawn, Colour]]:
        """The filled ones that are high and wide enough to hold text."""
        paths = [
            path
            for path in self.paths
            if path.bounds[3] - path.bounds[1] > 4 < path.bounds[2] - path.bounds[0]
            and calls.count_segments(path.handle) <= 5
        ]
        handles = (path.handle for path in paths)
        fills, _ = calls.columns(calls.draw_mode, len(paths), 2, handles, code="i")
        return list(compress(zip(paths, fill_colours(paths), strict=True), fills))

    def _add(self, handles: list[Handle], form: Form | None) -> None:
        lists = {
            raw.FPDF_PAGEOBJ_TEXT: self.texts,
            raw.FPDF_PAGEOBJ_PATH: self.paths,
            raw.FPDF_PAGEOBJ_IMAGE: self.pictures,
        }
        every = zip(*calls.columns(calls.bounds, len(handles), 4, handles), strict=True)
        for handle, kind, bounds in zip(handles, map(calls.kind, handles), every, strict=True):
            on_page = form.to_page.on_rect(*bounds) if form else bounds
            drawn = Drawn(handle, on_page, form, len(self.texts))
            if kind in lists:
                lists[kind].append(drawn)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                places = range(calls.count_form_objects(handle))
                around = form.handles if form else ()
                inner = Form((*around, handle), _pdf_matrix(matrices([drawn])[0]))
                self._add(list(map(calls.form_object, repeat(handle), places)), inner)


def matrices(objects: Sequence[Drawn]) -> list[Matrix]:
    """Each leads from an object's own space to the page's."""
    every = calls.columns(calls.matrix, len(objects), 6, (each.handle for each in objects))
    return [
        _pdf_matrix(matrix).multiply(each.form.to_page).get() if each.form else matrix
        for each, matrix in zip(objects, zip(*every, strict=True), strict=True)
    ]


def _pdf_matrix(matrix: Sequence[Any]) -> pdfium.PdfMatrix:
    return pdfium.PdfMatrix(*matrix)


def fill_colours(objects: Sequence[Drawn]) -> list[Colour]:
    handles = (each.handle for each in objects)
    channels = calls.columns(calls.fill_colour, len(objects), 4, handles, code="I")
    return list(zip(*channels, strict=True))


def is_blank(colour: Colour) -> bool:
    """It leaves no trace on white paper."""
    return min(colour[:3]) >= 248 or colour[3] <= 4
