"""A look at the page, for the few questions that its objects do not answer."""

from collections.abc import Iterable
from contextlib import closing
from operator import sub

import pypdfium2 as pdfium

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.frames import Bounds, Frame

PIXELS = 800
"""Along the page's longer side."""
_IS_WHITE = bytes(shade >= 245 for shade in range(256))


class Sight:
    """The page in grey, without its annotations."""

    def __init__(self, page: pdfium.PdfPage, without: Iterable[Handle] = ()) -> None:
        self._frame = Frame(page.get_bbox(), page.get_rotation() // 90)
        self._scale = PIXELS / max(page.get_size())
        left_out = list(without)
        for handle in left_out:
            calls.set_active(handle, False)
        picture = page.render(self._scale, grayscale=True, draw_annots=False, may_draw_forms=False)  # type: ignore[arg-type]
        for handle in left_out:
            calls.set_active(handle, True)
        with closing(picture):
            pixels = bytes(picture.buffer)
            starts = range(0, len(pixels), picture.stride)
            self.rows = [pixels[start : start + picture.width] for start in starts]

    def pixels(self, bounds: Bounds) -> bytes:
        left, top, right, bottom = (max(round(n * self._scale), 1) for n in self._frame.box(bounds))
        return b"".join(row[left - 1 : right + 1] for row in self.rows[top - 1 : bottom + 1])

    def whiteness(self, bounds: Bounds) -> float:
        """The share of the place that is bare paper."""
        pixels = self.pixels(bounds)
        return pixels.translate(_IS_WHITE).count(1) / len(pixels) if pixels else 1

    def has_print(self) -> bool:
        """Print has many sharp edges, and a backdrop has few."""
        steps = (step for row in self.rows[::4] for step in map(sub, row, row[1:]))
        return sum(step > 24 for step in steps) > 150
