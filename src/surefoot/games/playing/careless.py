"""Plays with no skill in them, made from the win play. A game that they win is a token."""

from itertools import product
from math import dist

from surefoot.games.inputs import (
    FPS,
    MAX_FRAMES,
    Drag,
    Hold,
    Input,
    Key,
    Point,
    Tap,
    Wait,
    keys,
    points,
)
from surefoot.games.playing.devices import INPUT_FRAMES
from surefoot.games.playing.recording import Recording
from surefoot.games.project import Project

TRIES = (0, 1)
"""Each has another seed, place and rhythm. One might win by luck, so all must."""
FEW_INPUTS = 10
MAX_REPEATS = 40
SPARE_KEYS = "qzjxvk"


def opening(win: Recording, idle: Recording) -> list[Input]:
    """The input that starts the game, if it seems to wait for one."""
    if idle.report.ending or len(presses := _presses(win)) < 2:
        return []
    frame, step = presses[0]
    return [_wait(frame - INPUT_FRAMES), step, Hold()]


def arbitrary(project: Project, win: Recording, start: list[Input], attempt: int) -> list[Input]:
    """A key or a place that the win play does not use, at an easy pace."""
    frames, steps = [at for at, _ in _presses(win)], [step for _, step in _presses(win)]
    used = {key[-1].lower() for step in steps for key in keys(step)}
    touched = [point for step in steps for point in points(step)]
    moves: list[Input] = []
    if used:
        spare = [key for key in SPARE_KEYS if key not in used] + ["F8", "F9"]
        moves.append(Key(key=spare[attempt]))
    if touched:
        here, there = _farthest(project, touched)[attempt : attempt + 2]
        dragged = any(isinstance(step, Drag) for step in steps)
        moves.append(Drag(drag=[here, there]) if dragged else Tap(tap=here))
    repeats = min(len(steps) + 2, MAX_REPEATS)
    # To tap fast for long is a skill of a kind. To tap fast a few times is none.
    gap = (frames[-1] - frames[0]) // len(frames) if 1 < len(frames) <= FEW_INPUTS else FPS
    pause = min(gap, FPS) + 3 + 7 * attempt
    rest = _wait(max(0, win.last_frame - repeats * pause) + 5 * FPS)
    return [*start, *[Wait(wait=pause), *moves] * repeats, rest]


def shortcut(win: Recording, start: list[Input], attempt: int) -> list[Input] | None:
    """The win play's last input alone, at another time. None where that proves nothing."""
    if not (presses := _presses(win)):
        return None
    frame, last = presses[-1]
    longer = 2 + attempt
    match last:
        case Key(key=key, hold=frames):
            moves = [Key(key=key, hold=min(frames * longer, MAX_FRAMES))]
        case Hold(keys=[_, *_]):
            moves = [last, _wait((win.last_frame - frame) * longer), Hold()]
        # The last of many taps may be the answer that the others found, and a drag is an aim.
        case Tap() if len({str(step) for _, step in presses}) <= 2:
            moves = [last]
        case _:
            return None
    # A game may play itself after one press. One that is survived by one move is still a game.
    is_only_press = len(presses) == 1 and not (isinstance(last, Key) and last.hold > INPUT_FRAMES)
    delay = win.last_frame - frame
    rest = _wait(2 * FPS + (delay if is_only_press else min(delay, 3 * FPS)))
    return [*start, Wait(wait=23 + 31 * attempt), *moves, rest]


def _wait(frames: int) -> Wait:
    return Wait(wait=min(frames, MAX_FRAMES))


def _presses(win: Recording) -> list[tuple[int, Input]]:
    return [(frame, step) for frame, step in win.inputs if keys(step) or points(step)]


def _farthest(project: Project, touched: list[Point]) -> list[Point]:
    shares = product((0.1, 0.3, 0.5, 0.7, 0.9), repeat=2)
    places: list[Point] = [[round(project.width * x), round(project.height * y)] for x, y in shares]
    return sorted(places, key=lambda place: -min(dist(place, point) for point in touched))
