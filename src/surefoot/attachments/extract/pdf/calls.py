"""PDFium's functions, called for many characters or objects at a time.

Through pypdfium2, a call takes two microseconds. With plain addresses for handles, and `map` in
place of a loop, it takes a fraction of one.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_void_p
from itertools import repeat
from typing import Any

from pypdfium2 import raw

Handle = int


def handle_of(pointer: Any) -> Handle:
    return ctypes.addressof(pointer.contents)


def _bare(function: Any) -> Callable[..., Any]:
    def plain(kind: Any) -> Any:
        return c_void_p if hasattr(kind, "contents") else kind

    signature = ctypes.PYFUNCTYPE(plain(function.restype), *map(plain, function.argtypes))
    return signature(ctypes.cast(function, c_void_p).value or 0)


def _unchecked(function: Any, result: Any) -> Callable[..., Any]:
    """Twice as fast again, but a handle must be given as a pointer."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, c_void_p).value or 0)


page_object = _bare(raw.FPDFPage_GetObject)
form_object = _bare(raw.FPDFFormObj_GetObject)
count_form_objects = _bare(raw.FPDFFormObj_CountObjects)
kind = _bare(raw.FPDFPageObj_GetType)
bounds = _bare(raw.FPDFPageObj_GetBounds)
matrix = _bare(raw.FPDFPageObj_GetMatrix)
fill_colour = _bare(raw.FPDFPageObj_GetFillColor)
set_active = _bare(raw.FPDFPageObj_SetIsActive)
set_stroke_width = _bare(raw.FPDFPageObj_SetStrokeWidth)
transform = _bare(raw.FPDFPageObj_Transform)
count_marks = _bare(raw.FPDFPageObj_CountMarks)
mark = _bare(raw.FPDFPageObj_GetMark)
mark_name = _bare(raw.FPDFPageObjMark_GetName)
mark_parameter = _bare(raw.FPDFPageObjMark_GetParamStringValue)

draw_mode = _bare(raw.FPDFPath_GetDrawMode)
count_segments = _bare(raw.FPDFPath_CountSegments)
segment = _bare(raw.FPDFPath_GetPathSegment)
segment_kind = _bare(raw.FPDFPathSegment_GetType)
segment_point = _bare(raw.FPDFPathSegment_GetPoint)

clip = _bare(raw.FPDFPageObj_GetClipPath)
count_clip_paths = _bare(raw.FPDFClipPath_CountPaths)
count_clip_segments = _bare(raw.FPDFClipPath_CountPathSegments)
clip_segment = _bare(raw.FPDFClipPath_GetPathSegment)

font = _bare(raw.FPDFTextObj_GetFont)
font_name = _bare(raw.FPDFFont_GetBaseFontName)
glyph_width = _bare(raw.FPDFFont_GetGlyphWidth)
font_size = _bare(raw.FPDFTextObj_GetFontSize)
render_mode = _bare(raw.FPDFTextObj_GetTextRenderMode)
set_render_mode = _bare(raw.FPDFTextObj_SetTextRenderMode)

unicode = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
is_unmapped = _unchecked(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
char_object = _unchecked(raw.FPDFText_GetTextObject, c_void_p)
_char_box = _unchecked(raw.FPDFText_GetLooseCharBox, ctypes.c_int)


def per_character(
    function: Callable[..., int], textpage: Any, *arguments: Iterable[Any]
) -> list[int]:
    return list(map(function, repeat(ctypes.byref(textpage.raw.contents)), *arguments))


def char_boxes(textpage: Any, indexes: Sequence[int]) -> list[list[float]]:
    """Their left, top, right and bottom edges."""
    numbers = array("f", bytes(16 * len(indexes)))
    shared = (ctypes.c_float * len(numbers)).from_buffer(numbers)
    targets = map(ctypes.byref, repeat(shared), range(0, 16 * len(indexes), 16))
    per_character(_char_box, textpage, indexes, targets)
    return [numbers[n::4].tolist() for n in range(4)]


def columns(
    function: Any, count: int, width: int, *arguments: Iterable[int], code: str = "f"
) -> list[list[Any]]:
    """Calls a function that writes `width` numbers `count` times, and gives a list for each.

    It may take one pointer for them all, or one for each.
    """
    numbers = array(code, bytes(4 * width * count))
    start, _ = numbers.buffer_info()
    pointers = len(function.argtypes) - len(arguments)
    targets = [range(start + 4 * n, start + 4 * width * count, 4 * width) for n in range(pointers)]
    sum(map(function, *arguments, *targets))
    return [numbers[n::width].tolist() for n in range(width)]


def wide_text(function: Callable[..., int], *arguments: object) -> str:
    """Calls a function that first tells the size of its UTF-16 text, and then writes it."""
    size = function(*arguments, None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2 + 1))()
    function(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
