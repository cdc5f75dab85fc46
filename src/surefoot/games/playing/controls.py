"""Trying a control of the spec's: the same play with and without that input, frame for frame."""

from collections.abc import Awaitable, Callable, Iterable

from surefoot.games.inputs import FPS, Drag, Input, Key, Tap
from surefoot.games.playing.devices import INPUT_FRAMES, DeviceEvent, Devices, FingerEvent, KeyEvent
from surefoot.games.playing.recording import ControlTrial, Recording
from surefoot.games.project import Project
from surefoot.games.spec import Control

Stroke = list[DeviceEvent]
"""The events from one press to its release."""
Replay = Callable[[str, list[DeviceEvent], int], Awaitable[Recording]]

USES = 6
"""One use may change nothing: a wall is in the way, or no mole is up."""
GAP_FRAMES = 37


async def try_control(
    project: Project, win: Recording, line: Control, replay: Replay, *, has_opening: bool
) -> list[ControlTrial]:
    """An input that the win play uses is left out of it, and any other is added to it."""
    [thing], strokes = line.names, _strokes(win.events)
    trials: list[ControlTrial] = []
    without: tuple[Recording, list[Stroke]] | None = None

    async def adding(control: str, usual: Recording, frames: Iterable[int]) -> ControlTrial | None:
        theirs, added = _strokes(usual.events), list[Stroke]()
        for frame in frames:
            step = _use_of(project, usual, control, thing, frame, len(added))
            stroke = Devices().events_of(step, frame)
            if not any(_both_touch(stroke, other) for other in (*theirs, *added)):
                added.append(stroke)
            if len(added) == USES:
                break
        if not added:
            return None
        varied = await replay(control, _merged([*theirs, *added]), _end_of(added, win))
        return ControlTrial(control, thing, usual, varied)

    for control in sorted(set(line.inputs), key=lambda each: (not _uses(strokes, each), each)):
        if uses := _uses(strokes, control):
            # Without the input that starts the game, everything would differ.
            dropped = (uses[1:] if has_opening and uses[0] is strokes[0] else uses)[:USES] or uses
            kept = [stroke for stroke in strokes if stroke not in dropped]
            without = await replay(control, _merged(kept), _end_of(dropped, win)), dropped
            trial = ControlTrial(control, thing, win, without[0])
        else:
            start = (strokes[0][-1].frame if has_opening else 0) + INPUT_FRAMES
            trial = await adding(control, win, range(start, win.last_frame, GAP_FRAMES))
            if without and not (trial and trial.difference):
                # "Space or a tap serves": the tap does something only in the other's place.
                trial = await adding(control, without[0], [x[0].frame for x in without[1]]) or trial
        trials += [trial] if trial else []
    return trials


def _merged(strokes: list[Stroke]) -> list[DeviceEvent]:
    return sorted((event for stroke in strokes for event in stroke), key=lambda event: event.frame)


def _end_of(strokes: list[Stroke], win: Recording) -> int:
    return min(strokes[-1][0].frame + FPS, win.last_frame + 1)


def _strokes(events: list[DeviceEvent]) -> list[Stroke]:
    """In the order of their presses."""
    strokes: list[Stroke] = []
    open_: dict[str, Stroke] = {}
    for event in events:
        name, down = (event.key, event.down) if isinstance(event, KeyEvent) else ("", event.at)
        if name not in open_:
            strokes.append(open_.setdefault(name, []))
        open_[name].append(event)
        if not down:
            del open_[name]
    return strokes


def _uses(strokes: list[Stroke], control: str) -> list[Stroke]:
    return [stroke for stroke in strokes if _control_of(stroke) == control.lower()]


def _control_of(stroke: Stroke) -> str:
    if isinstance(press := stroke[0], KeyEvent):
        return press.key.replace(" ", "Space").removeprefix("Key").removeprefix("Digit").lower()
    return "drag" if len(stroke) > 2 else "tap"


def _both_touch(ours: Stroke, theirs: Stroke) -> bool:
    overlap = ours[0].frame <= theirs[-1].frame and theirs[0].frame <= ours[-1].frame
    return overlap and isinstance(ours[0], FingerEvent) and isinstance(theirs[0], FingerEvent)


def _use_of(
    project: Project, usual: Recording, control: str, thing: str, frame: int, number: int
) -> Input:
    """A finger goes to the thing, and in turn to each side of it."""
    if control not in ("tap", "drag"):
        return Key(key=control, hold=GAP_FRAMES // 2)
    trace = usual.thing(thing).trace
    _, _, x, y = min(trace, key=lambda entry: abs(entry[0] - frame), default=(0, 0, 0, 0))
    dx, dy = [(-1, 0), (1, 0), (0, -1), (0, 1)][number % 4]
    beside = [x + dx * project.width / 4, y + dy * project.height / 4]
    if control == "drag":
        return Drag(drag=[[x, y], beside, beside])
    return Tap(tap=beside if number % 3 else [x, y])
