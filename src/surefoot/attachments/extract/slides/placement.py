"""Where a DrawingML shape is drawn, once its groups have moved, scaled and turned it."""

from cmath import rect
from math import radians
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office.package import attribute, is_true
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.slides.order import Area


def area(transform: Element, groups: tuple[Element, ...]) -> Area:
    """Each is an xfrm element, and the innermost group comes first. A point is x + yj."""
    start, size = _pair(transform, "off", "x", "y"), _pair(transform, "ext", "cx", "cy")
    ends = (0, size.real, size.imag * 1j, size)
    corners = [start + size / 2 + (end - size / 2) * _turn(transform) for end in ends]
    for group in groups:
        corners = [_outside(group, corner) for corner in corners]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Area(min(xs), min(ys), max(xs), max(ys))


def _outside(group: Element, point: complex) -> complex:
    start, size = _pair(group, "off", "x", "y"), _pair(group, "ext", "cx", "cy")
    inner_size = _pair(group, "chExt", "cx", "cy")
    offset = point - _pair(group, "chOff", "x", "y") - inner_size / 2
    x = offset.real * (size.real / inner_size.real if inner_size.real else 1)
    y = offset.imag * (size.imag / inner_size.imag if inner_size.imag else 1)
    x, y = -x if is_true(group.get("flipH")) else x, -y if is_true(group.get("flipV")) else y
    return start + size / 2 + complex(x, y) * _turn(group)


def _turn(transform: Element) -> complex:
    return rect(1, radians(number(transform.get("rot")) / 60_000))


def _pair(transform: Element, tag: str, x: str, y: str) -> complex:
    # Some writers leave fractions in these whole numbers.
    return complex(*(number(attribute(transform, tag, name).partition(".")[0]) for name in (x, y)))
