"""How each text object is set: in what font and size, which way, and on what line."""

from functools import lru_cache
from math import atan2, degrees, hypot
from typing import NamedTuple

from surefoot.attachments.extract.pdf import calls
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Content, matrices

TINY = 2
"""Points."""
MAX_SKEW = 10
"""Degrees. The text layer of a crooked scan is still level."""


class Setting(NamedTuple):
    font: Handle
    size: float
    turn: int
    """The quarter turns of the page, clockwise, that make the text upright."""
    is_slanted: bool
    """No such turn does, as with a watermark."""
    is_hidden: bool
    baseline: float
    """Downward from PDF's origin, on the turned page."""


def settings_of(content: Content, hidden: set[Handle]) -> dict[Handle, Setting]:
    """Some programs draw each letter as an object. Those of one line have equal settings."""
    handles = [text.handle for text in content.texts]
    [sizes] = calls.columns(calls.font_size, len(handles), 1, handles)
    every = zip(handles, map(calls.font, handles), sizes, matrices(content.texts), strict=True)
    settings: dict[Handle, Setting] = {}
    for handle, font, nominal, (a, b, c, d, x, y) in every:
        size, turn, is_slanted = _stance(nominal, a, b, c, d)
        baseline = round((x * b - y * a) / hypot(a, b), 1) if is_slanted else (-y, x, y, -x)[turn]
        settings[handle] = Setting(font, size, turn, is_slanted, handle in hidden, baseline)
    return settings | _tiny(content, settings)


def _tiny(content: Content, settings: dict[Handle, Setting]) -> dict[Handle, Setting]:
    """It is hidden, unless the whole page is scaled down."""
    sizes = {setting.size for setting in settings.values()}
    least = min(TINY, max(sizes, default=0) / 3)
    if min(sizes, default=least) >= least:
        return {}
    small = [(text, own) for text in content.texts if (own := settings[text.handle]).size < least]
    # A Type 3 font has a scale of its own. It has no name, or its ink is higher than its size.
    scaled = {
        own.font
        for (_, (left, bottom, right, top), _, _), own in small
        if (right - left if own.turn % 2 else top - bottom) > 1.5 * own.size
        or calls.font_name(own.font, None, 0) <= 1
    }
    return {t.handle: own._replace(is_hidden=True) for t, own in small if own.font not in scaled}


@lru_cache(256)
def _stance(nominal: float, a: float, b: float, c: float, d: float) -> tuple[float, int, bool]:
    height = abs(nominal * (a * d - b * c)) / (hypot(a, b) or 1)
    if not 0 < height < 1e6:
        return 1, 0, False
    angle = degrees(atan2(b * nominal, a * nominal))
    turns = round(angle / 90)
    return height, turns % 4, abs(angle - 90 * turns) > MAX_SKEW
