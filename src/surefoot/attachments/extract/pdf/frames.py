"""PDF measures upward from a corner of the paper. A frame measures as the text is read."""

from typing import NamedTuple

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, as PDF has them."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Frame:
    """The page after `turn` quarter turns clockwise, measured from its top left corner."""

    def __init__(self, paper: Bounds, turn: int) -> None:
        self.turn = turn
        self.left = self.top = 0.0
        self.left, self.top, right, bottom = self.box(paper)
        self.width, self.height = right - self.left, bottom - self.top

    def point(self, x: float, y: float) -> tuple[float, float]:
        along, down = ((x, -y), (y, x), (-x, y), (-y, -x))[self.turn]
        return along - self.left, down - self.top

    def box(self, bounds: Bounds) -> Box:
        left, bottom, right, top = bounds
        match self.turn:
            case 0:
                top, bottom = -top, -bottom
            case 1:
                left, top, right, bottom = bottom, left, top, right
            case 2:
                left, top, right, bottom = -right, bottom, -left, top
            case _:
                left, top, right, bottom = -top, -right, -bottom, -left
        return Box(left - self.left, top - self.top, right - self.left, bottom - self.top)

    def bounds(self, box: Box) -> Bounds:
        left, right = box.left + self.left, box.right + self.left
        top, bottom = box.top + self.top, box.bottom + self.top
        return (
            (left, -bottom, right, -top),
            (top, left, bottom, right),
            (-right, top, -left, bottom),
            (-bottom, -right, -top, -left),
        )[self.turn]


def shared(one: Bounds, other: Bounds) -> Bounds:
    """It is inside out if they do not meet."""
    left, bottom = max(one[0], other[0]), max(one[1], other[1])
    return left, bottom, min(one[2], other[2]), min(one[3], other[3])


def overlap(one: Bounds, other: Bounds) -> float:
    """The area that they share."""
    width = min(one[2], other[2]) - max(one[0], other[0])
    height = min(one[3], other[3]) - max(one[1], other[1])
    return max(width, 0) * max(height, 0)
