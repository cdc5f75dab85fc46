"""An input as the keyboard and the touch screen report it: events, each at its frame."""

from dataclasses import dataclass, field
from itertools import pairwise

from surefoot.games.inputs import Drag, Hold, Input, Key, Point, Tap, Wait

INPUT_FRAMES = 2
"""Frames for which a finger stays down, and frames that pass after each input."""
DRAG_STEPS = 6


@dataclass(frozen=True)
class KeyEvent:
    frame: int
    key: str
    down: bool


@dataclass(frozen=True)
class FingerEvent:
    frame: int
    at: Point | None
    """None lifts it."""


DeviceEvent = KeyEvent | FingerEvent


@dataclass
class Devices:
    """What is down."""

    keys: list[str] = field(default_factory=list)
    finger: Point | None = None

    def events_of(self, step: Input, frame: int) -> list[DeviceEvent]:
        match step:
            case Wait():
                return []
            case Key(key=key, hold=frames):
                lifted = [KeyEvent(frame, key, False)] if key in self.keys else []
                return [*lifted, KeyEvent(frame, key, True), KeyEvent(frame + frames, key, False)]
            case Tap(tap=point):
                return self._stroke([point], frame)
            case Drag(drag=corners):
                return self._stroke(corners, frame)
            case Hold(keys=keys, finger=finger):
                return [
                    *(KeyEvent(frame, key, False) for key in self.keys if key not in keys),
                    *(KeyEvent(frame, key, True) for key in keys if key not in self.keys),
                    *([FingerEvent(frame, finger)] if finger != self.finger else []),
                ]

    def _stroke(self, corners: list[Point], frame: int) -> list[DeviceEvent]:
        path = [
            [x + (to_x - x) * step / DRAG_STEPS, y + (to_y - y) * step / DRAG_STEPS]
            for (x, y), (to_x, to_y) in pairwise(corners)
            for step in range(1, DRAG_STEPS + 1)
        ]
        lifted = [FingerEvent(frame, None)] if self.finger else []
        rest = [FingerEvent(at, to) for at, to in enumerate([*path, None], frame + INPUT_FRAMES)]
        return [*lifted, FingerEvent(frame, corners[0]), *rest]
