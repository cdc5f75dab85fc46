"""Trying one of the spec's controls: the win play again, without that input or with it added."""

from dataclasses import dataclass

from surefoot.games.devices import DeviceEvent, Devices, FingerEvent, KeyEvent
from surefoot.games.inputs import FPS, Drag, Input, Key, Tap
from surefoot.games.project import Project
from surefoot.games.recording import Recording

USES = 6
"""One use may change nothing: a wall is in the way, or no mole is up."""
ADDED_GAP = 37


@dataclass(frozen=True)
class Variation:
    events: list[DeviceEvent]
    frames: int


def variation(
    project: Project, win: Recording, control: str, thing: str, *, has_opening: bool
) -> Variation | None:
    """None if the win play leaves no room to try it."""
    strokes = _strokes(win.events)
    if uses := [stroke for stroke in strokes if _is_use(stroke, control)]:
        # Without the input that starts the game, everything would differ.
        if has_opening and uses[0] is strokes[0] and len(uses) > 1:
            del uses[0]
        dropped = {id(event) for stroke in uses[:USES] for event in stroke}
        events = [event for event in win.events if id(event) not in dropped]
        return Variation(events, min(uses[:USES][-1][0].frame + FPS, win.last_frame + 1))

    start = strokes[0][-1].frame + 2 if has_opening else 2
    added: list[list[DeviceEvent]] = []
    for frame in range(start, win.last_frame, ADDED_GAP):
        step = _use_of(project, win, control, thing, frame, len(added))
        stroke = Devices().events_of(step, frame)
        if isinstance(step, Key) or not any(_both_touch(stroke, other) for other in strokes):
            added.append(stroke)
        if len(added) == USES:
            break
    if not added:
        return None
    events = sorted([*win.events, *(e for stroke in added for e in stroke)], key=lambda e: e.frame)
    return Variation(events, min(added[-1][0].frame + FPS, win.last_frame + 1))


def first_difference(win: Recording, varied: Recording, thing: str) -> int | None:
    """The frame by which the thing's place or look was not as in the win play."""
    usual = {frame: mark for frame, mark, *_ in win.sightings.things[thing].trace}
    trace = varied.sightings.things[thing].trace if varied.sightings.things else []
    return next((frame for frame, mark, *_ in trace if usual.get(frame, mark) != mark), None)


def _strokes(events: list[DeviceEvent]) -> list[list[DeviceEvent]]:
    """The events from each press to its release, in the order of the presses."""
    strokes: list[list[DeviceEvent]] = []
    open_: dict[str, list[DeviceEvent]] = {}
    for event in events:
        name, down = (event.key, event.down) if isinstance(event, KeyEvent) else ("", event.at)
        if name not in open_:
            strokes.append(open_.setdefault(name, []))
        open_[name].append(event)
        if not down:
            del open_[name]
    return strokes


def _is_use(stroke: list[DeviceEvent], control: str) -> bool:
    if isinstance(press := stroke[0], KeyEvent):
        key = "Space" if press.key == " " else press.key.removeprefix("Key").removeprefix("Digit")
        return key.lower() == control.lower()
    return control == ("drag" if len(stroke) > 2 else "tap")


def _both_touch(ours: list[DeviceEvent], theirs: list[DeviceEvent]) -> bool:
    overlap = ours[0].frame <= theirs[-1].frame and theirs[0].frame <= ours[-1].frame
    return isinstance(theirs[0], FingerEvent) and overlap


def _use_of(
    project: Project, win: Recording, control: str, thing: str, frame: int, number: int
) -> Input:
    """A finger goes to the thing, and in turn to each side of it."""
    if control not in ("tap", "drag"):
        return Key(key=control, hold=ADDED_GAP // 2)
    trace = win.sightings.things[thing].trace
    _, _, x, y = min(trace, key=lambda entry: abs(entry[0] - frame))
    dx, dy = [(-1, 0), (1, 0), (0, -1), (0, 1)][number % 4]
    beside = [x + dx * project.width / 4, y + dy * project.height / 4]
    if control == "drag":
        return Drag(drag=[[x, y], beside, beside])
    return Tap(tap=beside if number % 3 else [x, y])
